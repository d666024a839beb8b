"""What `classeval show` does beyond the usual: it shows a saved model without data."""

from collections.abc import Sequence
from dataclasses import dataclass

from classeval_weka.errors import require
from classeval_weka.learners.saved import load_model
from classeval_weka.questions.show.model_plots import why_no_picture
from classeval_weka.questions.show.question import ShowQuestion
from classeval_weka.questions.show.result import ModelView
from classeval_weka.study.command import Call, Command, Existing
from classeval_weka.study.inputs import model_inputs
from classeval_weka.support.events import note
from classeval_weka.support.spelling import spell


@dataclass(frozen=True, kw_only=True)
class ShowCommand(Command):
    """The command `show`."""

    data_help = "A data file, or a bundled set such as iris. A saved model needs none."
    needs_data = False
    several_key = "models"

    def checked(self, call: Call) -> Call:
        call.require_a_subject()
        assert isinstance(call.question, ShowQuestion)
        require(
            call.is_drawn or not (call.question.axes or call.question.boundaries),
            f"{spell('boundaries')} and {spell('axes')} go with {spell('plot')} or "
            f"{spell('report')}.",
        )
        return call

    def existing(self, call: Call) -> Existing | None:
        if call.paths:
            return None
        question, shared = call.question, dict(call.shared)
        assert isinstance(question, ShowQuestion)
        require(not call.schemes, "Name the DATA to train on, such as iris.")
        model, like = shared.pop("model"), shared.pop("trained_on", None)
        trust, positive = shared.pop("trust", False), shared.pop("positive", None)
        require(
            not (shared or call.of_sources or call.reading or call.run_options),
            "The options for reading, steps, MDMF and running need DATA.",
        )
        return Existing(
            model_inputs(model, like),
            lambda: [question.view(load_model(model, trust=trust, like=like), positive=positive)],
        )

    def write(self, answers: Sequence[ModelView], call: Call) -> None:
        for view in answers if call.is_drawn else ():
            if reason := why_no_picture(view):
                note(reason)
