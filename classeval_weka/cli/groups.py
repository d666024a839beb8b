"""Lets commands share options, and lays their help out under headings.

A parameter whose type is a dataclass stands for that class's fields.
"""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, get_args

import typer
from typer.core import TyperCommand

from classeval_weka.cli import console
from classeval_weka.cli.files import Writes, expanded
from classeval_weka.cli.spelling import flag
from classeval_weka.support.lists import as_tuple

COMMON, SCORING, SPLITTING = "Common options", "Scoring", "Splitting the data"
OUTPUT, READING, RUNNING = "Output", "Reading the data", "Running"
TESTS, MDMF, JAVA = "Significance tests", "The measure function (MDMF)", "Java and WEKA"
_ORDER = ("Arguments", COMMON, SPLITTING, SCORING, TESTS, OUTPUT, READING, RUNNING, MDMF, JAVA)
_FILES = ("FILE", "DATA", "BUFFER", "GRID", "STORE", "STUDY.toml", "SOURCE", "[NAME|ZIP]")
"""What the help calls the values that name files."""


def option(text: str, *names: str, metavar: str | None = None, under: str | None = None) -> Any:
    """`under` is its heading in the help, if not that of its group, or the common one."""
    return typer.Option(
        *names, help=text, metavar=metavar, show_default=False, rich_help_panel=under
    )


def argument(text: str, metavar: str) -> Any:
    """A word of the command that needs no flag."""
    return typer.Argument(help=text, metavar=metavar, show_default=False)


def _heading(parameter: inspect.Parameter, group: object) -> str:
    declared = get_args(parameter.annotation)[1]
    if isinstance(declared, typer.models.ArgumentInfo):
        return "Arguments"
    return str(declared.rich_help_panel or getattr(group, "heading", COMMON))


def _argument_records(parameters: list[inspect.Parameter]) -> dict[str, tuple[str, str]]:
    """From their declarations, since some pairs of Typer and Click lose an argument's help."""
    declared = {parameter.name: get_args(parameter.annotation)[1] for parameter in parameters}
    return {
        name: (about.metavar or name, about.help or "")
        for name, about in declared.items()
        if isinstance(about, typer.models.ArgumentInfo)
    }


def _with_headings(
    headings: dict[str, str], arguments: dict[str, tuple[str, str]], examples: str
) -> type[TyperCommand]:
    class Command(TyperCommand):
        def format_options(self, ctx: Any, formatter: Any) -> None:
            sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in _ORDER}
            for parameter in self.get_params(ctx):
                if record := arguments.get(parameter.name or "") or parameter.get_help_record(ctx):
                    heading = headings.get(parameter.name or "", COMMON)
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


def _take_files(parameters: list[inspect.Parameter], values: dict[str, Any]) -> None:
    """Notes what the command will write, and fills in the wildcards of what it will read."""
    for parameter in parameters:
        _, declared, *marks = get_args(parameter.annotation)
        value = values[parameter.name]
        if writes := next((mark for mark in marks if isinstance(mark, Writes)), None):
            for path in as_tuple(value):
                console.will_write(writes.outputs(_flag(parameter), Path(path)))
        elif (declared.metavar or "").removesuffix("...") in _FILES:
            values[parameter.name] = expanded(value, _flag(parameter))


def add_command(app: typer.Typer, name: str, command: Callable[..., int | None]) -> None:
    """What the command returns is the exit status. Its docstring ends with "Examples:"."""
    groups: dict[str, Any] = {}
    parameters: list[inspect.Parameter] = []
    headings: dict[str, str] = {}
    for parameter in inspect.signature(command).parameters.values():
        members, group = [parameter], parameter.annotation
        if is_dataclass(group):
            groups[parameter.name] = group
            members = list(inspect.signature(groups[parameter.name]).parameters.values())
        parameters += members
        headings |= {member.name: _heading(member, group) for member in members}

    def run(**values: Any) -> None:
        _take_files(parameters, values)
        for key, group in groups.items():
            values[key] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        raise typer.Exit(command(**values) or 0)

    # Typer wants one flat signature.
    flat = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    summary, _, examples = (inspect.getdoc(command) or "").partition("\n\nExamples:")
    layout = _with_headings(headings, _argument_records(parameters), examples)
    app.command(name, help=summary, cls=layout)(run)
