"""The Document of `verify`."""

from classeval_weka.display.document import (
    Document,
    Table,
)
from classeval_weka.measures.cost_matrix import matrix_text
from classeval_weka.weka_gui.verification import Verification

_MOST_DIFFERENCES = 40


def verification_document(found: Verification, command: str | None = None) -> Document:
    inferred, differences = found.inferred, found.differences
    searched = " (found by search)" if inferred.get("found_by_search") else ""
    document = Document(
        f"{'MATCH' if found.match else 'DIFFERENT'}: "
        f"{found.buffer.scheme or inferred.get('scheme') or 'unnamed scheme'}"
    )
    if differences:
        rows = [
            [d.figure, d.buffer or "(none)", d.rerun or "(none)"]
            for d in differences[:_MOST_DIFFERENCES]
        ]
        more = f"{len(differences) - len(rows)} more are listed by --json." * (
            len(rows) < len(differences)
        )
        document.blocks.append(
            Table("Differences", ["Figure", "Buffer", "Here"], rows, (0, 1, 2), more)
        )
    known = [
        *([["Scheme", inferred["scheme"]]] if "scheme" in inferred else []),
        *(["Filter", text] for text in inferred.get("filters", ())),
        *(
            [["Class", f"{inferred['class']} (attribute {inferred['class_index']})"]]
            if "class" in inferred
            else []
        ),
        *([["Test", inferred["resampling"] + searched]] if "resampling" in inferred else []),
        *([["Costs", matrix_text(inferred["cost_matrix"])]] if inferred.get("cost_matrix") else []),
    ]
    if known:
        document.blocks.append(Table("Inferred", ["", ""], known, (0, 1)))
    document.blocks += found.explanations
    if found.match:
        model = " and the model text" if found.buffer.model else ""
        document.conclusion.append(
            f"All {found.compared} figures{model} agree at the printed precision."
        )
    if command:
        document.conclusion += ["To repeat this run:", command]
    return document
