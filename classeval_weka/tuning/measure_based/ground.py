"""The training rows, and the space that MDMF's method lays over them."""

from __future__ import annotations

import math

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.measures.measure_function.components import earned_by
from classeval_weka.measures.measure_function.settings import Detail
from classeval_weka.measures.measure_function.space import Space
from classeval_weka.support.arrays import Bools, Floats, Ints


class Ground:
    """Holds some `rows` of the data, or all. The space is that of all in either case.

    `samples` is the number of points by which the area of a plane is estimated.
    """

    def __init__(self, data: Dataset, method: str, samples: int, rows: Ints | None = None) -> None:
        space, points = Space(data), data.X
        self.features = data.features
        self.is_thesis = method == "thesis"
        self.all_rows = len(data)
        self.step = space.step
        self.numeric: list[int] = space.numeric.tolist()
        self.labels = {axis: labels.astype(np.intp) for axis, labels in space.labels.items()}
        self.has_missing: Bools = np.asarray(np.isnan(points).any(axis=0))
        if self.is_thesis:
            # Each of the lattice's lines stands for a strip, and the outer ones stick out.
            self.scales = np.where(points.max(axis=0) > 0, points.max(axis=0), 1)
            margin = Detail().square_size / 2
            self.low, self.spans = -margin * self.scales, (1 + 2 * margin) * self.scales
            self.line_count = (1 + 2 * margin) ** (space.width - 1)
        else:
            self.scales, self.low, self.spans = space.spans, space.low, space.spans
            self.line_count = 1.0
        held = slice(None) if rows is None else rows
        self.points = np.asfortranarray(points[held])
        self.y = data.y[held].astype(np.intp)
        self.weights = data.weights[held]
        self.shares = self.weights / self.weights.sum()
        self.classes = len(data.labels)
        self.samples = samples
        self.label_gaps: dict[tuple[int, bytes, bool], Floats] = {}
        """What cells have worked out for one another."""
        self._spread: dict[tuple[int, int], Floats] = {}

    def column(self, axis: int) -> Floats:
        return self.points[:, axis]

    def counts(self, rows: Ints) -> Floats:
        """The weight of each class among the rows."""
        return np.bincount(self.y[rows], self.weights[rows], self.classes).astype(float)

    def spread(self, axis: int, draw: int = 0) -> Floats:
        """Evenly spaced shares, in an order of the axis's own: a Latin hypercube's column."""
        if (axis, draw) not in self._spread:
            order = np.random.default_rng([axis, draw]).permutation(self.samples)
            self._spread[axis, draw] = (order + 0.5) / self.samples
        return self._spread[axis, draw]

    def earned(self, distances: Floats) -> Floats:
        """The similarity of rows whose nearest border is so far away.

        The thesis's search grows a cube around the row, and a corner is the first to cross. So
        there a distance is the cube's radius, and what counts is its half diagonal.
        """
        if self.is_thesis:
            step = Detail().radius_step
            radii = (np.floor(distances / step) + 1) * step
            distances = np.where(radii > 1, np.inf, radii * math.sqrt(len(self.features)))
        return earned_by(distances, self.all_rows)
