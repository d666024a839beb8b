"""Draws Panels into files, without pyplot and so without a screen."""

from __future__ import annotations

import io
import logging
import math
import re
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from classeval_weka.display.document import Panel
from classeval_weka.errors import Note, UsageError
from classeval_weka.support.events import note
from classeval_weka.support.lists import distinct_names
from classeval_weka.support.output_files import check_writable, write_together, writing
from classeval_weka.support.overwriting import Output
from classeval_weka.support.spelling import check_parameter

if TYPE_CHECKING:
    from matplotlib.figure import SubFigure

FORMATS = (".png", ".svg", ".pdf")
_IN_A_FOLDER = (".png", ".pdf")
_USUAL_SIZE = (5.2, 4.2)
_MOST_PIXELS, _LONGEST_SIDE = 20e6, 30_000
# In SVG the reader's fonts set the text, so any script shows.
_SETTINGS: dict[Any, Any] = {"svg.fonttype": "none", "pdf.fonttype": 42, "svg.hashsalt": "plot"}
_OTHER_SCRIPTS = (
    "Noto Sans CJK JP",
    "WenQuanYi Micro Hei",
    "Arial Unicode MS",
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
)
"""Fonts of Linux, macOS and Windows for what the default font lacks, such as Chinese."""
_NO_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
"""The metadata that leaves out the date.

With the fixed salt above, the same results give the same bytes.
"""
_DRAWING = threading.RLock()
"""Matplotlib's settings and fonts belong to the whole process, so threads take turns."""


def size_of(panel: Panel) -> tuple[float, float]:
    """Width and height in inches."""
    return panel.size or _USUAL_SIZE


def _own_room(cell: SubFigure, size: tuple[float, float], dots: float) -> SubFigure:
    """The top left of a cell that a larger neighbour has stretched."""
    spare_width = max(0.0, cell.bbox.width / dots - size[0])
    spare_height = max(0.0, cell.bbox.height / dots - size[1])
    if max(spare_width, spare_height) < 1:
        return cell
    # No part may be empty.
    widths, heights = (size[0], spare_width + 0.01), (size[1], spare_height + 0.01)
    parts = cell.subfigures(2, 2, squeeze=False, width_ratios=widths, height_ratios=heights)
    corner: SubFigure = parts[0, 0]
    return corner


@contextmanager
def _settings_for(kind: str) -> Iterator[None]:
    import matplotlib
    from matplotlib.font_manager import fontManager

    settings = dict(_SETTINGS)
    # A PDF would have to embed these fonts, and not all of them are of a kind that it can.
    if kind == "png":
        installed = {font.name for font in fontManager.ttflist}
        others = [name for name in _OTHER_SCRIPTS if name in installed]
        settings["font.family"] = [*matplotlib.rcParams["font.family"], *others]
    # It would complain on the terminal of each one that has no bold.
    log = logging.getLogger("matplotlib.font_manager")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with matplotlib.rc_context(settings):
            yield
    finally:
        log.setLevel(level)


def _draw(panels: Sequence[Panel], target: Path | IO[bytes], kind: str) -> None:
    from matplotlib.figure import Figure

    columns = 2 if len(panels) == 4 else min(3, len(panels))
    rows = [panels[start : start + columns] for start in range(0, len(panels), columns)]
    widths = [max(size_of(panel)[0] for panel in panels[c::columns]) for c in range(columns)]
    heights = [max(size_of(panel)[1] for panel in row) for row in rows]
    width, height = sum(widths), sum(heights)
    figure = Figure(figsize=(width, height), layout="constrained")
    # A subfigure each, so that one panel's long labels do not squeeze its neighbours.
    cells = figure.subfigures(
        len(rows), columns, squeeze=False, width_ratios=widths, height_ratios=heights
    )
    for panel, cell in zip(panels, cells.ravel(), strict=False):
        panel.draw(ax=_own_room(cell, size_of(panel), figure.dpi).add_subplot())
    dots = min(150, math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    figure.savefig(target, format=kind, dpi=dots, metadata=_NO_DATE.get(kind))


def _render(panels: Sequence[Panel], target: Path | IO[bytes], kind: str) -> None:
    with _DRAWING, _settings_for(kind), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        _draw(panels, target, kind)
    # Warnings are caught for the whole process, so another thread's notes may be among them.
    for warning in caught:
        if issubclass(warning.category, Note):
            warnings.warn(warning.message, stacklevel=2)
    if kind != "svg" and any("Glyph" in str(warning.message) for warning in caught):
        note("The plot's font lacks some characters of your labels; an .svg file shows them.")


def check_plot_path(path: Path) -> None:
    """Raises a UsageError unless the path is a folder, or a picture that can be written."""
    if path.suffix and not path.is_dir():
        check_parameter(
            "plot",
            path.suffix.lower() in FORMATS,
            f"writes {', '.join(FORMATS)} or a folder, not {path.suffix}.",
        )
        check_writable(path)


def plot_outputs(name: str, path: Path) -> list[Output]:
    """What `save_panels` may write."""
    check_plot_path(path)
    if path.suffix and not path.is_dir():
        return [Output(name, path)]
    existing = next(place for place in (path, *path.parents) if place.exists())
    check_parameter("plot", existing.is_dir(), f"names a folder, but {existing} is a file.")
    return [Output(name, path, is_folder=True, endings=_IN_A_FOLDER)]


def file_name(name: str) -> str:
    """The name in lower case, without the characters that a file system might refuse."""
    return re.sub(r"[^\w.]+", "-", name.lower()).strip("-.")[:80] or "plot"


def make_folder(path: Path) -> None:
    """Makes the folder and its parents, unless they exist."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"The folder {path} cannot be made: {error.strerror}.") from None


def save_panels(panels: Sequence[Panel], path: Path) -> None:
    """Saves the plots all in one file or, given a folder, each as PNG and PDF."""
    check_plot_path(path)
    if not panels:
        note("These results have nothing to plot.")
    elif path.suffix and not path.is_dir():
        with writing(path) as temporary:
            _render(panels, temporary, path.suffix.lower()[1:])
    else:
        make_folder(path)
        write_together({path / name: picture for name, picture in picture_files(panels).items()})


def picture_files(panels: Sequence[Panel]) -> dict[str, bytes]:
    """Each panel as PNG and PDF, by the name of its file."""
    names = distinct_names([file_name(panel.name) for panel in panels])
    return {
        file_name(name) + suffix: picture_bytes(panel, suffix[1:])
        for name, panel in zip(names, panels, strict=True)
        for suffix in _IN_A_FOLDER
    }


def picture_bytes(panel: Panel, kind: str) -> bytes:
    """The panel as png, svg or pdf. Any thread may call this."""
    stream = io.BytesIO()
    _render([panel], stream, kind)
    return stream.getvalue()


def svg_bytes(panel: Panel) -> bytes:
    """The panel as SVG. Any thread may call this."""
    return picture_bytes(panel, "svg")
