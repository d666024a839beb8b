"""Makes the command of any question in the registry, from what the question declares."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Annotated, Any

from classeval_weka.cli import console
from classeval_weka.cli.groups import Flags, argument, option_of
from classeval_weka.cli.options import Java, Reading
from classeval_weka.cli.output import Publishing, Showing
from classeval_weka.cli.run_options import Asking
from classeval_weka.questions.answers import documents_of
from classeval_weka.study.command import Call, Command
from classeval_weka.study.definition import Study
from classeval_weka.study.mdmf_settings import MdmfSettings
from classeval_weka.study.question import Question
from classeval_weka.study.sources import Source
from classeval_weka.study.splitting import Splitting
from classeval_weka.support.settings import Setting, made, settings_of
from classeval_weka.support.spelling import check_parameter

_ONE_DATA_SET = "An ARFF, CSV or Excel file, or a bundled set such as iris."
_DATA_SETS = "ARFF, CSV or Excel files, or bundled sets such as iris."


def _command_of(kind: type[Question]) -> type[Command]:
    found: type[Command] = resolve_name(kind.command) if kind.command else Command
    return found


def _data_argument(kind: type[Question], command: type[Command]) -> Any:
    if kind.takes_several_data_sets:
        return Annotated[list[str], argument(command.data_help or _DATA_SETS, "DATA...")]
    declared = argument(command.data_help or _ONE_DATA_SET, "DATA")
    return Annotated[str, declared] if command.needs_data else Annotated[str | None, declared]


def _shared_settings(kind: type[Question]) -> list[Setting]:
    """The settings of a Study that the question heeds."""
    names = {*kind.heeds, *(["measures"] if kind.takes_measures != "none" else [])}
    if "model" in names:
        names |= {"trust", "trained_on"}
    return [declared for name, declared in settings_of(Study).items() if name in names]


@dataclass(frozen=True)
class _Asked:
    """One run of a question's command."""

    command: Command
    call: Call
    showing: Showing
    publishing: Publishing
    asking: Asking

    def _content(self, answers: Sequence[Any]) -> dict[str, Any]:
        """The keys of the first answer; and if there are several, all of them in a list."""
        each = [self.command.content(answer) for answer in answers]
        return each[0] if len(each) == 1 else each[0] | {self.command.several_key: each}

    def _show(self, answers: Sequence[Any]) -> None:
        self.showing.show(
            lambda: self._content(answers),
            lambda: documents_of(list(answers)),
            self.command.text(answers, self.call),
        )
        self.command.write(answers, self.call)
        self.publishing.write(answers)

    def status(self) -> int:
        """Answers and shows the question. 1 if a fit failed."""
        if existing := self.command.existing(self.call):
            console.check_overwriting(*existing.inputs)
            answers = existing.answers()
            self._show(answers)
            behind = [getattr(answer, "results", None) for answer in answers]
            return int(any(results.failures for results in behind if results is not None))
        return self.asking.ask(
            self.call.study(),
            self.showing,
            lambda findings: self._show(findings.answers),
            resumable=self.command.is_resumable(self.call),
        )


def question_command(kind: type[Question]) -> tuple[Flags, Callable[[dict[str, Any]], int], str]:
    """The command's flags, what runs it with their values, and its help."""
    command_kind, flags = _command_of(kind), Flags()
    flags.add(
        "data", _data_argument(kind, command_kind), None if not command_kind.needs_data else ...
    )
    schemes = Annotated[list[str] | None, option_of(Study, "learners")]
    flags.add("schemes", schemes, None)
    own = flags.of_settings(kind.own_settings().values(), is_own=True)
    of_command = flags.of_class(command_kind, is_own=True)
    shared = flags.of_settings(_shared_settings(kind))
    splitting = flags.of_settings(settings_of(Splitting).values() if kind.resamples else ())
    # A learner or a measure may use MDMF's settings. Only the commands that are about it list them.
    takes_mdmf = not issubclass(kind, MdmfSettings) and "mdmf" in kind.heeds
    of_mdmf = settings_of(MdmfSettings).values() if takes_mdmf else ()
    mdmf = flags.of_settings(of_mdmf, hidden=not kind.lists_mdmf)
    filters = flags.of_settings([settings_of(Source)["filters"]])
    showing, publishing = flags.of_class(Showing), flags.of_class(Publishing)
    reading, asking, java = flags.of_class(Reading), flags.of_class(Asking), flags.of_class(Java)

    def run(values: dict[str, Any]) -> int:
        java(values)
        shown, running, read = showing(values), asking(values), reading(values)
        of_study = shared(values)
        several = f"is given more than once, and {kind.key} takes one; compare takes several."
        is_one = kind.takes_measures != "one" or len(of_study.get("measures", ())) < 2
        check_parameter("measures", is_one, several)
        if weights := mdmf(values):
            of_study["mdmf"] = MdmfSettings(**weights)
        data, command = values["data"], of_command(values)
        call = Call(
            question=kind(**own(values) | command.question_settings()),
            paths=[data] if isinstance(data, str) else data or [],
            schemes=values["schemes"] or [],
            splitting=Splitting(**given) if (given := splitting(values)) else None,
            shared=of_study,
            of_sources=filters(values) | read.of_sources(),
            reading=read.settings("class_attribute"),
            run_options=made(running),
            is_json=shown.json,
            is_drawn=bool(shown.plot or shown.report),
        )
        return _Asked(command, command.checked(call), shown, publishing(values), running).status()

    summary = inspect.cleandoc(kind.help or (kind.__doc__ or "").partition("\n\n")[0])
    examples = "".join(f"\n  classeval {kind.key} {words}" for words in kind.examples)
    return flags, run, f"{summary}\n\nExamples:{examples}" if examples else summary
