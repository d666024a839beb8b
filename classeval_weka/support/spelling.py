"""Names a parameter as the user would write it: a keyword, a flag, a key or a control.

Code below the front ends knows a parameter by its Python keyword, and calls `spell` wherever a
message names one. Each front end puts its own `Spelling` in force.
"""

from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager
from contextvars import ContextVar

from classeval_weka.errors import UsageError, listing, suggestion
from classeval_weka.support.events import setting

JAVA_SETTINGS = ("heap", "java_home", "weka_jar", "jars", "packages")
_KEYWORDS_OF_OTHERS = {
    "folds": "The number of folds is `cv`.",
    "random_state": "The seed of the splits is `seed`.",
    **dict.fromkeys(
        ("scoring", "measure", "measures"),
        "evaluate() and Study take a list of `measures`, and the other functions one `measure`.",
    ),
}
"""What users of the command line, or of scikit-learn, may try."""


class Spelling:
    """Python's way of naming things. A front end overrides both methods."""

    def parameter(self, name: str, value: object) -> str:
        """The parameter alone if `value` is None, or else set to the value."""
        if name in JAVA_SETTINGS:
            return f"configure({name}={'...' if value is None else repr(value)})"
        return f"`{name}`" if value is None else f"{name}={value!r}"

    def command(self, name: str) -> str:
        """One of the things that the product does, such as predict."""
        if name.startswith("packages "):
            _, action, *names = name.split()
            return f"{action}_packages({', '.join(map(repr, names))})"
        return {"predict": "Model.predict()", "report": "write_report()"}.get(name, f"{name}()")


_PYTHON = Spelling()
_spelling: ContextVar[Spelling] = ContextVar("spelling", default=_PYTHON)


def current_spelling() -> Spelling:
    """The one in force, to hand to another process."""
    return _spelling.get()


def spelled_by(spelling: Spelling) -> AbstractContextManager[None]:
    """Puts a front end's spelling in force for the length of a block."""
    return setting(_spelling, spelling)


def spell(name: str, value: object = None) -> str:
    """A parameter as the front end spells it.

    `spell("drop", "id")` is `drop='id'` in Python, and `--drop id` on the command line.
    """
    return _spelling.get().parameter(name, value)


def spell_command(name: str) -> str:
    """A command as the front end spells it.

    `spell_command("compare")` is `compare()` in Python, and `classeval compare` in a shell.
    """
    return _spelling.get().command(name)


def check_parameter(name: str, is_sound: bool, complaint: str) -> None:
    """Raises a UsageError about one parameter. The complaint follows its name: "must be ..."."""
    if not is_sound:
        raise UsageError(f"{spell(name)} {complaint}", parameter=name)


def check_keywords(given: Iterable[str], known: Collection[str]) -> None:
    """Refuses a keyword that is not known, and names the nearest that is."""
    for name in given:
        if name in known:
            continue
        advice = _KEYWORDS_OF_OTHERS.get(name) or (
            f"{suggestion(name, known)} Beside those of the signature there are: "
            f"{listing(sorted(known), 40)}."
        )
        raise UsageError(f"There is no keyword {name!r}. {advice.strip()}", parameter=name)
