"""What `classeval mdmf` checks beyond the usual."""

from dataclasses import dataclass

from classeval_weka.questions.mdmf.question import MdmfQuestion
from classeval_weka.study.command import Call, Command
from classeval_weka.support.spelling import check_parameter, spell


@dataclass(frozen=True, kw_only=True)
class MdmfCommand(Command):
    """The command `mdmf`."""

    def checked(self, call: Call) -> Call:
        call.require_a_subject()
        assert isinstance(call.question, MdmfQuestion)
        drawn = f"goes with {spell('plot')} or {spell('report')}."
        check_parameter("axes", call.is_drawn or not call.question.axes, drawn)
        return call
