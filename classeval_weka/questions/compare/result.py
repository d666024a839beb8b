"""A comparison of Results, wherever they came from. Needs no JVM."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.choices import selected_in, winning_schemes
from classeval_weka.analysis.guessing import Guess
from classeval_weka.analysis.rows import Rows, hard_rows
from classeval_weka.analysis.scores import Score, Scoring
from classeval_weka.analysis.significance import across, paired
from classeval_weka.analysis.significance.design import (
    EXPERIMENTER_TESTS,
    ROW_TESTS,
    TESTS,
    Design,
    Testing,
)
from classeval_weka.data.dataset import Dataset
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.display.paper_parts import JointParts
from classeval_weka.errors import DataError, listing, require
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.positive import positive_label
from classeval_weka.questions.compare.document import comparison_document
from classeval_weka.questions.compare.experimenter import save_experiment
from classeval_weka.questions.compare.paper import comparisons_in_paper
from classeval_weka.running.about import Kept
from classeval_weka.running.results import Results, Trial
from classeval_weka.support.arrays import floats
from classeval_weka.support.events import note
from classeval_weka.support.lists import distinct_names
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_ROPE = 0.01


class ComparisonRecord(Kept):
    """A comparison's part of the RunRecord."""

    testing: Testing = Testing()
    errors: bool = False


@dataclass(frozen=True)
class Test:
    """One scheme against the baseline, on one data set."""

    baseline: Score
    challenger: Score
    name: str
    verdict: paired.Verdict
    p_holm: float
    mark: str
    """v for significantly better than the baseline, * for worse, after Holm's adjustment. Under
    the Experimenter's own tests it is the Experimenter's, with no adjustment."""
    experimenter_mark: str | None = None
    """The Experimenter's mark, by its corrected t-test; None where that does not fit."""


def _caveat(test: Test) -> str | None:
    if test.name in ROW_TESTS and test.baseline.trial.is_time_ordered:
        return (
            f"{TESTS[test.name]} takes the rows to be independent. If rows that are close in time "
            "are alike, it finds differences that are not there; the default allows for more."
        )
    if test.name == "delong" and len(test.baseline.folds) > 1:
        return (
            "DeLong's test compares the ROC areas of the pooled predictions, not the means of the "
            "folds. It is made for one test set, and is liberal under cross-validation."
        )
    if test.name == "mcnemar" and len(test.baseline.folds) > 1:
        return (
            "McNemar's test is made for one test set. Under cross-validation it finds differences "
            "that are not there more often than alpha; the default test allows for that."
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


@dataclass(frozen=True, eq=False)
class Comparison(Answer):
    """What `compare` returns: one measure of several schemes, and tests against the first.

    `table` has the scores, `tests` the tests on each data set, and `across` the one over all.
    """

    own_endings = (".arff",)

    results: Results
    measure: Measure = field(repr=False)
    testing: Testing = field(default_factory=Testing)
    positive: str | None = field(default=None, kw_only=True, repr=False)
    """The label that sensitivity, precision and their kin speak of, if one was named."""
    data: Mapping[str, Dataset] = field(default_factory=dict, kw_only=True, repr=False)
    """The data sets whose rows the predictions count, by name. Stored results have none."""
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
        titles = {trial.data: trial.title(self.measure) for trial in self.results}
        if len(set(titles.values())) == 1:
            return next(iter(titles.values()))
        labels = {t.data: t.bound(self.measure).label_among(t.labels) for t in self.results}
        if not any(labels.values()):
            return max(titles.values(), key=len)
        each = [f"{label or 'all labels'} in {data}" for data, label in labels.items()]
        return f"{self.measure.name} of {', '.join(each)}"

    @property
    def is_the_experimenters(self) -> bool:
        """Whether one of the Experimenter's tests was asked for, and so its means and marks."""
        return self.testing.stat in EXPERIMENTER_TESTS

    @cached_property
    def _trials(self) -> dict[str, list[Trial]]:
        groups: dict[str, list[Trial]] = {}
        for trial in self.results:
            groups.setdefault(trial.data, []).append(trial)
        # A filter of one data set goes into its learners' schemes, and leaves their labels.
        schemes = {tuple(trial.scheme for trial in trials) for trials in groups.values()}
        labels = {tuple(trial.label for trial in trials) for trials in groups.values()}
        if len(schemes) > 1 and len(labels) > 1:
            raise DataError("A comparison needs every scheme on every data set.")
        return groups

    @cached_property
    def _scorings(self) -> dict[str, Scoring]:
        return {
            data: Scoring.of(next((t for t in trials if t.status == "ok"), trials[0]), self.measure)
            for data, trials in self._trials.items()
        }

    @cached_property
    def _as_in_weka(self) -> dict[str, list[Score]]:
        return {
            data: list(map(self._scorings[data].as_in_weka, row))
            for data, row in self._by_our_rule.items()
        }

    @cached_property
    def _by_our_rule(self) -> dict[str, list[Score]]:
        return {
            data: self._scorings[data].all(trials, self.labels)
            for data, trials in self._trials.items()
        }

    @property
    def table(self) -> dict[str, list[Score]]:
        """The schemes' scores on each data set; the baseline's comes first."""
        return self._as_in_weka if self.is_the_experimenters else self._by_our_rule

    def is_scored_in_parts(self, data: str) -> bool:
        """Whether the splits test one row each, and are merged into ten parts to be scored."""
        return self._scorings[data].merges and not self.is_the_experimenters

    def is_ranked(self, score: Score) -> bool:
        """Whether a score is ranked.

        A learner without probabilities is not, under a measure of them.
        """
        return not score.trial.is_misjudged_by(self.measure)

    @cached_property
    def guesses(self) -> dict[str, Guess]:
        """How the schemes stand against always guessing, on each data set that can show it."""
        found = {
            data: Guess.against(row, self._scorings[data], self.testing.alpha)
            for data, row in self._by_our_rule.items()
        }
        return {data: guess.unless(self.results.doubts) for data, guess in found.items() if guess}

    @property
    def labels(self) -> list[str]:
        """The schemes' names in tables and plots, the baseline's first."""
        return distinct_names([trial.label for trial in next(iter(self._trials.values()))])

    @property
    def rope(self) -> float:
        """One percentage point unless given, on whichever scale the scores are."""
        if self.testing.rope is not None:
            return self.testing.rope
        means = [score.mean for row in self.table.values() for score in row]
        looks_like_percent = (
            self.measure.name in self.results.about.imported_scores
            and self.measure.higher_is_better
            and 1 < max(means) <= 100
        )
        is_percent = looks_like_percent or re.search(
            r"(?i)%|percent|^rae$|^rrse$|relative", self.measure.name
        )
        return DEFAULT_ROPE * (100 if is_percent else 1)

    def _mark(self, verdict: paired.Verdict, p: float) -> str:
        alpha = self.testing.alpha
        if verdict.posterior:
            marks = {"better": "v", "worse": "*", "equivalent": "="}
            return next(
                (m for side, m in marks.items() if verdict.posterior[side] >= 1 - alpha), ""
            )
        if p <= alpha:
            return "v" if verdict.statistic > 0 else "*"
        return ""

    def _verdict(self, test: str, data: str, place: int) -> paired.Verdict:
        baseline, other = self.table[data][0], self.table[data][place]
        if not (self.is_the_experimenters or (self.is_ranked(baseline) and self.is_ranked(other))):
            return paired.Verdict()
        rope = self.rope if test == "bayesian" else 0.0
        return paired.verdict_of(test, baseline, other, self._scorings[data], rope)

    def _experimenter_mark(self, data: str, place: int) -> str:
        row = self._as_in_weka[data]
        verdict = paired.verdict_of("corrected-t", row[0], row[place], self._scorings[data])
        return self._mark(verdict, verdict.p)

    def _tests_on(self, data: str) -> Iterator[Test]:
        row = self.table[data]
        design = Design.of(row[0].trial, self.measure)
        if (test := design.choose(self.testing.stat, len(self.table))) is None:
            return
        verdicts = [self._verdict(test, data, place) for place in range(1, len(row))]
        adjusted = paired.holm(floats([verdict.p for verdict in verdicts])).tolist()
        for place, (verdict, p_holm) in enumerate(zip(verdicts, adjusted, strict=True), 1):
            mark = self._mark(verdict, verdict.p if self.is_the_experimenters else p_holm)
            theirs = None if design.needs("corrected-t") else self._experimenter_mark(data, place)
            yield Test(row[0], row[place], test, verdict, p_holm, mark, theirs)

    @cached_property
    def tests(self) -> list[Test]:
        """Each scheme against the baseline. Holm's adjustment is over each data set's tests."""
        found = [test for data in self.table for test in self._tests_on(data)]
        for caveat in dict.fromkeys(filter(None, map(_caveat, found))):
            note(caveat)
        return found

    @cached_property
    def across(self) -> across.Across | None:
        """The test over the data sets on which every scheme that can be ranked has a mean."""
        test = self.testing.across_for(len(self.table), len(self.labels))
        columns = zip(self.labels, zip(*self.table.values(), strict=True), strict=True)
        ranked = {name: column for name, column in columns if all(map(self.is_ranked, column))}
        if test is None or len(ranked) < 2 or self.results.trials[0].kind == "train":
            return None
        means = floats([[self.measure.better(s.mean) for s in c] for c in ranked.values()]).T
        means = means[np.isfinite(means).all(axis=1)]
        if len(means) < 2:
            return None
        if test == "wilcoxon" or len(ranked) == 2:
            return across.wilcoxon(means, list(ranked))
        post_hoc = self.testing.post_hoc or "nemenyi"
        return across.friedman(means, list(ranked), post_hoc, self.testing.alpha)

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
        """The `hard_rows` of each data set on which a learner finished, if `errors` is set."""
        finished = dict.fromkeys(trial.data for trial in self.results if trial.status == "ok")
        return {data: self.hard_rows(data) for data in finished} if self.errors else {}

    def _score_rows(self) -> list[dict[str, Any]]:
        return [
            {
                "data": data,
                "scheme": score.trial.scheme,
                "label": score.label,
                "positive": self._scorings[data].measure.label_among(score.trial.labels),
                "mean": score.mean,
                "sd": score.sd,
                "splits": len(score.defined),
                "left_out": len(score.folds) - len(score.defined),
                "without_skill": score.without_skill,
                "interval": list(self._scorings[data].interval(self._by_our_rule[data][place])),
                "experimenter_mean": self._as_in_weka[data][place].mean,
                "ranked": self.is_ranked(score),
                "guessing": self.guesses[data].score if data in self.guesses else None,
                "status": score.trial.status,
                "error": score.trial.error,
                **_choices(score.trial),
            }
            for data, row in self.table.items()
            for place, score in enumerate(row)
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
                "experimenter_mark": test.experimenter_mark,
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
            "flaws": self.results.flaws,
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

    @property
    def measure_name(self) -> str:
        """The name of the measure."""
        return self.measure.name

    def write_own_form(self, path: Path | str) -> None:
        """Writes each split's scores for WEKA's Experimenter."""
        save_experiment(self.results, path, self.measure)

    def document(self) -> Document:
        """The scores, the tests and the conclusion."""
        return comparison_document(self)

    @classmethod
    def together_in_paper(cls, answers: Sequence[Comparison]) -> JointParts:
        """The sentences on the tests, an overview of all measures, and a section for each."""
        return comparisons_in_paper(answers)
