"""A published figure beside its recomputed value, and the verdict."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from classeval_weka.display.document import Panel, Sliders, Table
from classeval_weka.support.plain_data import strict
from classeval_weka.support.rounding import fixed
from classeval_weka.thesis.outcomes import VERDICTS, Outcome, Place


def _half_unit(published: str) -> float:
    """Half a unit of a figure's last digit.

    A value half way between two printed ones may have been rounded either way.
    """
    return 0.5 * 10.0 ** int(Decimal(published).as_tuple().exponent) + 1e-12


def _gap(published: str, value: float) -> float:
    return abs(value - float(published)) if math.isfinite(value) else math.inf


def _verdict(published: str, value: float | str, within: float) -> str:
    if isinstance(value, str):
        return "exact" if value == published else "differs"
    gap = _gap(published, value)
    if gap <= _half_unit(published):
        return "exact"
    return "close" if gap <= within + 1e-12 else "differs"


@dataclass(frozen=True)
class Cell:
    """One published figure, our `value` for it, and the `verdict`: exact, close or differs."""

    table: str
    row: str
    column: str
    published: str
    """The figure as it was printed, so that its precision is known."""
    value: float | str
    verdict: str
    note: str | None = None
    holds: bool | None = None
    """Whether the claim that rests on this cell holds, if one does."""
    variant: str = ""
    """A way of computing the cell that has expected outcomes of its own."""
    is_held: bool = True
    """Whether an outcome is expected of the cell. None is of a timing, or of the user's sample."""
    expected: Outcome | None = None

    @property
    def place(self) -> Place:
        """The cell's key among the expected outcomes."""
        return Place(self.table, self.row, self.column, self.variant)

    @property
    def decimals(self) -> int:
        """How many the published figure has."""
        return len(self.published.partition(".")[2])

    @property
    def outcome(self) -> Outcome:
        """How the cell came out, in the form in which it is kept."""
        if self.verdict == "differs" and not isinstance(self.value, str):
            return Outcome(self.verdict, _gap(self.published, self.value), self.holds)
        return Outcome(self.verdict, None, self.holds)

    @property
    def shortfall(self) -> str | None:
        """How the cell is worse than expected, or None. A known cause excuses nothing."""
        if not self.is_held:
            return None
        found, expected = self.outcome, self.expected or Outcome("close")
        if expected.holds and not found.holds:
            return "the claim was expected to hold"
        if VERDICTS.index(found.verdict) > VERDICTS.index(expected.verdict):
            return f"was expected to be {expected.verdict}"
        if found.gap is None or expected.gap is None:
            return None
        if found.gap > expected.gap + _half_unit(self.published):
            return f"was expected to differ by only {expected.gap:.3g}"
        return None

    @property
    def is_surprise(self) -> bool:
        """Whether the cell is worse than expected."""
        return self.shortfall is not None

    def shown(self) -> str:
        """Our value, with one decimal more than the published figure."""
        if isinstance(self.value, str):
            return self.value
        is_whole = self.decimals == 0 and float(self.value).is_integer()
        return fixed(self.value, 0 if is_whole else self.decimals + 1)

    def to_dict(self) -> dict[str, Any]:
        """The cell as strict JSON."""
        published: str | float = self.published
        if not isinstance(self.value, str):
            published = float(published) if self.decimals else int(published)
        return {
            "table": self.table,
            "row": self.row,
            "column": self.column,
            "published": published,
            "value": strict(self.value),
            "verdict": self.verdict,
            "note": self.note,
            "holds": self.holds,
            "expected": self.expected.verdict if self.expected else None,
            "worse": self.is_surprise,
        }


@dataclass
class Section:
    """One published table."""

    table: str
    title: str
    tolerance: str = "none"
    cells: list[Cell] = field(default_factory=list)
    remarks: list[str | Table] = field(default_factory=list)
    panels: list[Panel] = field(default_factory=list)
    sliders: list[Sliders] = field(default_factory=list)
    shortcuts: set[str] = field(default_factory=set)
    is_measured: bool = True
    """Whether the table is recomputed.

    False for a table of declarations, which can agree but cannot be recomputed.
    """

    def judge(
        self,
        row: str,
        column: str,
        published: str,
        value: float | str,
        *,
        within: float = 0.0,
        cause: str | None = None,
        note: str | None = None,
        holds: bool | None = None,
        variant: str = "",
    ) -> None:
        """Adds a cell. `cause` is shown unless the cell is exact; `note` always is."""
        verdict = _verdict(published, value, within)
        sentences = [note, None if verdict == "exact" else cause]
        if holds is not None:
            sentences.insert(0, "The claim holds." if holds else "The claim does not hold.")
        said = " ".join(filter(None, sentences)) or None
        self.cells.append(
            Cell(self.table, row, column, published, value, verdict, said, holds, variant)
        )

    def hold_to(self, expected: Mapping[Place, Outcome]) -> None:
        """Gives each cell its expected outcome."""
        self.cells = [
            replace(cell, expected=expected.get(cell.place)) if cell.is_held else cell
            for cell in self.cells
        ]

    def release(self, row_start: str = "") -> None:
        """Expects nothing of the rows whose names start so."""
        self.cells = [
            replace(cell, is_held=False) if cell.row.startswith(row_start) else cell
            for cell in self.cells
        ]


def published_rows(text: str) -> dict[str, list[str]]:
    """The figures of each row, by its name, from lines of a name and its figures."""
    return {name: figures for name, *figures in map(str.split, text.strip().splitlines())}
