"""What a worker must share with the process that plans a run, for its fits to be that run's."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from classeval_weka.bridge import provenance
from classeval_weka.bridge.arithmetic import PORTABLE_OPTIONS
from classeval_weka.bridge.origin import ARITHMETIC, differences, origin_here
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import SetupError
from classeval_weka.learners.base import Learner, Model
from classeval_weka.support.content import Unidentifiable
from classeval_weka.support.libraries import is_ours

_NUMBER = re.compile(r"[\d.]+")
"""An option's number names no file, even where a folder happens to hold one of that name."""


def _parts(thing: object) -> Iterator[object]:
    yield thing
    if isinstance(thing, Learner) and is_ours(type(thing).__module__):
        for part in thing.ingredients():
            if part is not thing:
                yield from _parts(part)


def _is_opaque(part: object) -> bool:
    """A trained model, or a learner of the user's, may run any class of Java's."""
    is_own = isinstance(part, Learner) and not is_ours(type(part).__module__)
    return is_own or isinstance(part, Model)


def may_use_java(learner: Learner) -> bool:
    """Whether a learner may use Java.

    One that is known to be Python alone, as scikit-learn's, does not.
    """
    return any(isinstance(part, Scheme) or _is_opaque(part) for part in _parts(learner))


def _content_of(word: str) -> list[str]:
    try:
        return provenance.files_named(word)
    except Unidentifiable:
        return []  # WEKA cannot read the file either, and the fit says so.


@dataclass(frozen=True)
class Equipment:
    """The Java side of a run: its `origin`, and digests of the `files` that its schemes name."""

    origin: dict[str, str]
    has_added_code: bool
    files: dict[str, list[str]]

    @classmethod
    def of(cls, learners: Iterable[Learner]) -> Equipment | None:
        """What this process has for the learners; None if they need no Java."""
        parts = [part for learner in learners for part in _parts(learner)]
        schemes = {str(part) for part in parts if isinstance(part, Scheme)}
        is_opaque = any(map(_is_opaque, parts))
        if not schemes and not is_opaque:
            return None
        words = {word for scheme in schemes for word in provenance.words_of(scheme)}
        has_added_code = is_opaque or bool(provenance.outside_origins(words))
        named = {word: _content_of(word) for word in words if not _NUMBER.fullmatch(word)}
        files = {word: content for word, content in named.items() if content}
        return cls(origin_here(has_added_code), has_added_code, files)

    def matched_here(self) -> Equipment:
        """This process's own equipment. Raises `SetupError` if that could give other numbers."""
        origin = origin_here(self.has_added_code)
        clauses = differences(origin, self.origin)
        other_files = [word for word, content in self.files.items() if _content_of(word) != content]
        clauses += [f"another file {word}, or none" for word in sorted(other_files)]
        if not clauses:
            return Equipment(origin, self.has_added_code, self.files)
        advice = "Give every machine the same."
        if origin[ARITHMETIC] != self.origin[ARITHMETIC]:
            advice = (
                "Processors round differently; on each x86 machine, this one too, set "
                f'JAVA_TOOL_OPTIONS to "{PORTABLE_OPTIONS}", or use machines of one kind.'
            )
        raise SetupError(
            f"A worker has {'; and '.join(clauses)}. Its fits could differ, so none was kept. "
            f"{advice}"
        )
