"""A Document as HTML, for the report and the workbench alike.

The fragment holds no script and no style. The page around it loads `STYLESHEET`, and each of
`SCRIPTS` as a module. They define custom elements, so a fragment that arrives later works too.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from classeval_weka.display.document import (
    STUDY_FILE,
    WEIGHT_NAMES,
    Document,
    Panel,
    Preformatted,
    Table,
)
from classeval_weka.display.escaping import visible
from classeval_weka.display.writers.figures import size_of, svg_bytes
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    from jinja2 import Environment, Template

STATIC_FOLDER = Path(__file__).parent / "static"
STYLESHEET = "page.css"
SCRIPTS = ("tables.js", "weights.js", "zoom.js")
_PIXELS_AN_INCH = 96


def asset(name: str) -> str:
    """The text of the stylesheet or of a script."""
    return (STATIC_FOLDER / name).read_text("utf-8")


def _data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def svg_address(picture: bytes) -> str:
    """An address that holds the picture itself. As an image, an SVG can run no script."""
    return _data_address(picture, "image/svg+xml")


def embedded_image(panel: Panel) -> str:
    """Draws the panel into its own address."""
    return svg_address(svg_bytes(panel))


def _shown(value: Any) -> Any:
    return visible(value, keep="\n\t") if type(value) is str else value


@cache
def engine(*folders: Path) -> Environment:
    """The engine for the templates beside this module, and those in the folders.

    It escapes what it prints.
    """
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    made = Environment(
        loader=FileSystemLoader([*folders, Path(__file__).parent / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters["strict"] = strict
    made.filters["download"] = lambda text: _data_address(
        text.encode(errors="replace"), "text/plain;charset=utf-8"
    )
    made.filters["pixels"] = lambda panel: [round(_PIXELS_AN_INCH * x) for x in size_of(panel)]
    made.tests["table"] = lambda block: isinstance(block, Table)
    made.tests["preformatted"] = lambda block: isinstance(block, Preformatted)
    made.globals.update(weight_names=WEIGHT_NAMES, study_file=STUDY_FILE)
    return made


def template(name: str) -> Template:
    """One of the templates beside this module. What it prints is escaped."""
    return engine().get_template(name)


def document_html(
    document: Document,
    *,
    image_address: Callable[[Panel], str] = embedded_image,
    anchor: str = "",
    heading: bool = True,
) -> str:
    """The Document as one `<article>`, with `anchor` as its id.

    `image_address` is asked once for each of `document.all_panels`, in that order. Without
    `heading` the title is left to the page around it.
    """
    return template("document.html").render(
        document=document, image_address=image_address, anchor=anchor, heading=heading
    )


def notebook_html(documents: Sequence[Document]) -> str:
    """The Documents as the terminal has them, for a notebook's cell. No plot is drawn."""
    articles = [
        document_html(
            replace(document, blocks=document.main_blocks, panels=[], sliders=[], provenance=[])
        )
        for document in documents
    ]
    return template("notebook.html").render(articles=articles)
