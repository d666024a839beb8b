"""Auto as text: its name, then words such as `budget=10`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from classeval_weka.errors import SchemeError, listing, shorten
from classeval_weka.support.settings import Settings, made, setting, settings_of
from classeval_weka.support.spelling import check_parameter

NAME = "Auto"
LEAST_BUDGET = 5.0
"""Java must start twice, and a model be trained, within the budget."""


@dataclass(frozen=True, kw_only=True)
class AutoSettings(Settings):
    """The settings of the learner Auto."""

    batches: int = setting("How many batches of the portfolio are raced.", 10, ge=1)
    folds: int = setting("The folds into which a training set is cut again.", 5, ge=2)
    budget: float | None = setting("Search for so many seconds in each fit.", ge=LEAST_BUDGET)

    def __post_init__(self) -> None:
        super().__post_init__()
        is_idle = self.budget is not None and "batches" in made(self)
        check_parameter("batches", not is_idle, "has no effect with a budget.")

    @classmethod
    def parse(cls, text: str) -> AutoSettings:
        """The settings in a text such as "Auto batches=5"."""
        known, found = settings_of(cls), dict[str, Any]()
        for word in text.split()[1:]:
            name, _, value = word.partition("=")
            try:
                found[name] = (int if known[name].kind == "integer" else float)(value)
            except (KeyError, ValueError):
                raise SchemeError(
                    f"{NAME} takes settings like budget=10, not {shorten(word)}. It has: "
                    f"{listing(known)}."
                ) from None
        return cls(**found)

    @property
    def text(self) -> str:
        """The text that `parse` reads."""
        return " ".join([NAME, *(f"{name}={value:g}" for name, value in made(self).items())])


def is_auto(text: str) -> bool:
    """Whether a scheme's text names Auto."""
    return text.lower().split()[:1] == [NAME.lower()]
