"""Writes docs/api.md from the docstrings. Run it after changing a public name or its docstring."""

import dataclasses
import inspect
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

import classeval_weka as cw

PAGE = Path(__file__).resolve().parent.parent / "docs" / "api.md"
OPENING = """\
# API reference

Every public name of `classeval_weka`, for look-up. [Python](python.md) is the introduction. This
page is made from the docstrings by `scripts/api_reference.py`, so `help(name)` says the same.
"""
RESULTS, REPORTS = "Results", "Reports and plots"
SECTIONS = {
    "Running a study": ("questions", "study", "running", "support", "migrations"),
    "Data": ("data", "study.conversion", "study.preparing"),
    "Learners and models": ("learners", "tuning", "estimator"),
    "Resampling": ("resampling",),
    "Measures": ("measures",),
    RESULTS: ("analysis", "display.answer"),
    REPORTS: ("display", "paper"),
    "WEKA itself": ("bridge", "weka_gui", "questions.schemes", "questions.doctor"),
    "The thesis": ("thesis",),
    "The workbench": ("web",),
    "Errors": ("errors",),
}
"""Each heading, and the subpackages or modules whose names stand under it."""


def public_names() -> dict[str, Any]:
    names = {name: getattr(cw, name) for name in [*cw.__all__, "WekaClassifier", "WekaRegressor"]}
    return names | {f"plots.{name}": getattr(cw.plots, name) for name in cw.plots.__all__}


def parameter_text(parameter: inspect.Parameter) -> str:
    """Without its type, and with its default only if that is a short literal."""
    bare = parameter.replace(annotation=parameter.empty)
    is_literal = isinstance(bare.default, str | int | float | tuple | None)
    if bare.default is bare.empty or (is_literal and len(repr(bare.default)) < 20):
        return str(bare)
    return f"{bare.name}=..."


def call_text(name: str, called: Any) -> str:
    if inspect.isclass(called) and issubclass(called, BaseModel):
        # Until its first use, a model that defers its build has no fields in its signature.
        called.model_rebuild()
    words = []
    for parameter in inspect.signature(called).parameters.values():
        has_star = any(word.startswith("*") for word in words)
        if parameter.kind is parameter.KEYWORD_ONLY and not has_star:
            words.append("*")
        if parameter.name != "self":
            words.append(parameter_text(parameter))
    return f"`{name}({', '.join(words)})`"


def parameter_list(body: str) -> str:
    entries = re.findall(r"(?m)^(\S.*)\n((?: +.*\n?)+)", body)
    return "\n".join(f"- `{name}`: {' '.join(text.split())}" for name, text in entries)


def prose(body: str) -> str:
    """Paragraphs stay as they are, and examples are fenced."""
    paragraphs = [textwrap.dedent(part) for part in body.strip("\n").split("\n\n") if part]
    return "\n\n".join(f"```pycon\n{p}\n```" if p.startswith(">>>") else p for p in paragraphs)


def markdown(docstring: str) -> str:
    """A docstring in NumPy's form, as Markdown."""
    summary, *sections = re.split(r"(?m)^(\w+)\n-{3,}\n", docstring)
    parts = [prose(summary)]
    for heading, body in zip(sections[::2], sections[1::2], strict=True):
        parts.append(
            parameter_list(body) if heading in ("Parameters", "Attributes") else prose(body)
        )
    return "\n\n".join(parts)


def member_lines(kind: type, public: set[type]) -> Iterator[str]:
    """Its methods and properties. Those of a public base class stand there."""
    for name, member in inspect.getmembers_static(kind):
        owners = [base for base in kind.__mro__ if name in vars(base)]
        is_ours = owners[-1].__module__.startswith("classeval_weka")
        is_inherited = any(owner in public and owner is not kind for owner in owners)
        is_method = inspect.isroutine(member) and callable(getattr(kind, name))
        is_property = isinstance(member, property) or hasattr(member, "attrname")
        if name[0] == "_" or not is_ours or is_inherited or not (is_method or is_property):
            continue
        docstring = next(filter(None, (vars(owner)[name].__doc__ for owner in owners)), "")
        summary = " ".join(docstring.partition("\n\n")[0].split())
        shown = call_text(name, getattr(kind, name)) if is_method else f"`{name}`"
        yield f"- {shown}: {summary}"


def title(name: str, found: Any) -> str:
    """`sweep` and `Sweep` need different anchors."""
    return f"class {name}" if inspect.isclass(found) else name


def link(name: str, found: Any) -> str:
    anchor = title(name, found).lower().replace(".", "").replace(" ", "-")
    return f"[`{name}`](#{anchor})"


def heading_of(name: str, found: Any) -> str:
    """The name's section. A question's folder holds its function, its results and its plots."""
    headings = {part: heading for heading, parts in SECTIONS.items() for part in parts}
    path = found.__module__.split(".")[1:]
    if name.startswith("plots."):
        return REPORTS
    if heading := headings.get(".".join(path[:2])):
        return heading
    if path[0] == "questions" and inspect.isclass(found) and not issubclass(found, cw.Question):
        return RESULTS
    return headings[path[0]]


def entry(name: str, found: Any, public: set[type]) -> str:
    parts = [f"### {title(name, found)}"]
    is_error = inspect.isclass(found) and issubclass(found, Exception)
    is_result = heading_of(name, found) == RESULTS and dataclasses.is_dataclass(found)
    if is_error:
        parts.append(f"A kind of `{found.__bases__[0].__name__}`.")
    elif is_result:
        fields = [f"`{field.name}`" for field in dataclasses.fields(found) if field.name[0] != "_"]
        parts.append(f"Fields: {', '.join(fields)}.")
    else:
        parts.append(call_text(name, found))
    parts.append(markdown(inspect.getdoc(found) or ""))
    if inspect.isclass(found) and (members := list(member_lines(found, public))):
        parts += ["Its members:", "\n".join(members)]
    return "\n\n".join(parts)


def reference() -> str:
    """The whole page."""
    names = public_names()
    public = {found for found in names.values() if inspect.isclass(found)}
    grouped: dict[str, list[str]] = {heading: [] for heading in SECTIONS}
    for name in sorted(names, key=lambda name: (inspect.isclass(names[name]), name)):
        grouped[heading_of(name, names[name])].append(name)
    parts = [OPENING.rstrip()]
    for heading, members in grouped.items():
        if members:
            links = [link(name, names[name]) for name in members]
            parts += [f"## {heading}", ", ".join(links)]
            parts += [entry(name, names[name], public) for name in members]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
