"""Builds a Dataset from a pandas data frame, a NumPy array or a SciPy sparse matrix."""

from dataclasses import replace
from typing import Any

import numpy as np

from classeval_weka.data.dataset import Attribute, AttributeType, Dataset, find_column
from classeval_weka.data.java_dates import milliseconds
from classeval_weka.data.origin import Origin
from classeval_weka.data.readers.columns import TextColumn, date_format
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.data.readers.tables import declared_types
from classeval_weka.data.readers.workbook import cell_text
from classeval_weka.data.roles import Roles
from classeval_weka.errors import DataError
from classeval_weka.support.arrays import Floats, floats


def label_text(value: object) -> str:
    """A value as a label: 1 and 1.0 are the same one, and so are b"a" and "a"."""
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def is_gap(value: object) -> bool:
    """Whether a value is ARFF's mark for a missing one, which scipy.io.arff leaves in its rows."""
    return isinstance(value, str | bytes) and label_text(value) == "?"


def _categories(name: str, series: Any) -> tuple[Attribute, Floats]:
    texts = [None if is_gap(value) else label_text(value) for value in series.cat.categories]
    labels = tuple(dict.fromkeys(text for text in texts if text is not None))
    positions: dict[str | None, int] = {label: place for place, label in enumerate(labels)}
    # pandas codes a missing value as -1, which finds the last entry.
    lookup = floats([positions.get(text, np.nan) for text in (*texts, None)])
    return Attribute(name, "nominal", labels), lookup[series.cat.codes.to_numpy()]


def _dates(name: str, series: Any) -> tuple[Attribute, Floats]:
    moments = {stamp: stamp.to_pydatetime(warn=False) for stamp in series.dropna().unique()}
    times = {stamp: milliseconds(moment) for stamp, moment in moments.items()}
    attribute = Attribute(name, "date", date_format=date_format(list(moments.values())))
    return attribute, floats([times.get(stamp, np.nan) for stamp in series])


def _texts(series: Any, kind: AttributeType | None) -> list[str]:
    def text(value: object) -> str:
        is_label = kind in ("nominal", "string") or isinstance(value, bool | bytes)
        return label_text(value) if is_label else cell_text(value)

    cells = zip(series.tolist(), series.isna().tolist(), strict=True)
    return ["" if is_missing else text(value) for value, is_missing in cells]


def _column(
    name: str, series: Any, kind: AttributeType | None, options: ReadOptions, notes: list[str]
) -> tuple[Attribute, Floats]:
    import pandas as pd

    types = pd.api.types
    if kind in (None, "nominal"):
        if isinstance(series.dtype, pd.CategoricalDtype):
            return _categories(name, series)
        if types.infer_dtype(series) == "bytes":
            # These are an ARFF file's labels, even b"1" and b"NA".
            first_seen = pd.CategoricalDtype(series.dropna().astype(object).unique())
            return _categories(name, series.astype(first_seen))
    if types.is_complex_dtype(series):
        raise DataError(f"Column {name!r} holds complex numbers, which WEKA cannot use.")
    if kind in (None, "numeric") and series.dtype.kind in "iuf":
        return Attribute(name), series.to_numpy(dtype=np.float64, na_value=np.nan)
    if kind in (None, "date") and types.is_datetime64_any_dtype(series):
        return _dates(name, series)
    column = TextColumn(name, _texts(series, kind), lambda row: f"Row {row + 1}", options, notes)
    return column.read(kind, ".")


def _numbered(width: int) -> list[str]:
    return [f"att{index + 1}" for index in range(width)]


def _shape(source: Any) -> tuple[int, ...]:
    if hasattr(source, "shape"):
        return tuple(source.shape)
    try:
        return np.asarray(source, dtype=object).shape
    except ValueError:
        return ()


def _is_records(source: Any) -> bool:
    return isinstance(source, np.ndarray) and source.dtype.names is not None


def is_pair(source: object) -> bool:
    """Whether a source is `(X, y)`, or what SciPy's loadarff returns: one data set, not two."""
    if not isinstance(source, tuple) or len(source) != 2:
        return False
    if _is_records(source[0]):
        return hasattr(source[1], "names") or len(_shape(source[1])) == 1
    features, target = map(_shape, source)
    return len(features) == 2 and len(target) > 0 and target[1:] in ((), (1,))


def _as_frame(source: Any) -> Any:
    import pandas as pd

    if isinstance(source, pd.DataFrame):
        return source
    if _is_records(source):
        return pd.DataFrame(source)
    if hasattr(source, "columns") and len(_shape(source)) == 2:
        # Another library's frame, whose names a conversion to NumPy would lose.
        return pd.DataFrame({name: list(source[name]) for name in _column_names(source)})
    shape = _shape(source)
    if len(shape) != 2 or not shape[1]:
        raise DataError(
            "Data must be a file name, a data frame, a pair (X, y), or a matrix with a column for "
            f"each attribute; this {type(source).__name__} has the shape {shape}.",
            parameter="data",
        )
    matrix = np.asarray(source, dtype=object if isinstance(source, list | tuple) else None)
    return pd.DataFrame(matrix, columns=_numbered(shape[1]))


def _column_names(frame: Any) -> list[str]:
    return list(getattr(frame, "column_names", frame.columns))


def _with_declared_labels(records: Any, header: Any) -> Any:
    """The frame of what scipy.io.arff.loadarff returns, with labels in the file's order."""
    import pandas as pd

    frame = pd.DataFrame(records)
    for name in header.names():
        kind, labels = header[name]
        if kind == "nominal":
            cells = [None if is_gap(value) else label_text(value) for value in frame[name]]
            frame[name] = pd.Categorical(cells, labels)
    return frame


def _target(y: Any, rows: int, taken: list[str]) -> Any:
    """The y of a pair as a Series, with a name that X does not have."""
    import pandas as pd

    if _shape(y)[0] != rows:
        raise DataError(f"X has {rows} rows, but y has {_shape(y)[0]} values.", parameter="data")
    if isinstance(y, pd.DataFrame):
        y = y.iloc[:, 0]
    series = pd.Series(np.ravel(y) if len(_shape(y)) > 1 else y)
    name = series.name if isinstance(series.name, str) else "class"
    while name in taken:
        name += "_"
    return series.rename(name).infer_objects()


def _from_sparse(matrix: Any, y: Any, options: ReadOptions, notes: list[str]) -> Dataset:
    from scipy import sparse

    names = _numbered(matrix.shape[1])
    attributes = tuple(map(Attribute, names))
    values = sparse.csr_array(matrix, dtype=np.float64, copy=True)
    if y is not None:
        series = _target(y, matrix.shape[0], names)
        target, column = _column(series.name, series, None, options, notes)
        attributes += (target,)
        values = sparse.hstack([values, sparse.csr_array(column[:, None])], format="csr")
    values.sum_duplicates()
    values.eliminate_zeros()
    return Dataset(attributes, values, roles=Roles(are_open=True))


def _from_frame(
    frame: Any, options: ReadOptions, notes: list[str], like: Dataset | None
) -> Dataset:
    names = [str(name) for name in frame.columns]
    if not names:
        raise DataError("The data frame has no columns.", parameter="data")
    types = declared_types(names, options)
    unused = {find_column(names, column, "drop") for column in options.drop}
    if like is not None and set(names) & set(like.names):
        known = {attribute.name: attribute.type for attribute in like.attributes}
        types |= {index: known[name] for index, name in enumerate(names) if name in known}
        unused |= {index for index, name in enumerate(names) if name not in known}
    columns = []
    for index, name in enumerate(names):
        series = frame.iloc[:, index].infer_objects()
        if index in unused and index not in types:
            # It is only there to be copied into predictions, so nothing in it is refused.
            columns.append(_as_written(name, series))
        else:
            columns.append(_column(name, series, types.get(index), options, notes))
    attributes, values = zip(*columns, strict=True)
    return Dataset(attributes, np.column_stack(values))


def _as_written(name: str, series: Any) -> tuple[Attribute, Floats]:
    import pandas as pd

    codes, distinct = pd.factorize(np.array([t or None for t in _texts(series, "string")], object))
    return Attribute(name, "string", tuple(distinct)), np.where(codes < 0, np.nan, codes)


def frame_to_dataset(
    source: Any, options: ReadOptions, notes: list[str], like: Dataset | None
) -> Dataset:
    """The Dataset of a frame, a matrix or a pair.

    The class is the last column, and none is dropped yet.
    """
    import pandas as pd
    from scipy import sparse

    table, y = source if is_pair(source) else (source, None)
    if sparse.issparse(table) and len(_shape(table)) == 2:
        return _from_sparse(table, y, options, notes)
    if _is_records(table) and hasattr(y, "names"):
        return _from_frame(_with_declared_labels(table, y), options, notes, like)
    frame = _as_frame(table)
    if y is not None:
        series = _target(y, len(frame), list(map(str, frame.columns)))
        name = series.name if like is None else like.class_attribute.name
        # Rows are paired by position, as in scikit-learn, whatever the two indexes say.
        frame = frame.assign(**{name: series.array})
    data = _from_frame(frame, options, notes, like)
    # A model finds the columns of a bare matrix by position, so all of them stay inputs.
    is_named = hasattr(table, "columns") or _is_records(table)
    data = replace(data, roles=Roles(are_open=True, declared=() if is_named else data.names[:-1]))
    return replace(data, origin=Origin(table.index)) if isinstance(table, pd.DataFrame) else data
