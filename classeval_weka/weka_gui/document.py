"""The Documents of `verify`: one result in full, and many files with a line each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from classeval_weka.display.document import Document, Table, plural
from classeval_weka.errors import shorten
from classeval_weka.measures.cost_matrix import matrix_text

if TYPE_CHECKING:
    from classeval_weka.weka_gui.verification import Verification, Verifications, VerifiedFile

_MOST_DIFFERENCES = 40
_MOST_UNDER_A_GUESS = 6


def _differences(found: Verification) -> Table:
    is_held_against = found.status == "different"
    shown = found.differences[: _MOST_DIFFERENCES if is_held_against else _MOST_UNDER_A_GUESS]
    rows = [[d.figure, d.buffer or "(none)", d.rerun or "(none)"] for d in shown]
    rest = len(found.differences) - len(rows)
    more = f"{rest} more are listed in the JSON." if rest else ""
    title = "Differences" if is_held_against else "Beside our best guess"
    return Table(title, ["Figure", "Buffer", "Here"], rows, (0, 1, 2), more)


def _inferred(found: Verification) -> list[list[str]]:
    inferred = found.inferred
    rows = [[name.title(), inferred[name]] for name in ("scheme", "data") if name in inferred]
    rows += [["Filter", text] for text in inferred.get("filters", ())]
    if "class" in inferred:
        rows.append(["Class", f"{inferred['class']} (attribute {inferred['class_index']})"])
    if "resampling" in inferred:
        searched = " (found by search)" if inferred.get("found_by_search") else ""
        rows.append(["Test", inferred["resampling"] + searched])
    if inferred.get("cost_matrix"):
        rows.append(["Costs", matrix_text(inferred["cost_matrix"])])
    return rows


def verification_document(found: Verification) -> Document:
    """The verdict on one result, what differs, what was inferred, and how to repeat it."""
    again = ", re-evaluated" if getattr(found.buffer, "is_reevaluation", False) else ""
    document = Document(f"{found.status.upper()}: {found.scheme or 'unnamed scheme'}{again}")
    if found.status == "different" or (found.differences and found.compared):
        document.blocks.append(_differences(found))
    if rows := _inferred(found):
        document.blocks.append(Table("Inferred", ["", ""], rows, (0, 1)))
    if found.status == "unchecked":
        document.conclusion += found.explanations
    else:
        document.blocks += found.explanations
    if found.compared and not found.differences:
        model = " and the model text" if getattr(found.buffer, "model", None) else ""
        counted = f"All {found.compared}" if found.match else f"The other {found.compared}"
        document.conclusion.append(f"{counted} figures{model} agree at the printed precision.")
    if command := found.command:
        what = "our best guess" if found.status == "unchecked" and found.differences else "this run"
        document.conclusion += [f"To repeat {what}:", command]
    return document


def tally_sentence(tally: dict[str, int], noun: str) -> str:
    """A tally in words, such as "3 files: 2 match, 1 different, 0 unchecked"."""
    counts = ", ".join(f"{count} {status}" for status, count in tally.items())
    return f"{plural(sum(tally.values()), noun)}: {counts}."


def _line(file: VerifiedFile) -> list[str]:
    remarks = [f"Same text as {file.same_as}."] if file.same_as else []
    if not file.worst.match:
        place = f"Result {file.results.index(file.worst) + 1}: " if file.results[1:] else ""
        remarks.append(place + shorten(file.worst.reason, 200))
    matching = sum(result.match for result in file.results)
    return [file.name, file.status, f"{matching} of {len(file.results)}", " ".join(remarks)]


def verifications_document(found: Verifications) -> Document:
    """A line for each file and a tally. The details are each result's own Document."""
    header = ["File", "Status", "Results that match", "Remarks"]
    document = Document(
        f"Verification of {plural(len(found.files), 'file')}",
        conclusion=[tally_sentence(found.tally, "file")],
        blocks=[Table("Files", header, [*map(_line, found.files)], (0, 1, 3))],
        concludes_early=True,
    )
    for file in found.files:
        for number, result in enumerate(file.results, 1):
            own = verification_document(result)
            rows = [
                row for table in own.tables[-1:] if table.title == "Inferred" for row in table.rows
            ]
            differing = own.tables[0].rows if result.status == "different" else []
            rows += [[name, f"{theirs}, here {ours}"] for name, theirs, ours in differing]
            rows += [["Why", text] for text in result.explanations]
            rows += [["Note", text] for text in result.warnings]
            rows += [["To repeat", command] for command in [result.command] if command]
            title = f"{file.name}, result {number}. {own.title}"
            document.blocks.append(Table(title, ["", ""], rows, (0, 1), report_only=True))
    return document
