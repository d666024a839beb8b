from pathlib import Path
from typing import Annotated

from classeval_weka.cli import console
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.output import check_report_path, check_target
from classeval_weka.display.writers.report import write_report
from classeval_weka.running.results import open_studies


def report_command(
    store: Annotated[Path, argument("A store written by compare or sweep.", "STORE")],
    output: Annotated[
        Path, option("Default: report.html.", "-o", "--output", metavar="FILE.html")
    ] = Path("report.html"),
    debug: Annotated[bool, option("Show a traceback on error.", "--debug")] = False,
) -> None:
    """Write the HTML report of every study in a store. Needs no Java."""
    check_report_path(output)
    check_target(output, store)
    write_report(open_studies(store), output)
    console.say(f"Wrote {output}.")
