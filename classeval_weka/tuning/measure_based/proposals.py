"""Planes worth trying: new ones that part the classes well, and slight changes of old ones."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from classeval_weka.support.arrays import Floats, floats
from classeval_weka.tuning.measure_based.cells import Cell
from classeval_weka.tuning.measure_based.ground import Ground
from classeval_weka.tuning.measure_based.planes import Cut, Plane, Subset

_MOST_TRIED = 16
"""Attributes among which one new plane is chosen."""
_MOST_TERMS = 6
_FAINT = 0.02
"""An attribute whose slope is no more than this share of the steepest is left out."""
_OBLIQUE_SHARE = 0.3
_THRESHOLD_DIGITS, _COEFFICIENT_DIGITS = 4, 3


def _purity(counts: Floats) -> Floats:
    """The rows' weight less their Gini impurity."""
    return floats((counts**2).sum(axis=-1) / np.maximum(counts.sum(axis=-1), 1e-300))


def _best_prefix(counts: Floats, missing: Floats) -> tuple[float, int, bool]:
    """The purity, the last of the groups of rows to say yes, and whether the missing do too."""
    below = np.cumsum(counts[:-1], axis=0)
    above = counts.sum(axis=0) - below
    purities = _purity(below) + _purity(above + missing)
    if missing.any():
        purities = np.append(purities, _purity(below + missing) + _purity(above))
    takes_missing, last = divmod(int(purities.argmax()), len(below))
    return float(purities.max()), last, bool(takes_missing)


class Proposer:
    """Proposes planes.

    Numbers are rounded as they are proposed, so that the rules print short and exact.
    """

    def __init__(self, ground: Ground, random: np.random.Generator, oblique: bool) -> None:
        self.ground, self.random = ground, random
        self.axes = [*ground.numeric, *ground.labels]
        self.oblique = oblique and len(ground.numeric) > 1

    def _some(self, axes: list[int], count: int) -> list[int]:
        return [axes[place] for place in self.random.permutation(len(axes))[:count]]

    def _by_scale(self, low: float, high: float) -> float:
        """A number that is as likely to be of one order of magnitude as of another."""
        return low * math.pow(high / low, self.random.random())

    def _grouped(self, cell: Cell, values: Floats) -> tuple[Floats, Floats, Floats]:
        """The distinct values, the weight of each class at each, and that among the missing."""
        ground, known = self.ground, ~np.isnan(values)
        distinct, places = np.unique(values[known], return_inverse=True)
        rows, size = cell.rows[known], len(distinct) * ground.classes
        counts = np.bincount(places * ground.classes + ground.y[rows], ground.weights[rows], size)
        return (
            distinct,
            floats(counts).reshape(-1, ground.classes),
            ground.counts(cell.rows[~known]),
        )

    def _drawn_class(self, counts: Floats) -> int:
        totals = np.cumsum(counts)
        return int(np.searchsorted(totals, self.random.random() * totals[-1], side="right"))

    def new_plane(self, cell: Cell) -> Plane | None:
        """The purest among a few attributes' best planes; None if those are constant here."""
        if self.oblique and self.random.random() < _OBLIQUE_SHARE:
            found = [self._discriminant(cell)]
        else:
            tried = int(self._by_scale(1, min(len(self.axes), _MOST_TRIED) + 2))
            found = [self._along(cell, axis) for axis in self._some(self.axes, tried)]
        return max(filter(None, found), key=lambda pair: pair[0], default=(0, None))[1]

    def _along(self, cell: Cell, axis: int) -> tuple[float, Plane] | None:
        if axis not in self.ground.labels:
            return self._best_cut(cell, Cut((axis,), (1.0,), 0.0, False))
        labels, counts, missing = self._grouped(cell, cell.column(axis))
        if len(labels) < 2:
            return None
        shares = counts[:, self._drawn_class(cell.counts)] / counts.sum(axis=1)
        order = np.argsort(-shares, kind="stable")
        purity, last, takes_missing = _best_prefix(counts[order], missing)
        sides = np.zeros(len(self.ground.features[axis].labels), bool)
        sides[labels[order[: last + 1]].astype(int)] = True
        return purity, Subset(axis, tuple(sides.tolist()), takes_missing)

    def _best_cut(self, cell: Cell, direction: Cut) -> tuple[float, Plane] | None:
        sums, counts, missing = self._grouped(cell, direction.sums(cell.column))
        if len(sums) < 2:
            return None
        purity, last, takes_missing = _best_prefix(counts, missing)
        middle = float(sums[last] + sums[last + 1]) / 2
        cut = replace(self._at(direction, middle), takes_missing=takes_missing)
        is_between = sums[last] <= cut.threshold < sums[last + 1]
        return purity, cut if is_between else replace(cut, threshold=middle)

    def _discriminant(self, cell: Cell) -> tuple[float, Plane] | None:
        """A plane across Fisher's direction between one class and another, in a few attributes."""
        ground = self.ground
        axes = self._some(ground.numeric, int(self.random.integers(2, _MOST_TERMS + 1)))
        points = np.column_stack([cell.column(axis) for axis in axes]) / ground.scales[axes]
        known, y = ~np.isnan(points).any(axis=1), ground.y[cell.rows]
        counts = ground.counts(cell.rows[known])
        if np.count_nonzero(counts) < 2:
            return None
        first = self._drawn_class(counts)
        counts[first] = 0
        groups = [points[known & (y == label)] for label in (first, self._drawn_class(counts))]
        means = [group.mean(axis=0) for group in groups]
        centred = np.concatenate([group - mean for group, mean in zip(groups, means, strict=True)])
        scatter = centred.T @ centred / len(centred) + self._by_scale(1e-4, 1) * np.eye(len(axes))
        direction = self._across(axes, np.linalg.solve(scatter, means[0] - means[1]))
        return None if direction is None else self._best_cut(cell, direction)

    def _across(self, axes: list[int], normal: Floats) -> Cut | None:
        """The plane with this normal in the scaled space. Its steepest attribute comes first."""
        slopes = np.abs(normal)
        order = [p for p in np.argsort(-slopes, kind="stable") if slopes[p] > _FAINT * slopes.max()]
        if not order:
            return None
        raw = (normal / self.ground.scales[axes])[order]
        coefficients = tuple(float(f"{c:.{_COEFFICIENT_DIGITS}g}") for c in raw / raw[0])
        return Cut(tuple(axes[place] for place in order), coefficients, 0.0, False)

    def _at(self, cut: Cut, threshold: float) -> Cut:
        magnitude = math.floor(math.log10(self.ground.scales[cut.axes[0]]))
        return replace(cut, threshold=round(float(threshold), _THRESHOLD_DIGITS - 1 - magnitude))

    def changed(self, cell: Cell, plane: Plane) -> tuple[Plane, bool]:
        """A plane near this one, and whether its yes and no sides are the other way round."""
        has_missing = self.ground.has_missing[list(plane.axes)].any()
        if has_missing and self.random.random() < 0.15:
            return replace(plane, takes_missing=not plane.takes_missing), False
        if isinstance(plane, Subset):
            label = self.random.choice(self.ground.labels[plane.axis])
            sides = tuple(side != (place == label) for place, side in enumerate(plane.sides))
            return replace(plane, sides=tuple(map(bool, sides))), False
        if self.oblique and self.random.random() < (0.6 if plane.is_oblique else 0.25):
            return self._tilted(cell, plane)
        shift = self.random.normal() * self._by_scale(0.002, 0.2)
        return self._at(plane, plane.threshold + shift * self.ground.scales[plane.axes[0]]), False

    def _tilted(self, cell: Cell, cut: Cut) -> tuple[Plane, bool]:
        """Turned about a point near a row: one attribute joins, leaves, or changes its slope."""
        ground, axes = self.ground, list(cut.axes)
        if len(axes) < _MOST_TERMS and (not cut.is_oblique or self.random.random() < 0.25):
            axes = list(dict.fromkeys([*axes, *self._some(ground.numeric, 1)]))
        normal = np.zeros(len(axes))
        normal[: len(cut.axes)] = floats(cut.coefficients) * ground.scales[list(cut.axes)]
        place = len(axes) - 1 if len(axes) > len(cut.axes) else self.random.integers(len(axes))
        turned = normal.copy()
        if cut.is_oblique and self.random.random() < 0.25:
            turned[place] = 0
        else:
            turned[place] += self.random.normal() * self._by_scale(0.02, 1) * abs(normal[0])
        beyond = cut.sums(cell.column) - cut.threshold
        row = self.random.choice(np.argsort(np.abs(beyond))[:10])
        pivot = ground.points[cell.rows[row], axes]
        pivot[0] -= beyond[row]
        tilted = self._across(axes, turned / np.abs(normal).max())
        if tilted is None or np.isnan(pivot).any():
            return cut, False
        threshold = tilted.sums(lambda axis: pivot[[axes.index(axis)]])[0]
        is_reversed = bool(turned[axes.index(tilted.axes[0])] < 0)
        takes_missing = cut.takes_missing != is_reversed
        return replace(self._at(tilted, threshold), takes_missing=takes_missing), is_reversed
