"""What each threshold would decide, and the rules that choose one."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from classeval_weka.errors import FitError, UsageError, shorten, suggestion
from classeval_weka.learners.cutoff import best_of_the_rest
from classeval_weka.measures.counts import costs_of
from classeval_weka.measures.predictions import Predictions
from classeval_weka.support.arrays import Floats, Ints, are_tied, floats, ratios
from classeval_weka.support.events import note
from classeval_weka.support.plain_data import strict
from classeval_weka.support.spelling import check_parameter, spell

if TYPE_CHECKING:
    import pandas as pd

COUNTS = ("tp", "fp", "fn", "tn")
RATES = ("sensitivity", "specificity", "ppv", "npv")
RATIOS = ("lr_positive", "lr_negative")
_BEST = {"youden": "Youden's index", "f_measure": "the best F-measure", "cost": "the lowest cost"}
_REQUIRED = ("sensitivity", "specificity")


@dataclass(frozen=True, eq=False)
class ThresholdTable:
    """One label against the rest: an array for each figure, with an entry for each threshold.

    A row is called positive if its probability is at least the threshold. The counts are sums of
    weights: true and false positives, false and true negatives.
    """

    positive: str
    threshold: Floats = field(repr=False)
    tp: Floats = field(repr=False)
    fp: Floats = field(repr=False)
    fn: Floats = field(repr=False)
    tn: Floats = field(repr=False)
    cost: Floats | None = field(default=None, repr=False)
    """The average cost of a row, if there is a cost matrix."""

    @property
    def sensitivity(self) -> Floats:
        """The share of the positives that are called positive."""
        return ratios(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Floats:
        """The share of the negatives that are called negative."""
        return ratios(self.tn, self.tn + self.fp)

    @property
    def ppv(self) -> Floats:
        """The positive predictive value: the share of the rows called positive that are."""
        return ratios(self.tp, self.tp + self.fp)

    @property
    def npv(self) -> Floats:
        """The negative predictive value: the share of the rows called negative that are."""
        return ratios(self.tn, self.tn + self.fn)

    @property
    def lr_positive(self) -> Floats:
        """The positive likelihood ratio: by how much a positive call multiplies the odds."""
        return ratios(self.sensitivity, 1 - self.specificity)

    @property
    def lr_negative(self) -> Floats:
        """The negative likelihood ratio: by how much a negative call multiplies the odds."""
        return ratios(1 - self.sensitivity, self.specificity)

    @property
    def youden(self) -> Floats:
        """Youden's index: sensitivity + specificity - 1."""
        return self.sensitivity + self.specificity - 1

    @property
    def f_measure(self) -> Floats:
        """The harmonic mean of sensitivity and the positive predictive value."""
        return ratios(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def columns(self) -> dict[str, Floats]:
        """Every figure by its name."""
        names = ["threshold", *COUNTS, *RATES, *RATIOS, "youden", "f_measure"]
        if self.cost is not None:
            names.append("cost")
        return {name: getattr(self, name) for name in names}

    def to_dict(self) -> dict[str, Any]:
        """A list for each figure, as strict JSON."""
        return {"positive": self.positive} | {k: strict(v) for k, v in self.columns().items()}

    def to_frame(self) -> pd.DataFrame:
        """A row for each threshold."""
        import pandas as pd

        return pd.DataFrame(self.columns())

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(index=False, max_rows=40, float_format="{:.4f}".format)


def _between(scores: Floats) -> Floats:
    """A threshold for each way to part the scores: 0, their midpoints, and one above them all."""
    distinct = np.unique(scores[scores >= 0])
    lower, upper = distinct, np.append(distinct[1:], 1.0)[: len(distinct)]
    return np.append(0.0, np.maximum((lower + upper) / 2, np.nextafter(lower, 2)))


def _either_side(values: Floats, places: Ints) -> tuple[Floats, Floats]:
    """The sums below each place and from it on. A difference would not be exactly 0."""
    below = np.append(0.0, np.cumsum(values))
    above = np.append(np.cumsum(values[::-1])[::-1], 0.0)
    return below[places], above[places]


def threshold_table(
    predictions: Predictions, positive: str, cost: Floats | None = None, at: ArrayLike | None = None
) -> ThresholdTable:
    """The counts at each threshold given, or else at all that decide differently, low to high."""
    label, entries = predictions.position(positive), predictions.labelled
    scores = np.nan_to_num(entries.probabilities[:, label], nan=-1)
    order = np.argsort(scores, kind="stable")
    entries, scores = entries.take(order), scores[order]
    thresholds = _between(scores) if at is None else np.atleast_1d(floats(at))
    places = np.searchsorted(scores, thresholds)
    fn, tp = _either_side(entries.weights * (entries.actual == label), places)
    tn, fp = _either_side(entries.weights * (entries.actual != label), places)
    if cost is None:
        return ThresholdTable(positive, thresholds, tp, fp, fn, tn)
    otherwise = best_of_the_rest(entries.probabilities, label)
    below, _ = _either_side(costs_of(entries, otherwise, cost), places)
    _, above = _either_side(costs_of(entries, np.full(len(scores), label), cost), places)
    average = ratios(below + above, entries.total)
    return ThresholdTable(positive, thresholds, tp, fp, fn, tn, average)


@dataclass(frozen=True)
class Rule:
    """How a threshold comes about: it is fixed, best by some figure, or just enough for one."""

    kind: str
    value: float = math.nan
    """The fixed threshold, or the required sensitivity or specificity."""

    @classmethod
    def parse(cls, given: float | str) -> Rule:
        """Reads a rule: a number, youden, f_measure, cost, or a demand such as sensitivity=0.95."""
        is_readable = isinstance(given, str | Real) and not isinstance(given, bool)
        text = str(given).strip().lower() if is_readable else ""
        kind, equals, number = (part.strip() for part in text.rpartition("="))
        if not equals and text.replace("-", "_") in _BEST:
            return cls(text.replace("-", "_"))
        try:
            value = float(number)
        except ValueError:
            value = math.nan
        if 0 <= value <= 1 and (not equals or kind in _REQUIRED):
            return cls(kind or "fixed", value)
        hint = "" if kind in _REQUIRED else suggestion(kind or text, [*_BEST, *_REQUIRED])
        raise UsageError(
            f"{spell('threshold')} must be a number from 0 to 1, youden, f_measure, cost, or such "
            f"as sensitivity=0.95 or specificity=0.9, not {shorten(repr(given))}.{hint}",
            parameter="threshold",
        )

    @property
    def is_fixed(self) -> bool:
        """Whether the rule is a number, and so needs no predictions."""
        return self.kind == "fixed"

    @property
    def aim(self) -> str:
        """What a threshold is chosen for, in words."""
        return _BEST.get(self.kind) or f"a {self.kind} of at least {self.value:g}"

    def choose(self, table: ThresholdTable) -> float:
        """The threshold of the table that suits the rule; of equally good ones, the highest."""
        if np.isnan(table.youden).all():
            lacking = "of" if table.tp[0] + table.fn[0] == 0 else "other than"
            raise FitError(
                f"No threshold can be chosen: the training rows that were predicted hold none "
                f"{lacking} {table.positive!r}."
            )
        merit = self._merit(table)
        best = np.flatnonzero(are_tied(merit, merit.max()))[-1]
        if table.tp[best] + table.fp[best] == 0 or table.tn[best] + table.fn[best] == 0:
            which = "no row" if table.tp[best] == 0 else "every row"
            note(f"In some training sets, {self.aim} means calling {which} {table.positive!r}.")
        return float(table.threshold[best])

    def _merit(self, table: ThresholdTable) -> Floats:
        if self.kind not in _REQUIRED:
            figure: Floats = getattr(table, self.kind)
            return -figure if self.kind == "cost" else figure
        rates = {name: getattr(table, name) for name in _REQUIRED}
        is_enough = rates.pop(self.kind) >= self.value - 1e-12
        (other,) = rates.values()
        # Of thresholds that are equal in the other rate, the one with most to spare is best.
        merit = np.where(is_enough, other, -1.0)
        return np.where(merit == merit.max(), table.youden, -2.0)

    def __str__(self) -> str:
        if self.kind in _BEST:
            return self.kind
        return repr(self.value) if self.is_fixed else f"{self.kind}={self.value!r}"


def fixed_threshold(given: float | str) -> float:
    """The number, where there are no training rows for a rule to choose on."""
    rule = Rule.parse(given)
    complaint = f"must be a number here: {rule} is chosen in training, and the model is trained."
    check_parameter("threshold", rule.is_fixed, complaint)
    return rule.value
