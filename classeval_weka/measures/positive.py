"""The positive class: the label that sensitivity, thresholds and two-class curves speak of."""

from collections.abc import Sequence

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import UsageError, listing, require, suggestion
from classeval_weka.support.arrays import Floats, floats
from classeval_weka.support.spelling import spell

_BALANCING = "weka.filters.supervised.instance."
"""How a relation's name records a filter that draws or weighs rows by their class."""


def rarer_place(weights: Floats) -> int:
    """The place of the rarer of two labels with these weights; the first if they tie."""
    return int(weights[1] < weights[0] and not np.isclose(weights[0], weights[1]))


def _before_balancing(data: Dataset) -> Dataset:
    """A filter that balances the classes does not change which of them is the rare one."""
    whole = data.origin.unfiltered
    if whole is None or whole.class_attribute != data.class_attribute:
        return data
    is_balanced = data.relation.count(_BALANCING) > whole.relation.count(_BALANCING)
    return whole if is_balanced else data


def rarer_label(data: Dataset) -> str | None:
    """The positive class if none is named: the rarer of two labels, and None among more."""
    if len(data.labels) != 2:
        return None
    data = _before_balancing(data)
    weights = floats([data.weights[data.y == place].sum() for place in range(2)])
    return data.labels[rarer_place(weights)]


def positive_label(labels: Sequence[str], given: str | None) -> str | None:
    """The label given, if any, which must exist."""
    if given is None:
        return None
    given = str(given)
    if not labels:
        complaint = "names a label, but the class is numeric."
    elif given not in labels:
        hint = suggestion(given, labels)
        complaint = f"is not a label of the class.{hint} It has: {listing(labels)}."
    else:
        return given
    raise UsageError(f"{spell('positive', given)} {complaint}", parameter="positive")


def required_positive(labels: Sequence[str], given: str | None) -> str:
    """The positive label of a threshold, which cannot do without one. See `positive_label`."""
    require(bool(labels), "A threshold needs a nominal class, and this is numeric.", "threshold")
    label = positive_label(labels, given)
    if label is None or len(labels) < 2:
        raise UsageError(
            f"A threshold sets one label against the rest: name it with {spell('positive')}. The "
            f"class has: {listing(labels)}.",
            parameter="positive",
        )
    return label
