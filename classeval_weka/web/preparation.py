"""The steps that prepare a data set, as the user gave them: by the names of columns and labels.

WEKA's filters count columns. Each step's filter is made anew whenever the list changes, so a step
goes on meaning the same columns when those before it are edited, moved or removed.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, field

from classeval_weka.errors import UsageError

KINDS = {
    "missing": "Mark as missing",
    "fill": "Fill in",
    "condition": "Remove rows",
    "discretise": "Discretise",
    "labels": "Rename or merge labels",
    "drop": "Remove attributes",
    "selection": "Remove chosen rows",
    "filter": "WEKA filter",
}
"""What pages call each kind of step."""
REMOVE_ROWS = ("condition", "selection")
_ASKED = ("kind", "columns", "values", "picked")


@dataclass(frozen=True)
class Step:
    """What was asked, and, once the step is in a list, what came of it."""

    kind: str
    columns: list[str] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)
    """What the other controls of the step's form hold."""
    picked: dict[str, list[str]] = field(default_factory=dict)
    """The columns of each option of a WEKA filter that takes some. Other options take all."""
    key: str = ""
    """Names the step in addresses, wherever it is moved."""
    filter: str = ""
    title: str = ""
    outcome: str = ""
    """What the step changed, in a sentence."""
    is_inside: bool = False
    """Whether an evaluation runs the step inside each training set."""

    def value(self, name: str, usual: str = "") -> str:
        """One of the `values`."""
        return self.values.get(name, usual)

    @property
    def draft(self) -> str:
        """What was asked, as text for an address."""
        asked = {name: getattr(self, name) for name in _ASKED if getattr(self, name)}
        return json.dumps(asked, separators=(",", ":"))

    @classmethod
    def from_draft(cls, text: str) -> Step:
        """The step whose `draft` this is."""
        try:
            asked = json.loads(text)
            return cls(
                {kind: kind for kind in KINDS}[asked["kind"]],
                [*map(str, asked.get("columns", ()))],
                {name: str(value) for name, value in asked.get("values", {}).items()},
                {name: [*map(str, each)] for name, each in asked.get("picked", {}).items()},
            )
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise UsageError("This address does not hold a step.") from None
