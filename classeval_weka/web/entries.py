"""What a workspace keeps: data sets, learners and runs. Each is the JSON of its fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from classeval_weka.display.document import joined
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.web.preparation import Step

Status: TypeAlias = Literal["waiting", "running", "drawing", "done", "failed", "cancelled"]
"""A run that is drawing has its tables already."""
_MOST_FILTERS_NAMED = 3


@dataclass(frozen=True, kw_only=True)
class Entry:
    """What all entries have."""

    number: int = 0
    """Names the entry's folder and address, and is never given out again."""
    name: str = ""
    created: str = ""

    @property
    def title(self) -> str:
        """What pages call the entry."""
        return self.name


@dataclass(frozen=True, kw_only=True)
class DataEntry(Entry):
    """A file, how to read it, and the steps that prepare it."""

    file: str
    """The name of the file within the entry's folder, or of a bundled set."""
    is_bundled: bool = False
    settings: dict[str, Any] = field(default_factory=dict)
    """The class and the reading options, under a study file's keys."""
    steps: list[dict[str, Any]] = field(default_factory=list)
    """The fields of each Step."""
    added: dict[str, Any] = field(default_factory=dict)
    """What the steps add to the settings: their filters, and what those take for granted."""
    earlier: list[dict[str, Any]] = field(default_factory=list)
    """The states that Undo goes back to, the latest last."""
    undone: list[dict[str, Any]] = field(default_factory=list)
    """The states that Redo goes on to, the next last."""
    shape: str = ""
    """The data's size in words, as of the last time that it could be read."""

    @property
    def key(self) -> str:
        """What a form sends for it. A bundled set needs no place in the workspace to be chosen."""
        return str(self.number or self.file)

    @property
    def step_list(self) -> list[Step]:
        """The steps, in order."""
        return [Step(**fields) for fields in self.steps]

    @property
    def title(self) -> str:
        """The name, and the filters that the data goes through."""
        names = [step.filter.split()[0].rpartition(".")[2] for step in self.step_list]
        if len(names) > _MOST_FILTERS_NAMED:
            names[_MOST_FILTERS_NAMED - 1 :] = [f"{len(names) - _MOST_FILTERS_NAMED + 1} more"]
        return f"{self.name} after {joined(names)}" if names else self.name

    @property
    def source(self) -> dict[str, Any]:
        """All that a study file says of the data, but for its path and name."""
        return self.settings | self.added

    @property
    def state(self) -> dict[str, Any]:
        """The fields that can be undone."""
        return {"settings": self.settings, "steps": self.steps, "added": self.added}

    @property
    def reading(self) -> dict[str, Any]:
        """The settings that say how the file is read."""
        return {key: value for key, value in self.settings.items() if key != "class"}


@dataclass(frozen=True, kw_only=True)
class LearnerEntry(Entry):
    """A Recipe. Unless the user named it, it goes by its label."""

    recipe: dict[str, Any]
    label: str
    class_name: str

    @property
    def title(self) -> str:
        """The user's name for it, or else the one that results would use."""
        return self.name or self.label

    def named_recipe(self) -> Recipe:
        """The Recipe, under the user's name."""
        return Recipe(**self.recipe, name=self.name or None)

    def objection_among(self, objections: Mapping[str, str]) -> str:
        """The classifier's objection, unless steps or a classifier within may well have met it."""
        has_parts = "steps" in self.recipe or ".meta." in self.class_name
        return "" if has_parts else objections.get(self.class_name, "")


@dataclass(frozen=True, kw_only=True)
class RunEntry(Entry):
    """What was asked, and how far it has come."""

    kind: str
    """The key of a question, or predict, check or thesis."""
    request: dict[str, Any]
    """What is to run.

    For a question, the table of a study file. Its paths are names in the folder `inputs`.
    """
    timeout: float | None = None
    """The seconds that one fit may take."""
    form: str = ""
    """The address of the form that asked, filled in as it was."""
    status: Status = "waiting"
    outcome: str = ""
    """The result in a sentence, or why there is none."""
    parameter: str | None = None
    """The setting that a failure is about."""
    seconds: float | None = None

    @property
    def is_active(self) -> bool:
        """Whether a worker has it, or will."""
        return self.status in ("waiting", "running", "drawing")

    @property
    def has_result(self) -> bool:
        """Whether there is something to show."""
        return self.status in ("drawing", "done")
