"""One look for all plots. Colour is never the only cue: markers and dashes differ too."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from classeval_weka.display.escaping import plot_lines, plot_names

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#333333", "#B8A800")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*", "<")
DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
GREY = "#8a8f98"
_MOST_IN_LEGEND = 10


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def marker(index: int) -> str:
    return MARKERS[index % len(MARKERS)]


def line(index: int) -> dict[str, Any]:
    return {"color": colour(index), "linestyle": DASHES[index % len(DASHES)], "linewidth": 1.7}


def titled(ax: Axes, title: str, pad: float | None = None) -> Axes:
    lines = "\n".join(plot_lines(part, 54) for part in title.split("\n"))
    ax.set_title(lines, loc="left", fontsize=10.5, fontweight="bold", pad=pad)
    return ax


def prepared(ax: Axes | None, title: str, x: str = "", y: str = "", *, grid: bool = True) -> Axes:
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
    if handles:
        shown = plot_names(names, 44)[:_MOST_IN_LEGEND]
        title = f"first {len(shown)} of {len(names)}" if len(names) > len(shown) else None
        look: dict[str, Any] = {
            "fontsize": 8,
            "title_fontsize": 8,
            "framealpha": 0.9,
            "edgecolor": "#dddddd",
        }
        ax.legend(handles[: len(shown)], shown, title=title, **(look | placement))


def name_ticks(ax: Axes, names: Sequence[str], axis: str) -> None:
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
        [group[group == group] for group in groups],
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
