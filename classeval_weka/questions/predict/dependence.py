"""How the prediction moves with one attribute, while the others stay as they are."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from classeval_weka.data.dataset import Attribute, Dataset, find_column
from classeval_weka.data.decoding import decoded
from classeval_weka.data.profiles import Profile
from classeval_weka.errors import UsageError
from classeval_weka.questions.predict.asking import Asker
from classeval_weka.support.arrays import Floats, floats
from classeval_weka.support.spelling import spell

MOST_ROWS = 200
_STEPS = 40


@dataclass(frozen=True, eq=False)
class Dependence:
    """The predictions of some rows, with one attribute set to each of some values in turn."""

    attribute: Attribute
    values: Floats = field(repr=False)
    labels: tuple[str, ...]
    """The labels whose probabilities are followed. A numeric class has none."""
    curves: Floats = field(repr=False)
    """The predictions, by row, by value and by label."""
    own: Floats = field(repr=False)
    """The value that each row really has."""

    @property
    def means(self) -> Floats:
        """The partial dependence: the mean over the rows, by value and by label."""
        return floats(self.curves.mean(axis=0))

    def to_dict(self) -> dict[str, Any]:
        """The values, and the mean at each: a list for each label, or one for a number."""
        return {
            "attribute": self.attribute.name,
            "rows": len(self.curves),
            "values": decoded(self.attribute, self.values).tolist(),
            "labels": list(self.labels) or None,
            "means": self.means.T.tolist(),
        }


def varied_attribute(header: Dataset, column: str | int) -> Attribute:
    """The attribute that was asked for, which must be an input of numbers or labels."""
    attribute = header.attributes[find_column(header.names, column, "dependence")]
    if attribute is header.class_attribute:
        complaint = "is the class"
    elif attribute.type in ("string", "relational"):
        complaint = "holds text"
    else:
        return attribute
    raise UsageError(
        f"{spell('dependence')} needs an attribute of numbers or labels, and {attribute.name!r} "
        f"{complaint}.",
        parameter="dependence",
    )


def _values(attribute: Attribute, profile: Profile | None) -> Floats:
    """The labels that occur, the few numbers that do, or steps across the range."""
    if not attribute.is_number:
        return floats(np.flatnonzero(profile.counts) if profile else range(len(attribute.labels)))
    if profile is None or len(set(profile.edges)) < 2:
        raise UsageError(
            f"{attribute.name!r} has no range to move in. Name rows in which it varies with "
            f"{spell('background')}.",
            parameter="background",
        )
    if profile.means == profile.edges[1:]:
        return floats(profile.means)
    return np.union1d(profile.edges, np.linspace(profile.edges[0], profile.edges[-1], _STEPS + 1))


def dependence_on(
    attribute: Attribute, profile: Profile | None, asker: Asker, rows: Dataset, label: str | None
) -> Dependence:
    """The curves of the rows. Without a label, every label is followed."""
    place, values = rows.features.index(attribute), _values(attribute, profile)
    labels = rows.labels if label is None else (label,)
    outputs = [rows.labels.index(each) for each in labels] or [0]
    curves, points = np.empty((len(rows), len(values), len(outputs))), rows.X
    for line, point in enumerate(points):
        moved = np.tile(point, (len(values), 1))
        moved[:, place] = values
        curves[line] = asker.afresh()(moved)[:, outputs]
    return Dependence(attribute, values, labels, curves, points[:, place])
