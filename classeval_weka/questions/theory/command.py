"""What `classeval srm` does beyond the usual."""

from dataclasses import dataclass, replace

from classeval_weka.study.command import Call, Command


@dataclass(frozen=True, kw_only=True)
class SrmCommand(Command):
    """The command `srm`."""

    def checked(self, call: Call) -> Call:
        """The schemes become the question's own, so that a saved study does not compare them."""
        return replace(
            call, schemes=(), question=replace(call.question, learners=tuple(call.schemes))
        )
