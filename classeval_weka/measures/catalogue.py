"""The built-in measures, by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import inf, nan
from typing import Any

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.measures import counts, losses, ranking
from classeval_weka.measures.cost_matrix import CostLike, plain_cost, read_cost_matrix
from classeval_weka.measures.measure import Measure, SizeMeasure
from classeval_weka.measures.positive import rarer_place
from classeval_weka.measures.predictions import Predictions, label_position
from classeval_weka.support.arrays import Floats, ratio
from classeval_weka.support.declaration import LECTURE, THESIS


@dataclass(frozen=True)
class _OverLabels:
    """Makes one value of the labels' values: one label's, or WEKA's average by class size."""

    by_class: Callable[[Predictions], Floats]
    label: str | None = None
    rarer_of_two: bool = False

    def __call__(self, predictions: Predictions) -> float:
        values = self.by_class(predictions)
        if self.label is not None:
            return float(values[predictions.position(self.label)])
        if self.rarer_of_two and len(values) == 2:
            return float(values[rarer_place(predictions.baselines.sum(axis=0))])
        return counts.weighted_average(predictions, values)


@dataclass(frozen=True, kw_only=True)
class ClassMeasure(Measure):
    """A measure with a value for each label; `of` picks one."""

    by_class: Callable[[Predictions], Floats]
    label: str | None = None
    is_average: bool = True
    """Whether, with no label, the score is the average by class size.

    Such a measure follows the positive class.
    """
    speaks_of_positive: bool = False
    """Whether, with no label, the measure takes the rarer of two, and averages only over more."""
    positive: str | None = field(default=None, compare=False)
    """The label that a ROC area speaks of among more than two. Two labels share their area."""

    def of(self, label: str) -> Measure:
        """The measure of that label alone, named like "recall:yes"."""
        return replace(self._narrowed(label), name=f"{self.name}:{label}")

    def _narrowed(self, label: str) -> Measure:
        return replace(self, label=label, function=_OverLabels(self.by_class, label))

    def with_positive(self, label: str | None) -> Measure:
        if label is None or self.label is not None or not self.is_average:
            return self
        if self.is_roc_area:
            return replace(self, positive=str(label))
        return self._narrowed(str(label))

    def bound(self, labels: Sequence[str], rarer: str | None) -> Measure:
        if self.label is None and self.positive is not None and len(labels) > 2:
            return self._narrowed(self.positive)
        if self.label is None and self.speaks_of_positive and rarer is not None:
            return self._narrowed(rarer)
        return self

    def label_among(self, labels: Sequence[str]) -> str | None:
        return self.positive if self.label is None and len(labels) > 2 else self.label

    def title(self, labels: Sequence[str]) -> str:
        if self.label_among(labels) is not None or not self.is_average or not labels:
            return super().title(labels)
        if len(labels) == 2 and self.speaks_of_positive:
            return f"{self.name} of the rarer class"
        if len(labels) == 2 and self.is_roc_area:
            return self.name
        return f"weighted average {self.name}"

    def check(self, data: Dataset) -> None:
        super().check(data)
        if (label := self.label_among(data.labels)) is not None:
            label_position(data.labels, label)

    def settled(self, value: float, predictions: Predictions) -> float:
        if self.label is not None and self.no_skill is not None:
            has_rows = predictions.class_weights[predictions.position(self.label)] > 0
            return super().settled(value, predictions) if has_rows else nan
        return super().settled(value, predictions)

    def _without_skill(self, predictions: Predictions) -> float:
        """The score that an undefined one counts as.

        In an average, a label that is never called spoils only its own share.
        """
        is_mixed = self.label is None and self.is_average and predictions.scored.total > 0
        if self.no_skill is None or not is_mixed:
            return super()._without_skill(predictions)
        values = np.nan_to_num(self.by_class(predictions), nan=self.no_skill)
        return counts.weighted_average(predictions, values)


@dataclass(frozen=True, kw_only=True)
class CostMeasure(Measure):
    """The average cost of a prediction under a cost matrix."""

    matrix: tuple[tuple[float, ...], ...] | str = ()

    def check(self, data: Dataset) -> None:
        read_cost_matrix(self.matrix, data.labels)


@dataclass(frozen=True)
class _AverageCost:
    matrix: tuple[tuple[float, ...], ...] | str

    def __call__(self, predictions: Predictions) -> float:
        matrix = read_cost_matrix(self.matrix, predictions.labels)
        return ratio(counts.total_cost(predictions, matrix), predictions.total)


def cost_measure(source: CostLike) -> Measure:
    """The measure "cost" under that matrix."""
    costs = plain_cost(source)
    matrix = costs if isinstance(costs, str) else tuple(map(tuple, costs))
    return CostMeasure(
        name="cost",
        function=_AverageCost(matrix),
        matrix=matrix,
        higher_is_better=False,
        formula="sum of n_ij c_ij over the confusion matrix, divided by n",
        source=LECTURE,
    )


def _by_class(
    name: str,
    by_class: Callable[[Predictions], Floats],
    formula: str,
    undefined: str,
    *,
    positive: bool = False,
    **more: Any,
) -> Measure:
    alone = f"of the positive class{' (by default the rarer of two)' if positive else ''}, else "
    settings: dict[str, Any] = {"source": LECTURE, **more}
    return ClassMeasure(
        name=name,
        function=_OverLabels(by_class, rarer_of_two=positive),
        by_class=by_class,
        speaks_of_positive=positive,
        range=(0, 1),
        formula=f"{formula}; {alone}weighted by class size",
        undefined=undefined,
        **settings,
    )


def _loss(name: str, formula: str, high: float = inf, needs: Any = "any", **more: Any) -> Measure:
    settings: dict[str, Any] = {"function": getattr(losses, name), "source": "WEKA", **more}
    return Measure(
        name=name,
        formula=formula,
        higher_is_better=False,
        range=(0, high),
        needs=needs,
        reads_probabilities=True,
        **settings,
    )


def _recorded(kind: type[Measure], name: str, needs: Any, formula: str, undefined: str) -> Measure:
    return kind(
        name=name,
        needs=needs,
        higher_is_better=False,
        range=(0, inf),
        formula=formula,
        undefined=undefined,
        source=LECTURE,
    )


_ABSENT, _UNPREDICTED = "the label has no rows", "a label is never predicted"
_ONE_SIDED, _PERFECT = "no positive or no negative row", "the baseline makes no error"
_ALL = (
    Measure(
        name="accuracy",
        function=counts.accuracy,
        range=(0, 1),
        counts_hits=True,
        formula="correct / n",
        source=f"{THESIS}, equation 2.7",
    ),
    Measure(
        name="error",
        function=counts.error,
        range=(0, 1),
        counts_hits=True,
        higher_is_better=False,
        formula="1 - accuracy",
        source=f"{THESIS}, equation 2.8",
    ),
    Measure(
        name="balanced_accuracy",
        function=counts.balanced_accuracy,
        range=(0, 1),
        needs_two_labels=True,
        formula="mean recall of the labels that occur",
        undefined="only one label occurs",
        source="Brodersen et al. 2010",
    ),
    Measure(
        name="kappa",
        function=counts.kappa,
        range=(-1, 1),
        needs_two_labels=True,
        formula="(agreement - chance) / (1 - chance); 1 where chance is 1, as in WEKA",
        undefined="only one label occurs",
        source="Cohen 1960",
    ),
    ClassMeasure(
        name="mcc",
        function=counts.mcc,
        by_class=counts.class_mcc,
        is_average=False,
        no_skill=0.0,
        needs_two_labels=True,
        range=(-1, 1),
        formula="correlation of actual and predicted labels, over the whole confusion matrix",
        undefined="only one label occurs or is predicted",
        source="Matthews 1975; Gorodkin 2004",
    ),
    _by_class("sensitivity", counts.recall, "TP / (TP + FN)", _ABSENT, positive=True),
    _by_class("specificity", counts.specificity, "TN / (TN + FP)", _ONE_SIDED, positive=True),
    _by_class("precision", counts.precision, "TP / (TP + FP)", _UNPREDICTED, no_skill=0.0),
    _by_class("recall", counts.recall, "TP / (TP + FN)", _ABSENT),
    _by_class("f_measure", counts.f_measure, "2 P R / (P + R)", _UNPREDICTED, no_skill=0.0),
    _by_class(
        "auc",
        ranking.roc_area,
        ranking.AUC.formula,
        _ONE_SIDED,
        needs="probabilities",
        is_roc_area=True,
    ),
    _by_class(
        "prc_area",
        ranking.prc_area,
        "sum of precision times each step in recall",
        _ABSENT,
        needs="probabilities",
        source="WEKA",
    ),
    Measure(
        name="hand_till_auc",
        function=ranking.hand_till_auc,
        range=(0, 1),
        needs="probabilities",
        formula="mean AUC over all ordered pairs of labels that occur",
        undefined="only one label occurs",
        source="Hand and Till 2001",
    ),
    _loss(
        "brier",
        "mean of (p - y)^2; with more than two labels, summed over them",
        2,
        "probabilities",
        source="Brier 1950",
    ),
    _loss(
        "log_loss",
        "mean of -ln p(actual), with p at least 2.2e-16",
        needs="probabilities",
        source="Good 1952",
    ),
    _loss(
        "calibration_error",
        "mean gap between the chosen label's probability and its hit rate, in 10 equal bins",
        1,
        "probabilities",
        source="Naeini et al. 2015",
    ),
    Measure(
        name="information_score",
        function=losses.information_score,
        range=(-inf, inf),
        needs="probabilities",
        formula="mean of log2(p / prior) if p >= prior, else log2((1 - prior) / (1 - p))",
        source="Kononenko and Bratko 1991",
    ),
    Measure(
        name="margin",
        function=losses.margin,
        range=(-1, 1),
        needs="probabilities",
        formula="mean of p(actual) - the highest other p",
        source=LECTURE,
    ),
    _loss("mae", "mean of abs(prediction - actual), over labels too"),
    _loss("mse", "mean of (prediction - actual)^2, over labels too"),
    _loss("rmse", "sqrt(mse)"),
    _loss("rae", "100 mae / mae of the training set's class shares or mean", undefined=_PERFECT),
    _loss("rrse", "100 rmse / rmse of the same baseline", undefined=_PERFECT),
    Measure(
        name="correlation",
        function=losses.correlation,
        range=(-1, 1),
        needs="numbers",
        formula="Pearson's r; 0 where either side is constant, as in WEKA",
        source="WEKA",
    ),
    Measure(
        name="r2",
        function=losses.r2,
        range=(-inf, 1),
        needs="numbers",
        formula="1 - mse / the variance of the test rows' actual values",
        undefined="the actual values are all equal",
        source="Kvålseth 1985",
    ),
    _recorded(Measure, "train_seconds", "timing", "wall time of one fit on plain WEKA", "no fit"),
    _recorded(Measure, "test_seconds", "timing", "wall time to predict one test set", "no fit"),
    *(
        _recorded(
            SizeMeasure, name, "model", f"number of {name.replace('_', ' ')}", "the model has none"
        )
        for name in ("leaves", "nodes", "rules", "support_vectors", "weights")
    ),
)
MEASURES = {measure.name: measure for measure in _ALL}
