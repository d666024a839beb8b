"""A comparison of Results, wherever they came from. Needs no JVM."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.choices import selected_in, winning_schemes
from classeval_weka.analysis.comparison import across, paired
from classeval_weka.analysis.comparison.design import ROW_TESTS, TESTS, Design, Testing
from classeval_weka.analysis.rows import Rows, hard_rows
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import DataError, listing, require
from classeval_weka.measures.intervals import corrected_interval
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.positive import positive_label
from classeval_weka.measures.ranking import Ranking, ranking
from classeval_weka.running.results import Results, Trial, record_score
from classeval_weka.support.arrays import Bools, Floats, floats, ratio, sample_deviation
from classeval_weka.support.events import note
from classeval_weka.support.lists import distinct_names
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_ROPE = 0.01


@dataclass(frozen=True, eq=False)
class Score:
    """Over the splits on which the measure is defined; undefined if any fit failed."""

    trial: Trial
    label: str
    folds: Floats
    test_to_train: float

    @property
    def defined(self) -> Floats:
        """The splits' scores, without those that are NaN."""
        return self.folds[~np.isnan(self.folds)]

    @property
    def mean(self) -> float:
        """The mean over the splits, as in the Experimenter."""
        return ratio(self.defined.sum(), len(self.defined))

    @property
    def sd(self) -> float:
        """The sample standard deviation over the splits."""
        return sample_deviation(self.defined)


@dataclass(frozen=True)
class Test:
    """One scheme against the baseline, on one data set."""

    baseline: Score
    challenger: Score
    name: str
    verdict: paired.Verdict
    p_holm: float
    mark: str
    """As in the Experimenter: v for significantly better than the baseline, * for worse."""


def _caveat(test: Test) -> str | None:
    if test.name in ROW_TESTS and test.baseline.trial.is_time_ordered:
        return (
            f"{TESTS[test.name]} takes the rows to be independent. If rows that are close in time "
            "are alike, it finds differences that are not there; corrected-t allows for more."
        )
    if test.name == "delong" and len(test.baseline.folds) > 1:
        return (
            "DeLong's test compares the ROC areas of the pooled predictions, not the means of the "
            "folds. It is made for one test set, and is liberal under cross-validation."
        )
    if test.name == "mcnemar" and len(test.baseline.folds) > 1:
        return (
            "McNemar's test is made for one test set. Under cross-validation it finds differences "
            "that are not there more often than alpha; corrected-t allows for that."
        )
    return None


def _choices(trial: Trial) -> dict[str, Any]:
    """Each split's winner and threshold, and the attributes kept, where a learner has them."""
    found = {
        "chosen": winning_schemes(trial),
        "kept_attributes": selected_in(trial),
        "thresholds": [choice["threshold"] for choice in trial.chosen if "threshold" in choice],
    }
    return {name: each for name, each in found.items() if each}


def _right(trial: Trial) -> Bools:
    pooled = trial.predictions()
    return np.equal(pooled.actual, pooled.predicted)


@dataclass(frozen=True, eq=False)
class Comparison:
    """What `compare` returns: one measure of several schemes, and tests against the first.

    `table` has the scores, `tests` the tests on each data set, and `across` the one over all.
    """

    results: Results
    measure: Measure = field(repr=False)
    testing: Testing = field(default_factory=Testing)
    positive: str | None = field(default=None, kw_only=True, repr=False)
    """The label that sensitivity and specificity speak of; by default the first of two."""
    data: Mapping[str, Dataset] = field(default_factory=dict, kw_only=True, repr=False)
    """By name, the data sets whose rows the predictions count. Stored results come without."""
    keep: tuple[str, ...] = field(default=(), kw_only=True, repr=False)
    """The columns of the data that `hard_rows` copies, unless told otherwise."""
    errors: bool = field(default=False, kw_only=True, repr=False)
    """Whether reports and the JSON list the `hard_rows`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "measure", self.measure.with_positive(self.positive))
        for labels in {trial.labels for trial in self.results}:
            positive_label(labels, self.positive)

    @property
    def measure_title(self) -> str:
        """The measure for a reader, such as "sensitivity of bad"."""
        spoken_of = [self.measure.label_among(trial.labels) for trial in self.results]
        if len(set(spoken_of)) == 1:
            return self.measure.title(self.results.trials[0].labels)
        by_data = dict(zip((trial.data for trial in self.results), spoken_of, strict=True))
        each = [f"{label or 'all labels'} in {data}" for data, label in by_data.items()]
        return f"{self.measure.name} of {', '.join(each)}"

    @cached_property
    def table(self) -> dict[str, list[Score]]:
        """For each data set, the schemes' scores; the baseline's comes first."""
        groups: dict[str, list[Trial]] = {}
        for trial in self.results:
            groups.setdefault(trial.data, []).append(trial)
        if len({tuple(t.scheme for t in trials) for trials in groups.values()}) > 1:
            raise DataError("A comparison needs every scheme on every data set.")
        labels = distinct_names([trial.label for trial in next(iter(groups.values()))])
        return {data: list(map(self._score, trials, labels)) for data, trials in groups.items()}

    def _score(self, trial: Trial, label: str) -> Score:
        records = trial.records()
        folds = floats([record_score(record, self.measure) for record in records])
        overlap = ratio(sum(r.test_size for r in records), sum(r.train_size for r in records))
        return Score(trial, label, folds if trial.status == "ok" else folds * np.nan, overlap)

    @property
    def labels(self) -> list[str]:
        """The schemes' names in tables and plots, the baseline's first."""
        return [score.label for score in next(iter(self.table.values()))]

    @property
    def rope(self) -> float:
        """One percentage point unless given, on whichever scale the scores are."""
        if self.testing.rope is not None:
            return self.testing.rope
        means = [score.mean for row in self.table.values() for score in row]
        looks_like_percent = (
            self.measure.name in self.results.about.get("imported_scores", ())
            and self.measure.higher_is_better
            and 1 < max(means) <= 100
        )
        is_percent = looks_like_percent or re.search(
            r"(?i)%|percent|^rae$|^rrse$|relative", self.measure.name
        )
        return DEFAULT_ROPE * (100 if is_percent else 1)

    def _ranking(self, trial: Trial) -> Ranking:
        pooled = trial.predictions().labelled
        label = self.measure.label_among(trial.labels) or self.positive or trial.labels[0]
        return ranking(pooled, pooled.position(str(label)))

    def _verdict(self, test: str, baseline: Score, challenger: Score) -> paired.Verdict:
        if baseline.trial.status != "ok" or challenger.trial.status != "ok":
            return paired.Verdict()
        if test == "mcnemar":
            return paired.mcnemar(_right(baseline.trial), _right(challenger.trial))
        if test == "delong":
            return paired.delong(self._ranking(baseline.trial), self._ranking(challenger.trial))
        gaps = (challenger.folds - baseline.folds) * self.measure.better(1.0)
        gaps = gaps[~np.isnan(gaps)]
        if test == "5x2cv":
            return paired.five_by_two(gaps)
        if test == "bayesian":
            return paired.bayesian_t(gaps, baseline.test_to_train, self.rope)
        return paired.corrected_t(gaps, 0.0 if test == "paired-t" else baseline.test_to_train)

    def _mark(self, verdict: paired.Verdict) -> str:
        alpha = self.testing.alpha
        if verdict.posterior:
            marks = {"better": "v", "worse": "*", "equivalent": "="}
            return next(
                (m for side, m in marks.items() if verdict.posterior[side] >= 1 - alpha), ""
            )
        if verdict.p <= alpha:
            return "v" if verdict.statistic > 0 else "*"
        return ""

    @cached_property
    def tests(self) -> list[Test]:
        """Each scheme against the baseline. Holm's adjustment is over each data set's tests."""
        found = []
        for baseline, *others in self.table.values():
            test = Design.of(baseline.trial, self.measure).choose(self.testing.stat)
            if test is not None:
                verdicts = [self._verdict(test, baseline, other) for other in others]
                adjusted = paired.holm(floats([verdict.p for verdict in verdicts])).tolist()
                for other, verdict, p_holm in zip(others, verdicts, adjusted, strict=True):
                    found.append(Test(baseline, other, test, verdict, p_holm, self._mark(verdict)))
        for caveat in dict.fromkeys(filter(None, map(_caveat, found))):
            note(caveat)
        return found

    @cached_property
    def across(self) -> across.Across | None:
        """Over the data sets on which every scheme has a mean."""
        test = self.testing.across_for(len(self.table), len(self.labels))
        means = floats([[self.measure.better(s.mean) for s in row] for row in self.table.values()])
        means = means[np.isfinite(means).all(axis=1)]
        if test is None or len(means) < 2 or self.results.trials[0].kind == "train":
            return None
        if test == "wilcoxon":
            return across.wilcoxon(means, self.labels)
        return across.friedman(
            means, self.labels, self.testing.post_hoc or "nemenyi", self.testing.alpha
        )

    def hard_rows(self, data: str | None = None, *, keep: str | Sequence[str] = ()) -> Rows:
        """The rows that every learner gets wrong each time, the most confidently wrong first.

        `data` names the data set, if there are several. `keep` adds columns of it, such as an ID.
        A learner that failed has no say.
        """
        if data is None and len(self.table) == 1:
            (data,) = self.table
        require(data in self.table, f"Name one of the data sets: {listing(self.table)}.", "data")
        trials = [score.trial for score in self.table[str(data)]]
        working = [trial for trial in trials if trial.status == "ok"]
        return hard_rows(working or trials, self.data.get(str(data))).keeping(keep or self.keep)

    @cached_property
    def listed_rows(self) -> dict[str, Rows]:
        """With `errors`, the `hard_rows` of each data set on which a learner finished."""
        finished = dict.fromkeys(trial.data for trial in self.results if trial.status == "ok")
        return {data: self.hard_rows(data) for data in finished} if self.errors else {}

    def _score_rows(self) -> list[dict[str, Any]]:
        return [
            {
                "data": data,
                "scheme": score.trial.scheme,
                "label": score.label,
                "positive": self.measure.label_among(score.trial.labels),
                "mean": score.mean,
                "sd": score.sd,
                "splits": len(score.defined),
                "interval": np.clip(
                    corrected_interval(score.defined, score.test_to_train), *self.measure.range
                ).tolist(),
                "status": score.trial.status,
                "error": score.trial.error,
                **_choices(score.trial),
            }
            for data, row in self.table.items()
            for score in row
        ]

    def to_dict(self) -> dict[str, Any]:
        """Scores and tests as strict JSON, under the command line's keys."""
        tests = [
            {
                "data": test.baseline.trial.data,
                "baseline": test.baseline.trial.scheme,
                "scheme": test.challenger.trial.scheme,
                "test": test.name,
                **asdict(test.verdict),
                "p_holm": test.p_holm,
                "mark": test.mark,
            }
            for test in self.tests
        ]
        figures = {
            "measure": self.measure.name,
            "resampling": self.results.trials[0].resampling,
            "alpha": self.testing.alpha,
            "scores": self._score_rows(),
            "tests": tests,
            "across": self.across and asdict(self.across),
            "computed": self.results.computed,
            "reused": self.results.reused,
            "shortcuts": list(self.results.shortcuts),
            "weka_version": self.results.weka_version,
        }
        if self.errors:
            figures["hard_rows"] = {data: r.to_dicts() for data, r in self.listed_rows.items()}
        return {key: strict(value) for key, value in figures.items()}

    def to_frame(self) -> pd.DataFrame:
        """A row for each data set and scheme, with its test against the baseline."""
        import pandas as pd

        tests = {id(test.challenger): test for test in self.tests}
        scores = [tests.get(id(score)) for row in self.table.values() for score in row]
        frame = pd.DataFrame(self._score_rows())[
            ["data", "label", "mean", "sd", "splits", "status"]
        ]
        return frame.rename(columns={"label": "scheme"}).assign(
            statistic=[test.verdict.statistic if test else math.nan for test in scores],
            p=[test.verdict.p if test else math.nan for test in scores],
            p_holm=[test.p_holm if test else math.nan for test in scores],
            mark=[test.mark if test else "" for test in scores],
        )

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(index=False, float_format="{:.4f}".format, na_rep="")
