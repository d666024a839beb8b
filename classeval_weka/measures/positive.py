"""The positive class: the label that sensitivity, thresholds and two-class curves speak of."""

from collections.abc import Sequence

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import UsageError, listing, require, suggestion
from classeval_weka.support.events import note
from classeval_weka.support.spelling import spell


def positive_label(labels: Sequence[str], given: str | None) -> str | None:
    """The label given, which must exist; by default the first of two, and None among more."""
    if given is None:
        return labels[0] if len(labels) == 2 else None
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
    """As `positive_label`, for a threshold, which cannot do without one."""
    require(bool(labels), "A threshold needs a nominal class, and this is numeric.", "threshold")
    label = positive_label(labels, given)
    if label is None or len(labels) < 2:
        raise UsageError(
            f"A threshold sets one label against the rest: name it with {spell('positive')}. The "
            f"class has: {listing(labels)}.",
            parameter="positive",
        )
    return label


def warn_of_common_positive(data: Dataset) -> None:
    """Notes it if the first of two labels is the commoner: mostly the rare one counts."""
    first, second = (float(data.weights[data.y == place].sum()) for place in range(2))
    if first > second and not np.isclose(first, second):
        note(
            f"{data.name}: the positive class is taken to be {data.labels[0]!r}, the first label, "
            f"but that is the commoner one ({first / (first + second):.0%} of the rows). If you "
            f"mean the other, pass {spell('positive', data.labels[1])}."
        )
