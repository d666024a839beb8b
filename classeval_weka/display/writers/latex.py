"""A Table as LaTeX that fits the page: a wide or long one is split into parts."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

from classeval_weka.display import escaping
from classeval_weka.display.document import Table
from classeval_weka.display.writers.table_layout import column_groups, even_parts, folded_headings

# Lengths are in ems of the table's own font. The page is A4 or letter, with margins of 2.5 cm.
_ROOM = {r"\small": 49.0, r"\footnotesize": 54.0}
_CHARACTER, _DEVIATION_CHARACTER, _MARK, _GAP = 0.52, 0.4, 0.6, 0.7
_WIDEST_NAME = 13.0
_HEADING, _MOST_LINES = 12, 44
_MARKS = {"v": r"$^{\mathrm{v}}$", "*": r"$^{*}$", "=": r"$^{=}$"}
_MINUS = re.compile(r"(?<![^\s(])-(?=[\d.])")
_SET_TO_FIT = (
    r"\ifdefined\resizebox\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi"
    r"\usebox0"
)


@dataclass(frozen=True)
class _Column:
    heading: list[str]
    width: float
    """The column's width, with the gap to the next."""
    tail: float = 0
    """The room after each number, for its deviation and its mark."""
    is_folded: bool = False


def _measured(table: Table, column: int, heading: list[str]) -> _Column:
    spreads = [len(text) + 2 for (_, c), text in table.deviations.items() if c == column]
    tail = _DEVIATION_CHARACTER * max(spreads, default=0)
    if table.marks and column not in table.text_columns:
        tail += _MARK
    cells = [row[column] for row in table.rows]
    widths = [_CHARACTER * len(cell) + (tail if _is_number(cell) else 0) for cell in cells]
    return _Column(heading, _GAP + max(_CHARACTER * max(map(len, heading)), 0, *widths), tail)


def _fitted(table: Table) -> tuple[list[_Column], list[str]]:
    """The columns, with headings and long texts folded if need be, and the key to the headings."""
    room = max(_ROOM.values())
    columns = [_measured(table, c, [name]) for c, name in enumerate(table.header)]
    has_long_heading = max(map(len, table.header)) > 2 * _HEADING
    if sum(column.width for column in columns) <= room and not has_long_heading:
        return columns, []
    headings, key = folded_headings(table, _HEADING)
    columns = [_measured(table, c, heading) for c, heading in enumerate(headings)]
    long = [c for c in table.text_columns if columns[c].width > _WIDEST_NAME]
    left = room - sum(column.width for c, column in enumerate(columns) if c not in long)
    for done, c in enumerate(sorted(long, key=lambda c: columns[c].width)):
        share = max(_WIDEST_NAME, left / (len(long) - done) - 0.01)
        if columns[c].width > share:
            columns[c] = _Column(columns[c].heading, share, is_folded=True)
        left -= columns[c].width
    return columns, key


def _stacked(table: Table) -> Table:
    """The table with each row's deviations in a row of their own below it."""
    rows: list[Sequence[str]] = []
    moved_to = []
    for row, cells in enumerate(table.rows):
        moved_to.append(len(rows))
        spreads = [table.deviations.get((row, column)) for column in range(len(cells))]
        rows.append(cells)
        if any(spreads):
            rows.append([f"({spread})" if spread else "" for spread in spreads])
    return replace(
        table,
        rows=rows,
        best={(moved_to[row], column) for row, column in table.best},
        marks={(moved_to[row], column): mark for (row, column), mark in table.marks.items()},
        deviations={},
    )


def _is_one_part(table: Table) -> bool:
    width = sum(column.width for column in _fitted(table)[0])
    return width <= max(_ROOM.values()) and len(table.rows) <= _MOST_LINES


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"-?[\d.,]+|\?", text))


def _heading(table: Table, column: int, lines: list[str]) -> str:
    text = r"\\".join(map(escaping.latex, lines))
    side = "c" if table.deviations else "r"
    if column in table.text_columns:
        side = "l"
    if len(lines) > 1:
        text = rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{text}\end{{tabular}}"
    return rf"\multicolumn{{1}}{{c}}{{{text}}}" if side == "c" else text


def _cell(table: Table, row: int, column: int, layout: _Column) -> str:
    plain, place = table.rows[row][column], (row, column)
    text = escaping.latex_breakable(plain) if layout.is_folded else escaping.latex(plain)
    if layout.is_folded:
        return rf"\parbox[t]{{{layout.width - _GAP:.1f}em}}{{\raggedright\strut {text}\strut}}"
    if column in table.text_columns:
        return text
    if plain.startswith("(") and _is_number(plain.strip("()")):
        return rf"{{\scriptsize{text}}}\hspace*{{{layout.tail - 0.35:.2f}em}}"
    text = _MINUS.sub("$-$", text)
    if place in table.best:
        text = rf"\textbf{{{text}}}"
    if not layout.tail:
        return text
    if not _is_number(plain):
        return rf"\multicolumn{{1}}{{c}}{{{text}}}" if text and table.deviations else text
    tail = rf"\,{{\scriptsize({table.deviations[place]})}}" if place in table.deviations else ""
    tail += _MARKS.get(table.marks.get(place, ""), "")
    return rf"{text}\makebox[{layout.tail:.1f}em][l]{{{tail}}}"


def _row_groups(table: Table, columns: list[_Column]) -> list[range]:
    def lines(row: Sequence[str]) -> int:
        return max(
            math.ceil(1.15 * _CHARACTER * len(cell) / column.width) if column.is_folded else 1
            for cell, column in zip(row, columns, strict=True)
        )

    heights = [max(1, lines(row)) for row in table.rows]
    groups = [range(len(heights))]
    for parts in range(max(1, sum(heights) // _MOST_LINES), len(heights) + 1):
        groups = even_parts(len(heights), parts)
        if all(sum(heights[row] for row in group) <= _MOST_LINES for group in groups):
            break
    return groups


def _tabular(table: Table, columns: list[_Column], chosen: list[int], rows: range) -> list[str]:
    sides = "".join("l" if column in table.text_columns else "r" for column in chosen)
    lines = [rf"\begin{{tabular}}{{{sides}}}", r"\toprule"]
    if any(table.header):
        headings = [_heading(table, column, columns[column].heading) for column in chosen]
        lines += [" & ".join(headings) + r" \\", r"\midrule"]
    for row in rows:
        if row == table.first_summary and row != rows.start:
            lines.append(r"\midrule")
        lines.append(" & ".join(_cell(table, row, c, columns[c]) for c in chosen) + r" \\")
    return [*lines, r"\bottomrule", r"\end{tabular}"]


def latex_text(table: Table, label: str = "") -> str:
    """One `table`, or several under one number. `label` is what `\\ref` calls it."""
    if table.deviations and not _is_one_part(table) and _is_one_part(_stacked(table)):
        table = _stacked(table)
    columns, key = _fitted(table)
    widths = [column.width for column in columns]
    groups = column_groups(table, widths, max(_ROOM.values()))
    widest = max(sum(widths[column] for column in group) for group in groups)
    size = next((size for size, room in _ROOM.items() if widest <= room), r"\footnotesize")
    gap = min(2 * _GAP, _GAP + max(0, _ROOM[size] - widest) / len(groups[0]))
    bold = "The best of each row is in bold." if table.best else ""
    caption = " ".join(filter(None, [f"{table.title}.", table.caption, bold]))
    lines = [r"% Needs \usepackage{booktabs}. With graphicx too, it shrinks to fit a narrow page."]
    parts = [(group, rows) for group in groups for rows in _row_groups(table, columns)]
    for number, (group, rows) in enumerate(parts):
        lines += [r"\begin{table}[!htbp]", r"\centering"]
        if number == 0:
            lines.append(rf"\caption{{{escaping.latex(caption)}}}")
            lines += [rf"\label{{{label}}}"] if label else []
        else:
            lines.append(r"\addtocounter{table}{-1}")
            lines.append(rf"\caption[]{{{escaping.latex(table.title)} (continued).}}")
        lines.append(rf"\medskip{size}\setlength{{\tabcolsep}}{{{gap / 2:.2f}em}}")
        tabular = "\n".join(_tabular(table, columns, group, rows))
        lines += [rf"\sbox0{{{tabular}}}", _SET_TO_FIT]
        headings = {columns[column].heading[0] for column in group}
        if entries := [entry for entry in key if entry.split()[0] in headings]:
            named = "\\\\\n".join(map(escaping.latex_breakable, entries))
            lines.append(rf"\par\smallskip\parbox{{\linewidth}}{{\raggedright {named}}}")
        lines.append(r"\end{table}")
    return "\n".join(lines) + "\n"


def slugs(names: Sequence[str]) -> list[str]:
    """A different word for each name, that is safe as a LaTeX label and as a file's name."""
    taken: list[str] = []
    for name in names:
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        slug = re.sub(r"[^a-z0-9]+", "-", plain.lower())[:60].strip("-") or "unnamed"
        numbered = (f"{slug}-{number}" for number in count(2))
        taken.append(next(word for word in chain([slug], numbered) if word not in taken))
    return taken
