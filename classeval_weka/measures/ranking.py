"""Measures of how well probabilities rank the rows: ROC, precision-recall, gain and lift."""

from dataclasses import dataclass
from itertools import permutations
from statistics import NormalDist

import numpy as np

from classeval_weka.measures.predictions import Predictions
from classeval_weka.support.arrays import Bools, Floats, floats, ratio, ratios, running_sum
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


@dataclass(frozen=True)
class Ranking:
    """The weight of positives and of negatives at each distinct score, highest score first."""

    scores: Floats
    positives: Floats
    negatives: Floats

    @property
    def true_positive_rate(self) -> Floats:
        return ratios(np.cumsum(np.append(0, self.positives)), self.positives.sum())

    @property
    def false_positive_rate(self) -> Floats:
        return ratios(np.cumsum(np.append(0, self.negatives)), self.negatives.sum())

    @property
    def share_of_rows(self) -> Floats:
        both = self.positives + self.negatives
        return ratios(np.cumsum(np.append(0, both)), both.sum())

    @property
    def precision(self) -> Floats:
        return ratios(np.cumsum(self.positives), np.cumsum(self.positives + self.negatives))

    @property
    def lift(self) -> Floats:
        return ratios(self.true_positive_rate[1:], self.share_of_rows[1:])

    @property
    def _negatives_below(self) -> Floats:
        return floats(np.cumsum(self.negatives[::-1])[::-1] - self.negatives / 2)

    @property
    def roc_area(self) -> float:
        pairs = self.positives.sum() * self.negatives.sum()
        return ratio(running_sum((self.positives * self._negatives_below)[::-1]), pairs)

    @property
    def prc_area(self) -> float:
        return ratio(np.nansum(self.precision * self.positives), self.positives.sum())

    def roc_interval(self, level: float = 0.95, repeats: float = 1) -> tuple[float, float]:
        """DeLong's. A weight counts as so many rows; a row tested `repeats` times counts once."""
        area, positive, negative = self.roc_area, self.positives.sum(), self.negatives.sum()
        if min(positive, negative) <= repeats:
            return float("nan"), float("nan")
        positives_above = np.cumsum(self.positives) - self.positives / 2
        variance = sum(
            weights @ (beaten - area) ** 2 / weights.sum() / (weights.sum() / repeats - 1)
            for weights, beaten in (
                (self.positives, self._negatives_below / negative),
                (self.negatives, positives_above / positive),
            )
        )
        reach = NormalDist().inv_cdf((1 + level) / 2) * float(np.sqrt(variance))
        return max(0.0, area - reach), min(1.0, area + reach)


def _rank(scores: Floats, is_positive: Bools, weights: Floats) -> Ranking:
    distinct, place = np.unique(-scores, return_inverse=True)
    positives, negatives = (
        floats(np.bincount(place, np.maximum(weights, 0) * side, len(distinct)))
        for side in (is_positive, ~is_positive)
    )
    return Ranking(-distinct, positives, negatives)


def ranking(predictions: Predictions, label: int) -> Ranking:
    """One label against the rest. As in WEKA, a row without a class counts as a negative."""
    scores = predictions.probabilities[:, label]
    return _rank(scores, predictions.actual == label, predictions.weights)


def roc_area(predictions: Predictions) -> Floats:
    return floats([ranking(predictions, c).roc_area for c in range(len(predictions.labels))])


def prc_area(predictions: Predictions) -> Floats:
    return floats([ranking(predictions, c).prc_area for c in range(len(predictions.labels))])


def hand_till_auc(predictions: Predictions) -> float:
    actual, weights = predictions.actual, predictions.weights
    present = np.unique(actual[~np.isnan(actual) & (weights > 0)]).astype(int)
    areas = []
    for own, other in permutations(present, 2):
        pair = (actual == own) | (actual == other)
        scores = predictions.probabilities[pair, own]
        areas.append(_rank(scores, actual[pair] == own, weights[pair]).roc_area)
    return ratio(sum(areas), len(areas))
