import re
import sys
from typing import Annotated, Any

from classeval_weka.cli import console
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Cost, Filters, Java, Jobs, Reading
from classeval_weka.cli.output import Printing
from classeval_weka.data.readers.text import decode, read_text
from classeval_weka.display.document import Document
from classeval_weka.display.documents.verification import verification_document
from classeval_weka.display.writers.terminal import terminal_text
from classeval_weka.errors import require
from classeval_weka.measures.cost_matrix import matrix_text
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.resampling.holdout import PercentageSplit
from classeval_weka.support import limits
from classeval_weka.support.events import note
from classeval_weka.weka_gui.parsing import parse_buffers
from classeval_weka.weka_gui.verification import Verification, verify


def _repeating(found: Verification, data: str, test: str | None, reading: Reading) -> str | None:
    if found.evaluation is None:
        return None
    inferred, used = found.inferred, found.evaluation.resampling
    words = ["classeval", "evaluate", data, "-c", found.evaluation.learner.label, *reading.words()]
    for text in inferred["filters"]:
        words += ["--filter", text]
    words += ["--class", inferred["class"]]
    if isinstance(used, CrossValidation):
        words += ["--cv", str(used.folds)]
    elif isinstance(used, PercentageSplit):
        words += [
            "--split",
            repr(used.percent).removesuffix(".0"),
            *["--preserve-order"] * used.preserve_order,
        ]
    else:
        words += ["--test", test] if used.kind == "test" and test else ["--train"]
    words += [] if used.first_seed is None else ["--seed", str(used.first_seed)]
    words += ["--cost", matrix_text(inferred["cost_matrix"])] if inferred["cost_matrix"] else []
    return console.shell_line(words)


def _seeds(text: str) -> range:
    match = re.fullmatch(r"(-?\d{1,18})(?:[:-](-?\d{1,18}))?", text)
    seeds = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    require(
        0 < len(seeds) <= 100_000,
        f"--seeds must be a seed or a range such as 1:100, of at most 100,000, not {text!r}.",
    )
    return seeds


def _content(entries: list[dict[str, Any]]) -> dict[str, Any]:
    """The top level speaks of the first buffer that differs, or else of the first."""
    leading = next((entry for entry in entries if not entry["match"]), entries[0])
    differences = [
        d | {"buffer_number": n} for n, e in enumerate(entries, 1) for d in e["differences"]
    ]
    return leading | {"differences": differences, "buffers": entries}


def verify_command(
    buffer: Annotated[str, argument("A file with WEKA's output, or - to paste it.", "BUFFER")],
    *,
    data: Annotated[str, option("The data that WEKA was given.", "--data", metavar="DATA")],
    test: Annotated[
        str | None, option("The supplied test set, if there was one.", metavar="FILE")
    ] = None,
    scheme: Annotated[
        str | None,
        option("The scheme, in place of the buffer's.", "-c", "--classifier", metavar="SCHEME"),
    ] = None,
    filters: Filters = None,
    cost: Cost = None,
    seeds: Annotated[
        str, option("The seeds to try. Default: 1:100.", "--seeds", "--seed", metavar="FROM:TO")
    ] = "1:100",
    cv: Annotated[int | None, option("The folds, if the buffer does not say.", metavar="K")] = None,
    only: Annotated[
        int | None, option("Verify just this one of several buffers, from 1.", metavar="N")
    ] = None,
    printing: Printing,
    jobs: Jobs = None,
    reading: Reading,
    java: Java,
) -> int:
    """Rerun a WEKA result buffer, and say whether it reproduces and why not."""
    tried = _seeds(seeds)
    dataset = reading.load(data, filters_follow=True)
    tested = None if test is None else reading.load_like(test, dataset)
    if buffer == "-" and sys.stdin.isatty():
        console.say("Paste the buffer, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    text = (
        decode(sys.stdin.buffer.read(limits.SMALL_FILE_BYTES + 1), "The paste")
        if buffer == "-"
        else read_text(buffer)
    )
    buffers = parse_buffers(text)
    require(only is None or 1 <= only <= len(buffers), f"--only must be from 1 to {len(buffers)}.")
    found = [
        verify(
            entry,
            dataset,
            test=tested,
            scheme=scheme,
            filters=filters,
            class_attribute=reading.class_attribute,
            cost=cost,
            folds=cv,
            seeds=tried,
            jobs=jobs,
        )
        for entry in (buffers if only is None else [buffers[only - 1]])
    ]
    for warning in (warning for entry in found for warning in entry.warnings):
        note(warning)
    commands = [_repeating(entry, data, test, reading) for entry in found]
    entries = [
        entry.to_dict() | {"command": command}
        for entry, command in zip(found, commands, strict=True)
    ]
    shown = "\n".join(map(terminal_text, map(verification_document, found, commands)))
    printing.show(lambda: _content(entries), lambda: Document(""), shown)
    return int(not all(entry.match for entry in found))
