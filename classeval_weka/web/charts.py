"""A histogram as the shapes that a page draws, in a square that is 100 wide and 100 high."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from classeval_weka.data.dataset import Attribute
from classeval_weka.data.java_dates import format_date
from classeval_weka.questions.inspect.histograms import Histogram, Layers
from classeval_weka.support.rounding import trimmed

_MOST_TICKS = 6


def figure(value: float | None) -> str:
    """A statistic as the Explorer rounds it, or to three digits if that would leave too few."""
    if value is None or math.isnan(value):
        return "?"
    return trimmed(value, 3) if value == 0 or 0.1 <= abs(value) < 1e12 else f"{value:.3g}"


def _round_numbers(low: float, high: float, least_step: float = 0) -> list[float]:
    """A few multiples of 1, 2 or 5 times a power of ten, from `low` to `high`."""
    rough = max((high - low) / _MOST_TICKS, least_step)
    if not 0 < rough < math.inf:
        return []
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


@dataclass(frozen=True)
class Box:
    """One class within one bar."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    meaning: str


@dataclass(frozen=True)
class Mark:
    """A text at a place."""

    x: float
    y: float
    text: str


def _across(found: Histogram, attribute: Attribute) -> list[Mark]:
    if found.edges is None:
        step = 100 / len(found.names)
        # Discretize puts apostrophes around each of its labels.
        names = (name.strip("'") or name for name in found.names)
        return [Mark(round((bar + 0.5) * step, 2), 100, name) for bar, name in enumerate(names)]
    low, high = float(found.edges[0]), float(found.edges[-1])
    if attribute.type == "date":
        dates = {x: low + (high - low) * x / 100 for x in (15, 50, 85)}
        return [Mark(x, 100, format_date(each, "yyyy-MM-dd")) for x, each in dates.items()]
    is_whole = bool((found.edges % 1 == 0.5).all())
    return [
        Mark(round(100 * (value - low) / (high - low), 2), 100, f"{value:.10g}")
        for value in _round_numbers(low, high, float(is_whole))
    ]


@dataclass(frozen=True)
class Chart:
    """Bars that are stacked by class, the count of each, and the marks of both axes."""

    boxes: list[Box]
    counts: list[Mark]
    across: list[Mark]
    up: list[Mark]
    has_labels: bool

    @classmethod
    def of(cls, found: Histogram, layers: Layers, attribute: Attribute, top: float = 0) -> Chart:
        """`top` is the count at the upper edge, if that is more than the tallest bar's."""
        tops = found.heights.cumsum(axis=1)
        top = float(max(top, tops.max()) or 1)
        scale, step = 100 / top, 100 / len(tops)
        gap = step * (0.08 if found.edges is not None else 0.25)
        boxes = [
            Box(
                round(bar * step + gap / 2, 2),
                round(100 - scale * tops[bar, layer], 2),
                round(step - gap, 2),
                round(scale * found.heights[bar, layer], 2),
                layers.colours[layer],
                f"{found.names[bar]}: {trimmed(found.heights[bar, layer], 2)} × "
                f"{layers.names[layer]}",
            )
            for bar, layer in np.argwhere(found.heights).tolist()
        ]
        counts = [
            Mark(round((bar + 0.5) * step, 2), round(100 - scale * total, 2), trimmed(total, 1))
            for bar, total in enumerate(tops[:, -1].tolist())
            if total
        ]
        up = [Mark(0, round(100 - scale * n, 2), f"{n:,.0f}") for n in _round_numbers(0, top, 1)]
        return cls(boxes, counts, _across(found, attribute), up, found.edges is None)

    def has_room_for_counts(self, characters: int) -> bool:
        """Whether the counts stay apart in a chart that is so many characters wide."""
        longest = max((len(mark.text) for mark in self.counts), default=0)
        return bool(self.boxes) and longest * 100 <= characters * self.boxes[0].width
