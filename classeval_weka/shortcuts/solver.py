"""SMO: a solver over flat arrays, and one kernel matrix for every C and calibration fold."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

import numpy as np

from classeval_weka.bridge import kernels
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.resampling.base import Split
from classeval_weka.shortcuts.base import Shortcut, traits_of
from classeval_weka.shortcuts.kernel_cache import KERNELS, is_cached_kernel
from classeval_weka.support.arrays import Floats, Ints

LEAST_ROWS = 200
"""The fewest rows at which the solver serves one scheme alone.

On fewer, it gains about as much from a sized kernel cache.
"""
_FLAGS = {*"CLPNMVWK", "calibrator"}
_CHECK_CACHE = "1009"
"""The size of the kernel cache in a self-check.

It never evicts, and spares plain WEKA 16 MB for each pair of classes.
"""
_LOGISTIC = "weka.classifiers.functions.Logistic"


@lru_cache(maxsize=1024)
def _kernel_of(scheme: Scheme) -> Scheme:
    return scheme.part("K")


def _is_covered_kernel(kernel: Scheme) -> bool:
    return is_cached_kernel(kernel) and kernel.flags <= set("CELGOS")


def _is_covered_calibration(scheme: Scheme) -> bool:
    return "M" not in scheme.flags or scheme.part("calibrator").name == _LOGISTIC


class FlatSolver(Shortcut):
    """Gives probabilities only: the text of an SMO model counts the hits of WEKA's own cache."""

    name = "flat solver"
    covers = (
        f"SMO with {', '.join(KERNELS)} and any of -C -L -P -N -W -M -V, on dense data: "
        f"several settings of C or of one kernel, or one on {LEAST_ROWS} rows or more"
    )
    gives_models = False

    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        covered = (
            scheme.name == "weka.classifiers.functions.SMO"
            and {"C", "K"} <= scheme.flags <= _FLAGS
            and _is_covered_kernel(_kernel_of(scheme))
            and _is_covered_calibration(scheme)
            and traits_of(data).is_table
        )
        return (scheme.without("C", "K"), _kernel_of(scheme).name) if covered else None

    def pays(self, schemes: Sequence[Scheme], data: Dataset) -> bool:
        return len(schemes) > 1 or len(data) >= LEAST_ROWS

    def test_all(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> Sequence[Floats | None]:
        by_kernel: dict[Scheme, list[Scheme]] = {}
        for scheme in schemes:
            by_kernel.setdefault(_kernel_of(scheme), []).append(scheme)
        costs = {
            kernel: [float(scheme.get("C") or 1) for scheme in members]
            for kernel, members in by_kernel.items()
        }
        tested = kernels.test_machines(schemes[0], costs, data, split.train, split.test)
        if tested is None:
            return [None] * len(schemes)
        in_order = (scheme for members in by_kernel.values() for scheme in members)
        found = dict(zip(in_order, tested, strict=True))
        return [found[scheme] for scheme in schemes]

    def quickened(self, scheme: Scheme) -> Scheme:
        return scheme.with_part("K", _kernel_of(scheme).with_option("C", _CHECK_CACHE))

    def check_split(self, scheme: Scheme, data: Dataset, rows: Ints) -> Split:
        """A calibrator's folds need two rows, so a class with only one of the few is left out."""
        split = super().check_split(scheme, data, rows)
        if scheme.get("V") == "-1":
            return split
        train = split.train[data.weights[split.train] > 0]
        labels = data.y[train].astype(int)
        return Split(train[np.bincount(labels)[labels] > 1], split.test)

    def agrees_with_weka(self, schemes: Sequence[Scheme], data: Dataset, rows: Ints) -> bool:
        """Votes hide a machine's last bits, so a calibrator's probabilities are compared too."""
        if "M" in schemes[0].flags:
            return super().agrees_with_weka(schemes, data, rows)
        calibrated = schemes[-1].with_option("M", True).with_option("V", "-1")
        calibrated = calibrated.with_option("calibrator", f"{_LOGISTIC} -M 2")
        agrees = super().agrees_with_weka
        return agrees(schemes[:1], data, rows) and agrees([calibrated], data, rows)
