"""Where a buffer and a rerun disagree, and where a buffer disagrees with itself."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from classeval_weka.analysis.evaluation import Evaluation
from classeval_weka.measures import counts
from classeval_weka.measures.predictions import Predictions
from classeval_weka.support.arrays import Floats, floats
from classeval_weka.support.rounding import trimmed
from classeval_weka.weka_gui.buffer import WEIGHTED, Figures, number
from classeval_weka.weka_gui.figure_parsing import COLUMNS

_FROM_COUNTS = {
    "TP Rate": counts.recall,
    "FP Rate": counts.false_positive_rate,
    "Precision": counts.precision,
    "Recall": counts.recall,
    "F-Measure": counts.f_measure,
    "MCC": counts.class_mcc,
}


@dataclass(frozen=True)
class Difference:
    """One figure, as the buffer and the rerun print it. None stands where one of them lacks it."""

    figure: str
    buffer: str | None
    rerun: str | None


def _class_figures(
    pooled: Predictions, columns: dict[str, Floats], fill: float
) -> dict[str, float]:
    found: dict[str, float] = {}
    for column, values in columns.items():
        values = np.nan_to_num(values, nan=fill)
        found |= {
            f"{column} of {label}": v
            for label, v in zip(pooled.labels, values.tolist(), strict=True)
        }
        found[f"{column} of {WEIGHTED}"] = counts.weighted_average(pooled, values)
    return found


def figure_differences(theirs: Figures, ours: Figures, evaluation: Evaluation) -> list[Difference]:
    """WEKA printed both sides, so equal figures are equal numbers, however zeros were trimmed."""
    printed, as_before_3_8 = ours.named(), {}
    cells = [value for _, columns in theirs.per_class for value in columns.values()]
    if cells and "?" not in cells and evaluation.data.labels:
        # Before 3.8.2 an undefined figure was 0, in the averages too.
        exact = {column: evaluation.by_class[key] for column, key in COLUMNS.items()}
        as_before_3_8 = _class_figures(evaluation.predictions, exact, fill=0.0)
    # And 3.6, known by its lack of MCC, at times rounds an exact half the other way.
    lacks_mcc = not any("MCC" in columns for _, columns in theirs.per_class)
    found = []
    for name, text in theirs.named().items():
        own = printed.get(name)
        may_be_old = own == "?" or lacks_mcc
        is_old = (
            may_be_old and abs(as_before_3_8.get(name, math.nan) - number(text)) <= 0.0005 + 1e-12
        )
        if not (text == own or number(text) == number(own) or is_old):
            found.append(Difference(name, text, own))
    telling = ("UnClassified Instances", "Ignored Class Unknown Instances")
    is_whole = "Total Number of Instances" in theirs.summary and (
        theirs.per_class or theirs.confusion
    )
    return found + [
        Difference(n, None, printed[n])
        for n in telling
        if is_whole and n in printed and n not in theirs.summary
    ]


def _as_predictions(labels: Sequence[str], matrix: Floats) -> Predictions:
    actual, predicted = np.divmod(np.arange(matrix.size), len(matrix))
    chosen = np.eye(len(matrix))[predicted]
    return Predictions(tuple(labels), actual, floats(actual), matrix.ravel(), chosen, chosen)


def contradictions(figures: Figures) -> list[str]:
    """The figures that the buffer's own confusion matrix rules out."""
    rows = [[number(cell) for cell in row] for _, row in figures.confusion]
    if not rows or len(rows) > 300 or any(len(row) != len(rows) for row in rows):
        return []
    matrix = floats(rows)
    # A matrix of weights is rounded, so what follows from it is not exact.
    if not np.isfinite(matrix).all() or (matrix % 1 != 0).any() or matrix.sum() <= 0:
        return []
    pooled = _as_predictions(figures.labels, matrix)
    total = pooled.total + np.nan_to_num(number(figures.summary.get("UnClassified Instances")))
    wrong = pooled.total - pooled.correct
    implied = {
        "Correctly Classified Instances": pooled.correct,
        "Correctly Classified Instances (%)": 100 * pooled.correct / total,
        "Incorrectly Classified Instances": wrong,
        "Incorrectly Classified Instances (%)": 100 * wrong / total,
        "Kappa statistic": counts.kappa(pooled),
        "Total Number of Instances": total,
    } | _class_figures(
        pooled, {name: rate(pooled) for name, rate in _FROM_COUNTS.items()}, math.nan
    )
    return [
        f"{name} is {text}, but the buffer's own confusion matrix gives {trimmed(implied[name])}."
        for name, text in figures.named().items()
        if abs(implied.get(name, math.nan) - number(text))
        > (0.00005 if name in figures.summary else 0.0005) + 1e-9
    ]
