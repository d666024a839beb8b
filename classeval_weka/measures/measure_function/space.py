"""The space of the general method, and its distance.

A numeric attribute is scaled by its range. Changing a label, or giving a missing value a value,
is a step of 1 / sqrt(n). The similarity formula halves what is left for each 1 / sqrt(n) of
distance, so one such change earns 0.5, two earn 0.62 and four 0.75; a unit step would earn 1 for
every classifier. Constant attributes do not move.
"""

import math
from functools import cached_property

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.support.arrays import Floats, Ints, floats

_MOST_LABELS = 256


class Space:
    def __init__(self, data: Dataset) -> None:
        points = data.X
        self.step = 1 / math.sqrt(len(points))
        self.low = np.fmin.reduce(points, axis=0)
        spans = np.nan_to_num(np.fmax.reduce(points, axis=0) - self.low)
        is_number = np.array([attribute.is_number for attribute in data.features])
        self.is_numeric = is_number & (spans > 0)
        self.numeric = np.flatnonzero(self.is_numeric)
        self.spans = np.where(self.is_numeric, spans, 1.0)
        self.labels: dict[int, Floats] = {}
        """The labels that occur on each nominal axis; the commonest if there are very many."""
        for axis in np.flatnonzero(~is_number & (spans > 0)).tolist():
            found, counts = np.unique(points[~np.isnan(points[:, axis]), axis], return_counts=True)
            self.labels[axis] = np.sort(found[np.argsort(-counts, kind="stable")[:_MOST_LABELS]])

    @property
    def width(self) -> int:
        return len(self.spans)

    def squares(self, origins: Floats, probes: Floats) -> Floats:
        """Each attribute's part of the squared distance."""
        gaps = (probes - origins) / self.spans
        stepped = (probes != origins) & ~np.isnan(probes)
        return np.where(self.is_numeric & ~np.isnan(gaps), gaps * gaps, stepped * self.step**2)

    def distance(self, origins: Floats, probes: Floats) -> Floats:
        return floats(np.sqrt(self.squares(origins, probes).sum(axis=-1)))

    def from_unit_cube(self, unit: Floats) -> Floats:
        """Points spread evenly over the data's bounding box and labels."""
        points = self.low + unit * self.spans * self.is_numeric
        if self.labels:
            axes, counts, labels = self._all_labels
            places = np.cumsum(counts) - counts + (unit[..., axes] * counts).astype(int)
            points[..., axes] = labels[places]
        return floats(points)

    @cached_property
    def _all_labels(self) -> tuple[Ints, Ints, Floats]:
        """The nominal axes, how many labels each has, and those labels end to end."""
        counts = np.array([len(labels) for labels in self.labels.values()])
        return np.array(list(self.labels)), counts, np.concatenate(list(self.labels.values()))
