"""A published figure beside its recomputed value, and the verdict."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from classeval_weka.display.document import Panel, Sliders, Table
from classeval_weka.support.rounding import fixed


@dataclass(frozen=True)
class Cell:
    table: str
    row: str
    column: str
    published: str
    """As printed, so that its precision is known."""
    value: float | str
    verdict: str
    note: str | None = None

    @property
    def decimals(self) -> int:
        return len(self.published.partition(".")[2])

    @property
    def is_surprise(self) -> bool:
        """It differs, and nothing is known of the cause."""
        return self.verdict == "differs" and not self.note

    def shown(self) -> str:
        if isinstance(self.value, str):
            return self.value
        is_whole = self.decimals == 0 and float(self.value).is_integer()
        return fixed(self.value, 0 if is_whole else self.decimals + 1)

    def to_dict(self) -> dict[str, Any]:
        published: Any = self.published
        if not isinstance(self.value, str):
            published = float(published) if self.decimals else int(published)
        return {
            "table": self.table,
            "row": self.row,
            "column": self.column,
            "published": published,
            "value": self.value,
            "verdict": self.verdict,
            "note": self.note,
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
    ) -> None:
        """`cause` is shown unless the cell is exact; `note` always is."""
        if isinstance(value, str):
            verdict = "exact" if value == published else "differs"
        else:
            # A value half way between two printed ones may have been rounded either way.
            half_unit = 0.5 * 10.0 ** int(Decimal(published).as_tuple().exponent) + 1e-12
            gap = abs(value - float(published)) if math.isfinite(value) else math.inf
            verdict = (
                "exact" if gap <= half_unit else "close" if gap <= within + 1e-12 else "differs"
            )
        said = " ".join(filter(None, [note, None if verdict == "exact" else cause]))
        self.cells.append(Cell(self.table, row, column, published, value, verdict, said or None))


def published_rows(text: str) -> dict[str, list[str]]:
    """From lines of a name and its figures."""
    return {name: figures for name, *figures in map(str.split, text.strip().splitlines())}
