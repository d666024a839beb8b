"""J48: one grown tree serves every confidence factor, with and without subtree raising."""

from collections.abc import Hashable, Sequence

from classeval_weka.bridge import kernels
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.resampling.base import Split
from classeval_weka.shortcuts.base import Shortcut
from classeval_weka.support.arrays import Floats, Ints

_GROWING = ("M", "B", "O", "J", "doNotMakeSplitPointActualValue")
_AFTERWARDS = ("C", "S", "A")


def _unpruned(scheme: Scheme) -> Scheme:
    return scheme.without(*_AFTERWARDS).with_option("U", True).with_option("L", True)


class SharedTree(Shortcut):
    name = "shared tree"
    covers = "J48 pruned by confidence, with any of -C -S -A -M -B -O -J"
    least_members = 2

    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        covered = (
            scheme.name == "weka.classifiers.trees.J48"
            and scheme.flags <= {*_GROWING, *_AFTERWARDS}
            and 0 < float(scheme.get("C") or 0) <= 0.5
        )
        return _unpruned(scheme) if covered else None

    def train(self, scheme: Scheme, data: Dataset, rows: Ints) -> None:
        """One tree alone has nothing to share."""

    def test_all(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> Sequence[Floats | None]:
        models = kernels.prune_for_each(_unpruned(schemes[0]), schemes, data, split.train)
        return [model.test(data, split.test) for model in models]
