"""The options that say where results go."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from classeval_weka.cli import console
from classeval_weka.cli.files import Writes
from classeval_weka.cli.groups import option
from classeval_weka.display.document import Document, plural
from classeval_weka.display.escaping import visible
from classeval_weka.display.writers.figures import plot_outputs, save_panels
from classeval_weka.display.writers.terminal import terminal_text
from classeval_weka.errors import require
from classeval_weka.paper.folder import INPUTS, paper_outputs
from classeval_weka.support.events import note
from classeval_weka.support.headings import OUTPUT
from classeval_weka.support.lists import as_list
from classeval_weka.support.output_files import check_writable
from classeval_weka.support.overwriting import Output
from classeval_weka.support.rounding import duration

if TYPE_CHECKING:
    from classeval_weka.running.forecast import Forecast


def _report_outputs(flag: str, path: Path) -> list[Output]:
    require(
        path.suffix.lower() in (".html", ".htm"), f"A report's name ends in .html; {path} does not."
    )
    check_writable(path)
    return [Output(flag, path)]


REPORT = Writes(_report_outputs)


@dataclass
class Printing:
    """What goes to stdout."""

    heading: ClassVar[str] = OUTPUT

    json: Annotated[bool, option("Print one JSON object, with unrounded numbers.", "--json")] = (
        False
    )

    def show(
        self,
        content: Callable[[], dict[str, Any]],
        document: Callable[[], Document | list[Document]],
        text: str | None = None,
    ) -> None:
        """Prints a result as JSON or as tables. `text` stands in for the terminal's tables."""
        if self.json:
            from classeval_weka.display.writers.exports import json_text

            text = json_text(content())
        text = text or "\n".join(map(self._text, as_list(document())))
        sys.stdout.write(visible(text, keep="\n\t"))
        sys.stdout.flush()

    def _text(self, document: Document) -> str:
        return terminal_text(document)


@dataclass
class Showing(Printing):
    """The options of `Printing`, and the files that a Document can become."""

    details: Annotated[
        bool, option("Print the further tables too, such as each pair's test.", "--details")
    ] = False
    plot: Annotated[
        Path | None,
        option("Draw the plots into a .png, .svg or .pdf file, or a folder.", metavar="FILE"),
        Writes(plot_outputs),
    ] = None
    report: Annotated[
        Path | None, option("Write a self-contained HTML report.", metavar="FILE.html"), REPORT
    ] = None

    def _text(self, document: Document) -> str:
        return terminal_text(document, details=self.details)

    def show(
        self,
        content: Callable[[], dict[str, Any]],
        document: Callable[[], Document | list[Document]],
        text: str | None = None,
    ) -> None:
        super().show(content, document, text)
        documents = as_list(document()) if self.plot or self.report else []
        if self.plot:
            save_panels([panel for shown in documents for panel in shown.all_panels], self.plot)
        if self.report:
            from classeval_weka.paper.report import write_report

            for shown in documents:
                known = [entry for entry in shown.provenance if entry[0] != "Command"]
                shown.provenance = [("Command", console.command_line()), *known]
            write_report(documents, self.report)


@dataclass
class Publishing:
    """The folder for a paper."""

    heading: ClassVar[str] = OUTPUT

    folder: Annotated[
        Path | None,
        option(
            "Write a paper's tables, figures and methods into this folder, with the study "
            "and a copy of its data.",
            "-o",
            "--output",
            metavar="FOLDER",
        ),
        Writes(paper_outputs),
    ] = None

    def write(self, results: object) -> None:
        """Writes the paper's folder, if one was named."""
        if self.folder:
            from classeval_weka.paper.layout import write_paper

            write_paper(results, self.folder)
            console.say(f"Wrote {self.folder}. Its main.tex includes every table and figure.")
            if (self.folder / INPUTS).is_dir():
                console.say(f"{self.folder / INPUTS} holds a copy of the data, for a rerun.")


def show_forecast(printing: Printing, found: "Forecast") -> None:
    note("A dry run: a few fits were timed, and nothing was kept.")
    estimate = f"{'at least' if found.at_least else 'roughly'} {duration(found.seconds)}"
    need = "needs" if found.configurations == 1 else "need"
    text = (
        f"{plural(found.configurations, 'configuration')} {need} {plural(found.fits, 'fit')}, of "
        f"which {found.stored:,} are in the store. The rest will take "
        f"{estimate if found.fits > found.stored else 'no time'} on this machine.\n"
    )
    printing.show(found.to_dict, lambda: Document(""), text)
