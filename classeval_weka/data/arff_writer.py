"""Writes ARFF that WEKA, and this package, read back unchanged."""

import gzip
import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from classeval_weka.data.arff_syntax import quote, spell_number
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.files import data_inputs
from classeval_weka.data.java_dates import format_date
from classeval_weka.support.output_files import check_ending, writing
from classeval_weka.support.overwriting import check_output


def _declarations(attributes: Sequence[Attribute]) -> Iterator[str]:
    for attribute in attributes:
        kind: str = attribute.type
        if kind == "nominal":
            kind = "{" + ",".join(map(quote, attribute.labels)) + "}"
        elif kind == "date":
            kind += " " + quote(attribute.date_format)
        yield f"@attribute {quote(attribute.name)} {kind}{_weight(attribute.weight, ' ')}"
        if attribute.type == "relational":
            yield from _declarations(attribute.members)
            yield f"@end {quote(attribute.name)}"


def _weight(weight: float, separator: str) -> str:
    return "" if weight == 1 else f"{separator}{{{spell_number(weight)}}}"


def header_text(relation: str, attributes: Sequence[Attribute]) -> str:
    """An ARFF file up to and including @data."""
    lines = [f"@relation {quote(relation)}", "", *_declarations(attributes), "", "@data"]
    return "\n".join(lines) + "\n"


def _speller(attribute: Attribute) -> Callable[[float], str]:
    if attribute.type == "numeric":
        return spell_number
    if attribute.type == "date":
        return lambda value: quote(format_date(value, attribute.date_format))
    quoted = [quote(label) for label in attribute.labels]
    return lambda value: quoted[int(value)]


def _rows(data: Dataset) -> Iterator[str]:
    spellers = [_speller(attribute) for attribute in data.attributes]
    # A text is written even at position 0, or a reader would never learn of it.
    texts = {i: 0.0 for i, a in enumerate(data.attributes) if a.type in ("string", "relational")}

    def cell(index: int, value: float) -> str:
        return "?" if math.isnan(value) else spellers[index](value)

    for row, is_dense in enumerate(data.held_dense):
        if isinstance(data.values, np.ndarray):
            cells = dict(enumerate(data.values[row].tolist()))
        else:
            span = slice(data.values.indptr[row], data.values.indptr[row + 1])
            stored = zip(data.values.indices[span].tolist(), data.values.data[span], strict=True)
            implied = dict.fromkeys(range(len(spellers)), 0.0) if is_dense else texts
            cells = dict(sorted({**implied, **dict(stored)}.items()))
        if is_dense:
            line = ",".join(cell(index, value) for index, value in cells.items())
        else:
            known = [i for i in cells if i not in texts or data.attributes[i].labels or cells[i]]
            line = "{" + ",".join(f"{index} {cell(index, cells[index])}" for index in known) + "}"
        yield line + _weight(data.weights[row], ",") + "\n"


def save_arff(data: Dataset, path: Path | str) -> None:
    """Write the data as UTF-8 ARFF, gzipped if the name ends in .gz.

    A file that the data was loaded from is never replaced.
    """
    check_ending(path, "ARFF")
    check_output(path, "save_arff", data_inputs(data))
    opener = gzip.open if str(path).endswith(".gz") else open
    with (
        writing(path) as temporary,
        opener(temporary, "wt", encoding="utf-8", newline="\n") as file,
    ):
        file.write(header_text(data.relation, data.attributes))
        file.writelines(_rows(data))
