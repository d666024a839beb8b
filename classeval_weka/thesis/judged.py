"""What `reproduce` returns, and how it is shown and saved."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from classeval_weka.display.answer import Answer
from classeval_weka.display.document import (
    Block,
    Document,
    Preformatted,
    Table,
    plural,
    run_provenance,
    software_line,
)
from classeval_weka.display.writers import exports
from classeval_weka.display.writers.figures import file_name, picture_files
from classeval_weka.display.writers.report import report_html
from classeval_weka.paper.folder import fill_folder
from classeval_weka.thesis.cells import Cell, Section
from classeval_weka.thesis.outcomes import VERDICTS

if TYPE_CHECKING:
    import pandas as pd

_SOURCES = (
    "N. Lavesson, Evaluation and Analysis of Supervised Learning Algorithms and Classifiers, "
    "licentiate thesis, 2006; J. Stefanowski, Data Mining: Evaluation of Classifiers, 2010"
)

_MOST_LISTED = 30
"""The number of cells past which a page shows a table as a grid, and folds the list away."""
_MARKS = {"exact": "✓", "close": "≈", "differs": "✗"}


@dataclass(frozen=True, eq=False)
class Reproduction(Answer):
    """Published tables beside our values for them, as `reproduce` returns them.

    `recorded` says whether Table 4.6 came from the recorded runs, and `about` holds the date and
    the software's versions.
    """

    sections: list[Section] = field(repr=False)
    about: dict[str, Any]
    recorded: bool
    remarks: list[str]

    @property
    def cells(self) -> list[Cell]:
        """Every published figure that was judged, table by table."""
        return [cell for section in self.sections for cell in section.cells]

    @property
    def worse(self) -> list[Cell]:
        """The cells that came out worse than expected. A sound installation has none."""
        return [cell for cell in self.cells if cell.is_surprise]

    @property
    def shortcuts(self) -> list[str]:
        """The names of the shortcuts that the fits took."""
        return sorted({name for section in self.sections for name in section.shortcuts})

    def to_dict(self) -> dict[str, Any]:
        """What the command prints as JSON."""
        remarks = [text for s in self.sections for text in s.remarks if isinstance(text, str)]
        return {
            "cells": [cell.to_dict() for cell in self.cells],
            "as_expected": not self.worse,
            "tolerances": {section.table: section.tolerance for section in self.sections},
            "not_measured": [s.table for s in self.sections if not s.is_measured],
            "recorded": self.recorded,
            "remarks": remarks + self.remarks,
            "shortcuts": self.shortcuts,
            "weka_version": self.about["versions"]["WEKA"],
        }

    def to_frame(self) -> pd.DataFrame:
        """A row for each cell."""
        import pandas as pd

        return pd.DataFrame(cell.to_dict() for cell in self.cells)

    def document(self) -> Document:
        """The tables, figures and conclusions, for the terminal or a report."""
        document = Document(
            "Published figures, recomputed",
            provenance=[*run_provenance(self.about), ("Sources", _SOURCES)],
        )
        document.subtitle = software_line(self.about["versions"]["WEKA"], self.shortcuts)
        for section in self.sections:
            document.blocks += _blocks(section)
            document.panels += section.panels
            document.sliders += section.sliders
        for table in dict.fromkeys(section.table for section in self.sections):
            document.conclusion.append(_tally([s for s in self.sections if s.table == table]))
        document.conclusion += self.remarks
        if self.worse:
            document.blocks.append(_worse_table(self.worse))
            document.conclusion.append(f"WORSE THAN EXPECTED: {plural(len(self.worse), 'cell')}.")
        elif any(cell.is_held for cell in self.cells):
            document.conclusion.append("No cell is worse than expected.")
        return document

    def save(self, folder: Path | str) -> None:
        """Write the cells as CSV, the tables as Markdown and LaTeX, the figures and a report.

        A file in the folder that you wrote or edited stays, and the new version ends in `.new`.
        """
        document, cells = self.document(), [cell.to_dict() for cell in self.cells]
        # A table at a glance is for the eye alone, and LaTeX lacks its marks.
        blocks = [b for b in document.blocks if not (isinstance(b, Table) and b.report_only)]
        parts = [f"# {document.title}", *document.conclusion, *map(_markdown, blocks)]
        texts = {
            "cells.csv": exports.csv_text(list(cells[0]), [list(cell.values()) for cell in cells]),
            "tables.md": "\n\n".join(parts) + "\n",
            "report.html": report_html([document]),
        }
        for table in document.tables:
            if len(table.header) > 1 and not table.report_only:
                texts[f"{file_name(table.title)}.tex"] = exports.latex_text(table)
        files = {name: text.encode() for name, text in texts.items()}
        fill_folder(Path(folder), files | picture_files(document.all_panels))


def _markdown(block: Block) -> str:
    if isinstance(block, str):
        return block
    if isinstance(block, Preformatted):
        return f"## {block.title}\n\n{textwrap.indent(block.text, '    ')}"
    return f"## {block.title}\n\n{exports.markdown_text(block)}"


def _name(table: str) -> str:
    return {"lecture": "Lecture", "4.4": "Section 4.4"}.get(table, f"Table {table}")


def _tally(sections: Sequence[Section]) -> str:
    name = _name(sections[0].table)
    counts = Counter(cell.verdict for section in sections for cell in section.cells)
    if not sections[0].is_measured:
        agreeing = f"{counts['exact']} of {counts.total()} declarations agree"
        return f"{name}: {agreeing}; nothing is measured."
    found = [f"{counts[v]} {v.removesuffix('s')}" for v in VERDICTS if counts[v]]
    return f"{name}: {', '.join(found)}."


def _worse_table(cells: Sequence[Cell]) -> Table:
    rows = [
        [c.table, c.row, c.column, c.published, c.shown(), f"{c.verdict}; {c.shortfall}"]
        for c in cells
    ]
    header = ["Table", "Row", "Column", "Published", "Computed", "Verdict"]
    return Table("Worse than expected", header, rows, (0, 1, 2, 5))


def _grid(section: Section, title: str, notes: list[str], caption: str) -> Table | None:
    """A long table laid out as it was published, if it has a cell in every row and column."""
    cells = {(cell.row, cell.column): cell for cell in section.cells}
    names, columns = (list(dict.fromkeys(place[side] for place in cells)) for side in (0, 1))
    is_full = len(cells) == len(section.cells) == len(names) * len(columns)
    if not (is_full and section.is_measured and len(cells) > _MOST_LISTED and len(columns) > 1):
        return None
    rows, marks = [], dict[tuple[int, int], str]()
    for line, name in enumerate(names):
        own = [cells[name, column] for column in columns]
        cited = sorted({notes.index(cell.note) + 1 for cell in own if cell.note})
        figures = (text for cell in own for text in (cell.published, cell.shown()))
        rows.append([name, *figures, " ".join(f"[{number}]" for number in cited)])
        marks |= {(line, 2 * place + 2): _MARKS[cell.verdict] for place, cell in enumerate(own)}
    header = ["Row", *(text for column in columns for text in (column, "Ours")), "Notes"]
    legend = ", ".join(f"{mark} {verdict}" for verdict, mark in _MARKS.items())
    caption = f"Each published figure is followed by ours: {legend}. {caption}"
    return Table(title, header, rows, (0, len(header) - 1), caption, report_only=True, marks=marks)


def _blocks(section: Section) -> Iterator[Table | str]:
    notes = list(dict.fromkeys(cell.note for cell in section.cells if cell.note))
    rows = []
    for cell in section.cells:
        verdict = cell.verdict
        if verdict == "exact" and not section.is_measured:
            verdict = "agrees"
        if cell.note:
            verdict += f" [{notes.index(cell.note) + 1}]"
        rows.append([cell.row, cell.column, cell.published, cell.shown(), verdict])
    title = section.title
    if section.table not in ("lecture", "4.4"):
        title = f"{_name(section.table)}: {title}"
    ours, caption = "Declared", ""
    if section.is_measured:
        ours = "Computed"
        caption = f"exact: at the printed precision. Tolerance for close: {section.tolerance}."
    if grid := _grid(section, f"{title}, at a glance", notes, caption):
        yield grid
    header = ["Row", "Column", "Published", ours, "Verdict"]
    yield Table(title, header, rows, (0, 1, 4), caption, collapsed=grid is not None)
    if notes:
        yield Table("Notes", [""], [[f"[{number}] {text}"] for number, text in enumerate(notes, 1)])
    yield from section.remarks
