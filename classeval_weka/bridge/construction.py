"""Makes Java objects from schemes, and schemes from Java objects."""

import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, Self

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import java_class
from classeval_weka.bridge.scheme import Scheme, is_flag
from classeval_weka.errors import SchemeError
from classeval_weka.support.events import setting

_one_listener = threading.RLock()


class Guard(Protocol):
    """Stands between someone else's schemes and WEKA, within `guard.admission.guarded`."""

    def admit(self, scheme: Scheme, base: str) -> Scheme:
        """The scheme as typed, expanded and safe to train."""

    def check(self, scheme: Scheme) -> None:
        """Refuses an expanded scheme that is about to be built, if it reaches outside."""

    def check_properties(self, values: Mapping[str, object]) -> None:
        """Refuses properties that are about to be set, if they reach outside."""

    def for_drafts(self) -> Self:
        """A copy of the guard, for a scheme that is yet to get settings that it needs."""


guard_in_force: ContextVar[Guard | None] = ContextVar("guard_in_force", default=None)


def drafting() -> AbstractContextManager[None]:
    """A block that puts a scheme together step by step. Its result must be admitted afterwards."""
    guard = guard_in_force.get()
    return setting(guard_in_force, guard.for_drafts() if guard else None)


@dataclass(frozen=True)
class FlagHelp:
    """What WEKA's command line prints about one flag."""

    synopsis: str
    description: str
    takes_value: bool

    @property
    def names_file(self) -> bool:
        """Whether the option takes a file or a folder. Merely setting one can open the file."""
        words = f"{self.synopsis} {self.description}"
        return self.takes_value and bool(re.search(r"\b(file|director|path)", words, re.I))


@contextmanager
def quietly() -> Iterator[None]:
    """Discards what WEKA prints in a block. Some setters warn of states that are only passing."""
    system = jvm.java("java.lang.System")
    with _one_listener:
        out, err = system.out, system.err
        nowhere = jvm.java("java.io.PrintStream")(jvm.java("java.io.ByteArrayOutputStream")())
        system.setOut(nowhere)
        system.setErr(nowhere)
        try:
            yield
        finally:
            system.setOut(out)
            system.setErr(err)


def _has_options(instance: Any) -> bool:
    return isinstance(instance, jvm.java("weka.core.OptionHandler"))


@cache
def _constructor(name: str) -> Any:
    if (found := java_class(name)) is None:
        raise SchemeError(f"There is no class {name}.")
    return found.getDeclaredConstructor()


def build(scheme: Scheme) -> Any:
    """A new Java object for a scheme whose class is named in full."""
    if scheme.options and (guard := guard_in_force.get()):
        guard.check(scheme)
    with jvm.java_errors(SchemeError, f"{scheme.simple_name}: "):
        instance = _constructor(scheme.name).newInstance()
        words = jvm.strings(scheme.options)
        # Without options, a scheme stays as the GUI makes it; setOptions has defaults of its own.
        if scheme.options and _has_options(instance):
            instance.setOptions(words)
        if left := [str(word) for word in words if word and word != "--"]:
            raise SchemeError(f"Illegal options: {' '.join(left)}")
        return instance


def _shows_value(name: str, word: str) -> bool:
    helped = flag_help(name).get(word[1:]) if is_flag(word) else None
    return helped is not None and " " in helped.synopsis


def scheme_of(instance: Any) -> Scheme:
    """The class and options of a Java object, as WEKA prints them."""
    name = str(instance.getClass().getName())
    words = [str(word or "") for word in instance.getOptions()] if _has_options(instance) else []
    kept = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        is_own_and_blank = following == "" and "--" not in kept
        # Without its blank value, a flag would take the next flag for one.
        if word and not (is_own_and_blank and _shows_value(name, word)):
            kept.append(word)
    return Scheme(name, tuple(kept))


@cache
def default_scheme(name: str) -> Scheme:
    """A class, named in full, with the options that the GUI starts it with."""
    return scheme_of(build(Scheme(name)))


@cache
def flag_help(name: str) -> dict[str, FlagHelp]:
    """WEKA's help for each flag that a class lists as its own, in its order."""
    instance = build(Scheme(name))
    found: dict[str, FlagHelp] = {}
    for option in instance.listOptions() if _has_options(instance) else ():
        synopsis = " ".join(str(option.synopsis()).split())
        if synopsis.startswith("Options specific"):
            break
        flag, _, argument = synopsis.lstrip("-").partition(" ")
        description = " ".join(str(option.description()).split())
        takes_value = bool(argument) or option.numArguments() > 0
        if flag:
            found.setdefault(flag, FlagHelp(synopsis, description, takes_value))
    return found


@cache
def documented_flags(name: str) -> tuple[str, ...]:
    """The flags that a class lists or prints as its own, in its order."""
    return tuple(
        filter(None, dict.fromkeys([*flag_help(name), *sorted(default_scheme(name).flags)]))
    )
