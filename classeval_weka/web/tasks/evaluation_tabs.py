"""Questions about a finished run. Its study runs again, and finds every fit in the store."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from classeval_weka.analysis.rows import Rows
from classeval_weka.display.document import plural
from classeval_weka.measures.thresholds import COUNTS
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.running.runner import Runner
from classeval_weka.study.findings import Findings
from classeval_weka.support.plain_data import strict
from classeval_weka.support.rounding import fixed, trimmed
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.row_lists import Order, RowPage, row_page, rows_csv
from classeval_weka.web.run_folder import RunFolder
from classeval_weka.web.tasks.answers import findings_of, latest
from classeval_weka.web.tasks.runs import run_options
from classeval_weka.web.tasks.terms import naming_files_in

_STEPS = 1000
"""The number of steps of the slider, which give a threshold three decimals."""
_MOST_COLUMNS, _MOST_PROBABILITIES, _MOST_CORNERS = 30, 6, 600


def findings_for(folder: RunFolder, run: RunEntry) -> Findings:
    """The findings of a finished run."""
    if folder in latest:
        return latest[folder]
    with naming_files_in(folder.inputs), Runner(**run_options(folder, run)) as runner:
        return findings_of(folder, run, runner)


@dataclass(frozen=True)
class Cell:
    """A part of a confusion matrix: the rows of some actual labels that got some predicted ones."""

    actual: list[str]
    predicted: list[str]
    threshold: float | None = None
    positive: str | None = None

    def title(self, count: int, noun: str) -> str:
        """The cell in words, such as "3 rows of good, called bad"."""
        actual, predicted = (
            side[0] if len(side) == 1 else "any other class"
            for side in (self.actual, self.predicted)
        )
        return f"{plural(count, noun)} of {actual}, called {predicted}"


def _own_columns(rows: Rows, cell: Cell, labels: tuple[str, ...]) -> list[str]:
    """The columns of the predictions that say more than the cell does."""
    sides = {"actual": cell.actual, "predicted": cell.predicted}
    named = {side[0] for side in sides.values() if len(side) == 1}
    return [
        "row",
        *(name for name, side in sides.items() if len(side) > 1),
        *(f"p({x})" for x in labels if x in named or len(labels) <= _MOST_PROBABILITIES),
        *(name for name in ("repeat", "fold", "weight") if set(rows.columns[name]) - {1}),
    ]


def _cell_columns(
    folder: RunFolder, run: RunEntry, cell: Cell, most: int | None = None
) -> tuple[dict[str, list[Any]], list[str], int]:
    """The cell's rows beside their values in the data.

    With them come the names of the predictions' own columns, and how many columns the data has.
    """
    evaluation: Evaluation = findings_for(folder, run).answers[0]
    if cell.threshold is not None:
        evaluation = evaluation.judged
    data = evaluation.prepared
    rows = evaluation.cell(
        cell.actual, cell.predicted, threshold=cell.threshold, positive=cell.positive
    )
    ids = rows.header[1 : rows.header.index("repeat")]
    names = dict.fromkeys([*ids, *data.origin.columns, *data.names])
    del names[data.class_attribute.name]
    # The IDs that follow the row's number come again among the data's columns.
    rows = rows.without(ids)
    own = _own_columns(rows, cell, data.labels)
    kept = rows.keeping(list(names)[:most]).columns
    columns = {name: kept[name] for name in (*own, *(n for n in kept if n not in rows.columns))}
    return columns, own, len(names)


def cell_rows(folder: RunFolder, run: RunEntry, cell: Cell, order: Order) -> RowPage:
    """One page of the cell's rows."""
    columns, own, width = _cell_columns(folder, run, cell, _MOST_COLUMNS)
    remarks = []
    if order.sort not in columns and set(cell.actual).isdisjoint(cell.predicted):
        remarks.append("The most confident comes first.")
    if width > _MOST_COLUMNS:
        remarks.append(f"These are the first {_MOST_COLUMNS} of {width:,} attributes.")
    title = cell.title(len(columns["row"]), "prediction" if "repeat" in own else "row")
    figures = [name for name in own if name.startswith("p(")]
    return row_page(title, columns, figures, order, " ".join(remarks))


def cell_csv(folder: RunFolder, run: RunEntry, cell: Cell, order: Order) -> str:
    """All of the cell's rows, with all their attributes."""
    return rows_csv(_cell_columns(folder, run, cell)[0], order)


def _own_threshold(evaluation: Evaluation, positive: str) -> str:
    """The run's threshold for this label, or a half. Where a rule chose several, their median."""
    decision = evaluation.decision
    if decision is None or decision.positive != positive:
        return "0.5"
    return trimmed(min(float(np.median(decision.thresholds)), 1.0), 3)


def threshold_figures(folder: RunFolder, run: RunEntry, positive: str) -> dict[str, Any]:
    """The figures as they are printed at each step of the slider, and the ROC curve's corners."""
    evaluation: Evaluation = findings_for(folder, run).answers[0].judged
    table = evaluation.thresholds(positive, at=np.arange(_STEPS + 1) / _STEPS)
    texts = {name: [trimmed(n, 2) for n in getattr(table, name).tolist()] for name in COUNTS}
    for name in ("sensitivity", "specificity", "ppv", "npv", "f_measure", "cost"):
        if (values := getattr(table, name)) is not None:
            texts[name] = [fixed(value) for value in values.tolist()]
    whole = evaluation.thresholds(positive)
    corners = np.column_stack([1 - whole.specificity, whole.sensitivity])
    kept = np.unique(np.linspace(0, len(corners) - 1, _MOST_CORNERS).round().astype(int))
    area = evaluation.by_class["roc_area"][evaluation.data.labels.index(positive)]
    curve = strict(corners[kept][np.isfinite(corners[kept]).all(axis=1)].round(4))
    return {
        "texts": texts,
        "curve": curve,
        "area": fixed(area, 3, shortest=True),
        "start": _own_threshold(evaluation, positive),
        "advice": bare.advice if (bare := evaluation.trial.bare_labels) else "",
    }


def paper(folder: RunFolder, run: RunEntry) -> dict[str, bytes]:
    """The files of a paper's folder."""
    from classeval_weka.paper.layout import paper_files

    return paper_files(findings_for(folder, run), run.title)
