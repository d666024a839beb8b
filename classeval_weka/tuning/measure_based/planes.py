"""Decision planes. Each parts the space into a yes side and a no side."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from classeval_weka.data.attribute import Attribute
from classeval_weka.support.arrays import Bools, Floats

Columns: TypeAlias = Callable[[int], Floats]
"""Some points, as a function from an attribute's position to their values of it."""


def _number(value: float) -> str:
    """A number with all its digits, so that the printed rule is the rule."""
    return repr(value + 0.0).removesuffix(".0")


@dataclass(frozen=True)
class Cut:
    """A plane whose yes side is where a weighted sum of attributes is at most the threshold.

    The first coefficient is 1. With no other, the plane lies along the axes.
    """

    axes: tuple[int, ...]
    coefficients: tuple[float, ...]
    threshold: float
    takes_missing: bool
    """Whether a point that lacks one of the attributes is on the yes side."""

    @property
    def is_oblique(self) -> bool:
        return len(self.axes) > 1

    def sums(self, columns: Columns) -> Floats:
        total = columns(self.axes[0])
        for axis, coefficient in zip(self.axes[1:], self.coefficients[1:], strict=True):
            total = total + coefficient * columns(axis)
        return total

    def holds(self, columns: Columns) -> Bools:
        # Any comparison with NaN is false.
        sums = self.sums(columns)
        return ~(sums > self.threshold) if self.takes_missing else sums <= self.threshold

    def subject(self, features: Sequence[Attribute]) -> str:
        text = features[self.axes[0]].name
        for axis, coefficient in zip(self.axes[1:], self.coefficients[1:], strict=True):
            sign = "-" if coefficient < 0 else "+"
            text += f" {sign} {_number(abs(coefficient))} * {features[axis].name}"
        return text

    def outcome(self, features: Sequence[Attribute], side: bool) -> str:
        return f"{'<=' if side else '>'} {_number(self.threshold)}"


@dataclass(frozen=True)
class Subset:
    """A plane whose yes side is where a nominal attribute has one of some labels."""

    axis: int
    sides: tuple[bool, ...]
    """Whether each of the attribute's labels is on the yes side."""
    takes_missing: bool

    @property
    def axes(self) -> tuple[int, ...]:
        return (self.axis,)

    @cached_property
    def table(self) -> Bools:
        """The side of each label, and last that of a missing value."""
        return np.array([*self.sides, self.takes_missing])

    def holds(self, columns: Columns) -> Bools:
        return looked_up(self.table, columns(self.axis))

    def subject(self, features: Sequence[Attribute]) -> str:
        return features[self.axis].name

    def outcome(self, features: Sequence[Attribute], side: bool) -> str:
        """A side in the fewer words: by the labels that are on it, or by the others."""
        labels = np.array(features[self.axis].labels, object)
        own, others = labels[self.table[:-1] == side], labels[self.table[:-1] != side]
        if not len(own) or not len(others):
            return "is known" if len(own) else "is missing"
        if len(own) <= len(others):
            return f"= {own[0]}" if len(own) == 1 else f"in {{{', '.join(own)}}}"
        return f"!= {others[0]}" if len(others) == 1 else f"not in {{{', '.join(others)}}}"


Plane: TypeAlias = Cut | Subset


def looked_up(table: Bools, labels: Floats) -> Bools:
    """The table's entry for each label, and its last entry for a missing value."""
    found: Bools = table[np.fmin(labels, len(table) - 1).astype(np.intp)]
    return found
