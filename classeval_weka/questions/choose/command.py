"""What `classeval choose` does beyond the usual."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from classeval_weka.learners.weka import WekaModel
from classeval_weka.questions.choose.question import ChooseQuestion
from classeval_weka.questions.choose.result import Choice
from classeval_weka.study.command import Call, Command
from classeval_weka.support.headings import OUTPUT
from classeval_weka.support.settings import setting

_COMMAND_SECONDS = 1.5
"""What Python takes to start before the search's clock does, and to print and save after it."""
_DRAWING_SECONDS = 1.5


@dataclass(frozen=True, kw_only=True)
class ChooseCommand(Command):
    """The command `choose`, which can save the winner."""

    save_model: str | None = setting(
        "Save the winner, trained on all rows, for `predict` and the Explorer.",
        metavar="FILE",
        group=OUTPUT,
        writes="a model",
    )

    def checked(self, call: Call) -> Call:
        """Schemes that are named are the candidates."""
        assert isinstance(call.question, ChooseQuestion)
        candidates = (*call.schemes, *call.question.candidates)
        outside = _COMMAND_SECONDS + _DRAWING_SECONDS * call.is_drawn
        question = replace(call.question, candidates=candidates, outside_seconds=outside)
        return replace(call, schemes=(), question=question)

    def is_resumable(self, call: Call) -> bool:
        """An interrupted search gives its best so far, so it needs no store of its own."""
        return False

    def write(self, answers: Sequence[Choice], call: Call) -> None:
        if self.save_model:
            model = answers[0].model
            assert isinstance(model, WekaModel)
            model.save(self.save_model)
