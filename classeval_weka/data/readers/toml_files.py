"""Reads the TOML of study files and grid files."""

import re
import tomllib
from pathlib import Path
from typing import Any

from classeval_weka.data.readers.text import read_text
from classeval_weka.errors import DataError
from classeval_weka.support.nesting import check_nesting, too_deep

# tomllib's time and memory grow with the square of a key's parts, so it never sees such a key.
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){100}"""
)


def read_toml(path: Path | str) -> tuple[str, dict[str, Any]]:
    """The text of the file, and the table that it spells."""
    text = read_text(path, unicode_only=True)
    if _ENDLESS_KEY.search(text):
        raise too_deep(path)
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise too_deep(path) from None
    except ValueError as error:
        hint = " Text needs quotes, and a path with \\ single ones." if "\\" in text else ""
        raise DataError(f"{path} is not valid TOML: {error}.{hint}") from None
    check_nesting(table, path)
    return text, table
