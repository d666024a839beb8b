"""What a store keeps of a run besides its fits."""

from __future__ import annotations

import platform
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from classeval_weka import __version__
from classeval_weka.errors import StoreError, listing, require
from classeval_weka.migrations.run_records import current_run

_CIRCUMSTANCES = (
    "command",
    "date",
    "versions",
    "notes",
    "study",
    "inputs",
    "data",
    "analysis",
    "tuned",
)
"""The keys in which two runs of the same study may differ."""


class Kept(BaseModel):
    """Typed, frozen data that a store keeps as JSON. A question declares its own part as one."""

    model_config = ConfigDict(frozen=True, populate_by_name=True, defer_build=True)

    @classmethod
    def read(cls, plain: Mapping[str, Any]) -> Self:
        """The record that `to_dict` was taken from."""
        try:
            return cls.model_validate(dict(plain))
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            message = f"The record of this run cannot be read at {place}: {first['msg']}."
            raise StoreError(message) from None

    def to_dict(self) -> dict[str, Any]:
        """The fields that were set, as plain data."""
        return self.model_dump(by_alias=True, exclude_unset=True)


Part = TypeVar("Part", bound=Kept)


class InputFile(Kept):
    """A file that a run read, with its role as its `name`."""

    name: str = ""
    path: str
    sha256: str


class DataSummary(Kept):
    """What a paper's table of data sets says of one."""

    name: str
    rows: int
    attributes: int
    """The class is not counted."""
    numeric: int
    nominal: int
    classes: int
    missing: int
    class_name: Annotated[str, Field(alias="class")]
    filters: tuple[str, ...] = ()
    """The filters that the whole file went through."""
    inside: tuple[str, ...] = ()
    """The filters that would have leaked, and so ran inside each training set."""
    hidden: tuple[str, ...] = ()
    """The IDs and the group, which no learner saw."""


class RunRecord(Kept, Mapping[str, Any]):
    """What is known of a run besides its fits: what was asked, of which data, when and with what.

    The fields are common to all questions, and `part` gives what one question added. As a
    mapping, the record is the JSON that a store keeps.
    """

    model_config = ConfigDict(extra="allow")

    kind: str = ""
    """The key of the question. Without one, a store does not list the run."""
    scored_by: tuple[dict[str, Any], ...] = ()
    """The measures that the answers go by, as `by_name.describe` gives them."""
    measures: tuple[dict[str, Any], ...] = ()
    """The measures that are only reported beside the usual figures."""
    positive: str | None = None
    cost: list[list[float]] | None = None
    data: tuple[DataSummary, ...] = ()
    flaws: tuple[str, ...] | None = None
    """What makes the scores worthless, as sentences. None if the run did not look for flaws."""
    notes: tuple[str, ...] = ()
    inputs: tuple[InputFile, ...] = ()
    study: str | None = None
    """The study file that repeats the run, if one can."""
    command: str | None = None
    date: str | None = None
    versions: dict[str, str] = Field(default_factory=dict)
    source: str | None = None
    """The file of the scores, if they were imported."""
    imported_scores: tuple[str, ...] = ()
    imported_score: str | None = None
    """The imported score to compare by, unless another is named."""

    @classmethod
    def read(cls, plain: Mapping[str, Any]) -> Self:
        """The record from its JSON, as any release wrote it."""
        return plain if isinstance(plain, cls) else super().read(current_run(plain))

    def part(self, kind: type[Part]) -> Part:
        """What a question kept for itself, as the class that it declares for that."""
        return kind.read(self.model_extra or {})

    def changed(self, part: Kept | None = None, **fields: Any) -> RunRecord:
        """A copy with a question's own part, or other values of some fields."""
        if part is not None and not isinstance(part, RunRecord):
            taken = sorted(type(part).model_fields.keys() & RunRecord.model_fields.keys())
            require(not taken, f"{type(part).__name__} needs another name for {listing(taken)}.")
        return RunRecord.model_validate(self.to_dict() | (part.to_dict() if part else {}) | fields)

    @property
    def identity(self) -> dict[str, Any]:
        """What two runs of the same study have in common."""
        return {key: value for key, value in self.to_dict().items() if key not in _CIRCUMSTANCES}

    def __getitem__(self, key: str) -> Any:
        return self.to_dict()[key]

    def __iter__(self) -> Iterator[str]:  # type: ignore[override]
        return iter(self.to_dict())

    def __len__(self) -> int:
        return len(self.to_dict())

    def __reduce__(self) -> tuple[Any, ...]:
        return RunRecord.read, (self.to_dict(),)


def describe_run(versions: frozenset[str], command: str | None) -> dict[str, Any]:
    """The command, the date, and the versions of the software, as fields of a RunRecord."""
    software = dict(version.rsplit(" ", 1) for version in sorted(versions) if " " in version)
    return {
        "command": command,
        "date": datetime.now().astimezone().isoformat(timespec="seconds"),
        "versions": {
            "classeval-weka": __version__,
            **software,
            "Python": platform.python_version(),
        },
    }
