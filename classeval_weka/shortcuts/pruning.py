"""J48: one grown tree serves every confidence factor, with and without subtree raising."""

from collections.abc import Hashable, Sequence

from classeval_weka.bridge import kernels
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.resampling.base import Split
from classeval_weka.shortcuts.base import Shortcut
from classeval_weka.shortcuts.tree import RankedTree
from classeval_weka.support.arrays import Floats

_GROWING = ("M", "B", "O", "J", "doNotMakeSplitPointActualValue")
_AFTERWARDS = ("C", "S", "A")


def _unpruned(scheme: Scheme) -> Scheme:
    return scheme.without(*_AFTERWARDS).with_option("U", True).with_option("L", True)


class SharedTree(Shortcut):
    name = "shared tree"
    covers = "J48 pruned by confidence, with any of -C -S -A -M -B -O -J"
    gives_models = False

    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        covered = (
            scheme.name == "weka.classifiers.trees.J48"
            and scheme.flags <= {*_GROWING, *_AFTERWARDS}
            and 0 < float(scheme.get("C") or 0) <= 0.5
        )
        return _unpruned(scheme) if covered else None

    def test_all(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> Sequence[Floats | None]:
        unpruned, grown = _unpruned(schemes[0]), None
        if RankedTree().family(schemes[0], data) is not None:
            grown = kernels.train_tree(unpruned, data, split.train)
        grown = grown or Classifier.train(unpruned, data, split.train)
        return [model.test(data, split.test) for model in kernels.prune_for_each(grown, schemes)]
