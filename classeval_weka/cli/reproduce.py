from pathlib import Path
from typing import Annotated

from classeval_weka.cli import console
from classeval_weka.cli.files import Writes, a_file
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Java
from classeval_weka.cli.output import Showing
from classeval_weka.cli.run_options import Running
from classeval_weka.errors import listing
from classeval_weka.paper.folder import folder_outputs
from classeval_weka.support.headings import OUTPUT
from classeval_weka.support.overwriting import Output
from classeval_weka.thesis.reproduction import TABLES, reproduce

_SWEEPS = "Table 4.6, the sweeps"


def _folder_outputs(flag: str, folder: Path) -> list[Output]:
    return folder_outputs(flag, folder, "cells.csv", "tables.md", "report.html")


def reproduce_command(
    tables: Annotated[
        list[str] | None,
        argument(f"{listing(TABLES)}. Default: all, with 4.6 as recorded.", "[TABLE]..."),
    ] = None,
    *,
    exact: Annotated[
        bool, option("In Tables 3.2 to 3.4, walk MDMF's whole lattice.", "--exact")
    ] = False,
    recorded: Annotated[
        bool, option("Derive it from the recorded runs.", "--recorded", under=_SWEEPS)
    ] = False,
    algorithms: Annotated[
        list[str] | None,
        option(
            "Only the rows of SVM, C4.5, C4.5-valid, BP or KNN.",
            "--algorithm",
            metavar="NAME",
            under=_SWEEPS,
        ),
    ] = None,
    data: Annotated[
        list[str] | None,
        option("Only the rows of this bundled data set.", metavar="NAME", under=_SWEEPS),
    ] = None,
    widths: Annotated[
        int | None,
        option(
            "For BP: a seeded sample of this many widths at each depth.", metavar="N", under=_SWEEPS
        ),
    ] = None,
    record: Annotated[
        Path | None,
        option("Add the computed rows to this recording.", metavar="FILE", under=_SWEEPS),
        a_file(),
    ] = None,
    output: Annotated[
        Path | None,
        option(
            "Write tables, figures and a report into this folder.",
            "-o",
            "--output",
            metavar="FOLDER",
            under=OUTPUT,
        ),
        Writes(_folder_outputs),
    ] = None,
    showing: Showing,
    running: Running,
    java: Java,
) -> int:
    """Recompute the published tables. Exit 1 if a cell is worse than expected.

    Examples:
      classeval reproduce lecture 4.5
      classeval reproduce 4.6 --recorded
      classeval reproduce 4.6 --algorithm KNN --data weather
    """
    console.check_overwriting()
    with running.runner() as runner:
        found = reproduce(
            tables or (),
            exact=exact,
            recorded=recorded,
            algorithms=algorithms or (),
            data=data or (),
            widths=widths,
            record=record,
            runner=runner,
        )
    showing.show(found.to_dict, found.document)
    if output:
        found.save(output)
    return 1 if found.worse else 0
