from pathlib import Path
from typing import Annotated

from classeval_weka.cli import console
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.output import REPORT
from classeval_weka.paper.report import write_report
from classeval_weka.running.results import open_studies
from classeval_weka.support.overwriting import store_inputs


def report_command(
    store: Annotated[Path, argument("A store that a command wrote.", "STORE")],
    output: Annotated[
        Path, option("Default: report.html.", "-o", "--output", metavar="FILE.html"), REPORT
    ] = Path("report.html"),
    debug: Annotated[bool, option("Show a traceback on error.", "--debug")] = False,
) -> None:
    """Write the HTML report of every study in a store. Needs no Java.

    Examples:
      classeval compare iris -c J48 -c IBk --repeats 1 --store runs.sqlite
      classeval report runs.sqlite -o runs.html
    """
    console.check_overwriting(*store_inputs(store))
    write_report(open_studies(store), output)
    console.say(f"Wrote {output}.")
