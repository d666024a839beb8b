"""Readies C4.5's pair of files for WEKA's loader: NAME.names declares what NAME.data holds."""

import re
from collections.abc import Iterator
from pathlib import Path

from classeval_weka.data.readers.text import open_text, read_text
from classeval_weka.errors import DataError, shorten
from classeval_weka.support.spelling import spell

_DECLARATION = re.compile(r"[^:]+:\s*\S")


def _partner(path: Path, suffix: str) -> Path:
    plain = path.with_name(path.name.removesuffix(".gz")).with_suffix(suffix)
    options = (plain, plain.with_suffix(suffix.upper()), plain.with_suffix(suffix + ".gz"))
    return next(filter(Path.is_file, options), plain)


def _entries(names: str) -> list[str]:
    """The class labels, then each declaration. WEKA needs each on one line."""
    joined = re.sub(r",\s*\n\s*", ",", re.sub(r"\|.*", "", names))
    return [line.strip() for line in joined.splitlines() if line.strip()]


def _are_declarations(entries: list[str]) -> bool:
    return len(entries) > 1 and all(map(_DECLARATION.match, entries[1:]))


def has_names(path: Path) -> bool:
    """Whether a .names file beside this one declares its columns. Many only describe them."""
    try:
        return _are_declarations(_entries(read_text(_partner(path, ".names"))))
    except DataError:
        return False


def _rows(path: Path, width: int, encoding: str | None, notes: list[str]) -> Iterator[str]:
    with open_text(path, encoding, notes) as stream:
        for number, line in enumerate(stream, 1):
            # WEKA takes a blank after a comma for part of the label, and runs rows together.
            row = re.sub(r"\s*,\s*", ",", line.partition("|")[0].strip())
            cells = re.findall(r"""'[^']*'|"[^"]*"|[^,:\t]+""", row)
            if row and len(cells) != width:
                raise DataError(
                    f"{path}, line {number}: the row has {len(cells)} values where the .names "
                    f"file declares {width} ({shorten(row)}). Write ? for a missing value."
                )
            yield re.sub(r",\?\.$", ",?", row) + "\n"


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
    declared = [entry.partition(":")[0] for entry in entries[1:]]
    width = len(declared) if entries[0].removesuffix(".") in declared else len(entries)
    other = rows if names == path else names
    notes.append(f"It was read together with {other.name}, as C4.5's pair of files.")
    return {
        ".names": (entry + "\n" for entry in entries),
        ".data": _rows(rows, width, encoding, notes),
    }
