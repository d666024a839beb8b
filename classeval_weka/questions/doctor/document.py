"""What `doctor` found."""

from __future__ import annotations

from typing import TYPE_CHECKING

from classeval_weka.display.document import Document, Table

if TYPE_CHECKING:
    from classeval_weka.questions.doctor.checkup import Checkup


def _text(value: str | int | list[str]) -> str:
    if isinstance(value, list):
        return ", ".join(value) or "none"
    return str(value)


def checkup_document(checkup: Checkup) -> Document:
    """What is in use, and the outcome of each check."""
    in_use = [(key.replace("_", " "), _text(value)) for key, value in checkup.in_use.items()]
    outcomes = [[c.name, "ok" if c.ok else "FAILED", c.detail] for c in checkup.checks]
    return Document(
        "classeval doctor",
        conclusion=["All is well." if checkup.ok else "A check failed."],
        blocks=[
            Table("In use", ["", ""], [*in_use, *checkup.libraries.items()], (0, 1)),
            Table("Checks", ["", "", ""], outcomes, (0, 1, 2)),
        ],
    )
