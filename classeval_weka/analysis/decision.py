"""How a threshold decided the test rows, one label against the rest."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from classeval_weka.analysis.evidence import Evidence
from classeval_weka.learners.cutoff import Cutoff
from classeval_weka.measures import intervals
from classeval_weka.measures.counts import total_cost
from classeval_weka.measures.predictions import Predictions
from classeval_weka.running.results import Trial
from classeval_weka.support.arrays import Bools, Floats, ratio
from classeval_weka.support.events import note
from classeval_weka.support.plain_data import strict

_TRADED_RATES = 2.0
"""The factor on the variance of the rates and their ratios, where there are several splits.

Another training set trades sensitivity for specificity, so each varies more than the accuracy does.
"""


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95 % interval; NaN where either is undefined."""

    value: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class _Rate:
    """The share of hits among some entries, and the independent rows that it is worth."""

    value: float
    rows: float

    @classmethod
    def of(
        cls, entries: Predictions, among: Bools, is_hit: Bools, evidence: Evidence, widening: float
    ) -> _Rate:
        part, is_hit = entries.take(among), is_hit[among]
        value = ratio(part.weights[is_hit].sum(), part.weights.sum())
        return cls(min(value, 1.0), evidence.rows_worth(part, is_hit) / widening)

    @property
    def complement(self) -> _Rate:
        return _Rate(1 - self.value, self.rows)

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.value, intervals.wilson_interval(self.value, self.rows))


def _both_rates(entries: Predictions, label: int, evidence: Evidence) -> tuple[_Rate, _Rate]:
    is_positive = entries.actual == label
    is_right = is_positive == (entries.predicted == label)
    traded = _TRADED_RATES if evidence.overlap.splits > 1 else 1.0
    return (
        _Rate.of(entries, is_positive, is_right, evidence, traded),
        _Rate.of(entries, ~is_positive, is_right, evidence, traded),
    )


def rates_of(entries: Predictions, label: int, evidence: Evidence) -> dict[str, Estimate]:
    """The sensitivity and the specificity for one label, of entries that have a class."""
    sensitivity, specificity = _both_rates(entries, label, evidence)
    return {"sensitivity": sensitivity.estimate, "specificity": specificity.estimate}


def _likelihood_ratio(above: _Rate, below: _Rate) -> Estimate:
    """The ratio of two rates, with the log interval of Simel et al. (1991).

    An empty cell adds half a row to each.
    """
    value = ratio(above.value, below.value)
    if math.isnan(value + above.rows + below.rows):
        return Estimate(value, (math.nan, math.nan))
    extra = 0.0 if 0 < above.value < 1 and 0 < below.value < 1 else 0.5
    hits = np.array([rate.value * rate.rows + extra for rate in (above, below)])
    rows = np.array([rate.rows + 2 * extra for rate in (above, below)])
    centre = ratio(*hits / rows)
    factor = math.exp(intervals.normal_quantile(0.95) * math.sqrt((1 / hits - 1 / rows).sum()))
    return Estimate(value, (min(value, centre / factor), max(value, centre * factor)))


@dataclass(frozen=True)
class Decision:
    """What a threshold made of the test rows, pooled over the splits.

    `tp`, `fp`, `fn` and `tn` are the true and false positives and the false and true negatives, as
    sums of weights. `ppv` and `npv` are the predictive values, `lr_` the likelihood ratios.
    """

    positive: str
    rule: str
    thresholds: list[float]
    """The threshold of each split."""
    tp: float
    fp: float
    fn: float
    tn: float
    sensitivity: Estimate
    specificity: Estimate
    ppv: Estimate
    npv: Estimate
    lr_positive: Estimate
    lr_negative: Estimate
    average_cost: float | None

    @classmethod
    def of(cls, trial: Trial, evidence: Evidence, cost: Floats | None = None) -> Decision | None:
        """The decisions of a trial; None if its learner has no threshold."""
        chosen = trial.chosen
        cutoffs = [cutoff for cutoff in map(Cutoff.among, chosen) if cutoff]
        if len(cutoffs) < len(chosen):
            return None
        entries = trial.predictions().labelled
        label = entries.position(cutoffs[0].positive)
        is_positive, is_called = entries.actual == label, entries.predicted == label
        is_right = is_positive == is_called
        sensitivity, specificity = _both_rates(entries, label, evidence)
        ppv, npv = (
            _Rate.of(entries, among, is_right, evidence, 1.0) for among in (is_called, ~is_called)
        )
        return cls(
            positive=cutoffs[0].positive,
            rule=chosen[0].get("threshold_rule", repr(min(cutoffs[0].threshold, 1.0))),
            thresholds=[cutoff.threshold for cutoff in cutoffs],
            tp=float(entries.weights[is_positive & is_called].sum()),
            fp=float(entries.weights[~is_positive & is_called].sum()),
            fn=float(entries.weights[is_positive & ~is_called].sum()),
            tn=float(entries.weights[~is_positive & ~is_called].sum()),
            sensitivity=sensitivity.estimate,
            specificity=specificity.estimate,
            ppv=ppv.estimate,
            npv=npv.estimate,
            lr_positive=_likelihood_ratio(sensitivity, specificity.complement),
            lr_negative=_likelihood_ratio(sensitivity.complement, specificity),
            average_cost=None if cost is None else ratio(total_cost(entries, cost), entries.total),
        )

    def to_dict(self) -> dict[str, Any]:
        """Strict JSON, in which what is undefined or infinite is None."""
        return {key: strict(value) for key, value in asdict(self).items()}


def warn_of_coarse_scores(trial: Trial) -> None:
    """Leaves a note if a learner with a threshold gives votes, and not probabilities."""
    if trial.status != "ok" or not (cutoff := Cutoff.among(trial.chosen[0])):
        return
    pooled = trial.predictions()
    given = np.unique(pooled.probabilities[:, pooled.position(cutoff.positive)].round(2))
    if trial.bare_labels:
        finding, advice = "labels and no probabilities", trial.bare_labels.advice
    elif set(given.tolist()) <= {0, 1}:
        finding = f"only 0 and 1, or nearly, as the probability of {cutoff.positive!r}"
        advice = "A less certain model, such as Logistic -R 1, gives finer ones."
    else:
        return
    note(f"{trial.label} gives {finding}, so a threshold has little to choose from. {advice}")
