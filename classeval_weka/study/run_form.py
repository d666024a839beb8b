"""What a question says about its form in the workbench."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Count: TypeAlias = Literal["none", "one", "several"]


@dataclass(frozen=True, kw_only=True)
class RunForm:
    """One activity of the workbench's Run form. Whatever is left out is as the question says."""

    key: str = ""
    """The activity's name in addresses and in a workspace."""
    title: str = ""
    purpose: str = ""
    learners: Count | None = None
    measures: Count | None = None
    has_settings: bool = True
    """Whether there are controls for the question's settings, and for those that it heeds."""
    hides: tuple[str, ...] = ()
    """The question's own settings that this activity does not offer."""
    needs: str | None = None
    """The setting in sight that must be filled in."""
    extra: Literal["baseline", "values", "selector"] | None = None
    """A further part of the form: a choice of the first learner, values to try for a learner's
    options, or an attribute evaluator with its search."""
