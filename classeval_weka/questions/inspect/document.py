"""The Document of `inspect`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from classeval_weka.data.dataset import Dataset, find_column
from classeval_weka.display.document import (
    Document,
    Panel,
    Table,
    plural,
)
from classeval_weka.questions.inspect.data_plots import (
    attribute_by_class,
    attributes_by_class,
    overview_size,
)
from classeval_weka.questions.inspect.scatter_plots import scatter, scatter_size
from classeval_weka.support.rounding import fixed, trimmed

if TYPE_CHECKING:
    from classeval_weka.questions.inspect.result import Inspection

_MOST_LISTED = 200


def _figure(value: float | None) -> str:
    """To three decimals, as in the Explorer, unless that would show nothing of a small number."""
    if value is None:
        return ""
    return trimmed(value, 3) if value == 0 or 0.01 <= abs(value) < 1e9 else f"{value:.3g}"


def _attribute_table(inspection: Inspection) -> Table:
    rows, has_numbers = [], any(column.mean is not None for column in inspection.columns)
    for column in inspection.columns[:_MOST_LISTED]:
        is_learned_from = column.role in ("input", "text")
        kind = column.type if is_learned_from else f"{column.type} ({column.role})"
        counts = [str(column.missing), str(column.distinct)]
        figures = [_figure(column.mean), _figure(column.sd)] if has_numbers else []
        rows.append([str(column.index), column.name, kind, *counts, *figures, column.values])
    unlisted = len(inspection.columns) - len(rows)
    caption = f"{unlisted:,} more are listed in the JSON." if unlisted else ""
    header = ["", "Name", "Type", "Missing", "Distinct", *(["Mean", "SD"] if has_numbers else [])]
    return Table("Attributes", [*header, "Values"], rows, (1, 2, len(header)), caption)


def _class_table(inspection: Inspection) -> Table:
    total = sum(inspection.class_counts.values()) or 1
    rows = [
        [label, trimmed(count), f"{fixed(100 * count / total, 1)} %"]
        for label, count in inspection.class_counts.items()
    ]
    return Table(f"Class {inspection.data.class_attribute.name}", ["Label", "Rows", "Share"], rows)


def _panel(data: Dataset, attributes: Sequence[str]) -> Panel:
    columns = [find_column(data.names, attribute, "attribute") for attribute in attributes]
    if len(columns) == 1:
        return Panel(data.names[columns[0]], partial(attribute_by_class, data, attributes[0]))
    overview = partial(attributes_by_class, data, attributes)
    return Panel("attributes", overview, overview_size(data, attributes))


def inspection_document(
    inspection: Inspection, attributes: Sequence[str] = (), scattered: Sequence[str] = ()
) -> Document:
    """The attributes, the balance of the classes, and what was assumed.

    Its plots are the bars of `attributes` and the points of `scattered`; by default, all bars.
    """
    data = inspection.data
    sparse = ", sparse" if data.is_sparse else ""
    document = Document(
        f"{data.name}: {plural(len(data), 'row')}, "
        f"{plural(len(data.features), 'attribute')} and the class{sparse}"
    )
    document.subtitle = [f"Relation: {data.relation}", f"Content fingerprint: {data.fingerprint}"]
    document.blocks.append(_attribute_table(inspection))
    if inspection.class_counts:
        document.blocks.append(_class_table(inspection))
    document.blocks.append(
        f"{plural(inspection.missing, 'missing value')}; "
        f"{plural(inspection.duplicates, 'duplicate row')}."
    )
    for title, texts in (("Assumed", data.notes), ("Warnings", inspection.warnings)):
        if texts:
            document.blocks.append(Table(title, [""], [[text] for text in texts]))
    document.panels = [_panel(data, attributes)] if attributes or not scattered else []
    if scattered:
        document.panels.append(
            Panel("scatter", partial(scatter, data, scattered), scatter_size(data, scattered))
        )
    return document
