"""A Document as plain, aligned text. Names are never clipped."""

import shutil
import sys
import textwrap
from collections.abc import Sequence

from rich.cells import cell_len

from classeval_weka.display.document import Block, Document, Preformatted, Table
from classeval_weka.display.escaping import visible
from classeval_weka.display.writers.table_layout import column_groups, folded_headings

_GAP = "  "
_WIDEST_PARAGRAPH = 100
_WIDEST_NAME, _HEADING = 30, 11
"""The widths at which names and headings fold, in a table that is too wide."""

_Column = list[list[str]]
"""The lines of each of its cells, the heading first."""


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False) or [""]


def _paragraph(text: str, width: int | None, indent: str = "") -> str:
    """A paragraph, wrapped to a width.

    Without a width it is wrapped only on a terminal, so that a pipe can search it by line.
    """
    if sys.stdout.isatty():
        width = min(_WIDEST_PARAGRAPH, shutil.get_terminal_size().columns)
    if width is None or text.startswith("classeval "):
        return indent + visible(text)
    return "\n".join(
        indent + line for line in _wrapped(visible(text), max(20, width - len(indent)))
    )


def _numbers(table: Table, column: int, stacked: bool) -> _Column:
    """The cells below the heading, padded so that their numbers line up."""
    places = [(row, column) for row in range(len(table.rows))]
    spreads = [f"({table.deviations[p]})" if p in table.deviations else "" for p in places]
    longest = max(map(len, spreads), default=0)
    cells = []
    for place, spread in zip(places, spreads, strict=True):
        text = visible(table.rows[place[0]][column])
        mark = f" {table.marks.get(place, ' ')}" if table.marks else ""
        if stacked and spread:
            # The bracket hangs out under the mark's blank, so that the digits line up.
            cells.append([text + (mark or " "), spread + " " * (len(mark) // 2)])
        elif stacked and longest:
            cells.append([text + (mark or " ")])
        elif longest and (spread or text[-1:].isdigit()):
            cells.append([f"{text} {spread:>{longest}}{mark}"])
        else:
            cells.append([text + mark])
    return cells


def _columns(table: Table, headings: list[list[str]], stacked: bool = False) -> list[_Column]:
    columns = []
    for column, heading in enumerate(headings):
        if column in table.text_columns:
            columns.append([heading, *([visible(row[column])] for row in table.rows)])
        else:
            hang = "  " if table.marks else ""
            columns.append([[line + hang for line in heading], *_numbers(table, column, stacked)])
    return columns


def _width(column: _Column) -> int:
    return max(cell_len(line) for cell in column for line in cell)


def _widths(columns: Sequence[_Column]) -> list[int]:
    return [len(_GAP) + _width(column) for column in columns]


def _grid(table: Table, columns: list[_Column], chosen: Sequence[int]) -> list[str]:
    widths = {column: _width(columns[column]) for column in chosen}
    rule = "".join(_GAP + "-" * width for width in widths.values())

    def lines_of(row: int) -> list[str]:
        height = max(len(columns[column][row]) for column in chosen)
        lines = [""] * height
        for column, width in widths.items():
            cell = columns[column][row]
            blank = [""] * (height - len(cell))
            for number, text in enumerate(blank + cell if row == 0 else cell + blank):
                gap = " " * (width - cell_len(text))
                lines[number] += _GAP + (text + gap if column in table.text_columns else gap + text)
        return [line.rstrip() for line in lines]

    lines = [*lines_of(0), rule] if any(table.header) else []
    for row in range(len(table.rows)):
        lines += [rule, *lines_of(row + 1)] if row == table.first_summary else lines_of(row + 1)
    return lines


def _fold_texts(table: Table, columns: list[_Column], width: int) -> None:
    """Folds the columns of text.

    The last column takes the room that is left, if it is text. Other names get a fixed room.
    """
    for column in table.text_columns:
        left = width - sum(_widths(columns[:-1])) - len(_GAP)
        room = max(left, _WIDEST_NAME) if column == len(columns) - 1 else _WIDEST_NAME
        columns[column][1:] = [
            textwrap.wrap(cell[0], room, break_on_hyphens=False) or [""]
            for cell in columns[column][1:]
        ]


def _narrowed(table: Table, width: int) -> list[str]:
    """Folds names, then puts deviations below their means, then splits the table."""
    headings, key = folded_headings(table, _HEADING)
    for stacked in (False, True):
        columns = _columns(table, headings, stacked)
        _fold_texts(table, columns, width)
        if sum(_widths(columns)) <= width:
            break
    lines: list[str] = []
    for group in column_groups(table, _widths(columns), width):
        lines += [*_grid(table, columns, group), ""]
    return lines[:-1] + [_paragraph(entry, width, _GAP) for entry in key]


def _table(table: Table, width: int | None) -> str:
    if len(table.header) == 1 and not any(table.header):
        lines = [_paragraph(row[0], width, _GAP) for row in table.rows]
    else:
        columns = _columns(table, [[visible(name)] for name in table.header])
        if width is None or sum(_widths(columns)) <= width:
            lines = _grid(table, columns, range(len(columns)))
        else:
            lines = _narrowed(table, width)
    caption = [_paragraph(table.caption, width, _GAP)] if table.caption else []
    return "\n".join([_paragraph(table.title, width), *lines, *caption])


def _block(block: Block, width: int | None) -> str:
    if isinstance(block, str):
        return _paragraph(block, width)
    if isinstance(block, Preformatted):
        return visible(f"{block.title}\n{block.text}".strip("\n"), keep="\n\t")
    return _table(block, width)


def terminal_text(document: Document, *, details: bool = False) -> str:
    """The Document as text. With `details`, what only a report would show is there too."""
    width, opening = document.width, [document.title, *document.subtitle]
    blocks = document.blocks if details else document.main_blocks
    parts = [_block(block, width) for block in blocks]
    if document.conclusion:
        conclusion = "\n".join(_paragraph(sentence, width) for sentence in document.conclusion)
        parts.insert(1 if document.concludes_early else len(parts), conclusion)
    if document.details_hint and not details:
        parts.append(_paragraph(document.details_hint, width))
    heading = "\n".join(_paragraph(line, width) if width else visible(line) for line in opening)
    return "\n\n".join([heading, *parts]) + "\n"
