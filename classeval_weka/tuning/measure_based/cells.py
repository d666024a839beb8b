"""A cell is what lies on given sides of some planes. It knows how far each row is from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations_with_replacement
from math import comb, inf

import numpy as np

from classeval_weka.support.arrays import Bools, Floats, Ints, floats
from classeval_weka.tuning.measure_based.ground import Ground
from classeval_weka.tuning.measure_based.planes import Cut, Plane, Subset, looked_up

_MOST_BLENDS, _FINEST_BLEND = 200, 32
_MOST_SHARED = 1000
_UNBOUND = (-inf, inf)


@cache
def _blends(walls: int) -> Floats:
    """Weights of so many walls, a blend in each row: a lattice over all that sum to 1."""
    fitting = (n for n in range(_FINEST_BLEND, 1, -1) if comb(n + walls - 1, n) <= _MOST_BLENDS)
    parts = next(fitting, 1) if walls > 1 else 1
    picks = combinations_with_replacement(range(walls), parts)
    return floats([np.bincount(pick, minlength=walls) for pick in picks]) / parts


@dataclass(frozen=True, eq=False)
class Cell:
    """A convex region, and the rows in it."""

    ground: Ground
    rows: Ints
    path: tuple[bool, ...] = ()
    """The sides that lead to it from the whole space."""
    limits: dict[int, tuple[float, float]] = field(default_factory=dict)
    allowed: dict[int, Bools] = field(default_factory=dict)
    """Whether the cell has each label, by nominal attribute."""
    oblique: tuple[tuple[Cut, bool], ...] = ()
    complete: frozenset[int] = frozenset()
    """The attributes whose missing values lie outside."""

    @classmethod
    def whole(cls, ground: Ground) -> Cell:
        return cls(ground, np.arange(len(ground.y)))

    def column(self, axis: int) -> Floats:
        return self.ground.column(axis)[self.rows]

    @cached_property
    def counts(self) -> Floats:
        return self.ground.counts(self.rows)

    def side(self, plane: Plane, side: bool, rows: Ints) -> Cell:
        """What is left of the cell on one side of a plane, where these rows are."""
        complete = self.complete if plane.takes_missing == side else self.complete | {*plane.axes}
        axis, limits, allowed, oblique = plane.axes[0], self.limits, self.allowed, self.oblique
        if isinstance(plane, Subset):
            allowed = allowed | {axis: (plane.table[:-1] == side) & allowed.get(axis, True)}
        elif plane.is_oblique:
            oblique = (*oblique, (plane, side))
        else:
            (low, high), at = limits.get(axis, _UNBOUND), plane.threshold
            limits = limits | {axis: (low, min(high, at)) if side else (max(low, at), high)}
        return Cell(self.ground, rows, (*self.path, side), limits, allowed, oblique, complete)

    def labels(self, axis: int) -> Ints:
        """The attribute's labels that occur in the data and lie in the cell."""
        labels = self.ground.labels[axis]
        return labels[self.allowed[axis][labels]] if axis in self.allowed else labels

    def extent(self, axis: int) -> tuple[float, float]:
        """The cell's limits on a numeric attribute, within the box in which borders are counted."""
        low, high = self.limits.get(axis, _UNBOUND)
        start = self.ground.low[axis]
        return max(low, start), min(high, start + self.ground.spans[axis])

    @cached_property
    def distances(self) -> Floats:
        """The cell's distance from every row.

        It is Euclidean for the general method, and along the worst axis for the thesis's.

        They are exact without oblique walls, and with them a little too short at most.
        """
        ground = self.ground
        tilted = sorted({axis for cut, _ in self.oblique for axis in cut.axes})
        gaps = [np.zeros(len(ground.y))]
        gaps += [self._label_gaps(axis) for axis in self.allowed]
        gaps += [self._number_gaps(axis) for axis in self.limits if axis not in tilted]
        if tilted:
            gaps.append(self._oblique_gaps(tilted))
        for axis in self.complete - self.allowed.keys():
            if ground.has_missing[axis]:
                gaps.append(np.isnan(ground.column(axis)) * self._step_to(axis))
        return floats(np.linalg.norm(gaps, np.inf if ground.is_thesis else 2, axis=0))

    def _step_to(self, axis: int) -> float:
        """The length of a step into the cell along an axis.

        A cell can hold an attribute's missing values alone, and no step leads to those.
        """
        if axis in self.allowed:
            return self.ground.step if len(self.labels(axis)) else inf
        low, high = self.limits.get(axis, _UNBOUND)
        return self.ground.step if low < high else inf

    def _label_gaps(self, axis: int) -> Floats:
        """Each row's gap from the cell in a nominal attribute.

        Many cells have the same labels of an attribute, so they share the answer.
        """
        takes_missing, known = axis not in self.complete, self.ground.label_gaps
        key = (axis, self.allowed[axis].tobytes(), takes_missing)
        if key not in known:
            if len(known) >= _MOST_SHARED:
                known.clear()
            inside = looked_up(
                np.append(self.allowed[axis], takes_missing), self.ground.column(axis)
            )
            known[key] = np.where(inside, 0, self._step_to(axis))
        return known[key]

    def _number_gaps(self, axis: int) -> Floats:
        (low, high), values = self.limits[axis], self.ground.column(axis)
        if low >= high:
            return np.where(np.isnan(values), 0, inf)
        return floats(np.fmax(np.fmax(low - values, values - high), 0) / self.ground.scales[axis])

    def _sums(self, cut: Cut, side: bool) -> Floats:
        """A missing value that must be filled in takes the end of its range that suits the wall."""
        ground = self.ground
        if cut.takes_missing == side or not ground.has_missing[list(cut.axes)].any():
            return cut.sums(ground.column)

        def filled(axis: int) -> Floats:
            is_high = (cut.coefficients[cut.axes.index(axis)] < 0) == side
            values = ground.column(axis)
            return np.where(
                np.isnan(values), ground.low[axis] + is_high * ground.spans[axis], values
            )

        return cut.sums(filled)

    def _oblique_gaps(self, axes: Sequence[int]) -> Floats:
        """Each row's gap from the cell's oblique walls.

        The distance to a convex cell is the greatest to any blend of its walls.
        """
        ground = self.ground
        walls = list(self.oblique)
        for axis in self.limits.keys() & axes:
            limits = zip(self.limits[axis], (False, True), strict=True)
            walls += [(Cut((axis,), (1.0,), at, s), s) for at, s in limits if abs(at) < inf]
        normals, beyond = np.zeros((len(walls), len(axes))), np.empty((len(walls), len(ground.y)))
        for row, (cut, side) in enumerate(walls):
            normal = floats(cut.coefficients) * ground.scales[list(cut.axes)]
            outward = (1 if side else -1) / np.linalg.norm(normal)
            normals[row, np.searchsorted(axes, cut.axes)] = outward * normal
            beyond[row] = outward * (self._sums(cut, side) - cut.threshold)
        blends = _blends(len(walls))
        lengths = np.linalg.norm(blends @ normals, 1 if ground.is_thesis else 2, axis=1)
        # A wall does not hold back a row that it lets in for a missing value.
        distances = (blends / np.maximum(lengths, 1e-9)[:, None]) @ np.fmax(beyond, -1e3)
        return floats(np.maximum(distances.max(axis=0), 0))
