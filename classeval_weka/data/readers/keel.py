"""Reads KEEL's .dat files: ARFF with ranges, without quoting, and with the class named."""

import io
import re
from dataclasses import replace
from typing import IO

from classeval_weka.data.arff_syntax import quote
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.readers.arff import read_arff
from classeval_weka.errors import DataError, listing

_ROLE = re.compile(r"^[ \t]*@(in|out)puts?\b(.*)", re.IGNORECASE | re.MULTILINE)
_RANGE = re.compile(r"\b(real|integer)\s*\[", re.IGNORECASE)
_ATTRIBUTE = re.compile(
    r"@attribute\s+(.+?)\s*(?:\{(.*)\}|\s(?:real|integer|numeric)\s*(?:\[.*)?)$", re.IGNORECASE
)


def is_keel(start: str, suffix: str) -> bool:
    """Whether a file that starts with @relation is KEEL's. ARFF may give ranges too."""
    header = re.split(r"(?i)@data", start, maxsplit=1)[0]
    is_unquoted = not re.search("""['"]""", start)
    return bool(
        _ROLE.search(header) or (suffix == ".dat" and is_unquoted and _RANGE.search(header))
    )


def _entries(text: str) -> list[str]:
    return [_bare(entry.strip()) for entry in text.split(",")]


def _bare(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text


def _as_arff(line: str) -> str:
    if attribute := _ATTRIBUTE.match(line):
        name, labels = attribute.groups()
        kind = "numeric" if labels is None else "{" + ",".join(map(quote, _entries(labels))) + "}"
        return f"@attribute {quote(_bare(name))} {kind}"
    if not line or line.startswith(("@", "%")):
        return line
    gaps = ("", "?", "<null>")
    return ",".join("?" if cell in gaps else quote(cell) for cell in _entries(line.rstrip(",")))


def read_keel(stream: IO[str], source: str, notes: list[str]) -> tuple[Dataset, list[str]]:
    """The data with its first output as the class, and the attributes that are not inputs."""
    roles: dict[str, list[str]] = {"in": [], "out": []}
    arff = io.StringIO()
    for line in map(str.strip, stream):
        if role := _ROLE.match(line):
            roles[role[1].lower()] += filter(None, _entries(role[2]))
        # Each line stays a line, so that errors count them as the file does.
        arff.write("\n" if role else _as_arff(line) + "\n")
    arff.seek(0)
    data = read_arff(arff, source, notes)
    inputs, outputs = roles["in"], roles["out"]
    if unknown := [name for name in (*inputs, *outputs) if name not in data.names]:
        raise DataError(f"{source}: no @attribute line declares {listing(map(repr, unknown))}.")
    inputs = inputs or [name for name in data.names if name not in outputs]
    outputs = outputs or [name for name in data.names if name not in inputs] or [data.names[-1]]
    idle = [name for name in data.names if name not in inputs and name != outputs[0]]
    return replace(data, class_index=data.names.index(outputs[0])), idle
