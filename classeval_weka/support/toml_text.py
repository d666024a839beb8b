"""Writes TOML in the order given, with small tables inline: the order of learners matters."""

from collections.abc import Container, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tomlkit.items import Item, Table

_WIDTH = 96


def _item(value: Any) -> "Item":
    import tomlkit

    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        for key, item in value.items():
            table.append(key, _item(item) if table else _item(item).indent(1))
        return table.append(None, tomlkit.ws(" ")) if value else table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array
    if isinstance(value, bool | int | float):
        return tomlkit.item(value)
    text = str(value)
    return tomlkit.string(text, literal='"' in text and "'" not in text and text.isprintable())


def toml_key(key: str) -> str:
    """A key of TOML: bare if it can be, and otherwise in quotes."""
    import tomlkit

    return tomlkit.key(key).as_string()


def toml_value(value: Any) -> str:
    """A value in TOML, on one line."""
    return _item(value).as_string()


def _section(values: Mapping[str, Any]) -> "Table":
    import tomlkit
    from tomlkit.items import Array

    table = tomlkit.table()
    for key, value in values.items():
        item = _item(value)
        if isinstance(item, Array) and len(f"{key} = {item.as_string()}") > _WIDTH:
            item = tomlkit.array()
            for entry in value:
                item.add_line(_item(entry), indent="  ")
            item.add_line(indent="")
        table[key] = item
    return table


def toml_text(document: Mapping[str, Any], repeated: Container[str]) -> str:
    """A table becomes a [section], and a list under a key in `repeated` several [[sections]]."""
    import tomlkit

    plain: dict[str, Any] = {}
    sections: dict[str, Any] = {}
    for key, value in document.items():
        if isinstance(value, Mapping):
            sections[key] = _section(value)
        elif key in repeated and isinstance(value, list):
            sections[key] = tomlkit.aot()
            sections[key].extend(map(_section, value))
        else:
            plain[key] = value
    written = tomlkit.document()
    for own_key, item in _section(plain).value.body:
        written.append(own_key, item)
    written.update(sections)
    return written.as_string()
