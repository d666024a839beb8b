"""Writes TOML in the order given, with small tables inline.

The order of a study's learners matters, and TOML libraries move tables behind plain values.
"""

import json
import re
from collections.abc import Container, Iterator, Mapping
from typing import Any

_WIDTH = 96


def toml_key(key: str) -> str:
    """Bare if it can be, and otherwise in quotes."""
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_value(key)


def toml_value(value: Any) -> str:
    """Any value on one line."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{toml_key(key)} = {toml_value(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return repr(value)
    text = str(value)
    if '"' in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    # JSON's escapes are TOML's, but TOML wants the delete character escaped too.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")


def _lines(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        line = f"{toml_key(key)} = {toml_value(value)}"
        if isinstance(value, list) and len(line) > _WIDTH:
            items = "".join(f"  {toml_value(item)},\n" for item in value)
            line = f"{toml_key(key)} = [\n{items}]"
        yield line


def toml_text(document: Mapping[str, Any], repeated: Container[str]) -> str:
    """A table becomes a [section], and a list under a key in `repeated` several [[sections]]."""
    plain, sections = {}, []
    for key, value in document.items():
        if isinstance(value, Mapping):
            sections.append("\n".join([f"[{toml_key(key)}]", *_lines(value)]))
        elif key in repeated and isinstance(value, list):
            sections += ["\n".join([f"[[{toml_key(key)}]]", *_lines(table)]) for table in value]
        else:
            plain[key] = value
    return "\n\n".join(filter(None, ["\n".join(_lines(plain)), *sections])) + "\n"
