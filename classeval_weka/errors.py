"""The exceptions that callers can catch, and the warning that carries notes."""

import difflib
from collections.abc import Iterable


class ClassevalError(Exception):
    """Base of every error that this package raises on purpose.

    `parameter` is the keyword that the error is about, or that offers the way out, if there is one.
    `line` is the line of a file that is at fault, from 1, if one is.
    """

    def __init__(
        self, *message: object, parameter: str | None = None, line: int | None = None
    ) -> None:
        super().__init__(*message)
        self.parameter, self.line = parameter, line


class UsageError(ClassevalError, ValueError):
    """An argument is out of range, or contradicts another."""


class DataError(ClassevalError, ValueError):
    """A file or table cannot be read, or does not suit the job."""


class SchemeError(ClassevalError, ValueError):
    """A scheme is unknown, has a bad option, or is not allowed here."""


class CapabilityError(SchemeError):
    """A scheme cannot handle this data."""


class FitError(ClassevalError):
    """A learner failed while it trained or predicted."""


class SetupError(ClassevalError):
    """Java, WEKA, an optional package or a cluster is missing or set up wrongly."""


class HeapError(SetupError):
    """Java ran out of heap."""


class StoreError(ClassevalError):
    """A store cannot be opened or written."""


class Cancelled(ClassevalError):
    """A study that `Runner.cancel` stopped. The fits that had finished are in the store."""


class Note(UserWarning):
    """Something was assumed, or deserves a look. The command line prints these to stderr."""


def require(condition: bool, message: str, parameter: str | None = None) -> None:
    """Raises a UsageError unless the condition holds."""
    if not condition:
        raise UsageError(message, parameter=parameter)


def listing(names: Iterable[object], most: int = 12) -> str:
    """The names between commas, or semicolons if need be, and a count of those past `most`."""
    shown = [shorten(str(name)) for name in names]
    rest = f" and {len(shown) - most} more" if len(shown) > most else ""
    separator = "; " if any(", " in name for name in shown) else ", "
    return separator.join(shown[:most]) + rest


def shorten(text: str, most: int = 80) -> str:
    """The text, cut so that it cannot swamp a message."""
    return text if len(text) <= most else text[: most - 3] + "..."


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence naming the nearest of the known names, or nothing."""
    by_lower = {candidate.lower(): candidate for candidate in known}
    near = difflib.get_close_matches(name.lower()[:200], by_lower, n=3, cutoff=0.55)
    return f" Did you mean {' or '.join(by_lower[n] for n in near)}?" if near else ""


def missing_extra(purpose: str, extra: str) -> SetupError:
    """The error for an optional package that is not installed."""
    return SetupError(
        f'{purpose} needs the extra [{extra}]. In a checkout, run: pip install ".[{extra}]" '
        "(with .venv/bin/pip if you use scripts/classeval)."
    )
