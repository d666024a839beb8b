"""Cuts CSV and TSV text into rows."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any, TypeAlias

from classeval_weka.data.readers.options import ReadOptions, advice
from classeval_weka.errors import DataError
from classeval_weka.support import limits
from classeval_weka.support.spelling import spell

Row: TypeAlias = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""
Columns: TypeAlias = Sequence[Sequence[str]]

# A comma comes last: in a file of semicolons, decimal commas can be just as regular.
_DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}


def _dialect(delimiter: str, quote: str) -> dict[str, Any]:
    quoting = {"quotechar": quote} if quote else {"quoting": csv.QUOTE_NONE}
    return {"delimiter": delimiter, "skipinitialspace": True, **quoting}


def _sample_rows(sample: list[str], delimiter: str, quote: str) -> list[list[str]]:
    try:
        rows = csv.reader(sample, **_dialect(delimiter, quote))
        return [row for row in rows if "".join(row).strip()]
    except csv.Error:
        return []


def _flaws(sample: list[str], delimiter: str, quote: str) -> tuple[int, int]:
    """Cells cut inside their quotes, and the rows above the first one of the usual width."""
    rows = _sample_rows(sample, delimiter, quote)
    widths = [len(row) for row in rows]
    usual = Counter(width for width in widths if width > 1).most_common(1)[0][0]
    cut = sum(cell.count(quote) % 2 for row in rows for cell in row) if quote else 0
    return cut, widths.index(usual)


def _regularity(sample: list[str], delimiter: str, quote: str) -> float:
    widths = Counter(map(len, _sample_rows(sample, delimiter, quote)))
    most_often = max((count for width, count in widths.items() if width > 1), default=0)
    return most_often / max(1, widths.total())


def _guess_delimiter(sample: list[str], quote: str, notes: list[str]) -> str:
    scores = {delimiter: _regularity(sample, delimiter, quote) for delimiter in _DELIMITERS}
    best = max(scores.values())
    if best < 0.5 and _regularity([line.strip() for line in sample], " ", quote) > 0.9:
        notes.append(advice("The columns were taken to be separated by blanks", "delimiter"))
        return " "
    regular = [d for d, score in scores.items() if best and score >= 0.9 * best]
    if not regular:
        notes.append(advice("No separator was found, so there is only one column", "delimiter"))
        return ","
    chosen = regular[0]
    # A list such as a|b in every row is regular too, but it leaves the header or quotes broken.
    for rival in regular[1:]:
        cut, above = _flaws(sample, chosen, quote)
        rival_cut, rival_above = _flaws(sample, rival, quote)
        if rival_cut < cut or (scores[rival] > scores[chosen] and rival_above < above):
            chosen = rival
    if chosen not in ",\t":
        notes.append(advice(f"The columns are separated by {_DELIMITERS[chosen]}", "delimiter"))
    return chosen


def _without_ending(line: str, mark: str) -> str:
    return line.rstrip(mark + " \t\n") + "\n"


def _row_ending(sample: list[str], quote: str) -> str | None:
    """A mark that ends the rows and separates nothing, as the semicolon of `1,2,yes;`."""
    for mark in ";|,\t":
        lines = [line.rstrip(" \t\n".replace(mark, "")) for line in sample if line.strip()]
        # The header may lack it, and so may some rows.
        if 2 * sum(line.endswith(mark) for line in lines) <= len(lines):
            continue
        bare = [_without_ending(line, mark) for line in lines]
        rivals = [_regularity(bare, other, quote) for other in _DELIMITERS if other != mark]
        if mark not in bare[0] and _regularity(bare, mark, quote) < 0.5 <= max(rivals):
            return mark
    return None


def _tidy(lines: Iterable[str], delimiter: str, quote: str) -> Iterable[str]:
    """Takes out blanks after a closing quote, which RFC 4180 forbids and people type."""
    if delimiter == " ":
        return (line.strip() + "\n" for line in lines)
    if quote != '"':
        return lines
    mark = re.escape(delimiter)
    padded = re.compile(rf'((?:^|{mark}) *+"(?:[^"]|"")*+") ++(?={mark}|$)')
    return (padded.sub(r"\1", line) if '" ' in line else line for line in lines)


class DelimitedRows(Iterator[Row]):
    """The rows of a text, one at a time or, where nothing is special about them, many at once."""

    def __init__(
        self, lines: Iterator[str], source: str, skipped: int, delimiter: str, quote: str
    ) -> None:
        self._lines, self._source = lines, source
        self._delimiter, self._quote = delimiter, quote
        self._before_reader = skipped
        self._reader = self._read(lines)

    def _read(self, lines: Iterable[str]) -> Any:
        return csv.reader(lines, strict=True, **_dialect(self._delimiter, self._quote))

    def __next__(self) -> Row:
        start = self._before_reader + self._reader.line_num + 1
        try:
            cells = next(self._reader)
        except csv.Error as error:
            raise DataError(
                f"{self._source}, line {start}: a quotation mark is unpaired or misplaced "
                f'({error}). Inside a quoted cell, write it twice: "a ""b"" c". If the table '
                f"quotes nothing, pass {spell('quote', 'none')}.",
                parameter="quote",
                line=start,
            ) from None
        is_code_fence = len(cells) == 1 and cells[0].startswith("```")
        return start, [] if is_code_fence else cells

    def _columns(self, block: list[str], width: int) -> Columns | None:
        """The columns of lines that are one row of that width each."""
        mark = self._delimiter
        text = "".join(block).removesuffix("\n").replace("\n", mark)
        if f"{mark} " not in mark + text and not (self._quote and self._quote in text):
            if {line.count(mark) for line in block} != {width - 1}:
                return None
            cells = text.split(mark)
            return [cells[index::width] for index in range(width)]
        try:
            rows = list(self._read(block))
        except csv.Error:
            return None
        is_even = len(rows) == len(block) and set(map(len, rows)) == {width}
        return list(zip(*rows, strict=True)) if is_even else None

    def even_blocks(
        self, count: int, width: int, are_wanted: Callable[[Columns], bool]
    ) -> Iterator[tuple[range, Columns]]:
        """The lines and columns of `count` rows at a time, for as long as they are even and wanted.

        The caller then takes at least `count` rows singly before it asks again.
        """
        self._before_reader += self._reader.line_num
        while block := list(islice(self._lines, count)):
            columns = self._columns(block, width) if width > 1 else None
            if columns is None or not are_wanted(columns):
                break
            yield range(self._before_reader + 1, self._before_reader + 1 + len(block)), columns
            self._before_reader += len(block)
        self._reader = self._read(chain(block, self._lines))


def delimited_rows(
    stream: IO[str], source: str, options: ReadOptions, notes: list[str]
) -> tuple[DelimitedRows, str]:
    """The rows, and the delimiter that was used."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    skipped = sum(1 for _ in islice(stream, options.skip_rows or 0))
    sample: list[str] = []
    while len(sample) < 200 and sum(map(len, sample)) < 1 << 20 and (line := stream.readline()):
        sample.append(line)
    delimiter, quote = options.delimiter, '"' if options.quote is None else options.quote
    if sample and (hint := re.fullmatch(r'"?sep=([^"\n])"?\s*', sample[0])):
        delimiter, sample, skipped = delimiter or hint[1], sample[1:], skipped + 1
    rest: Iterable[str] = stream
    if not delimiter and (mark := _row_ending(sample, quote)):
        name = "tab" if mark == "\t" else mark
        notes.append(advice(f"The {name} at the end of each row was left out", "delimiter"))
        sample = [_without_ending(line, mark) for line in sample]
        rest = (_without_ending(line, mark) for line in stream)
    delimiter = delimiter or _guess_delimiter(sample, quote, notes)
    lines = _tidy(chain(sample, rest), delimiter, quote)
    return DelimitedRows(iter(lines), source, skipped, delimiter, quote), delimiter
