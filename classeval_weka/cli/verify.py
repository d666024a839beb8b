import re
import sys
from pathlib import Path
from typing import Annotated

from classeval_weka.cli import console
from classeval_weka.cli.files import a_file
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Cost, Filters, Java, Jobs, Reading
from classeval_weka.cli.output import Printing
from classeval_weka.data.readers.text import decode
from classeval_weka.display.document import Document
from classeval_weka.display.writers.terminal import terminal_text
from classeval_weka.errors import require
from classeval_weka.paper.export import check_export_path
from classeval_weka.paper.export import export as export_result
from classeval_weka.support import limits
from classeval_weka.support.events import note
from classeval_weka.support.headings import OUTPUT
from classeval_weka.weka_gui.bench import Overrides
from classeval_weka.weka_gui.checks import verify_all
from classeval_weka.weka_gui.document import (
    tally_sentence,
    verification_document,
    verifications_document,
)
from classeval_weka.weka_gui.inputs import verification_inputs
from classeval_weka.weka_gui.verification import Verifications


def _seeds(text: str) -> range:
    match = re.fullmatch(r"(-?\d{1,18})(?:[:-](-?\d{1,18}))?", text)
    seeds = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    require(
        0 < len(seeds) <= 100_000,
        f"--seeds must be a seed or a range such as 1:100, of at most 100,000, not {text!r}.",
    )
    return seeds


def _pasted() -> str:
    if sys.stdin.isatty():
        console.say("Paste the buffer, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    return decode(sys.stdin.buffer.read(limits.SMALL_FILE_BYTES + 1), "The paste") + "\n"


def _in_full(found: Verifications) -> str:
    """The text for one file: each of its results, and their tally if there are several."""
    (file,) = found.files
    for warning in (warning for result in file.results for warning in result.warnings):
        note(warning)
    parts = [terminal_text(verification_document(result)) for result in file.results]
    tally = [tally_sentence(file.tally, "result") + "\n"] if len(parts) > 1 else []
    return "\n".join([*parts, *tally])


def verify_command(
    buffers: Annotated[
        list[str],
        argument("Files with WEKA's output, folders of them, or - to paste.", "BUFFER..."),
    ],
    *,
    data: Annotated[
        list[str],
        option(
            "The data that WEKA was given, or a folder. Repeat for more.", "--data", metavar="DATA"
        ),
    ],
    test: Annotated[
        list[str] | None,
        option("A supplied test set, if there was one. Repeat for more.", metavar="FILE"),
    ] = None,
    scheme: Annotated[
        str | None,
        option("The scheme, in place of the buffer's.", "-c", "--classifier", metavar="SCHEME"),
    ] = None,
    default_scheme: Annotated[
        str | None, option("The scheme of each result that does not name one.", metavar="SCHEME")
    ] = None,
    filters: Filters = None,
    cost: Cost = None,
    seeds: Annotated[
        str, option("The seeds to try. Default: 1:100.", "--seeds", metavar="FROM:TO")
    ] = "1:100",
    cv: Annotated[int | None, option("The folds, if the buffer does not say.", metavar="K")] = None,
    only: Annotated[
        int | None, option("Verify just this one of several results, from 1.", metavar="N")
    ] = None,
    printing: Printing,
    details: Annotated[
        bool, option("With several files: print each result in full.", "--details", under=OUTPUT)
    ] = False,
    export: Annotated[
        Path | None,
        option("Save a row for each result.", metavar="FILE.csv", under=OUTPUT),
        a_file(),
    ] = None,
    jobs: Jobs = None,
    reading: Reading,
    java: Java,
) -> int:
    """Rerun what WEKA printed, and say whether it reproduces and why not.

    Examples:
      classeval verify buffer.txt --data plants.csv
      classeval verify buffer.txt --data plants.csv --data iris --export marks.csv
    """
    tried = _seeds(seeds)
    if export:
        require(export.suffix.lower() != ".arff", "--export writes .csv, .md, .tex or .json.")
        check_export_path(export, Verifications)
        given = Overrides(
            scheme=scheme, default_scheme=default_scheme, filters=filters or (), cost=cost
        )
        console.check_overwriting(*verification_inputs(buffers, data, test, given))
    found = verify_all(
        [_pasted() if name == "-" else Path(name) for name in buffers],
        data,
        test=test,
        scheme=scheme,
        default_scheme=default_scheme,
        filters=filters,
        class_attribute=reading.class_attribute,
        cost=cost,
        folds=cv,
        seeds=tried,
        only=only,
        jobs=jobs,
        **reading.settings("class_attribute"),
    )
    if len(found.files) == 1:
        shown = _in_full(found)
    else:
        shown = terminal_text(verifications_document(found), details=details)
    printing.show(found.to_dict, lambda: Document(""), shown)
    if export:
        export_result(found, export)
    return int(not found.match)
