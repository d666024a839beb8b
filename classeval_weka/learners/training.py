"""What a model of all the rows remembers of them: counts and ranges, and never a row."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass

from classeval_weka.data.profiles import Profile
from classeval_weka.errors import DataError


@dataclass(frozen=True)
class OddsRatio:
    """The factor by which one attribute multiplies the odds of `label` against `other`."""

    attribute: str
    change: str
    """What is compared, such as "per 1" or "yes against no"."""
    label: str
    other: str
    value: float
    interval: tuple[float, float]
    """The 95 % interval. Where there is none, its ends are NaN."""


@dataclass(frozen=True)
class OddsRatios:
    """The odds ratios of a logistic regression, with the other attributes held as they are."""

    ratios: tuple[OddsRatio, ...]
    remarks: tuple[str, ...] = ()
    """How the intervals were made, and why any is lacking."""


@dataclass(frozen=True)
class Training:
    """A summary of the data that a model was trained on. A saved model keeps it."""

    rows: int
    profiles: tuple[Profile, ...]
    """The attributes as they are in the file, before any filter."""
    positive: str | None = None
    """The label that was named, or else the rarer of two."""
    identifying: tuple[str, ...] = ()
    """The names of the columns that held IDs."""
    group: str | None = None
    rows_a_subject: float = 1.0
    """How many rows the subject of a typical row has, if there is a group."""
    odds_ratios: OddsRatios | None = None

    def to_bytes(self) -> bytes:
        """The summary as JSON, for a .model file."""
        return json.dumps(asdict(self), separators=(",", ":")).encode()

    @classmethod
    def from_bytes(cls, content: bytes, source: object) -> Training:
        """The summary that `to_bytes` wrote."""
        from pydantic import TypeAdapter, ValidationError

        try:
            return TypeAdapter(cls).validate_json(content)
        except ValidationError:
            raise DataError(f"{source} is damaged: its training summary cannot be read.") from None
