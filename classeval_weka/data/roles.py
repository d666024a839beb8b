"""What each column of a Dataset is for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

Role: TypeAlias = Literal["input", "class", "id", "group", "text"]


@dataclass(frozen=True)
class Roles:
    """The roles of a Dataset's columns, by name. By default they are as WEKA takes them."""

    are_open: bool = False
    """The source declares nothing, as a table does, so the values decide."""
    declared: tuple[str, ...] = ()
    """The columns whose meaning is not open all the same, such as those that were given a type."""
    assigned: Mapping[str, Role] = field(default_factory=dict)
    """What was decided. Any other column is an input. A group may be a dropped column."""
    class_was_numbers: bool = False
    """Whether the labels of the class were made from its numbers."""

    def named(self, role: Role) -> list[str]:
        """The columns that were given this role."""
        return [name for name, own in self.assigned.items() if own == role]

    @property
    def group(self) -> str | None:
        """The column that says which rows are of one subject."""
        return next(iter(self.named("group")), None)

    @property
    def identifying(self) -> list[str]:
        """The IDs and the group, which no learner sees and predictions keep."""
        return [name for name, role in self.assigned.items() if role in ("id", "group")]

    def assigning(self, more: Mapping[str, Role]) -> Roles:
        """A copy of the roles, with more assigned."""
        return replace(self, assigned={**self.assigned, **more})
