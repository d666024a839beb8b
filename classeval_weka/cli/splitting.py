"""The options that choose a Resampling."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from classeval_weka.cli.groups import option
from classeval_weka.cli.options import Reading
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.readers.options import flag
from classeval_weka.errors import require
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.bootstrap import Bootstrap
from classeval_weka.resampling.cross_validation import CrossValidation, LeaveOneOut
from classeval_weka.resampling.dependent import GroupedFolds, TimeOrderedFolds
from classeval_weka.resampling.holdout import HoldOut, PercentageSplit, SuppliedTestSet, TrainingSet

_GOES_WITH = {
    "split": {"repeats", "seed", "preserve_order"},
    "holdout": {"repeats", "seed"},
    "train": set(),
    "test": set(),
    "loo": {"repeats", "seed"},
    "bootstrap": {"seed"},
    "group": {"cv", "repeats", "seed"},
    "time": {"cv", "time_ordered"},
    "time_ordered": {"cv"},
    "cv": {"repeats", "seed"},
}


@dataclass
class Splitting:
    cv: Annotated[int | None, option("Cross-validate with K folds. Default: 10.", metavar="K")] = (
        None
    )
    repeats: Annotated[int | None, option("Repeat with the next seeds.", metavar="R")] = None
    seed: Annotated[int | None, option("The seed of the splits. Default: 1.", metavar="S")] = None
    split: Annotated[
        float | None, option("Train on this share of the rows.", metavar="PERCENT")
    ] = None
    preserve_order: Annotated[bool, option("With --split: do not shuffle.", "--preserve-order")] = (
        False
    )
    holdout: Annotated[float | None, option("Like --split, but stratified.", metavar="PERCENT")] = (
        None
    )
    train: Annotated[bool, option("Test on the training set.", "--train")] = False
    test: Annotated[str | None, option("Test on this file.", metavar="FILE")] = None
    loo: Annotated[bool, option("Leave one out.", "--loo")] = False
    bootstrap: Annotated[int | None, option("Draw B bootstrap samples.", metavar="B")] = None
    group: Annotated[
        str | None, option("Keep rows that share this value in one fold.", metavar="COLUMN")
    ] = None
    time_ordered: Annotated[
        bool, option("Test each fold on a model of the rows before it.", "--time-ordered")
    ] = False
    time: Annotated[
        str | None, option("The same, in the order of this column.", metavar="COLUMN")
    ] = None

    def __post_init__(self) -> None:
        mode = next((name for name in _GOES_WITH if name in self.given), "cv")
        for other in self.given:
            require(
                other != "preserve_order" or mode == "split",
                "--preserve-order goes with --split only.",
            )
            require(
                other == mode or other in _GOES_WITH[mode],
                f"{flag(mode)} and {flag(other)} cannot be used together.",
            )
        require(
            not self.preserve_order or self.seed is None,
            "--seed has no effect with --preserve-order.",
        )

    @property
    def given(self) -> list[str]:
        return [
            name for name, value in vars(self).items() if value is not None and value is not False
        ]

    def resampling(
        self,
        reading: Reading,
        data: Sequence[Dataset],
        *,
        folds: int = 10,
        repeats: int = 1,
        stratify: bool = False,
    ) -> Resampling:
        """The keywords are the command's defaults. `stratify` gives the Experimenter's --split."""
        folds = folds if self.cv is None else self.cv
        once = self.preserve_order or self.loo
        repeats = (1 if once else repeats) if self.repeats is None else self.repeats
        seed = 1 if self.seed is None else self.seed
        if self.split is not None and (self.preserve_order or not stratify):
            return PercentageSplit(
                self.split, preserve_order=self.preserve_order, repeats=repeats, seed=seed
            )
        if (percent := self.holdout if self.split is None else self.split) is not None:
            return HoldOut(percent, repeats=repeats, seed=seed)
        if self.train:
            return TrainingSet()
        if self.test is not None:
            require(len(data) == 1, "--test goes with one data set.")
            return SuppliedTestSet(reading.load_like(self.test, data[0]))
        if self.loo:
            return LeaveOneOut(repeats=repeats, seed=seed)
        if self.bootstrap is not None:
            return Bootstrap(self.bootstrap, seed=seed)
        if self.group is not None:
            return GroupedFolds(self.group, folds, repeats=repeats, seed=seed)
        if self.time_ordered or self.time is not None:
            return TimeOrderedFolds(folds, self.time)
        return CrossValidation(folds, repeats=repeats, seed=seed)
