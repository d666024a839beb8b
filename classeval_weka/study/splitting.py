"""A resampling as plain settings: what the flags, a form and `[resampling]` say."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.readers.option_words import reading_from_words
from classeval_weka.data.readers.options import ReadKeywords, read_options
from classeval_weka.errors import require
from classeval_weka.resampling.base import Resampling, Seeded
from classeval_weka.resampling.bootstrap import Bootstrap
from classeval_weka.resampling.cross_validation import CrossValidation, LeaveOneOut
from classeval_weka.resampling.dependent import GroupedFolds, TimeOrderedFolds
from classeval_weka.resampling.grouping import ByGroup
from classeval_weka.resampling.holdout import HoldOut, PercentageSplit, SuppliedTestSet, TrainingSet
from classeval_weka.support.headings import (
    SPLITTING,
)
from classeval_weka.support.settings import Settings, made, setting
from classeval_weka.support.spelling import check_parameter, spell

_GOES_WITH = {
    "split": {"repeats", "seed", "preserve_order", "group"},
    "holdout": {"repeats", "seed", "group"},
    "train": set(),
    "test": {"test_as_is", "test_reading"},
    "loo": {"repeats", "seed", "group"},
    "bootstrap": {"seed", "group"},
    "group": {"cv", "repeats", "seed"},
    "time": {"cv", "time_ordered"},
    "time_ordered": {"cv"},
    "cv": {"repeats", "seed"},
}
_OF_A_TEST_SET = {"test", *_GOES_WITH["test"]}
_BESIDE_A_TEST_SET = {"cv", "repeats", "seed", "group", "time", "time_ordered"}


_setting = partial(setting, group=SPLITTING)


@dataclass(frozen=True)
class Defaults:
    """What a question takes where a Splitting is silent."""

    folds: int = 10
    repeats: int = 1
    stratifies: bool = False
    """Whether `split` is the Experimenter's stratified split, not the Explorer's."""


@dataclass(frozen=True, kw_only=True)
class Splitting(Settings):
    """How a Study cuts its data, in the words of the command line's flags.

    Choose one of `cv` (folds), `split` or `holdout` (the percentage that trains), `train`, `test`
    (a file), `loo`, `bootstrap` (samples), or `time_ordered` or `time` (a column). `group` (a
    column) keeps rows together in any that shuffles. What is left out is the question's default:
    10 folds, seed 1, and for a comparison 10 repeats.
    A `test` file goes through the data's filters, unless it is taken `test_as_is`. It is read
    as the data is, unless `test_reading` gives it options of its own, such as {"sheet": "Test"}.
    """

    cv: int | None = _setting(
        "Cross-validate with K folds.", label="Folds", usual="10", metavar="K"
    )
    repeats: int | None = _setting("Repeat with the next seeds.", metavar="R")
    seed: int | None = _setting("The seed of the splits.", usual="1", metavar="S")
    split: float | None = _setting(
        "Train on this share of the rows.", label="% for training", metavar="PERCENT"
    )
    preserve_order: bool = _setting("With a percentage split: do not shuffle.", False)
    holdout: float | None = _setting(
        "A percentage split that is stratified.", label="% for training", metavar="PERCENT"
    )
    train: bool = _setting("Test on the training set.", False)
    test: str | None = _setting("Test on this file.", label="Test set", metavar="FILE")
    test_as_is: bool = _setting("As in the Explorer, the filters pass the test file by.", False)
    test_reading: Mapping[str, Any] | None = _setting(
        "A reading option of the test file, such as sheet=Test, in place of all those of the data. "
        'With "", all is guessed.',
        metavar="OPTION=VALUE",
        from_words=reading_from_words,
    )
    loo: bool = _setting("Leave one out.", False)
    bootstrap: int | None = _setting("Draw B bootstrap samples.", label="Samples", metavar="B")
    group: str | None = _setting(
        "Keep rows that share this column's value on one side.", label="Group by", metavar="COLUMN"
    )
    time_ordered: bool = _setting("Test each fold on a model of the rows before it.", False)
    time: str | None = _setting(
        "Test each fold on the rows before it in this column.",
        label="Order by",
        usual="the order of the rows",
        metavar="COLUMN",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.test is not None and set(self.given) & _BESIDE_A_TEST_SET:
            # A question that only reports on the test set takes both. For others, see `resampling`.
            self.only_test()
            self.without_test()
        else:
            self._check_mode()

    def _check_mode(self) -> None:
        given = self.given
        mode = next((name for name in _GOES_WITH if name in given), "cv")
        if self.test_as_is:
            check_parameter("test_as_is", mode == "test", f"goes with {spell('test')} only.")
        if self.test_reading is not None:
            check_parameter("test_reading", mode == "test", f"goes with {spell('test')} only.")
            read_options(cast(ReadKeywords, self.test_reading))
        if self.preserve_order:
            check_parameter("preserve_order", mode == "split", f"goes with {spell('split')} only.")
            idle = f"has no effect with {spell('preserve_order')}."
            check_parameter("seed", self.seed is None, idle)
            apart = f"cannot keep rows together with {spell('preserve_order')}."
            check_parameter("group", self.group is None, apart)
        for other in given:
            require(
                other == mode or other in _GOES_WITH[mode],
                f"{spell(mode)} and {spell(other)} cannot be used together.",
                parameter=other,
            )

    @property
    def given(self) -> list[str]:
        """The names of the settings that were made."""
        return list(made(self))

    def only_test(self) -> Splitting:
        """The settings of the test set alone."""
        return Splitting(**{name: v for name, v in made(self).items() if name in _OF_A_TEST_SET})

    def without_test(self) -> Splitting:
        """The settings that split the data's own rows."""
        return Splitting(
            **{name: v for name, v in made(self).items() if name not in _OF_A_TEST_SET}
        )

    def resampling(self, defaults: Defaults, read_test: Callable[[str], Dataset]) -> Resampling:
        """The Resampling that the settings give.

        `read_test` reads the test file, if there is one.
        """
        self._check_mode()
        of_rows = self._of_rows(defaults, read_test)
        if self.group is None:
            return of_rows
        if isinstance(of_rows, CrossValidation):
            return GroupedFolds(
                self.group, of_rows.folds, repeats=of_rows.repeats, seed=of_rows.seed
            )
        assert isinstance(of_rows, Seeded)
        return ByGroup(of_rows, self.group, self.group)

    def _of_rows(self, defaults: Defaults, read_test: Callable[[str], Dataset]) -> Resampling:
        folds = defaults.folds if self.cv is None else self.cv
        usual_repeats = 1 if self.preserve_order or self.loo else defaults.repeats
        repeats = usual_repeats if self.repeats is None else self.repeats
        seed = 1 if self.seed is None else self.seed
        if self.split is not None and (self.preserve_order or not defaults.stratifies):
            return PercentageSplit(
                self.split, preserve_order=self.preserve_order, repeats=repeats, seed=seed
            )
        percent = self.holdout if self.split is None else self.split
        if percent is not None:
            return HoldOut(percent, repeats=repeats, seed=seed)
        if self.train:
            return TrainingSet()
        if self.test is not None:
            return SuppliedTestSet(read_test(self.test))
        if self.loo:
            return LeaveOneOut(repeats=repeats, seed=seed)
        if self.bootstrap is not None:
            return Bootstrap(self.bootstrap, seed=seed)
        if self.time_ordered or self.time is not None:
            return TimeOrderedFolds(folds, self.time)
        return CrossValidation(folds, repeats=repeats, seed=seed)

    @classmethod
    def of(cls, given: Resampling, defaults: Defaults) -> Splitting | None:
        """The settings that give this Resampling, or None if there are none."""
        if not type(given).__module__.startswith("classeval_weka."):
            return None
        match given:
            case CrossValidation():
                return cls(cv=given.folds, repeats=given.repeats, seed=given.seed)
            case LeaveOneOut():
                return cls(loo=True, repeats=given.repeats, seed=given.seed)
            case PercentageSplit(preserve_order=True):
                return cls(split=given.percent, preserve_order=True)
            case PercentageSplit() if not defaults.stratifies:
                return cls(split=given.percent, repeats=given.repeats, seed=given.seed)
            case HoldOut():
                return cls(holdout=given.percent, repeats=given.repeats, seed=given.seed)
            case Bootstrap():
                return cls(bootstrap=given.samples, seed=given.seed)
            case GroupedFolds():
                return cls(
                    group=given.group, cv=given.folds, repeats=given.repeats, seed=given.seed
                )
            case TimeOrderedFolds():
                return cls(time_ordered=given.time is None, time=given.time, cv=given.folds)
            case TrainingSet():
                return cls(train=True)
        return None
