"""Draws Panels into files, without pyplot and so without a screen."""

from __future__ import annotations

import io
import math
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from classeval_weka.display.document import Panel
from classeval_weka.errors import UsageError, require
from classeval_weka.support.events import note
from classeval_weka.support.lists import distinct_names
from classeval_weka.support.writing import check_writable, writing

FORMATS = (".png", ".svg", ".pdf")
_WIDTH, _HEIGHT = 5.2, 4.2


def _render(panels: Sequence[Panel], target: Path | IO[bytes], kind: str) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    columns = 2 if len(panels) == 4 else min(3, len(panels))
    rows = math.ceil(len(panels) / columns)
    figure = Figure(figsize=(_WIDTH * columns, _HEIGHT * rows), layout="constrained")
    # A subfigure each, so that one panel's long labels do not squeeze its neighbours.
    cells = figure.subfigures(rows, columns, squeeze=False).ravel()
    # In SVG the reader's fonts set the text, so any script shows.
    with (
        matplotlib.rc_context({"svg.fonttype": "none", "pdf.fonttype": 42}),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("always")
        for panel, cell in zip(panels, cells, strict=False):
            panel.draw(ax=cell.add_subplot())
        figure.savefig(target, format=kind, dpi=150 if rows < 12 else 72)
    if kind != "svg" and any("Glyph" in str(warning.message) for warning in caught):
        note("The plot's font lacks some characters of your labels; an .svg file shows them.")


def check_plot_path(path: Path) -> None:
    if path.suffix and not path.is_dir():
        require(
            path.suffix.lower() in FORMATS,
            f"--plot writes {', '.join(FORMATS)} or a folder, not {path.suffix}.",
        )
        check_writable(path)


def file_name(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name.lower()).strip("-.")[:80] or "plot"


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"The folder {path} cannot be made: {error.strerror}.") from None


def save_panels(panels: Sequence[Panel], path: Path) -> None:
    """All in one file, or, given a folder, each as PNG and PDF."""
    check_plot_path(path)
    if not panels:
        note("These results have nothing to plot.")
    elif path.suffix and not path.is_dir():
        with writing(path) as temporary:
            _render(panels, temporary, path.suffix.lower()[1:])
    else:
        make_folder(path)
        for name, panel in zip(
            distinct_names([file_name(p.name) for p in panels]), panels, strict=True
        ):
            for suffix in (".png", ".pdf"):
                save_panels([panel], path / (file_name(name) + suffix))


def svg_bytes(panel: Panel) -> bytes:
    stream = io.BytesIO()
    _render([panel], stream, "svg")
    return stream.getvalue()
