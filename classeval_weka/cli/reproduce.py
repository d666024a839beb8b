from pathlib import Path
from typing import Annotated

from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Java, Running
from classeval_weka.cli.output import Showing, check_target
from classeval_weka.display.writers import exports
from classeval_weka.display.writers.figures import file_name, make_folder, save_panels
from classeval_weka.display.writers.report import write_report
from classeval_weka.errors import listing
from classeval_weka.support.writing import write_text
from classeval_weka.thesis.reproduction import TABLES, Reproduction, reproduce


def _write_folder(found: Reproduction, folder: Path) -> None:
    document = found.document()
    cells = [cell.to_dict() for cell in found.cells]
    write_text(
        folder / "cells.csv",
        exports.csv_text(list(cells[0]), [list(cell.values()) for cell in cells]),
    )
    parts = [
        b if isinstance(b, str) else f"## {b.title}\n\n{exports.markdown_text(b)}"
        for b in document.blocks
    ]
    write_text(
        folder / "tables.md",
        "\n\n".join([f"# {document.title}", *document.conclusion, *parts]) + "\n",
    )
    for table in document.tables:
        if len(table.header) > 1:
            write_text(folder / f"{file_name(table.title)}.tex", exports.latex_text(table))
    if document.all_panels:
        save_panels(document.all_panels, folder)
    write_report(document, folder / "report.html")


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
    """Recompute the published tables. Exit 1 only if a cell differs unexpectedly."""
    check_target(record)
    if output:
        make_folder(output)
    with running.options() as options:
        found = reproduce(
            tables or (),
            exact=exact,
            recorded=recorded,
            algorithms=algorithms or (),
            data=data or (),
            widths=widths,
            record=record,
            **options,
        )
    showing.show(found.to_dict, found.document)
    if output:
        _write_folder(found, output)
    return int(any(cell.is_surprise for cell in found.cells))
