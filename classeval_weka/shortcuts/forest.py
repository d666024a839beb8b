"""RandomForest: trees grown over ranked columns, and one forest for every number of trees."""

from collections.abc import Hashable, Sequence

from classeval_weka.bridge import kernels
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.resampling.base import Split
from classeval_weka.shortcuts import rounds
from classeval_weka.shortcuts.base import Shortcut, traits_of
from classeval_weka.support.arrays import Floats, Ints

_FLAGS = {*"IPKMVSB", "depth", "num-slots"}


class RankedForest(Shortcut):
    """A RandomForest of WEKA's own trees, with the very splits that WEKA would have found."""

    name = "ranked forest"
    covers = (
        "RandomForest with any of -I -P -K -M -V -S -B -depth, on dense data with a nominal class"
    )

    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        covered = (
            scheme.name == rounds.FOREST
            and scheme.flags <= _FLAGS
            and scheme.get("num-slots") == "1"
            and int(scheme.get("P") or 100) <= 100
            and rounds.rounds_of(scheme) > 0
            and traits_of(data).is_table
        )
        return scheme.without("I") if covered else None

    def train(self, scheme: Scheme, data: Dataset, rows: Ints) -> Classifier | None:
        return kernels.train_forest(scheme, data, rows)

    def test_all(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> Sequence[Floats | None]:
        counts = rounds.counts(schemes)
        tested = kernels.test_forest(schemes[0], counts, data, split.train, split.test)
        return [None] * len(schemes) if tested is None else rounds.for_each(schemes, tested)

    def quickened(self, scheme: Scheme) -> Scheme:
        return rounds.with_few_rounds(scheme)
