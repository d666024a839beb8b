"""What `classeval sweep` does beyond the usual."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from classeval_weka.paper.export import FORMATS, export
from classeval_weka.questions.sweep.grids import GridCommand
from classeval_weka.study.command import Call
from classeval_weka.support.headings import OUTPUT
from classeval_weka.support.output_files import check_ending
from classeval_weka.support.settings import setting


@dataclass(frozen=True, kw_only=True)
class SweepCommand(GridCommand):
    """The command `sweep`, which can write every configuration's score."""

    export: str | None = setting(
        "Write every configuration's score, as CSV unless the name says otherwise.",
        metavar="FILE",
        group=OUTPUT,
        writes="",
    )

    def checked(self, call: Call) -> Call:
        """The schemes become the question's own, so that a saved study does not compare them."""
        if self.export and Path(self.export).suffix.lower() not in FORMATS:
            check_ending(self.export, "CSV")
        call = super().checked(call)
        return replace(
            call, schemes=(), question=replace(call.question, learners=tuple(call.schemes))
        )

    def write(self, answers: Sequence[Any], call: Call) -> None:
        if self.export:
            export(answers[0], self.export)
