"""Measures of how well probabilities rank the rows: ROC, precision-recall, gain and lift."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np

from classeval_weka.measures.intervals import (
    effective_size,
    normal_quantile,
    sums_by_group,
    t_quantile,
)
from classeval_weka.measures.predictions import Predictions
from classeval_weka.support.arrays import Bools, Floats, Ints, floats, ratio, ratios, running_sum
from classeval_weka.support.declaration import LECTURE, THESIS, Method

ROC = Method(
    name="ROC Plots",
    abbreviation="ROC",
    type="T, E",
    target="A, C",
    metric="M",
    formula="true against false positive rate, as the threshold on a label's probability falls",
    range="0 to 1 on both axes",
    undefined="no positive or no negative row",
    source=f"{THESIS}, section 2.3.4",
    usage="evaluate --plot FILE",
)
AUC = Method(
    name="Area Under the ROC Curve",
    abbreviation="AUC",
    type="T, E",
    target="A, C",
    metric="M",
    formula="the chance that a positive row ranks above a negative one, a tie counting half",
    range="0 to 1",
    undefined="no positive or no negative row",
    source=f"{THESIS}, section 2.3.4; Hand and Till 2001",
    usage="evaluate --measure auc, hand_till_auc",
)
LIFT = Method(
    name="Lift and gain charts",
    abbreviation="LIFT",
    type="T, E",
    target="A, C",
    metric="M",
    formula="gain: the share of positives among the top-ranked share of rows; lift: their ratio",
    range="gain 0 to 1; lift from 0",
    undefined="no positive row",
    source=LECTURE,
    usage="evaluate --plot FILE",
)


@dataclass(frozen=True, eq=False)
class Ranking:
    """Entries by falling score. The curves have a point for each distinct score."""

    scores: Floats
    """The distinct scores, highest first."""
    places: Ints
    """The position of each entry in `scores`."""
    is_positive: Bools
    weights: Floats

    @cached_property
    def positives(self) -> Floats:
        """The weight of the positives at each score."""
        return floats(np.bincount(self.places, self.weights * self.is_positive, len(self.scores)))

    @cached_property
    def negatives(self) -> Floats:
        """The weight of the negatives at each score."""
        return floats(np.bincount(self.places, self.weights * ~self.is_positive, len(self.scores)))

    @property
    def true_positive_rate(self) -> Floats:
        """The share of positives at or above each score, after a first 0."""
        return ratios(np.cumsum(np.append(0, self.positives)), self.positives.sum())

    @property
    def false_positive_rate(self) -> Floats:
        """The share of negatives at or above each score, after a first 0."""
        return ratios(np.cumsum(np.append(0, self.negatives)), self.negatives.sum())

    @property
    def share_of_rows(self) -> Floats:
        """The share of all entries at or above each score, after a first 0."""
        both = self.positives + self.negatives
        return ratios(np.cumsum(np.append(0, both)), both.sum())

    @property
    def precision(self) -> Floats:
        """The share of positives among the entries at or above each score."""
        return ratios(np.cumsum(self.positives), np.cumsum(self.positives + self.negatives))

    @property
    def lift(self) -> Floats:
        """The precision at each score, over that of guessing."""
        return ratios(self.true_positive_rate[1:], self.share_of_rows[1:])

    @property
    def _negatives_below(self) -> Floats:
        return floats(np.cumsum(self.negatives[::-1])[::-1] - self.negatives / 2)

    @property
    def roc_area(self) -> float:
        """The chance that a positive ranks above a negative, a tie counting half."""
        pairs = self.positives.sum() * self.negatives.sum()
        return ratio(running_sum((self.positives * self._negatives_below)[::-1]), pairs)

    @property
    def prc_area(self) -> float:
        """The area under the precision-recall curve."""
        return ratio(np.nansum(self.precision * self.positives), self.positives.sum())

    @property
    def influences(self) -> Floats:
        """How far each entry pulls the ROC area from its mean: DeLong's placements, weighted."""
        positive, negative = self.positives.sum(), self.negatives.sum()
        positives_above = np.cumsum(self.positives) - self.positives / 2
        of_positive = ratios(ratios(self._negatives_below, negative) - self.roc_area, positive)
        of_negative = ratios(ratios(positives_above, positive) - self.roc_area, negative)
        pulls = np.where(self.is_positive, of_positive[self.places], of_negative[self.places])
        return self.weights * pulls

    def delong_error(self, influences: Floats, repeats: float = 1) -> float:
        """The standard error of a ROC area on these entries, or of a difference of two."""
        variance = 0.0
        for side in (self.is_positive, ~self.is_positive):
            rows = effective_size(self.weights[side]) / repeats
            if rows < 1 + 1e-9:
                return math.nan
            variance += float(influences[side] @ influences[side]) * repeats * rows / (rows - 1)
        return math.sqrt(variance)

    def _variance_over_groups(self, groups: Ints) -> float:
        """The variance of the ROC area over groups, after Obuchowski (1997).

        It is raised, as Student's t is, where the rarer side has few groups.
        """
        counted = self.weights > 0
        sides = (counted & self.is_positive, counted & ~self.is_positive)
        fewer = min(len(np.unique(groups[side])) for side in sides)
        if fewer < 2:
            return math.nan
        sums = sums_by_group(self.influences[counted], groups[counted])
        few_groups = (t_quantile(0.95, fewer - 1) / normal_quantile(0.95)) ** 2
        return float(sums @ sums) * len(sums) / (len(sums) - 1) * few_groups

    def _rows_by_counts(self, repeats: float) -> float:
        """The number of independent rows by Newcombe's (2006) variance.

        Unlike DeLong's, that does not vanish at an area of 1.
        """
        sides = (self.is_positive, ~self.is_positive)
        positives, negatives = (effective_size(self.weights[side]) / repeats for side in sides)
        area, others = self.roc_area, (positives + negatives) / 2 - 1
        return positives * negatives / (1 + others * ((1 - area) / (2 - area) + area / (1 + area)))

    def independent_rows(self, repeats: float = 1, groups: Ints | None = None) -> float:
        """The number of rows in which a share would be known as well as the ROC area is.

        A row tested `repeats` times counts once, and the weights' scale not at all. With `groups`,
        one for each entry, the groups are what varies. NaN if either side has but one.
        """
        if groups is None:
            variance = self.delong_error(self.influences, repeats) ** 2
        else:
            variance = self._variance_over_groups(groups)
        if math.isnan(variance):
            return math.nan
        by_counts = self._rows_by_counts(repeats)
        if variance > 1e-20:
            return min(by_counts, self.roc_area * (1 - self.roc_area) / variance)
        # Nothing shows how alike the rows of a group are, so each group counts as one row.
        rows_a_group = 1 if groups is None else len(groups) / repeats / len(np.unique(groups))
        return by_counts / max(1, rows_a_group)


def _rank(scores: Floats, is_positive: Bools, weights: Floats) -> Ranking:
    distinct, places = np.unique(-scores, return_inverse=True)
    return Ranking(-distinct, places, is_positive, np.maximum(weights, 0))


def ranking(predictions: Predictions, label: int) -> Ranking:
    """One label against the rest. As in WEKA, a row without a class counts as a negative."""
    scores = predictions.probabilities[:, label]
    return _rank(scores, predictions.actual == label, predictions.weights)


def roc_area(predictions: Predictions) -> Floats:
    """The area under the ROC curve of each label against the rest."""
    return floats([ranking(predictions, c).roc_area for c in range(len(predictions.labels))])


def prc_area(predictions: Predictions) -> Floats:
    """The area under the precision-recall curve of each label against the rest."""
    return floats([ranking(predictions, c).prc_area for c in range(len(predictions.labels))])


def hand_till_auc(predictions: Predictions) -> float:
    """The mean ROC area over all ordered pairs of labels that occur."""
    actual, weights = predictions.actual, predictions.weights
    present = np.unique(actual[~np.isnan(actual) & (weights > 0)]).astype(int)
    areas = []
    for own, other in permutations(present, 2):
        pair = (actual == own) | (actual == other)
        scores = predictions.probabilities[pair, own]
        areas.append(_rank(scores, actual[pair] == own, weights[pair]).roc_area)
    return ratio(sum(areas), len(areas))
