"""Cuts CSV and TSV text into rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, TypeAlias

from classeval_weka.data.readers.options import ReadOptions, advice
from classeval_weka.errors import DataError
from classeval_weka.support import limits

Row: TypeAlias = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""

# A comma comes last: in a file of semicolons, decimal commas can be just as regular.
_DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}


def _sample_rows(sample: list[str], delimiter: str) -> list[list[str]]:
    try:
        rows = csv.reader(sample, delimiter=delimiter, skipinitialspace=True)
        return [row for row in rows if "".join(row).strip()]
    except csv.Error:
        return []


def _flaws(sample: list[str], delimiter: str) -> tuple[int, int]:
    """Cells cut inside their quotes, and the rows above the first one of the usual width."""
    rows = _sample_rows(sample, delimiter)
    widths = [len(row) for row in rows]
    usual = Counter(width for width in widths if width > 1).most_common(1)[0][0]
    return sum(cell.count('"') % 2 for row in rows for cell in row), widths.index(usual)


def _regularity(sample: list[str], delimiter: str) -> float:
    widths = Counter(map(len, _sample_rows(sample, delimiter)))
    most_often = max((count for width, count in widths.items() if width > 1), default=0)
    return most_often / max(1, widths.total())


def _guess_delimiter(sample: list[str], notes: list[str]) -> str:
    scores = {delimiter: _regularity(sample, delimiter) for delimiter in _DELIMITERS}
    best = max(scores.values())
    if best < 0.5 and _regularity([line.strip() for line in sample], " ") > 0.9:
        notes.append(advice("The columns were taken to be separated by blanks", "delimiter"))
        return " "
    regular = [d for d, score in scores.items() if best and score >= 0.9 * best]
    if not regular:
        notes.append(advice("No separator was found, so there is only one column", "delimiter"))
        return ","
    chosen = regular[0]
    # A list such as a|b in every row is regular too, but it leaves the header or quotes broken.
    for rival in regular[1:]:
        (cut, above), (rival_cut, rival_above) = _flaws(sample, chosen), _flaws(sample, rival)
        if rival_cut < cut or (scores[rival] > scores[chosen] and rival_above < above):
            chosen = rival
    if chosen not in ",\t":
        notes.append(advice(f"The columns are separated by {_DELIMITERS[chosen]}", "delimiter"))
    return chosen


def _without_ending(line: str, mark: str) -> str:
    return line.rstrip(mark + " \t\n") + "\n"


def _row_ending(sample: list[str]) -> str | None:
    """A mark that ends the rows and separates nothing, as the semicolon of `1,2,yes;`."""
    for mark in ";|,\t":
        lines = [line.rstrip(" \t\n".replace(mark, "")) for line in sample if line.strip()]
        # The header may lack it, and so may some rows.
        if 2 * sum(line.endswith(mark) for line in lines) <= len(lines):
            continue
        bare = [_without_ending(line, mark) for line in lines]
        rivals = [_regularity(bare, other) for other in _DELIMITERS if other != mark]
        if mark not in bare[0] and _regularity(bare, mark) < 0.5 <= max(rivals):
            return mark
    return None


def _tidy(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    """Takes out blanks after a closing quote, which RFC 4180 forbids and people type."""
    if delimiter == " ":
        return (line.strip() + "\n" for line in lines)
    mark = re.escape(delimiter)
    padded = re.compile(rf'((?:^|{mark}) *+"(?:[^"]|"")*+") ++(?={mark}|$)')
    return (padded.sub(r"\1", line) if '" ' in line else line for line in lines)


def delimited_rows(
    stream: IO[str], source: str, options: ReadOptions, notes: list[str]
) -> tuple[Iterator[Row], str]:
    """The rows, and the delimiter that was used."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    skipped = sum(1 for _ in islice(stream, options.skip_rows or 0))
    sample: list[str] = []
    while len(sample) < 200 and sum(map(len, sample)) < 1 << 20 and (line := stream.readline()):
        sample.append(line)
    delimiter = options.delimiter
    if sample and (hint := re.fullmatch(r'"?sep=([^"\n])"?\s*', sample[0])):
        delimiter, sample, skipped = delimiter or hint[1], sample[1:], skipped + 1
    rest: Iterable[str] = stream
    if not delimiter and (mark := _row_ending(sample)):
        name = "tab" if mark == "\t" else mark
        notes.append(advice(f"The {name} at the end of each row was left out", "delimiter"))
        sample = [_without_ending(line, mark) for line in sample]
        rest = (_without_ending(line, mark) for line in stream)
    delimiter = delimiter or _guess_delimiter(sample, notes)
    lines = _tidy(chain(sample, rest), delimiter)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)

    def rows() -> Iterator[Row]:
        start = skipped + 1
        try:
            for cells in reader:
                is_code_fence = len(cells) == 1 and cells[0].startswith("```")
                yield start, [] if is_code_fence else cells
                start = skipped + reader.line_num + 1
        except csv.Error as error:
            raise DataError(
                f"{source}, line {start}: a quotation mark is unpaired or misplaced ({error}). "
                'Inside a quoted cell, write it twice: "a ""b"" c".'
            ) from None

    return rows(), delimiter
