"""One training part's pool of classifiers: what each criterion says of them, and the test rows."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from classeval_weka.measures.catalogue import MEASURES
from classeval_weka.measures.intervals import bootstrap_estimates
from classeval_weka.measures.measure_function.as_measure import MdmfMeasure
from classeval_weka.measures.measure_function.components import Components
from classeval_weka.measures.predictions import Predictions
from classeval_weka.running.records import CPU_SECONDS, Record
from classeval_weka.running.results import Trial
from classeval_weka.support.arrays import Bools, Floats, Ints, floats

NEEDS = {
    "cv": ("folds",),
    "training": ("itself",),
    "bootstrap": ("samples", "itself"),
    "auc": ("folds",),
    "mdmf": ("outer",),
}
"""Each criterion, and the designs whose fits it reads. A trial's tag `design` names its own."""
OTHER_DATA, OTHER_SPLITS, RANDOM = "mdmf_other_data", "mdmf_other_splits", "random"
"""What is judged beside the criteria: MDMF with fitted weights, and a blind choice."""
_DECIMALS = 12
"""Values that agree to this many places are ties."""


def best_of(values: Floats) -> Bools:
    """Where the highest value is, along the last axis. An undefined one is below all others."""
    rounded = np.nan_to_num(values, nan=-np.inf).round(_DECIMALS)
    is_best: Bools = rounded == rounded.max(axis=-1, keepdims=True)
    return is_best


@dataclass(frozen=True)
class Cost:
    """What a criterion takes to choose once from the whole pool."""

    fits: float = 0.0
    predictions: float = 0.0
    cpu_seconds: float = 0.0


@dataclass(frozen=True, eq=False)
class Contest:
    """One split of one data set. Each array has an entry for each learner that could be fitted."""

    data: str
    repeat: int
    fold: int
    train_size: float
    test_rows: Ints = field(repr=False)
    learners: Sequence[str] = field(repr=False)
    accuracy: Floats = field(repr=False)
    """The pool's accuracies on the test rows."""
    values: Mapping[str, Floats] = field(repr=False)
    """The pool's values by each criterion, from the training part alone. More is better."""
    costs: Mapping[str, Cost] = field(repr=False)
    components: Sequence[Components] = field(default=(), repr=False)

    def picked_accuracy(self, values: Floats) -> Floats:
        """The test accuracy of the learner with the highest value; the mean, if several tie."""
        best = best_of(values)
        return floats(best @ self.accuracy / best.sum(axis=-1))

    def regret(self, values: Floats) -> Floats:
        """How much less that is than the best test accuracy in the pool."""
        return floats(np.maximum(0, self.accuracy.max() - self.picked_accuracy(values)))

    def correlation(self, values: Floats) -> float:
        """Spearman's correlation with test accuracy.

        Undefined if either is the same for the whole pool.
        """
        from scipy.stats import rankdata

        known = ~np.isnan(values)
        ranks = [rankdata(column[known].round(_DECIMALS)) for column in (values, self.accuracy)]
        if known.sum() < 2 or any(np.ptp(column) == 0 for column in ranks):
            return math.nan
        return float(floats(np.corrcoef(ranks))[0, 1])


Fits = Mapping[str, Sequence[Record]]
"""One learner's records within one split, by design."""


def _tested(records: Sequence[Record]) -> list[Predictions]:
    return [record.predictions for record in records if record.predictions]


def _pooled_score(records: Sequence[Record], name: str) -> float:
    function = MEASURES[name].function
    assert function
    return function(Predictions.pooled(_tested(records)))


def _point632_plus(fits: Fits) -> float:
    """The .632+ estimate within a training part.

    The estimator counts rows from 0, so they are numbered again within the training part.
    """
    (itself,) = _tested(fits["itself"])
    order = np.argsort(itself.rows, kind="stable")
    samples = [
        replace(sample, rows=order[np.searchsorted(itself.rows[order], sample.rows)])
        for sample in _tested(fits["samples"])
    ]
    return bootstrap_estimates(samples, itself).point632_plus


def _value(criterion: str, fits: Fits, measure: MdmfMeasure) -> float:
    if criterion == "mdmf":
        return measure.from_scores(fits["outer"][0].scores)
    if criterion == "bootstrap":
        return _point632_plus(fits)
    (design,) = NEEDS[criterion]
    return _pooled_score(fits[design], "auc" if criterion == "auc" else "accuracy")


def _cost(criterion: str, pool: Sequence[Fits]) -> Cost:
    records = [record for fits in pool for design in NEEDS[criterion] for record in fits[design]]
    asked = [r.scores["queries"] if criterion == "mdmf" else r.test_size for r in records]
    seconds = sum(record.scores.get(CPU_SECONDS, math.nan) for record in records)
    return Cost(len(records), sum(asked), seconds)


def _by_split(trials: Sequence[Trial]) -> dict[int, dict[str, dict[str, list[Record]]]]:
    """The records of one data set, by the number of the outer split, learner and design."""
    found: dict[int, dict[str, dict[str, list[Record]]]] = {}
    for trial in trials:
        design = trial.tags["design"]
        for place, record in enumerate(trial.records(), 1):
            split = found.setdefault(place if design == "outer" else record.repeat, {})
            split.setdefault(trial.label, {}).setdefault(design, []).append(record)
    return found


def _is_whole(fits: Fits, designs: set[str]) -> bool:
    are_ok = all(record.status == "ok" for records in fits.values() for record in records)
    return are_ok and designs <= fits.keys()


def contests_of(
    trials: Sequence[Trial], criteria: Sequence[str], measure: MdmfMeasure
) -> Iterator[Contest]:
    """A learner with a failed fit leaves that split's pool, for all criteria alike.

    A split that is left with no choice, or has no test row with a class, gives no contest.
    """
    designs = {"outer", *(design for criterion in criteria for design in NEEDS[criterion])}
    for data in dict.fromkeys(trial.data for trial in trials):
        for split in _by_split([trial for trial in trials if trial.data == data]).values():
            whole = {label: fits for label, fits in split.items() if _is_whole(fits, designs)}
            pool = list(whole.values())
            accuracy = floats([_pooled_score(fits["outer"], "accuracy") for fits in pool])
            if len(pool) < 2 or np.isnan(accuracy).any():
                continue
            outer = [fits["outer"][0] for fits in pool]
            yield Contest(
                data=data,
                repeat=outer[0].repeat,
                fold=outer[0].fold,
                train_size=outer[0].train_size,
                test_rows=_tested(outer)[0].rows,
                learners=list(whole),
                accuracy=accuracy,
                values={c: floats([_value(c, fits, measure) for fits in pool]) for c in criteria},
                costs={criterion: _cost(criterion, pool) for criterion in criteria},
                components=[measure.components(r.scores) for r in outer if "mdmf" in criteria],
            )
