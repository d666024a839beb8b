"""How much border a plane makes within a cell, estimated from points that are spread over it."""

from __future__ import annotations

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from classeval_weka.support.arrays import Floats, Ints, floats
from classeval_weka.tuning.measure_based.cells import Cell
from classeval_weka.tuning.measure_based.planes import Cut, Plane, Subset


def _drawn(labels: Ints, shares: Floats) -> Floats:
    """The labels at the given shares.

    A cell without a label of the attribute holds its missing values.
    """
    return floats(labels[(shares * len(labels)).astype(int)]) if len(labels) else shares * np.nan


@dataclass(frozen=True, eq=False)
class Sample:
    """Points spread over a cell's box. An attribute gets its values when a plane asks for them."""

    cell: Cell
    columns: dict[int, Floats] = field(default_factory=dict)
    labels: WeakKeyDictionary[object, Ints] = field(default_factory=WeakKeyDictionary)
    """The classes that parts of a tree gave them. After a move, most parts are the same."""

    def column(self, axis: int) -> Floats:
        if axis not in self.columns:
            shares = self.cell.ground.spread(axis)
            if axis in self.cell.ground.labels:
                self.columns[axis] = _drawn(self.cell.labels(axis), shares)
            else:
                low, high = self.cell.extent(axis)
                self.columns[axis] = low + (high - low) * shares
        return self.columns[axis]


class Face:
    """Pairs of points, just on the `yes` side of a plane and just on its `no` side.

    Each adds its entry of `weights` to simplicity if the classes on the two sides differ.
    """

    def __init__(self, cell: Cell, plane: Plane) -> None:
        self.cell, ground = cell, cell.ground
        self.yes, self.no = Sample(cell), Sample(cell)
        axis, lines = self._between(plane) if isinstance(plane, Subset) else self._onto(plane)
        for other in cell.limits.keys() - {axis}:
            low, high = cell.extent(other)
            lines *= max(0, high - low) / ground.spans[other]
        for other in cell.allowed.keys() - {axis}:
            lines *= len(cell.labels(other)) / len(ground.labels[other])
        for cut, side in cell.oblique:
            lines *= cut.holds(self.yes.column) == side
        self.weights = lines * (ground.line_count / ground.samples)

    def _between(self, subset: Subset) -> tuple[int, Floats]:
        """The axis and the weights of a face between labels.

        Over all orders of k labels, a pair of them are neighbours in 2 of k.
        """
        axis, ground = subset.axis, self.cell.ground
        labels = self.cell.labels(axis)
        on_yes, on_no = labels[subset.table[labels]], labels[~subset.table[labels]]
        self.yes.columns[axis] = _drawn(on_yes, ground.spread(axis))
        self.no.columns[axis] = _drawn(on_no, ground.spread(axis, draw=1))
        return axis, np.full(
            ground.samples, 2 * len(on_yes) * len(on_no) / len(ground.labels[axis])
        )

    def _onto(self, cut: Cut) -> tuple[int, Floats]:
        """Moves the points onto the plane along its steepest axis.

        Lines along its other axes cross it too, in proportion to their slopes.
        """
        ground = self.cell.ground
        slopes = np.abs(cut.coefficients) * ground.spans[list(cut.axes)]
        steepest = int(slopes.argmax())
        axis = cut.axes[steepest]
        self.yes.columns[axis] = np.zeros(ground.samples)
        on_plane = (cut.threshold - cut.sums(self.yes.column)) / cut.coefficients[steepest]
        self.yes.columns[axis] = self.no.columns[axis] = on_plane
        low, high = self.cell.extent(axis)
        return axis, ((low <= on_plane) & (on_plane < high)) * (slopes.sum() / slopes[steepest])
