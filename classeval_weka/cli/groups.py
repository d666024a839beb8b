"""Turns settings into flags, and lays a command's help out under headings."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, is_dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import typer
from typer.core import TyperCommand

from classeval_weka.cli import console
from classeval_weka.cli.files import Writes, expanded, writes_of
from classeval_weka.cli.spelling import flag
from classeval_weka.support import headings
from classeval_weka.support.lists import as_tuple
from classeval_weka.support.settings import Setting, Settings, settings_of

_SHARED_HEADINGS = (
    *(headings.SPLITTING, headings.SCORING, headings.OUTPUT, headings.READING),
    *(headings.RUNNING, headings.MDMF, headings.JAVA),
)
_FILES = ("FILE", "DATA", "BUFFER", "GRID", "STORE", "STUDY.toml", "SOURCE", "[NAME|ZIP]")
"""What the help calls the values that name files."""
_TYPED_AS = {"integer": int, "number": float, "list": list[str], "table": list[str]}
_METAVARS = {"integer": "N", "number": "NUMBER", "text": "TEXT"}
_Group = TypeVar("_Group")
Values = dict[str, Any]


def option(text: str, *names: str, metavar: str | None = None, under: str | None = None) -> Any:
    """A flag that is no setting. `under` is its heading, if not its group's or the common one."""
    return typer.Option(
        *names, help=text, metavar=metavar, show_default=False, rich_help_panel=under
    )


def argument(text: str, metavar: str) -> Any:
    """A word of the command that needs no flag."""
    return typer.Argument(help=text, metavar=metavar, show_default=False)


def _option(declared: Setting, hidden: bool = False) -> Any:
    is_repeated = declared.kind in ("list", "table") and not declared.separator
    return typer.Option(
        *declared.flags,
        help=declared.full_help + (" Repeat for more." if is_repeated else ""),
        metavar=declared.metavar or _METAVARS.get(declared.kind),
        show_default=False,
        rich_help_panel=declared.group or None,
        hidden=hidden,
    )


def option_of(owner: type, name: str) -> Any:
    """The flag of one setting of a class, for a command that takes it by itself."""
    return _option(settings_of(owner)[name])


def _annotation(declared: Setting, hidden: bool) -> Any:
    typed: Any = bool if declared.kind == "switch" else _TYPED_AS.get(declared.kind, str)
    typed = str if declared.separator else typed
    marks = [] if declared.writes is None else [writes_of(declared.writes)]
    return Annotated[typed | None, _option(declared, hidden), *marks]


def _value(declared: Setting, typed: Any) -> Any:
    return declared.from_words(typed) if declared.from_words else typed


@dataclass
class Flags:
    """The parameters of one command, and the heading of each."""

    parameters: list[inspect.Parameter] = field(default_factory=list)
    headings: dict[str, str] = field(default_factory=dict)
    own_headings: list[str] = field(default_factory=list)
    """The headings of the command's own flags, which come before those that all commands have."""

    def add(self, name: str, annotation: Any, default: Any = ..., heading: str = "") -> None:
        """Adds an argument or an option, as Typer annotates them. `...` makes it required."""
        default = inspect.Parameter.empty if default is ... else default
        kind, declared = inspect.Parameter.KEYWORD_ONLY, get_args(annotation)[1]
        self.parameters.append(
            inspect.Parameter(name, kind, default=default, annotation=annotation)
        )
        if isinstance(declared, typer.models.ArgumentInfo):
            self.headings[name] = "Arguments"
        else:
            self.headings[name] = declared.rich_help_panel or heading or headings.COMMON

    def of_settings(
        self, settings: Iterable[Setting], *, is_own: bool = False, hidden: bool = False
    ) -> Callable[[Values], Values]:
        """Adds a flag for each setting. What it returns picks those that were given."""
        added = list(settings)
        for declared in added:
            self.add(declared.name, _annotation(declared, hidden), None)
            if is_own and declared.group not in ("", headings.OUTPUT, headings.SPLITTING):
                self.own_headings.append(declared.group)
        return lambda values: {
            each.name: _value(each, values[each.name])
            for each in added
            if values[each.name] not in (None, [], ())
        }

    def of_class(self, group: type[_Group], is_own: bool = False) -> Callable[[Values], _Group]:
        """Adds the flags of a dataclass. What it returns makes that class from their values."""
        if issubclass(group, Settings):
            given = self.of_settings(settings_of(group).values(), is_own=is_own)
            return lambda values: group(**given(values))
        members = inspect.signature(group).parameters
        for member in members.values():
            self.add(member.name, member.annotation, member.default, getattr(group, "heading", ""))
        return lambda values: group(**{name: values[name] for name in members})

    def _arguments(self) -> dict[str, tuple[str, str]]:
        """Each argument's name and help. Some pairs of Typer and Click lose the help."""
        declared = {each.name: get_args(each.annotation)[1] for each in self.parameters}
        return {
            name: (about.metavar or name, about.help or "")
            for name, about in declared.items()
            if isinstance(about, typer.models.ArgumentInfo)
        }

    def layout(self, examples: str) -> type[TyperCommand]:
        """The kind of command that lists these flags under their headings."""
        arguments, heading_of = self._arguments(), self.headings
        order = ["Arguments", headings.COMMON, *self.own_headings, *_SHARED_HEADINGS]

        class Command(TyperCommand):
            def format_options(self, ctx: Any, formatter: Any) -> None:
                sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in order}
                for parameter in self.get_params(ctx):
                    name = parameter.name or ""
                    if record := arguments.get(name) or parameter.get_help_record(ctx):
                        heading = heading_of.get(name, headings.COMMON)
                        sections.setdefault(heading, []).append(record)
                for heading, records in sections.items():
                    if records:
                        with formatter.section(heading):
                            formatter.write_dl(records)

            def collect_usage_pieces(self, ctx: Any) -> list[str]:
                return ["[OPTIONS]", *(metavar for metavar, _ in arguments.values())]

            def format_epilog(self, ctx: Any, formatter: Any) -> None:
                # Not wrapped, so that a line can be copied.
                if examples:
                    formatter.write(f"\nExamples:{examples}\n")

        return Command


def _flag(parameter: inspect.Parameter) -> str:
    declared = get_args(parameter.annotation)[1]
    if isinstance(declared, typer.models.ArgumentInfo):
        return str(declared.metavar).strip("[].")
    # Within an annotation, Typer keeps an option's first name as its default.
    return declared.default if isinstance(declared.default, str) else flag(parameter.name)


def _take_files(parameters: list[inspect.Parameter], values: Values) -> None:
    """Notes what the command will write, and fills in the wildcards of what it will read."""
    for parameter in parameters:
        _, declared, *marks = get_args(parameter.annotation)
        value = values[parameter.name]
        if writes := next((mark for mark in marks if isinstance(mark, Writes)), None):
            for path in as_tuple(value):
                console.will_write(writes.outputs(_flag(parameter), Path(path)))
        elif (declared.metavar or "").removesuffix("...") in _FILES:
            values[parameter.name] = expanded(value, _flag(parameter))


def function_command(
    function: Callable[..., int | None],
) -> tuple[Flags, Callable[[Values], int | None], str]:
    """The flags of a function, what runs it with their values, and its help.

    A parameter whose type is a dataclass stands for that class's fields.
    """
    flags = Flags()
    parameters = inspect.signature(function).parameters
    groups: dict[str, Callable[[Values], Any]] = {}
    for name, parameter in parameters.items():
        if isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation):
            groups[name] = flags.of_class(parameter.annotation)
        else:
            flags.add(name, parameter.annotation, parameter.default)

    def run(values: Values) -> int | None:
        return function(**{n: groups[n](values) if n in groups else values[n] for n in parameters})

    return flags, run, inspect.getdoc(function) or ""


def add_command(
    app: typer.Typer, name: str, flags: Flags, run: Callable[[Values], int | None], help: str
) -> None:
    """Adds a command. What `run` returns is the exit status, and `help` ends with "Examples:"."""

    def command(**values: Any) -> None:
        _take_files(flags.parameters, values)
        raise typer.Exit(run(values) or 0)

    command.__signature__ = inspect.Signature(flags.parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in flags.parameters}
    summary, _, examples = help.partition("\n\nExamples:")
    app.command(name, help=summary, cls=flags.layout(examples))(command)
