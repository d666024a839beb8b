"""Cross-validation, fold for fold as the Explorer and the Experimenter do it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.resampling.base import Seeded, require_whole
from classeval_weka.resampling.java_random import JavaRandom
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.declaration import THESIS, Method
from classeval_weka.support.spelling import spell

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


def _grouped_by_class(rows: Ints, y: Floats) -> Ints:
    """Gathers each class by swapping, which gives another order than a stable sort would."""
    order, classes = rows.tolist(), np.nan_to_num(y, nan=-1).tolist()
    free = 1
    while free < len(order):
        wanted = classes[order[free - 1]]
        for place in range(free, len(order)):
            if classes[order[place]] == wanted:
                order[free], order[place] = order[place], order[free]
                free += 1
        free += 1
    return np.array(order, np.int64)


def weka_folds(data: Dataset, folds: int, seed: int) -> Iterator[tuple[Ints, Ints]]:
    """The training and test rows of each fold, in WEKA's order."""
    require(
        2 <= folds <= len(data),
        f"{data.name} has {len(data)} rows, too few for {folds} folds. Use fewer, or "
        f"{spell('loo')}.",
        parameter="cv",
    )
    random = JavaRandom(seed)
    order = random.shuffled(np.arange(len(data)))
    if data.labels:
        grouped = _grouped_by_class(order, data.y)
        order = np.concatenate([grouped[start::folds] for start in range(folds)])
    start = 0
    for test in np.array_split(order, folds):
        yield random.shuffled(np.delete(order, slice(start, start + len(test)))), test
        start += len(test)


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
    """As many folds as rows. The seed only orders the training rows."""

    kind = "cv"

    def one_repeat(self, data: Dataset, seed: int) -> Iterator[tuple[Ints, Ints]]:
        return weka_folds(data, max(2, len(data)), seed)

    def folds_in(self, data: Dataset) -> int:
        return len(data)

    def __str__(self) -> str:
        return self._described("leave-one-out")
