"""What a shortcut provides, and the check that it must pass before it is used."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError
from classeval_weka.resampling.base import Split
from classeval_weka.support.arrays import Floats, Ints

_CHECK_ROWS = 48
_LARGEST_VALUE = 1e150
"""The largest value that a shortcut takes. Squares and sums of larger ones can overflow."""


class CheckImpossible(FitError):
    """Plain WEKA itself fails on the few rows of a self-check, so there is nothing to compare."""


@dataclass(frozen=True)
class Traits:
    """What decides whether flat arrays can stand for a data set."""

    has_flat_columns: bool = False
    """Whether the data is dense, and has only labels, dates or modest numbers."""
    is_table: bool = False
    """Flat columns with a nominal class."""
    is_whole: bool = False
    """A table in which no attribute lacks a value and no weight is a fraction."""


_traits: WeakKeyDictionary[Dataset, Traits] = WeakKeyDictionary()


def _find_traits(data: Dataset) -> Traits:
    kinds = {attribute.type for attribute in data.features}
    if data.is_sparse or not kinds or kinds - {"numeric", "nominal", "date"}:
        return Traits()
    # WEKA's schemes fail on a column without labels, each in its own way and at its own time.
    if any(not attribute.is_number and not attribute.labels for attribute in data.features):
        return Traits()
    values = data.dense()
    if (values > _LARGEST_VALUE).any() or (values < -_LARGEST_VALUE).any():
        return Traits()
    if not data.labels:
        return Traits(has_flat_columns=True)
    lacks_values = np.delete(np.isnan(values).any(axis=0), data.class_index).any()
    is_whole = not lacks_values and not (data.weights % 1).any()
    return Traits(has_flat_columns=True, is_table=True, is_whole=is_whole)


def traits_of(data: Dataset) -> Traits:
    """The traits of a data set, which are found only once."""
    if data not in _traits:
        _traits[data] = _find_traits(data)
    return _traits[data]


def _plainly(scheme: Scheme, data: Dataset, split: Split) -> Floats:
    try:
        return Classifier.train(scheme, data, split.train).test(data, split.test)
    except FitError as error:
        raise CheckImpossible(str(error)) from error


def _is_same(ours: Floats | None, theirs: Floats) -> bool:
    return ours is None or np.array_equal(ours, theirs, equal_nan=True)


class Shortcut(ABC):
    """A faster way to the probabilities of some schemes. `covers` tells users which."""

    name: str
    covers: str
    gives_models = True
    """Whether `train` is of use. If not, the gain is in `test_all` alone."""

    @abstractmethod
    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        """What schemes that can share work have in common; None if this one is not covered."""

    def pays(self, schemes: Sequence[Scheme], data: Dataset) -> bool:
        """Whether there is a gain for these distinct schemes of one family."""
        return self.gives_models or len(schemes) > 1

    def train(self, scheme: Scheme, data: Dataset, rows: Ints) -> Classifier | None:
        """The scheme trained on some rows, or None to hand this fit back to plain WEKA."""
        return None

    def test_all(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> Sequence[Floats | None]:
        """The test probabilities of each scheme of one family."""
        trained = (self.train(scheme, data, split.train) for scheme in schemes)
        return [None if model is None else model.test(data, split.test) for model in trained]

    def quickened(self, scheme: Scheme) -> Scheme:
        """The scheme, changed if need be so that the self-check is brief."""
        return scheme

    def check_split(self, scheme: Scheme, data: Dataset, rows: Ints) -> Split:
        """The few rows on which the self-check trains and tests."""
        labelled = rows[~np.isnan(data.y[rows])]
        few = labelled[:: max(1, len(labelled) // _CHECK_ROWS)][:_CHECK_ROWS]
        return Split(np.delete(few, slice(1, None, 4)), few[1::4])

    def agrees_with_weka(self, schemes: Sequence[Scheme], data: Dataset, rows: Ints) -> bool:
        """Runs both ways on a few of the rows, and compares every bit."""
        split = self.check_split(schemes[0], data, rows)
        chosen = [self.quickened(scheme) for scheme in dict.fromkeys((schemes[0], schemes[-1]))]
        plain = [_plainly(scheme, data, split) for scheme in chosen]
        return all(map(_is_same, self.test_all(chosen, data, split), plain))

    def model_agrees_with_weka(self, scheme: Scheme, data: Dataset, rows: Ints) -> bool:
        """Also asks the model of `train` about those rows, as probes do."""
        if not self.agrees_with_weka([scheme], data, rows):
            return False
        split, brief = self.check_split(scheme, data, rows), self.quickened(scheme)
        fast, points = self.train(brief, data, split.train), data.take(split.test).X
        plain = Classifier.train(brief, data, split.train)
        return fast is None or _is_same(fast.distributions(points), plain.distributions(points))
