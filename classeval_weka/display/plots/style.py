"""One look for all plots. Colour is never the only cue: markers and dashes differ too."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.display.escaping import plot_lines, plot_names
from classeval_weka.errors import listing, require
from classeval_weka.support.arrays import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#333333", "#B8A800")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*", "<")
DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
GREY = "#8a8f98"
PALE = "#c4c8ce"
_MOST_IN_LEGEND = 10
_NAMED_OF_MANY = 6


def is_crowded(count: int) -> bool:
    """Whether so many classes or learners cannot each have a colour."""
    return count > len(COLOURS)


def named_first(scores: Floats) -> list[int]:
    """Who gets a name and a colour: all in their order, or in a crowd the lowest scores."""
    if not is_crowded(len(scores)):
        return list(range(len(scores)))
    return [int(place) for place in np.argsort(scores, kind="stable")[:_NAMED_OF_MANY]]


def inks(count: int, named: Sequence[int]) -> list[str]:
    """A colour for each that is named, and grey for the rest."""
    return [colour(named.index(place)) if place in named else GREY for place in range(count)]


def tint(ink: str, strength: float) -> str:
    """A colour written as #rrggbb, thinned with white."""
    channels = (int(ink[start : start + 2], 16) for start in (1, 3, 5))
    return "#" + "".join(f"{round(255 - strength * (255 - value)):02x}" for value in channels)


def colour(index: int) -> str:
    """The colour of a series."""
    return COLOURS[index % len(COLOURS)]


def marker(index: int) -> str:
    """The marker of a series."""
    return MARKERS[index % len(MARKERS)]


def line(index: int) -> dict[str, Any]:
    """The colour and dashes of a series, as keywords for `plot`."""
    return {"color": colour(index), "linestyle": DASHES[index % len(DASHES)], "linewidth": 1.7}


def titled(ax: Axes, title: str, pad: float | None = None) -> Axes:
    """Sets the title, wrapped."""
    lines = "\n".join(plot_lines(part, 54) for part in title.split("\n"))
    ax.set_title(lines, loc="left", fontsize=10.5, fontweight="bold", pad=pad)
    return ax


def prepared(ax: Axes | None, title: str, x: str = "", y: str = "", *, grid: bool = True) -> Axes:
    """Titled and labelled axes: those given, or else new ones from pyplot."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(5.2, 4.2), layout="constrained").add_subplot()
    titled(ax, title)
    ax.set_xlabel(plot_lines(x, 60), fontsize=10)
    ax.set_ylabel(plot_lines(y, 50), fontsize=10)
    ax.tick_params(labelsize=9)
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    if grid:
        ax.grid(color="#e6e8eb", linewidth=0.7)
    return ax


def legend(ax: Axes, handles: Sequence[Any], names: Sequence[str], **placement: Any) -> None:
    """A legend of at most ten names, which says so if there are more."""
    if handles:
        shown = plot_names(names, 44)[:_MOST_IN_LEGEND]
        title = f"first {len(shown)} of {len(names)}" if len(names) > len(shown) else None
        if given := placement.pop("title", None):
            title = plot_lines(given, 44)
        look: dict[str, Any] = {
            "fontsize": 8,
            "title_fontsize": 8,
            "framealpha": 0.9,
            "edgecolor": "#dddddd",
        }
        ax.legend(handles[: len(shown)], shown, title=title, **(look | placement))


def below(ax: Axes) -> dict[str, Any]:
    """The keywords that put a legend under the x axis, clear of its names and its label."""
    from matplotlib.transforms import ScaledTranslation

    points = 30.0 + 12 * ax.get_xlabel().count("\n")
    slanted = [name for name in ax.get_xticklabels() if name.get_rotation()]
    if slanted:
        longest = max(len(name.get_text().partition("\n")[0]) for name in slanted)
        width = 0.62 * longest * float(slanted[0].get_fontsize())
        points += width * math.sin(math.radians(slanted[0].get_rotation()))
    down = ScaledTranslation(0, -points / 72, ax.figure.dpi_scale_trans)
    anchor = {"bbox_to_anchor": (0.5, 0), "bbox_transform": ax.transAxes + down}
    return {"loc": "upper center", "frameon": False, **anchor}


def name_ticks(ax: Axes, names: Sequence[str], axis: str) -> None:
    """Names the positions 0, 1, ... of the axis "x" or "y", slanted if they need the room."""
    shown = plot_names(names, 30)
    size = 9 if len(names) <= 12 else 7
    if axis == "y":
        ax.set_yticks(range(len(shown)), shown, fontsize=size)
    elif max(map(len, shown), default=0) * len(shown) > 42:
        slant = 35 if len(shown) <= 10 else 70
        ax.set_xticks(
            range(len(shown)),
            shown,
            fontsize=size,
            rotation=slant,
            ha="right",
            rotation_mode="anchor",
        )
    else:
        ax.set_xticks(range(len(shown)), shown, fontsize=size)


def boxes(ax: Axes, groups: Sequence[Any], names: Sequence[str], *, upright: bool = True) -> Axes:
    """Whiskers reach the lowest and the highest value, as in the thesis; a diamond is the mean."""
    drawn = ax.boxplot(
        [group[~np.isnan(group)] for group in groups],
        positions=range(len(groups)),
        whis=(0, 100),
        widths=0.55,
        patch_artist=True,
        showmeans=True,
        meanprops={
            "marker": "D",
            "markersize": 5,
            "markerfacecolor": "white",
            "markeredgecolor": "#111111",
        },
        orientation="vertical" if upright else "horizontal",
        medianprops={"color": "#111111", "linewidth": 1.8},
    )
    for index, box in enumerate(drawn["boxes"]):
        box.set(facecolor=colour(index) + "70", edgecolor="#333333")
    name_ticks(ax, names, "x" if upright else "y")
    ax.grid(False, axis="x" if upright else "y")
    if not upright:
        ax.invert_yaxis()
    return ax


def one_of(given: str | None, known: list[str], what: str) -> str:
    """The name that a plot was asked for, or else the first that is known."""
    require(
        bool(known) and given in (None, *known),
        f"There is no {what} {given!r}. There are: {listing(known)}.",
    )
    return given or known[0]
