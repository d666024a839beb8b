"""What a shortcut provides, and the check that it must pass before it is used."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence

import numpy as np

from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.resampling.base import Split
from classeval_weka.support.arrays import Floats, Ints

_CHECK_ROWS = 48


class Shortcut(ABC):
    name: str
    covers: str
    least_members = 1
    """How many distinct schemes of a family it takes before there is a gain."""

    @abstractmethod
    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        """What schemes that can share work have in common; None if this one is not covered."""

    @abstractmethod
    def train(self, scheme: Scheme, data: Dataset, rows: Ints) -> Classifier | None:
        """None hands this fit back to plain WEKA."""

    def test_all(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> Sequence[Floats | None]:
        """The test probabilities of each scheme of one family."""
        trained = (self.train(scheme, data, split.train) for scheme in schemes)
        return [None if model is None else model.test(data, split.test) for model in trained]

    def quickened(self, scheme: Scheme) -> Scheme:
        """The scheme, changed if need be so that the self-check is brief."""
        return scheme

    def agrees_with_weka(self, schemes: Sequence[Scheme], data: Dataset, rows: Ints) -> bool:
        """Runs both ways on a few of the rows, and compares every bit."""
        labelled = rows[~np.isnan(data.y[rows])]
        few = labelled[:: max(1, len(labelled) // _CHECK_ROWS)][:_CHECK_ROWS]
        split = Split(np.delete(few, slice(1, None, 4)), few[1::4])
        chosen = [self.quickened(scheme) for scheme in dict.fromkeys((schemes[0], schemes[-1]))]
        points = data.take(split.test).X
        for scheme, shared in zip(chosen, self.test_all(chosen, data, split), strict=True):
            plain = Classifier.train(scheme, data, split.train)
            fast = self.train(scheme, data, split.train)
            pairs = []
            if fast is not None:
                untouched = plain.copy(frozen=False)
                pairs.append((fast.distributions(points), untouched.distributions(points)))
            if shared is not None:
                pairs.append((shared, plain.test(data, split.test)))
            if not all(np.array_equal(ours, theirs, equal_nan=True) for ours, theirs in pairs):
                return False
        return True
