"""IBk: one pass over the distances serves every k and weighting."""

from collections.abc import Hashable, Sequence

import numpy as np

from classeval_weka.bridge import kernels
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.resampling.base import Split
from classeval_weka.shortcuts.base import Shortcut
from classeval_weka.support.arrays import Floats, Ints

_SEARCH = 'weka.core.neighboursearch.LinearNNSearch -A "weka.core.EuclideanDistance -R first-last"'


class SharedNeighbours(Shortcut):
    name = "shared neighbours"
    covers = (
        "IBk with the default search and any of -K -I -F, on dense data with a nominal class and "
        "finite numeric or nominal attributes"
    )

    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        covered = (
            scheme.name == "weka.classifiers.lazy.IBk"
            and scheme.flags <= set("KWIFA")
            and (scheme.get("W"), scheme.get("A")) == ("0", _SEARCH)
            and data.labels
            and data.features
            and not data.is_sparse
            and all(attribute.type in ("numeric", "nominal") for attribute in data.features)
        )
        return scheme.name if covered else None

    def train(self, scheme: Scheme, data: Dataset, rows: Ints) -> Classifier | None:
        if np.isnan(data.y[rows]).all() or (np.abs(data.dense()) > 1e150).any():
            return None
        return kernels.with_flat_neighbours(Classifier.train(scheme, data, rows))

    def test_all(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> Sequence[Floats | None]:
        flat = self.train(schemes[0], data, split.train)
        if flat is None:
            return [None] * len(schemes)
        return kernels.vote_for_each(flat, data.take(split.test).X, schemes)
