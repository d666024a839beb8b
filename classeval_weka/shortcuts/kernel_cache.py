"""SMO: a kernel cache sized to the data.

WEKA allocates 16 MB of cache for every pair of classes. The keys of n rows lie below n * n and a
bucket holds four, so n * n / 4 + 1 buckets never evict. A cache that evicts, or the full matrix,
would change results: the kernel is not symmetric in its last bit.
"""

from collections.abc import Hashable

import numpy as np

from classeval_weka.bridge import kernels
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.shortcuts.base import Shortcut
from classeval_weka.support.arrays import Floats, Ints

KERNELS = ("PolyKernel", "NormalizedPolyKernel", "RBFKernel", "Puk")


def is_cached_kernel(kernel: Scheme) -> bool:
    """Whether a kernel is one of `KERNELS`, and keeps a cache of limited size."""
    name = kernel.name.removeprefix("weka.classifiers.functions.supportVector.")
    return name in KERNELS and int(kernel.get("C") or 0) > 0


def _buckets(y: Floats) -> int:
    sizes = np.sort(np.bincount(y[~np.isnan(y)].astype(int)))
    return int(sizes[-2:].sum()) ** 2 // 4 + 1


class SizedKernelCache(Shortcut):
    name = "sized kernel cache"
    covers = f"SMO with {', '.join(KERNELS)}, where the kernel's own cache is the larger"

    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        if scheme.name != "weka.classifiers.functions.SMO" or not data.labels:
            return None
        kernel = scheme.part("K") if "K" in scheme.flags else Scheme("")
        return scheme if is_cached_kernel(kernel) else None

    def train(self, scheme: Scheme, data: Dataset, rows: Ints) -> Classifier | None:
        kernel, needed = scheme.part("K"), _buckets(data.y[rows])
        asked = int(kernel.get("C") or 0)
        if needed >= asked:
            return None
        sized = scheme.with_part("K", kernel.with_option("C", str(needed)))
        return kernels.with_cache_size(Classifier.train(sized, data, rows), asked)
