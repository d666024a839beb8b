"""The Document of `predict`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.display.document import Document, Panel, Table, plural
from classeval_weka.display.documents.rows import first_rows_table
from classeval_weka.questions.predict import plots
from classeval_weka.support.rounding import fixed

if TYPE_CHECKING:
    from classeval_weka.questions.predict.result import Predicted

_MOST_ATTRIBUTES, _MOST_ROW_PLOTS = 25, 4
_NO_CAUSE = "An effect describes the model, and need not be a cause."


def reasons_table(predicted: Predicted, line: int = 0) -> Table:
    """The effects of one listed row, the largest first, between its base and its prediction."""
    found = predicted.explanation
    assert found is not None
    reasons, decimals = predicted.reasons(line), plots.decimals_for(found.effects[line]) + 1
    rows = [
        [name, plots.value_text(cell), fixed(effect, decimals)]
        for name, cell, effect in reasons[:_MOST_ATTRIBUTES]
    ]
    if rest := [effect for *_, effect in reasons[_MOST_ATTRIBUTES:]]:
        rows.append([plural(len(rest), "other attribute"), "", fixed(sum(rest), decimals)])
    rows.append(["Base", "", fixed(found.base[line], decimals)])
    rows.append([f"Sum: {predicted.quantity(line)}", "", fixed(found.explained[line], decimals)])
    title = f"Why row {predicted.rows.columns['row'][line]}"
    caption = f"{predicted.about_effects} {_NO_CAUSE}"
    return Table(title, ["Attribute", "Value", "Effect"], rows, (0, 1), caption, summary_rows=2)


def _sizes_table(predicted: Predicted) -> Table:
    found = predicted.explanation
    assert found is not None
    sizes = np.abs(found.effects).mean(axis=0)
    figures = np.column_stack([sizes, found.effects.min(axis=0), found.effects.max(axis=0)])
    decimals, order = plots.decimals_for(sizes), np.argsort(-sizes, kind="stable")
    rows = [
        [found.attributes[place], *(fixed(figure, decimals) for figure in figures[place])]
        for place in order[:_MOST_ATTRIBUTES]
    ]
    title = f"Effects on {predicted.quantity()}"
    if len(rows) < len(order):
        title += f", the largest {len(rows)} of {len(order):,}"
    header = ["Attribute", "Mean size", "Lowest", "Highest"]
    return Table(title, header, rows, caption=f"{predicted.about_effects} {_NO_CAUSE}")


def _with_effects(document: Document, predicted: Predicted) -> None:
    numbers = predicted.rows.columns["row"]
    if len(numbers) > _MOST_ROW_PLOTS:
        document.blocks.append(_sizes_table(predicted))
        document.panels.append(
            Panel("effects", partial(plots.effect_summary, predicted), plots.WIDE)
        )
        return
    for line, number in enumerate(numbers):
        document.blocks.append(reasons_table(predicted, line))
        draw = partial(plots.row_effects, predicted, number)
        document.panels.append(Panel(f"row-{number}", draw, plots.WIDE))


def predicted_document(predicted: Predicted) -> Document:
    """The first rows, each with what the model says of it, and any explanation."""
    rows, found = predicted.rows, predicted.explanation
    rounded = [f"p({label})" for label in predicted.data.labels] or ["predicted"]
    figures = {name: rows.columns[name] for name in rounded}
    plain = rows.without([*rounded, *(found.columns() if found else ())])
    table = first_rows_table(plural(len(rows), "prediction"), plain, figures, "")
    document = Document(f"Predictions for {predicted.data.name}", [predicted.scheme], [], [table])
    if found:
        _with_effects(document, predicted)
    for name in (each.attribute.name for each in predicted.dependence):
        draw = partial(plots.dependence, predicted, name)
        document.panels.append(Panel(f"dependence on {name}", draw))
    return document
