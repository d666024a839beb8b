"""Readies C4.5's pair of files for WEKA's loader: NAME.names declares what NAME.data holds."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from classeval_weka.data.arff_syntax import unquote
from classeval_weka.data.readers.text import open_text, read_text
from classeval_weka.errors import DataError, shorten
from classeval_weka.support.spelling import spell

_DECLARATION = re.compile(r"[^:]+:\s*\S")
_COMMENT = re.compile(r"(\\.)|\|.*")
_CELL = re.compile(
    r"""(?:'[^']*'|"[^"]*")(?= *(?:[,:\t]|\.?$))|(?:\\.?|[^,:\t\\ ])(?:\\.?|[^,:\t\\])*+"""
)
_FULL_STOP = re.compile(r"(\\.)|\s*\.$")
_DISCRETE = re.compile(r"discrete\s+\d+", re.IGNORECASE)
_TYPE_WORDS = ("continuous", "ignore", "label")


def _partner(path: Path, suffix: str) -> Path:
    plain = path.with_name(path.name.removesuffix(".gz")).with_suffix(suffix)
    options = (plain, plain.with_suffix(suffix.upper()), plain.with_suffix(suffix + ".gz"))
    return next(filter(Path.is_file, options), plain)


def _uncommented(text: str) -> str:
    return _COMMENT.sub(lambda found: found[1] or "", text)


def _cells(line: str) -> list[str | None]:
    """The names on a line, with None for a gap. A backslash takes the next sign for a letter."""
    cells = [cell.strip() for cell in _CELL.findall(_FULL_STOP.sub(r"\1", line))]
    return [None if cell == "?" else _unescaped(cell) for cell in cells]


def _unescaped(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] in "'\"":
        return unquote(cell)
    # Before a letter or a digit it escapes nothing, and stays as it does in WEKA.
    return re.sub(r"\\(\W)", r"\1", cell)


def _quoted(name: str | None, ending: str = "") -> str:
    """A name for WEKA, which knows escapes only in quotes, and takes one full stop off some."""
    if name is None:
        return "?"
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + ending + '"'


def _entries(names: str) -> list[str]:
    """The class labels, then each declaration. WEKA needs each on one line."""
    joined = re.sub(r"(?<!\\),\s*\n\s*", ",", _uncommented(names))
    return [line.strip() for line in joined.splitlines() if line.strip()]


def _are_declarations(entries: list[str]) -> bool:
    return len(entries) > 1 and all(map(_DECLARATION.match, entries[1:]))


def has_names(path: Path) -> bool:
    """Whether a .names file beside this one declares its columns. Many only describe them."""
    try:
        return _are_declarations(_entries(read_text(_partner(path, ".names"))))
    except DataError:
        return False


def _rows(
    path: Path, width: int, encoding: str | None, notes: list[str]
) -> Iterator[list[str | None]]:
    with open_text(path, encoding, notes) as stream:
        for number, line in enumerate(stream, 1):
            row = _uncommented(line).strip()
            if not (cells := _cells(row)):
                continue
            if len(cells) != width:
                raise DataError(
                    f"{path}, line {number}: the row has {len(cells)} values where the .names "
                    f"file declares {width} ({shorten(row)}). Write ? for a missing value.",
                    line=number,
                )
            yield cells


def _labels(labels: Iterable[str | None]) -> str:
    # WEKA skips the empty label, which keeps a first label such as "label1" from being a type.
    return ",".join(['""', *(_quoted(label or "?", ".") for label in labels)]) + "\n"


def _declaration(
    name: str, values: list[str], column: Iterable[str | None], notes: list[str]
) -> str:
    """One line of the .names file. Only `discrete N` looks at the column, for its labels."""
    is_type_word = bool(values) and values[0].lower().startswith(_TYPE_WORDS)
    if len(values) == 1 and is_type_word:
        return f"{_quoted(name)}:{_quoted(values[0])}\n"
    if is_type_word:
        notes.append(f"{name!r} was read as labels, though WEKA takes {values[0]!r} for a type.")
    if len(values) == 1 and _DISCRETE.fullmatch(values[0]):
        values = list(dict.fromkeys(filter(None, column)))
    return f"{_quoted(name)}:{_labels(values)}"


def c45_files(path: Path, encoding: str | None, notes: list[str]) -> dict[str, Iterator[str]]:
    """The lines of both files, by suffix. `path` is either of them, or a NAME.test."""
    names = _partner(path, ".names")
    rows = _partner(path, ".data") if names == path else path
    for needed in (names, rows):
        if not needed.is_file():
            raise DataError(f"{path} is half of C4.5's pair of files, and {needed} is missing.")
    with open_text(names, encoding, notes) as stream:
        entries = _entries(stream.read())
    if not _are_declarations(entries):
        raise DataError(
            f"{names} does not declare attributes as C4.5 does; it may only describe the data. "
            f"Read {rows.name} as a table, with {spell('input_format', 'csv')}.",
            parameter="input_format",
        )
    # The first entry lists the class labels, or else names the attribute that is the class.
    classes, *declared = ([cell or "?" for cell in _cells(entry)] or ["?"] for entry in entries)
    width = len(declared) + (classes not in [cells[:1] for cells in declared])
    other = rows if names == path else names
    notes.append(f"It was read together with {other.name}, as C4.5's pair of files.")

    def column(index: int) -> Iterator[str | None]:
        yield from (cells[index] for cells in _rows(rows, width, encoding, notes))

    declarations = [
        _declaration(name, values, column(index), notes)
        for index, (name, *values) in enumerate(declared)
    ]
    return {
        ".names": iter([_labels(classes), *declarations]),
        ".data": (
            ",".join([*map(_quoted, cells[:-1]), _quoted(cells[-1], ".")]) + "\n"
            for cells in _rows(rows, width, encoding, notes)
        ),
    }
