"""Builds a Dataset from a pandas data frame, a NumPy array or a SciPy sparse matrix."""

from typing import Any

import numpy as np

from classeval_weka.data.dataset import Attribute, AttributeType, Dataset
from classeval_weka.data.java_dates import milliseconds
from classeval_weka.data.origin import Origin
from classeval_weka.data.readers.columns import TextColumn, date_format
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.data.readers.tables import declared_types
from classeval_weka.data.readers.workbook import cell_text
from classeval_weka.errors import DataError
from classeval_weka.support.arrays import Floats, floats


def label_text(value: object) -> str:
    """A value as a label: 1 and 1.0 are the same one."""
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def _column(
    name: str, series: Any, kind: AttributeType | None, options: ReadOptions, notes: list[str]
) -> tuple[Attribute, Floats]:
    import pandas as pd

    types = pd.api.types
    if isinstance(series.dtype, pd.CategoricalDtype) and kind in (None, "nominal"):
        labels = tuple(map(label_text, series.cat.categories))
        codes = floats(series.cat.codes)
        return Attribute(name, "nominal", labels), np.where(codes < 0, np.nan, codes)
    if types.is_complex_dtype(series):
        raise DataError(f"Column {name!r} holds complex numbers, which WEKA cannot use.")
    if kind in (None, "numeric") and series.dtype.kind in "iuf":
        return Attribute(name), series.to_numpy(dtype=np.float64, na_value=np.nan)
    if kind in (None, "date") and types.is_datetime64_any_dtype(series):
        moments = {stamp: stamp.to_pydatetime(warn=False) for stamp in series.dropna().unique()}
        times = {stamp: milliseconds(moment) for stamp, moment in moments.items()}
        attribute = Attribute(name, "date", date_format=date_format(list(moments.values())))
        return attribute, floats([times.get(stamp, np.nan) for stamp in series])
    spell = label_text if kind in ("nominal", "string") else cell_text
    gaps = series.isna().tolist()
    texts = [
        "" if gap else str(value) if isinstance(value, bool) else spell(value)
        for value, gap in zip(series.tolist(), gaps, strict=True)
    ]
    return TextColumn(name, texts, lambda row: f"Row {row + 1}", options, notes).read(kind, ".")


def frame_to_dataset(
    source: Any, options: ReadOptions, notes: list[str], like: Dataset | None
) -> Dataset:
    import pandas as pd
    from scipy import sparse

    is_sparse = bool(sparse.issparse(source))
    if not is_sparse and not isinstance(source, pd.DataFrame):
        source = np.asarray(source, dtype=object if isinstance(source, list | tuple) else None)
    if source.ndim != 2 or not source.shape[1]:
        raise DataError(
            "Data must be a file name, a data frame or a matrix with a column for each attribute; "
            f"this has the shape {source.shape}."
        )
    numbered = [f"att{index + 1}" for index in range(source.shape[1])]
    if is_sparse:
        values = sparse.csr_array(source, dtype=np.float64, copy=True)
        values.sum_duplicates()
        values.eliminate_zeros()
        return Dataset(tuple(map(Attribute, numbered)), values)
    frame = source if isinstance(source, pd.DataFrame) else pd.DataFrame(source, columns=numbered)
    names = [str(name) for name in frame.columns]
    types = declared_types(names, options)
    if like is not None:
        types |= {names.index(a.name): a.type for a in like.attributes if a.name in names}
    columns = [
        _column(name, frame.iloc[:, index].infer_objects(), types.get(index), options, notes)
        for index, name in enumerate(names)
    ]
    origin = Origin(source.index if isinstance(source, pd.DataFrame) else None)
    attributes, values = zip(*columns, strict=True)
    return Dataset(attributes, np.column_stack(values), origin=origin)
