"""Finds the table among a file's rows: titles, header, width and empty margins."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice

from classeval_weka.data.cells import MISSING_WORDS, clean, looks_like_value
from classeval_weka.data.column_notes import ColumnNote
from classeval_weka.data.readers.delimited import Columns, DelimitedRows, Row
from classeval_weka.data.readers.options import ReadOptions, advice
from classeval_weka.data.readers.orange import Declared, take_declarations
from classeval_weka.data.readers.totals import KeptRowNote, ends_in_totals, starts_like_totals
from classeval_weka.errors import DataError, listing, shorten
from classeval_weka.support import limits
from classeval_weka.support.events import Advice
from classeval_weka.support.spelling import spell

_CELLS_AT_ONCE = 10_000
"""So few that they stay in the processor's cache while they are sorted into columns."""


@dataclass
class Table:
    """A table with named columns of text.

    `lines` has the line of the file on which each row starts.
    """

    source: str
    names: list[str]
    lines: Sequence[int]
    packed: list[list[str]]
    """Each column's cells, joined by NUL in blocks: a million strings would cost far more."""
    declared: Declared = field(default_factory=Declared)

    def cells(self, index: int) -> list[str]:
        """One column, unpacked."""
        return "\0".join(self.packed[index]).split("\0")


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _is_header(first: list[str], below: list[list[str]]) -> bool:
    """Words above numbers make a header, as do words that never recur among labels that do."""
    names = values = fresh = recurring = 0
    for index, cell in enumerate(map(clean, first)):
        column = [clean(row[index]) for row in below if index < len(row)]
        column = [other for other in column if other not in ("", "?", *MISSING_WORDS)]
        if not column or cell in ("", "?", *MISSING_WORDS):
            continue
        if sum(map(looks_like_value, column)) > len(column) / 2:
            values += looks_like_value(cell)
            names += not looks_like_value(cell)
        elif cell in column:
            recurring += 1
        elif len(set(column)) <= max(2, len(column) / 2):
            fresh += 1
    if not values:
        return bool(names) or fresh >= recurring
    numbers = [cell for cell in map(clean, first) if looks_like_value(cell)]
    if len(set(numbers)) < len(numbers):
        return False
    counts_up = any(numbers == [str(i + start) for i in range(len(numbers))] for start in (0, 1))
    if names or fresh:
        return names + fresh > recurring and (names > 0 or all(map(str.isdecimal, numbers)))
    return counts_up and len(numbers) == len(first) > 2


def _recurs(first: list[str], below: list[Row]) -> bool:
    rows = (cells for _, cells in below if cells != first)
    return any(a == b and a.strip() for cells in rows for a, b in zip(first, cells, strict=False))


def _groups_columns(head: list[Row]) -> bool:
    """Whether the first row only names groups of columns, and the second is the header."""
    if len(head) < 4:
        return False
    first, second = ([clean(cell) for cell in cells if cell.strip()] for _, cells in head[:2])
    are_names = not any(looks_like_value(cell) or cell in ("?", *MISSING_WORDS) for cell in second)
    if not are_names or not len(set(first)) < len(set(second)) == len(second):
        return False
    has_numbers = any(looks_like_value(clean(cell)) for cell in head[2][1])
    below = [cells for _, cells in head[2:]]
    return has_numbers and not _recurs(head[1][1], head[2:]) and _is_header(head[1][1], below)


def _count_titles(head: list[Row], has_header: bool | None) -> int:
    """Rows at the top that are too empty to be the header, provided that a header follows."""
    usual = Counter(len(cells) for _, cells in head).most_common(1)[0][0]
    full = max(_filled(cells) for _, cells in head if len(cells) == usual)
    count = 0
    for _, cells in head[:-1]:
        is_comment = cells[0].lstrip().startswith(("#", "%")) and len(cells) != usual
        if not (is_comment or _filled(cells) <= min(full - 1, max(1, full / 2))):
            break
        count += 1
    titles, first, below = head[:count], head[count][1], [cells for _, cells in head[count + 1 :]]
    could_be_rows = all(len(cells) == usual for _, cells in titles)
    return 0 if could_be_rows and (has_header is False or not _is_header(first, below)) else count


def _header(head: list[Row], options: ReadOptions, notes: list[str]) -> list[str] | None:
    """Takes the titles and the header off the head."""
    if options.skip_rows is None and (titles := _count_titles(head, options.header)):
        lines = listing(line for line, _ in head[:titles])
        notes.append(advice(f"Line {lines} above the table was skipped as a title", "skip_rows"))
        del head[:titles]
    if options.skip_rows is None and options.header is not False and _groups_columns(head):
        assumed = f"Line {head.pop(0)[0]} names groups of columns, and was skipped"
        notes.append(advice(assumed, "skip_rows"))
    line, first = head[0]
    has_header = options.header
    if has_header is None:
        has_header = _is_header(first, [cells for _, cells in head[1:]])
        if not has_header:
            assumed = (
                f"Line {line} looks like data, so there is no header and the columns are called "
                "att1, att2 and so on"
            )
            notes.append(advice(assumed, "header"))
        elif any(looks_like_value(clean(cell)) for cell in first) or _recurs(first, head[1:]):
            assumed = f"Line {line} was taken for the header (see {spell('header', False)})."
            notes.append(Advice(assumed, "header"))
    return [clean(cell) for cell in head.pop(0)[1]] if has_header else None


def _fit_width(row: Row, width: int, needed: int, source: str) -> list[str]:
    line, cells = row
    if len(cells) < needed or _filled(cells[width:]):
        raise DataError(
            f"{source}, line {line}: the row has {len(cells)} cells where the table has {needed} "
            f"({shorten(' | '.join(cells))}). Fill in or delete the row, and put a cell that "
            "holds the separator in double quotes. If the columns are cut in the wrong places, "
            f"pass {spell('delimiter')}.",
            parameter="delimiter",
            line=line,
        )
    return (cells + [""] * width)[:width]


def find_table(
    rows: Iterator[Row], source: str, options: ReadOptions, notes: list[str], *, ragged: bool
) -> Table:
    """The table among a file's rows.

    With `ragged`, rows may leave out their last empty cells, as a workbook's do.
    """
    delimited = rows if isinstance(rows, DelimitedRows) else None
    rows = (row for row in rows if row[1] and (row[1][0].strip() or _filled(row[1])))
    head: list[Row] = []
    for row in rows:
        if len(row[1]) > limits.COLUMNS:
            raise DataError(f"{source} has more columns than the limit of {limits.COLUMNS:,}.")
        head.append(row)
        if len(head) >= min(200, max(5, 200_000 // len(row[1]))):
            break
    if not head:
        raise DataError(f"{source}: the file is empty.")
    if ragged:
        widest = max(len(cells) for _, cells in head)
        head = [(line, cells + [""] * (widest - len(cells))) for line, cells in head]
    declared = None if options.header is False else take_declarations(head)
    if declared:
        assumed = "The two lines below the header were read as Orange's types and flags."
        if aside := [name for i, name in enumerate(head[0][1]) if i in declared.left_out]:
            assumed += f" By them, {listing(map(repr, aside))} is no input and was left out."
        notes.append(assumed)
        options = replace(options, header=True, skip_rows=0)
    header = _header(head, options, notes)
    if not head:
        raise DataError(f"{source} has a header but no rows.")
    names = header or [f"att{index + 1}" for index in range(len(head[0][1]))]
    width = len(names)
    needed = 0 if ragged else max((i + 1 for i, name in enumerate(names) if name), default=0)
    lines = array("q")
    table = Table(source, names, lines, [[] for _ in names], declared or Declared())
    body = _without_repeats(chain(head, rows), header, notes)
    count, are_plain = max(len(head), _CELLS_AT_ONCE // width), partial(_are_plain, header)

    def add(starts: Iterable[int], columns: Iterable[Sequence[str]]) -> None:
        lines.extend(starts)
        for packed, cells in zip(table.packed, columns, strict=True):
            packed.append("\0".join(cells))
            if packed[-1].count("\0") >= len(cells):
                raise DataError(f"{source} holds NUL characters; it is damaged or not text.")

    while block := list(islice(body, count)):
        even = [r[1] if len(r[1]) == width else _fit_width(r, width, needed, source) for r in block]
        add((line for line, _ in block), zip(*even, strict=True))
        for starts, columns in delimited.even_blocks(count, width, are_plain) if delimited else ():
            add(starts, columns)
    if not lines:
        raise DataError(f"{source} has a header but no rows.")
    _drop_totals(table, notes)
    return table


def _are_plain(header: list[str] | None, columns: Columns) -> bool:
    """Whether none of the rows is blank, or may be the header again."""
    if header and header[0] in [cell.strip("\ufeff ") for cell in columns[0]]:
        return False
    return all(map(str.strip, columns[0])) or all(map(_filled, zip(*columns, strict=True)))


def _drop_totals(table: Table, notes: list[str]) -> None:
    word = table.packed[0][-1].rpartition("\0")[2]
    if not starts_like_totals(word):
        return
    start = f"Line {table.lines[-1]} starts with {word!r}"
    if not ends_in_totals(map(table.cells, range(len(table.names)))):
        if table.cells(0).count(word) == 1:
            kept = f"{start} and was read as data, since it does not sum up the rows."
            notes.append(KeptRowNote(kept))
        return
    notes.append(f"{start} and was skipped as a row of totals. If it is data, move it up a line.")
    table.lines = table.lines[:-1]
    for blocks in table.packed:
        rest, has_more, _ = blocks.pop().rpartition("\0")
        if has_more:
            blocks.append(rest)


def _without_repeats(
    rows: Iterator[Row], header: list[str] | None, notes: list[str]
) -> Iterator[Row]:
    """Drops the header where it recurs, as in joined files."""
    for row in rows:
        if header and row[1][0].strip("\ufeff ") == header[0] and [*map(clean, row[1])] == header:
            one = "Line {columns} repeats the header and was skipped."
            several = "Lines {columns} repeat the header and were skipped."
            notes.append(ColumnNote(one, several, row[0]))
        else:
            yield row
