"""J48: each numeric column is sorted once, and not again at every node."""

from collections.abc import Hashable

from classeval_weka.bridge import kernels
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.shortcuts.base import Shortcut, traits_of
from classeval_weka.support.arrays import Ints

LEAST_NUMBERS = 2000
"""The fewest numeric values in the data at which presorting pays.

With fewer, sorting is too small a part of the work.
"""
_FLAGS = {*"CMSAOJURNQ", "doNotMakeSplitPointActualValue"}


class RankedTree(Shortcut):
    """WEKA still divides the rows and prunes; only the search for each split is replaced."""

    name = "ranked tree"
    covers = (
        f"J48 with any of -C -M -S -A -O -J -U -R -N -Q, on dense data with {LEAST_NUMBERS:,} "
        "numbers or more, whole weights and no missing value"
    )

    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        covered = (
            scheme.name == "weka.classifiers.trees.J48"
            and scheme.flags <= _FLAGS
            and 0 < float(scheme.get("C") or 0.25) <= 0.5
            and len(data) * sum(a.is_number for a in data.features) >= LEAST_NUMBERS
            and traits_of(data).is_whole
        )
        return scheme if covered else None

    def train(self, scheme: Scheme, data: Dataset, rows: Ints) -> Classifier | None:
        return kernels.train_tree(scheme, data, rows)
