"""What `classeval attributes` does beyond the usual: the Explorer's buffer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from classeval_weka.errors import require
from classeval_weka.questions.evaluate.command import EvaluateCommand
from classeval_weka.study.command import Call, Command
from classeval_weka.support.settings import same_as
from classeval_weka.support.spelling import spell
from classeval_weka.weka_gui.selection_text import selection_text


@dataclass(frozen=True, kw_only=True)
class AttributesCommand(Command):
    """The command `attributes`."""

    several_key = "importances"

    format: str = same_as(EvaluateCommand, "format")

    def checked(self, call: Call) -> Call:
        if self.format != "weka":
            return call
        call.require_no_json("weka")
        require(
            not call.schemes,
            f"WEKA has no permutation importance, so {spell('schemes')} has no {spell('format')}.",
        )
        require(
            set(call.splitting.given if call.splitting else ()) <= {"cv", "loo", "seed", "train"},
            f"{spell('format', 'weka')} has a layout only for all rows, or for one "
            "cross-validation.",
        )
        return call

    def is_resumable(self, call: Call) -> bool:
        return bool(call.schemes)

    def text(self, answers: Sequence[Any], call: Call) -> str | None:
        return selection_text(answers[0]) if self.format == "weka" else None
