"""MultilayerPerceptron: flat arrays, and one run for every epoch count.

Folds train one at a time. Side by side, in vector lanes, only networks as small as iris's gain,
and the larger ones that dominate the cost are slower.
"""

from collections.abc import Hashable, Sequence

from classeval_weka.bridge import kernels
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.resampling.base import Split
from classeval_weka.shortcuts.base import Shortcut
from classeval_weka.support.arrays import Floats, Ints

NETWORK = "weka.classifiers.functions.MultilayerPerceptron"


def epochs_of(scheme: Scheme) -> int:
    return int(scheme.get("N") or 500)


class FlatNetwork(Shortcut):
    name = "flat network"
    covers = (
        "MultilayerPerceptron with a nominal class, -V 0, and any of -L -M -N -S -E -H -B -C -I "
        "-R -D"
    )

    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        covered = (
            scheme.name == NETWORK
            and scheme.flags <= set("LMNVSEHBCIRD")
            and scheme.get("V") in ("0", None)
            and data.labels
            and data.features
            and all(a.type in ("numeric", "nominal", "date") for a in data.features)
        )
        return scheme.without("N") if covered else None

    def train(self, scheme: Scheme, data: Dataset, rows: Ints) -> Classifier | None:
        trained = list(kernels.train_network(scheme, data, rows, [epochs_of(scheme)]))
        return kernels.with_flat_network(trained[0]) if trained else None

    def test_all(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> Sequence[Floats | None]:
        epochs = sorted(set(map(epochs_of, schemes)))
        stages = kernels.train_network(schemes[0], data, split.train, epochs)
        tested = (network.test(data, split.test) for network in stages)
        reached = dict(zip(epochs, tested, strict=False))
        return [reached.get(epochs_of(scheme)) for scheme in schemes]

    def quickened(self, scheme: Scheme) -> Scheme:
        return scheme.with_option("N", str(2 + epochs_of(scheme) % 3))
