"""The options that say where results go."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from classeval_weka.bridge import jvm
from classeval_weka.cli import console
from classeval_weka.cli.groups import option
from classeval_weka.display.document import Document, plural
from classeval_weka.display.writers.exports import json_text
from classeval_weka.display.writers.figures import check_plot_path, save_panels
from classeval_weka.display.writers.terminal import terminal_text
from classeval_weka.errors import require
from classeval_weka.running.forecast import Forecast
from classeval_weka.support.events import note
from classeval_weka.support.rounding import duration
from classeval_weka.support.writing import check_writable


def check_target(path: Path | None, *inputs: object) -> None:
    """Before any work: the file can be written, and is not one of the inputs."""
    if path is not None:
        check_writable(path)
        for source in filter(None, inputs):
            is_input = path.exists() and os.path.exists(str(source)) and path.samefile(str(source))
            require(not is_input, f"{path} is an input of this command, and would be overwritten.")


@dataclass
class Printing:
    json: Annotated[bool, option("Print one JSON object, with unrounded numbers.", "--json")] = (
        False
    )

    def show(
        self,
        content: Callable[[], dict[str, Any]],
        document: Callable[[], Document],
        text: str | None = None,
    ) -> None:
        """`text` stands in for the terminal's tables."""
        sys.stdout.write(json_text(content()) if self.json else text or terminal_text(document()))
        sys.stdout.flush()


@dataclass
class Showing(Printing):
    plot: Annotated[
        Path | None,
        option("Draw the plots into a .png, .svg or .pdf file, or a folder.", metavar="FILE"),
    ] = None
    report: Annotated[
        Path | None, option("Write a self-contained HTML report.", metavar="FILE.html")
    ] = None

    def __post_init__(self) -> None:
        if self.plot:
            check_plot_path(self.plot)
        if self.report:
            check_report_path(self.report)

    def show(
        self,
        content: Callable[[], dict[str, Any]],
        document: Callable[[], Document],
        text: str | None = None,
    ) -> None:
        super().show(content, document, text)
        if self.plot:
            save_panels(document().all_panels, self.plot)
        if self.report:
            from classeval_weka.display.writers.report import write_report

            shown = document()
            known = [entry for entry in shown.provenance if entry[0] != "Command"]
            shown.provenance = [("Command", console.command_line()), *known]
            write_report(shown, self.report)


def check_report_path(path: Path) -> None:
    require(
        path.suffix.lower() in (".html", ".htm"), f"A report's name ends in .html; {path} does not."
    )
    check_writable(path)


def show_forecast(printing: Printing, found: Forecast) -> None:
    note("A dry run: a few fits were timed, and nothing was kept.")
    to_run = found.fits - found.stored
    time = (
        f"{'at least' if found.at_least else 'roughly'} {duration(found.seconds)}"
        if to_run
        else "no time"
    )
    text = (
        f"{plural(found.configurations, 'configuration')} need {plural(found.fits, 'fit')}, of "
        "which "
        f"{found.stored:,} are in the store. The rest will take {time} on this machine.\n"
    )
    content = {**vars(found), "weka_version": jvm.weka_version()}
    printing.show(lambda: content, lambda: Document(""), text)
