"""Where a text disagrees with itself, whatever the data and the scheme were."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from classeval_weka.measures import counts
from classeval_weka.measures.predictions import Predictions
from classeval_weka.support.arrays import Floats, floats
from classeval_weka.support.rounding import trimmed
from classeval_weka.weka_gui.buffer import Figures, number
from classeval_weka.weka_gui.differences import class_figures
from classeval_weka.weka_gui.precision import CORRECT, INCORRECT, SHARE, disagreeing

_TOTAL, _UNCLASSIFIED = "Total Number of Instances", "UnClassified Instances"
_MOST_LABELS = 300
_FROM_COUNTS = {
    "TP Rate": counts.recall,
    "FP Rate": counts.false_positive_rate,
    "Precision": counts.precision,
    "Recall": counts.recall,
    "F-Measure": counts.f_measure,
    "MCC": counts.class_mcc,
}


@dataclass(frozen=True)
class Contradiction:
    """A figure that another part of the same text rules out."""

    figure: str
    printed: str
    implied: str
    witness: str
    """The part that implies another value, such as "confusion matrix"."""

    @property
    def sentence(self) -> str:
        """The contradiction, for the user."""
        return (
            f"{self.figure} is {self.printed}, but the buffer's own {self.witness} gives "
            f"{self.implied}."
        )


def _as_predictions(labels: Sequence[str], matrix: Floats) -> Predictions:
    actual, predicted = np.divmod(np.arange(matrix.size), len(matrix))
    chosen = np.eye(len(matrix))[predicted]
    return Predictions(tuple(labels), actual, floats(actual), matrix.ravel(), chosen, chosen)


def _from_the_matrix(figures: Figures) -> dict[str, float]:
    rows = [[number(cell) for cell in row] for _, row in figures.confusion]
    if not rows or len(rows) > _MOST_LABELS or any(len(row) != len(rows) for row in rows):
        return {}
    matrix = floats(rows)
    # A matrix of weights is rounded, so what follows from it is not exact.
    if not np.isfinite(matrix).all() or (matrix % 1 != 0).any() or matrix.sum() <= 0:
        return {}
    pooled = _as_predictions(figures.labels, matrix)
    total = pooled.total + float(np.nan_to_num(number(figures.summary.get(_UNCLASSIFIED))))
    if _UNCLASSIFIED not in figures.summary and number(figures.summary.get(_TOTAL)) > total:
        # The line of the unclassified rows may have been left out; the shares will tell.
        total = number(figures.summary[_TOTAL])
    wrong = pooled.total - pooled.correct
    rates = {name: rate(pooled) for name, rate in _FROM_COUNTS.items()}
    return {
        CORRECT: pooled.correct,
        CORRECT + SHARE: 100 * pooled.correct / total,
        INCORRECT: wrong,
        INCORRECT + SHARE: 100 * wrong / total,
        "Kappa statistic": counts.kappa(pooled),
        _TOTAL: total,
    } | class_figures(pooled, rates, math.nan)


def _from_the_counts(figures: Figures) -> dict[str, float]:
    summary = figures.summary
    texts = {n: summary[n] for n in (CORRECT, INCORRECT) if {n, n + SHARE} <= summary.keys()}
    # Sums of weights are rounded.
    if not all(text.isdecimal() for text in (*texts.values(), summary.get(_TOTAL, ""))):
        return {}
    total, counted = number(summary[_TOTAL]), sum(map(number, texts.values()))
    implied = {name + SHARE: 100 * number(text) / total for name, text in texts.items() if total}
    return implied | ({_TOTAL: counted} if counted > total else {})


def contradictions(figures: Figures) -> tuple[Contradiction, ...]:
    """The figures that the confusion matrix rules out or, for want of one, the counts."""
    implied, witness = _from_the_matrix(figures), "confusion matrix"
    if not implied:
        implied, witness = _from_the_counts(figures), "count of instances"
    named = figures.named()
    return tuple(
        Contradiction(name, named[name], trimmed(implied[name]), witness)
        for name in disagreeing(figures, implied)
    )
