"""Text in boxes, measured in points before anything is drawn, so that a layout can be planned."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from classeval_weka.display.escaping import plot_text, short_names
from classeval_weka.display.plots import style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIZE, SMALL = 9.5, 8.5
INK, SOFT, RULE = "#111111", "#4a4f57", "#70757d"
_LINE, _PAD_X, _PAD_Y = 12.0, 7.0, 3.5
_MOST_CHARACTERS = 48
_FRAME = (0.3, 0.6)
"""Inches around a drawing, for its margins and title."""
# Widths in the default font, DejaVu Sans, which is wider than those that stand in for it.
_WIDTHS = {
    **dict.fromkeys(" ,.:;'|/IJijl", 0.32),
    **dict.fromkeys("!()[]-frt", 0.41),
    **dict.fromkeys("+<=>#^~&wGOQDHNU", 0.84),
    **dict.fromkeys("mMW%@…", 1.0),
}


def _character_width(character: str) -> float:
    if character in _WIDTHS:
        return _WIDTHS[character]
    if character.isascii():
        return 0.70 if character.isupper() else 0.63
    return 1.15 if unicodedata.east_asian_width(character) in "WF" else 0.85


def shortened(texts: Iterable[str]) -> dict[str, str]:
    """What to write for each text of one drawing: cut if it is long, but unlike the others."""
    distinct = list(dict.fromkeys(texts))
    return dict(zip(distinct, short_names(distinct, _MOST_CHARACTERS), strict=True))


def text_width(text: str, size: float = SIZE) -> float:
    """The width of a text in points: a little more than it takes as `write` sets it."""
    return size * sum(map(_character_width, text))


@dataclass(frozen=True)
class Box:
    """A title, and a smaller line under it or beside it."""

    title: str
    detail: str = ""
    fill: str = "white"
    edge: str = RULE
    is_round: bool = False
    is_dashed: bool = False
    is_one_line: bool = False

    @property
    def width(self) -> float:
        """The box's width, in points."""
        title, detail = text_width(self.title), text_width(self.detail, SMALL)
        if self.is_one_line and self.detail:
            return title + detail + 3 * _PAD_X
        return max(title, detail) + 2 * _PAD_X

    @property
    def height(self) -> float:
        """The box's height, in points."""
        return _LINE * (2 if self.detail and not self.is_one_line else 1) + 2 * _PAD_Y


def figure_size(width: float, height: float) -> tuple[float, float]:
    """The inches that a drawing of so many points needs."""
    return max(5.2, width / 72 + _FRAME[0]), max(1.6, height / 72 + _FRAME[1])


def canvas(ax: Axes | None, title: str, width: float, height: float) -> Axes:
    """Axes that count points from the top left, and shrink evenly if they lack the room."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=figure_size(width, height), layout="constrained").add_subplot()
    style.titled(ax, title)
    # A small drawing keeps its size, in the middle of the smallest figure.
    spare = max(0.0, (figure_size(width, height)[0] - _FRAME[0]) * 72 - width) / 2
    ax.set(xlim=(-spare - 1, width + spare + 1), ylim=(height + 1, -1))
    ax.set_aspect("equal", anchor="NW")
    ax.set_axis_off()
    return ax


@cache
def _scaling_text() -> Any:
    from matplotlib.text import Text

    class ScalingText(Text):
        """Grows and shrinks with the drawing, so that it fits its box in axes of any size."""

        points = SIZE

        def draw(self, renderer: Any) -> None:
            origin, unit = self.get_transform().transform([(0, 0), (1, 0)])
            scale = (unit[0] - origin[0]) / renderer.points_to_pixels(1)
            self.set_fontsize(max(1.0, self.points * scale))
            super().draw(renderer)

    return ScalingText


def write(
    ax: Axes, x: float, y: float, text: str, size: float, colour: str, align: str = "center"
) -> None:
    """One line of text, centred on `y`."""
    shown = plot_text(text, len(text))
    label = _scaling_text()(
        x, y, shown, color=colour, ha=align, va="center_baseline", clip_on=False
    )
    label.points = size
    label.set_in_layout(False)
    ax.add_artist(label)


def draw_box(ax: Axes, box: Box, x: float, y: float) -> None:
    """Draws a box with its centre at the given point."""
    from matplotlib.patches import FancyBboxPatch

    left = x - box.width / 2
    patch = FancyBboxPatch(
        (left, y - box.height / 2),
        box.width,
        box.height,
        boxstyle=f"round,pad=0,rounding_size={9 if box.is_round else 2}",
        facecolor=box.fill,
        edgecolor=box.edge,
        linewidth=0.9,
        linestyle="--" if box.is_dashed else "-",
        zorder=2.5,
    )
    patch.set_in_layout(False)
    ax.add_artist(patch)
    if not box.detail:
        write(ax, x, y, box.title, SIZE, INK)
    elif box.is_one_line:
        write(ax, left + _PAD_X, y, box.title, SIZE, INK, "left")
        write(ax, left + box.width - _PAD_X, y, box.detail, SMALL, SOFT, "right")
    else:
        write(ax, x, y - _LINE / 2, box.title, SIZE, INK)
        write(ax, x, y + _LINE / 2, box.detail, SMALL, SOFT)
