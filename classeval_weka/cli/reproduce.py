from pathlib import Path
from typing import Annotated

from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Java
from classeval_weka.cli.output import Showing
from classeval_weka.cli.running import Running
from classeval_weka.display.writers.figures import make_folder
from classeval_weka.errors import listing
from classeval_weka.support.writing import check_target
from classeval_weka.thesis.reproduction import TABLES, reproduce


def reproduce_command(
    tables: Annotated[
        list[str] | None,
        argument(f"{listing(TABLES)}. Default: all, with 4.6 as recorded.", "[TABLE]..."),
    ] = None,
    *,
    exact: Annotated[bool, option("Walk MDMF's whole lattice.", "--exact")] = False,
    recorded: Annotated[
        bool, option("Derive Table 4.6 from the recorded runs.", "--recorded")
    ] = False,
    algorithms: Annotated[
        list[str] | None,
        option("Rows of 4.6: SVM, C4.5, C4.5-valid, BP or KNN.", "--algorithm", metavar="NAME"),
    ] = None,
    data: Annotated[
        list[str] | None, option("Rows of 4.6: a bundled data set.", metavar="NAME")
    ] = None,
    widths: Annotated[
        int | None,
        option("For BP: a seeded sample of this many widths at each depth.", metavar="N"),
    ] = None,
    record: Annotated[
        Path | None, option("Add the computed rows of 4.6 to this recording.", metavar="FILE")
    ] = None,
    output: Annotated[
        Path | None,
        option(
            "Write tables, figures and a report into this folder.",
            "-o",
            "--output",
            metavar="FOLDER",
        ),
    ] = None,
    showing: Showing,
    running: Running,
    java: Java,
) -> int:
    """Recompute the published tables. Exit 1 if a cell is worse than expected."""
    check_target(record)
    if output:
        make_folder(output)
    with running.runner() as runner:
        found = reproduce(
            tables or (),
            exact=exact,
            recorded=recorded,
            algorithms=algorithms or (),
            data=data or (),
            widths=widths,
            record=record,
            **vars(runner.options),
        )
    showing.show(found.to_dict, found.document)
    if output:
        found.save(output)
    return 1 if found.worse else 0
