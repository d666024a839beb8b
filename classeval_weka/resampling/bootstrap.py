"""Sampling with replacement."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.resampling.base import Seeded, require_whole
from classeval_weka.resampling.inner import InnerDesign
from classeval_weka.resampling.java_random import JavaRandom
from classeval_weka.support.arrays import Ints
from classeval_weka.support.declaration import THESIS, Method

METHOD = Method(
    name="Bootstrap",
    abbreviation="BS",
    type="E",
    target="A",
    metric="A",
    formula="out-of-bag error e1; .632: 0.368 training error + 0.632 e1; .632+ moves further "
    "towards e1 as the model overfits",
    range="0 to 1",
    undefined="a numeric class",
    source=f"{THESIS}, section 2.3.2; Efron and Tibshirani 1997",
    usage="evaluate --bootstrap B",
)


@dataclass(frozen=True)
class Bootstrap(Seeded):
    """Trains on n rows drawn with replacement, and tests on the rows never drawn.

    That is done `samples` times.
    """

    kind = "bootstrap"
    samples: int = 200

    def __post_init__(self) -> None:
        super().__post_init__()
        require_whole("samples", self.samples, 1)
        require(self.repeats == 1, "A bootstrap is not repeated; draw more samples instead.")

    def one_repeat(self, data: Dataset, seed: int) -> Iterator[tuple[Ints, Ints]]:
        require(len(data) > 1, "A bootstrap needs at least 2 rows.")
        random, drawn = JavaRandom(seed), 0
        while drawn < self.samples:
            train = random.below(np.full(len(data), len(data)))
            test = np.flatnonzero(np.bincount(train, minlength=len(data)) == 0)
            if len(test):
                drawn += 1
                yield train, test

    def inner(self, data: Dataset) -> InnerDesign:
        """Inner folds that keep the copies of a row together, or remembering rows would win."""
        return InnerDesign("groups", np.arange(len(data)))

    def folds_in(self, data: Dataset) -> int:
        return self.samples

    def __str__(self) -> str:
        return self._described(f"{self.samples} bootstrap samples, out of bag")
