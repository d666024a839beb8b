"""The result of `criteria`: each criterion's regret, rank correlation and cost."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, astuple, dataclass, field
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.evidence import Overlap
from classeval_weka.analysis.significance.across import Across, Pair, friedman, wilcoxon
from classeval_weka.analysis.significance.design import DEFAULT_TEST
from classeval_weka.analysis.significance.paired import holm, per_repeat_t
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document, joined
from classeval_weka.display.paper_parts import (
    CITE_THESIS,
    Sentence,
    design_in_prose,
)
from classeval_weka.errors import FitError, listing, require
from classeval_weka.measures.measure_function.settings import Weights
from classeval_weka.questions.criteria.contests import (
    OTHER_DATA,
    OTHER_SPLITS,
    RANDOM,
    Contest,
    Cost,
    best_of,
    contests_of,
)
from classeval_weka.questions.criteria.document import criteria_document
from classeval_weka.questions.criteria.weight_fitting import WeightFitting
from classeval_weka.questions.mdmf.result import MdmfRecord
from classeval_weka.running.results import Results
from classeval_weka.support.arrays import Floats, floats, ratio
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    import pandas as pd


class CriteriaRecord(MdmfRecord):
    """The criteria's part of the RunRecord, beside MDMF's settings."""

    criteria: tuple[str, ...]
    inner_cv: int
    inner_bootstrap: int
    alpha: float


@dataclass(frozen=True)
class Choice:
    """What one criterion picked in one contest, and how that turned out."""

    contest: Contest
    criterion: str
    values: Floats = field(repr=False, compare=False)
    weights: Weights | None = None
    """The weights that were fitted elsewhere for this choice."""

    @property
    def picked(self) -> list[str]:
        """The criterion's favourite, or all that tie, whose mean test accuracy then counts."""
        return list(compress(self.contest.learners, best_of(self.values)))

    @property
    def accuracy(self) -> float:
        """The favourite's, on the test rows."""
        return float(self.contest.picked_accuracy(self.values))

    @property
    def regret(self) -> float:
        """The best test accuracy in the pool, less the favourite's."""
        return float(self.contest.regret(self.values))

    @property
    def correlation(self) -> float:
        """Spearman's correlation of the criterion's values and the test accuracies of the pool."""
        return self.contest.correlation(self.values)


def _defined_mean(values: Sequence[float]) -> float:
    defined = floats(values)[~np.isnan(values)]
    return ratio(defined.sum(), len(defined))


@dataclass(frozen=True, eq=False)
class CriterionStudy(Answer):
    """The result of `criteria`. A mean is over each data set's splits, then over the data sets.

    Beside the criteria that were asked for, `names` has "random", which picks blindly, and MDMF
    with weights that were fitted on the other data sets ("mdmf_other_data") or on a data set's
    other splits ("mdmf_other_splits"), where there are such.
    """

    contests: Sequence[Contest] = field(repr=False)
    """Each split of each data set, with every learner's values and test accuracy."""
    weights: Weights
    results: Results = field(repr=False)

    @classmethod
    def of(cls, results: Results) -> CriterionStudy:
        """The study of criteria, from the records of the question, fresh or stored."""
        record = results.about.part(CriteriaRecord)
        measure = record.measure
        contests = list(contests_of(results.trials, record.criteria, measure))
        if not contests:
            causes = [f" {t.label} failed on {t.data}: {t.error}" for t in results.failures[:1]]
            raise FitError("".join(["No split has two learners that could be tested.", *causes]))
        return cls(contests, measure.weights, results)

    @cached_property
    def record(self) -> CriteriaRecord:
        """What the store keeps of the question's settings."""
        return self.results.about.part(CriteriaRecord)

    @property
    def data(self) -> list[str]:
        """The names of the data sets on which there was something to choose from."""
        return list(dict.fromkeys(contest.data for contest in self.contests))

    @cached_property
    def _fitting(self) -> WeightFitting | None:
        has_mdmf = "mdmf" in self.record.criteria
        heuristics = self.record.measure.heuristics
        return WeightFitting(self.contests, self.weights, heuristics) if has_mdmf else None

    @cached_property
    def choices(self) -> dict[str, list[Choice]]:
        """The choice in each contest of each of `names`."""
        found = {
            name: [Choice(contest, name, contest.values[name]) for contest in self.contests]
            for name in self.record.criteria
        }
        if fitting := self._fitting:
            ways = {OTHER_DATA: fitting.from_other_data, OTHER_SPLITS: fitting.from_other_splits}
            for name, fit in ways.items():
                fitted = {contest: w for contest in self.contests if (w := fit(contest))}
                if len(fitted) == len(self.contests):
                    found[name] = [
                        Choice(c, name, fitting.values(c, w), w) for c, w in fitted.items()
                    ]
        found[RANDOM] = [Choice(c, RANDOM, np.zeros(len(c.learners))) for c in self.contests]
        return found

    @property
    def names(self) -> list[str]:
        """What was judged, the baseline first."""
        return list(self.choices)

    @property
    def titles(self) -> dict[str, str]:
        """What tables call each of `names`."""
        return {
            "cv": f"{self.record.inner_cv}-fold cross-validation",
            "training": "Training error",
            "bootstrap": ".632+ bootstrap",
            "auc": "ROC area",
            "mdmf": "MDMF",
            OTHER_DATA: "MDMF, fitted on other data",
            OTHER_SPLITS: "MDMF, fitted on other splits",
            RANDOM: "Random choice",
        }

    def _mean(self, name: str, data: str | None, value: Callable[[Choice], float]) -> float:
        for given, known in ((name, self.names), (data or self.data[0], self.data)):
            require(given in known, f"The study has no {given!r}. It has: {listing(known)}.")
        by_data = [
            _defined_mean([value(c) for c in self.choices[name] if c.contest.data == each])
            for each in ([data] if data else self.data)
        ]
        return _defined_mean(by_data)

    def regret(self, name: str, data: str | None = None) -> float:
        """The test accuracy that a criterion's choices lose to the pool's best. Less is better."""
        return self._mean(name, data, lambda choice: choice.regret)

    def accuracy(self, name: str, data: str | None = None) -> float:
        """The test accuracy of a criterion's choices."""
        return self._mean(name, data, lambda choice: choice.accuracy)

    def correlation(self, name: str, data: str | None = None) -> float:
        """A criterion's rank correlation with test accuracy, in the splits that have one."""
        return self._mean(name, data, lambda choice: choice.correlation)

    def cost(self, name: str) -> Cost:
        """What one choice from the whole pool takes. Fitting the weights is not counted."""
        if name == RANDOM:
            return Cost()
        own = "mdmf" if name in (OTHER_DATA, OTHER_SPLITS) else name
        by_data = [
            np.mean([astuple(c.costs[own]) for c in self.contests if c.data == data], axis=0)
            for data in self.data
        ]
        return Cost(*np.mean(by_data, axis=0).tolist())

    def fitted_weights(self, data: str | None = None) -> Weights | None:
        """The weights of least regret on all the data sets, or on one: those to use from now on.

        Their regret here would flatter them. That of "mdmf_other_data" and "mdmf_other_splits"
        says what to expect.
        """
        require(data in (None, *self.data), f"The study has no data set {data!r}.")
        chosen = [contest for contest in self.contests if data in (None, contest.data)]
        return self._fitting.fitted_to(chosen) if self._fitting else None

    @cached_property
    def test(self) -> Across:
        """Each criterion's regret against the first's, with Holm's correction.

        Across data sets that is Friedman's test, or Wilcoxon's for two criteria. On one data set
        it is the per-repeat corrected t-test of the splits.
        """
        names = self.names
        if len(self.data) == 1:
            return self._within_one_data_set()
        means = -floats([[self.regret(name, data) for name in names] for data in self.data])
        if len(names) == 2:
            return wilcoxon(means, names)
        return friedman(means, names, "holm", self.record.alpha)

    def _within_one_data_set(self) -> Across:
        first, *others = self.names
        regrets = {name: floats([c.regret for c in own]) for name, own in self.choices.items()}
        tested = sum(len(contest.test_rows) for contest in self.contests)
        overlap = ratio(tested, sum(contest.train_size for contest in self.contests))
        shared = Overlap.of(len(self.contests), 1 + 1 / overlap, overlap)
        verdicts = [per_repeat_t((regrets[first] - regrets[n]).round(12), shared) for n in others]
        adjusted = holm(floats([verdict.p for verdict in verdicts])).tolist()
        pairs = [
            Pair(first, name, verdict.statistic, verdict.p, p)
            for name, verdict, p in zip(others, verdicts, adjusted, strict=True)
        ]
        return Across(DEFAULT_TEST, 1, {}, pairs)

    def _summary(self, name: str, data: str | None = None) -> dict[str, float]:
        return {
            "regret": self.regret(name, data),
            "accuracy": self.accuracy(name, data),
            "rank_correlation": self.correlation(name, data),
        }

    def _weights_dict(self, data: str | None = None) -> dict[str, float] | None:
        weights = self.fitted_weights(data)
        return asdict(weights) if weights else None

    def _split_dict(self, place: int) -> dict[str, Any]:
        contest = self.contests[place]
        parts = ("subset_fit", "simi1", "simi2", "simplicity", "simplicity_se")
        return {
            "data": contest.data,
            "repeat": contest.repeat,
            "fold": contest.fold,
            "learners": list(contest.learners),
            "test_accuracy": contest.accuracy.tolist(),
            "values": {name: values.tolist() for name, values in contest.values.items()},
            "components": {part: [getattr(c, part) for c in contest.components] for part in parts},
            "regret": {name: own[place].regret for name, own in self.choices.items()},
            "fitted_weights": {
                name: asdict(weights)
                for name, own in self.choices.items()
                if (weights := own[place].weights)
            },
        }

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command prints."""
        record = self.record
        content = {
            "resampling": self.results.trials[0].resampling,
            "inner_cv": record.inner_cv,
            "inner_bootstrap": record.inner_bootstrap,
            "alpha": record.alpha,
            "weights": asdict(record.weights),
            "heuristics": record.heuristics,
            "method": record.detail.method,
            "rough": record.detail.rough,
            "criteria": [
                {"criterion": name, **self._summary(name), "cost": asdict(self.cost(name))}
                for name in self.names
            ],
            "data_sets": [
                {
                    "data": data,
                    "criteria": [{"criterion": n, **self._summary(n, data)} for n in self.names],
                    "fitted_weights": self._weights_dict(data),
                }
                for data in self.data
            ],
            "fitted_weights": self._weights_dict(),
            "test": asdict(self.test),
            "splits": [self._split_dict(place) for place in range(len(self.contests))],
            "failed": len(self.results.failures),
            "weka_version": self.results.weka_version,
        }
        return dict(strict(content))

    def to_frame(self) -> pd.DataFrame:
        """A row for each criterion in each split: its favourites, their accuracy, the regret."""
        import pandas as pd

        columns = ["criterion", "picked", "accuracy", "regret", "correlation"]
        rows = [
            [c.contest.data, c.contest.repeat, c.contest.fold, *(getattr(c, n) for n in columns)]
            for choices in self.choices.values()
            for c in choices
        ]
        return pd.DataFrame(rows, columns=["data", "repeat", "fold", *columns])

    def document(self) -> Document:
        """Each criterion's regret and cost, and the tests between them."""
        return criteria_document(self)

    def method_sentences(self) -> Iterator[Sentence]:
        """Which criteria chose, and how their choices were tested."""
        judged = joined([self.titles[name] for name in self.record.criteria])
        yield (
            f"These criteria each chose a learner from the training part alone: {judged}",
            CITE_THESIS,
            f". The choices were tested {design_in_prose(self.results.trials[0])}, and their "
            "regret is the accuracy that they lost there to the best learner.",
        )
