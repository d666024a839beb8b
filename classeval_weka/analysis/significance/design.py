"""Which test fits which design."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import UsageError, require
from classeval_weka.measures.measure import Measure
from classeval_weka.resampling.base import Resampling
from classeval_weka.running.results import Trial
from classeval_weka.support import headings
from classeval_weka.support.settings import Settings, setting
from classeval_weka.support.spelling import check_parameter, spell

DEFAULT_TEST = "per-repeat-t"
TESTS = {
    DEFAULT_TEST: "per-repeat corrected t-test",
    "corrected-t": "corrected resampled t-test",
    "paired-t": "plain paired t-test",
    "5x2cv": "5x2cv t-test",
    "mcnemar": "McNemar's exact test",
    "delong": "DeLong's test",
    "corrected-delong": "corrected DeLong test",
    "bayesian": "Bayesian correlated t-test",
}
ROC_TESTS = ("corrected-delong", "delong")
ROW_TESTS = ("mcnemar", *ROC_TESTS)
"""The tests whose evidence is the test rows. That of the others is the scores of the splits."""
EXPERIMENTER_TESTS = ("corrected-t", "paired-t")
"""The tests under which the means and marks are the Experimenter's own."""


def default_design(stat: str | None) -> tuple[int, int]:
    """The folds and repeats of a cross-validation that fits the test."""
    if stat == "5x2cv":
        return 2, 5
    return (10, 1) if stat in ROW_TESTS else (10, 10)


def default_measure(stat: str | None) -> str | None:
    """The measure that the test implies, if it implies one."""
    return "auc" if stat in ROC_TESTS else None


def _is_one_roc_area(measure: Measure, labels: tuple[str, ...]) -> bool:
    return measure.is_roc_area and (len(labels) == 2 or measure.label_among(labels) is not None)


@dataclass(frozen=True)
class Design:
    """What decides which tests may be made on one data set."""

    kind: str
    repeats: int
    splits: int
    has_labels_right_or_wrong: bool
    """Whether the measure is accuracy or error, and unweighted predictions were kept."""
    has_one_roc_area: bool = False
    """Whether the measure is the ROC area of one label, and predictions were kept."""
    is_grouped: bool = False
    is_time_ordered: bool = False

    @classmethod
    def planned(cls, resampling: Resampling, data: Dataset, measure: Measure) -> Design:
        """The design before any fit, so that a test that will not suit it is refused at once."""
        tested = getattr(resampling, "test", data)
        return cls(
            resampling.kind,
            getattr(resampling, "repeats", 1),
            resampling.count(data),
            measure.counts_hits and bool((tested.weights == 1).all()),
            _is_one_roc_area(measure, data.labels),
            resampling.groups(data) is not None,
            resampling.is_time_ordered,
        )

    @classmethod
    def of(cls, trial: Trial, measure: Measure) -> Design:
        """The design behind a trial's results, wherever they came from."""
        records = trial.records()
        parts = [record.predictions for record in records if record.status == "ok"]
        kept = [part for part in parts if part and part.labels]
        has_predictions = len(kept) == len(parts)
        repeats = len({record.repeat for record in records})
        if kept and repeats == 1:
            # A user's own resampling may test a row twice without calling that a repeat.
            repeats = int(np.bincount(np.concatenate([part.rows for part in kept])).max(initial=1))
        is_unweighted = all((part.weights == 1).all() for part in kept)
        return cls(
            trial.kind,
            repeats,
            len(records),
            has_predictions and is_unweighted and measure.counts_hits,
            has_predictions and _is_one_roc_area(measure, trial.labels),
            trial.is_grouped,
            trial.is_time_ordered,
        )

    def needs(self, test: str) -> str | None:
        """What the test needs that this design lacks."""
        if test in ROW_TESTS:
            return self._row_test_needs(test)
        if test == "5x2cv":
            if (self.kind, self.repeats, self.splits) == ("cv", 5, 10):
                return None
            return f"five repeats of two folds ({spell('cv', 2)} {spell('repeats', 5)})"
        resampled = self.kind in ("cv", "holdout") and self.splits > 1
        return None if resampled else "cross-validation or a repeated hold-out"

    def _row_test_needs(self, test: str) -> str | None:
        if self.is_grouped:
            return "independent rows, and rows of one group are not"
        is_once = self.kind in ("cv", "holdout", "test") and self.repeats == 1
        once = f"prediction of each test row ({spell('repeats', 1)} or {spell('test')})"
        if test == "mcnemar" and not (is_once and self.has_labels_right_or_wrong):
            return f"accuracy, and one unweighted {once}"
        if test in ROC_TESTS and not (is_once and self.has_one_roc_area):
            return (
                f"{spell('measure', 'auc')} (auc:LABEL if there are more than two classes), and "
                f"one {once}"
            )
        return None

    def choose(self, test: str | None, data_sets: int = 1) -> str | None:
        """The test asked for, or the best that fits; None if none was asked for and none fits."""
        of_rows = () if self.is_time_ordered else ROW_TESTS
        best = next((name for name in (DEFAULT_TEST, *of_rows) if not self.needs(name)), None)
        if test is None:
            return best
        if lacking := self.needs(test):
            instead = f"Here {spell('stat', best)} fits." if best else "No test fits this design."
            if not best and data_sets > 1 and self.kind != "train":
                instead = (
                    f"Leave out {spell('stat')}: Wilcoxon's or Friedman's test then compares the "
                    "schemes across the data sets."
                )
            raise UsageError(f"The {test} test needs {lacking}. {instead}", parameter="stat")
        return test

    def against_guessing(self) -> str | None:
        """The test of a learner against always guessing, for which any held-out splits will do."""
        return DEFAULT_TEST if self.splits > 1 else self.choose(None)


def _setting(help: str, **about: Any) -> Any:
    return setting(help, group=headings.TESTS, **about)


@dataclass(frozen=True, kw_only=True)
class TestSettings(Settings):
    """The settings of a comparison's tests. What is None is left to the design, or to a store."""

    stat: str | None = _setting(
        "The test on each data set; corrected-t gives the Experimenter's means and marks.",
        label="Test",
        choices={name: title[0].upper() + title[1:] for name, title in TESTS.items()},
        usual="the one that fits",
        metavar="TEST",
    )
    alpha: float | None = _setting(
        "The significance level.", label="Significance level", usual="0.05", gt=0, lt=1
    )
    rope: float | None = _setting(
        "For the Bayesian test: the largest difference that does not matter.",
        label="Negligible difference",
        usual="0.01, or 1 %",
        ge=0,
    )
    across: str | None = _setting(
        "The test across data sets.",
        label="Across data sets",
        choices={"wilcoxon": "Wilcoxon's test", "friedman": "Friedman's test"},
        usual="the one that fits",
        metavar="TEST",
    )
    post_hoc: str | None = _setting(
        "What follows Friedman's test.",
        label="After Friedman's test",
        choices={"nemenyi": "Nemenyi", "holm": "Holm"},
        usual="nemenyi",
        metavar="TEST",
    )


@dataclass(frozen=True, kw_only=True)
class Testing(TestSettings):
    """Which tests a comparison makes. What is None is chosen to fit the design."""

    alpha: float = 0.05

    def __post_init__(self) -> None:
        super().__post_init__()
        complaint = f"belongs to {spell('stat', 'bayesian')}."
        check_parameter("rope", self.rope is None or self.stat == "bayesian", complaint)

    def across_for(self, data_sets: int, schemes: int) -> str | None:
        """The test across so many data sets and schemes, or None if there are too few."""
        possible = data_sets > 1 and schemes > 1
        require(
            possible or not (self.across or self.post_hoc),
            "A test across data sets needs several data sets and schemes. On one, use "
            f"{spell('stat')}.",
            parameter="across",
        )
        test = self.across or ("friedman" if schemes > 2 else "wilcoxon")
        require(
            test != "friedman" or schemes > 2,
            "Friedman's test needs three or more schemes. For two, "
            f"{spell('across', 'wilcoxon')} fits.",
            parameter="across",
        )
        follows = test == "friedman" or not self.post_hoc
        check_parameter("post_hoc", follows, "follows Friedman's test only.")
        return test if possible else None
