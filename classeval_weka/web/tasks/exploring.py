"""Questions about a finished run. Its study runs again, and finds every fit in the store."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from classeval_weka.analysis.evaluation import Evaluation
from classeval_weka.display.document import Table
from classeval_weka.display.documents.rows import rows_table
from classeval_weka.measures.thresholds import COUNTS
from classeval_weka.running.runner import Runner
from classeval_weka.study.findings import Findings
from classeval_weka.support.plain_data import strict
from classeval_weka.support.rounding import fixed, trimmed
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.run_folder import RunFolder
from classeval_weka.web.tasks.answers import findings_of
from classeval_weka.web.tasks.running import run_options
from classeval_weka.web.tasks.terms import naming_files_in

ROWS_A_PAGE = 50
STEPS = 1000
"""A threshold has three decimals."""
_MOST_COLUMNS, _MOST_PROBABILITIES, _MOST_CORNERS = 30, 6, 600
_last: dict[RunFolder, Findings] = {}


def _findings(folder: RunFolder, run: RunEntry) -> Findings:
    if folder not in _last:
        _last.clear()
        with naming_files_in(folder.inputs), Runner(**run_options(folder, run)) as runner:
            _last[folder] = findings_of(folder, run, runner)
    return _last[folder]


@dataclass(frozen=True)
class Cell:
    """Some of a confusion matrix: the rows of these actual labels that got one of those."""

    actual: list[str]
    predicted: list[str]
    threshold: float | None = None
    positive: str | None = None


def cell_rows(folder: RunFolder, run: RunEntry, cell: Cell, page: int) -> tuple[Table, int]:
    """One page of the cell's rows beside their values in the data, and how many there are."""
    evaluation: Evaluation = _findings(folder, run).answers[0]
    rows = evaluation.cell(
        cell.actual, cell.predicted, threshold=cell.threshold, positive=cell.positive
    )
    data = evaluation.prepared
    names = dict.fromkeys([*data.origin.columns, *(each.name for each in data.features)])
    names.pop(data.class_attribute.name, None)
    part = rows.take(np.arange(len(rows))[(page - 1) * ROWS_A_PAGE :][:ROWS_A_PAGE])
    named = set(data.labels)
    if len(named) > _MOST_PROBABILITIES:
        named = {side[0] for side in (cell.actual, cell.predicted) if len(side) == 1}
    own = ["row", "actual", "predicted", *(f"p({x})" for x in data.labels if x in named), "fold"]
    own += [name for name in ("repeat", "weight") if set(rows.columns[name]) - {1}]
    columns = {name: part.columns[name] for name in own}
    columns |= {
        name: cells
        for name, cells in part.keeping(list(names)[:_MOST_COLUMNS]).columns.items()
        if name not in part.columns
    }
    figures = [name for name in own if name.startswith("p(")]
    return rows_table("Rows", columns, figures), len(rows)


def threshold_figures(folder: RunFolder, run: RunEntry, positive: str) -> dict[str, Any]:
    """For each step of the slider, the figures as they are printed; and the ROC curve's corners."""
    evaluation: Evaluation = _findings(folder, run).answers[0]
    table = evaluation.thresholds(positive, at=np.arange(STEPS + 1) / STEPS)
    texts = {name: [trimmed(n, 2) for n in getattr(table, name).tolist()] for name in COUNTS}
    for name in ("sensitivity", "specificity", "ppv", "npv", "f_measure", "cost"):
        if (values := getattr(table, name)) is not None:
            texts[name] = [fixed(value) for value in values.tolist()]
    whole = evaluation.thresholds(positive)
    corners = np.column_stack([1 - whole.specificity, whole.sensitivity])
    kept = np.unique(np.linspace(0, len(corners) - 1, _MOST_CORNERS).round().astype(int))
    area = evaluation.by_class["roc_area"][evaluation.data.labels.index(positive)]
    curve = strict(corners[kept][np.isfinite(corners[kept]).all(axis=1)].round(4))
    return {"texts": texts, "curve": curve, "area": fixed(area, 3, shortest=True)}


def paper(folder: RunFolder, run: RunEntry) -> dict[str, bytes]:
    """The files of a paper's folder."""
    from classeval_weka.display.paper.writing import paper_files

    return paper_files(_findings(folder, run), run.title)
