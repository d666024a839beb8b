"""Cross-validation, fold for fold as the Explorer and the Experimenter do it."""

from collections.abc import Iterator
from dataclasses import dataclass

from classeval_weka.data.dataset import Dataset
from classeval_weka.resampling.base import Seeded, require_whole
from classeval_weka.resampling.folds import weka_folds
from classeval_weka.support.arrays import Ints
from classeval_weka.support.declaration import THESIS, Method

METHOD = Method(
    name="Cross-validation/Jackknife",
    abbreviation="CV/JK",
    type="E",
    target="A",
    metric="A",
    formula="each of k folds is tested by a model of the other k - 1; leave-one-out has k = n",
    range="that of the measure",
    undefined="more folds than rows",
    source=f"{THESIS}, section 2.3.2",
    usage="evaluate --cv K, --loo",
)


@dataclass(frozen=True)
class CrossValidation(Seeded):
    """Cuts the rows into `folds` parts, and tests each with a model trained on the others.

    These are WEKA's own folds, stratified if the class is nominal. `repeats` runs it again with
    the next seeds, as the Experimenter does: `CrossValidation(10, repeats=10)`.
    """

    kind = "cv"
    folds: int = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        require_whole("folds", self.folds, 2)

    def one_repeat(self, data: Dataset, seed: int) -> Iterator[tuple[Ints, Ints]]:
        return weka_folds(data, self.folds, seed)

    def folds_in(self, data: Dataset) -> int:
        return self.folds

    def __str__(self) -> str:
        return self._described(f"{self.folds}-fold cross-validation")


@dataclass(frozen=True)
class LeaveOneOut(Seeded):
    """Cross-validation with as many folds as rows. The seed only orders the training rows."""

    kind = "cv"

    def one_repeat(self, data: Dataset, seed: int) -> Iterator[tuple[Ints, Ints]]:
        return weka_folds(data, max(2, len(data)), seed)

    def folds_in(self, data: Dataset) -> int:
        return len(data)

    def __str__(self) -> str:
        return self._described("leave-one-out")
