"""A Document as plain data, to be kept and shown again without what made it.

Reading leaves a field that the data lacks at its default, so a later release can add fields.
"""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, NoReturn

from classeval_weka.display.document import Block, Document, Panel, Preformatted, Sliders, Table
from classeval_weka.errors import UsageError
from classeval_weka.support.plain_data import strict

_BY_PLACE = ("marks", "deviations")


def _fields_of(value: Any, *but: str) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value) if each.name not in but}


def _block_data(block: Block) -> Any:
    if isinstance(block, str):
        return block
    if isinstance(block, Preformatted):
        return _fields_of(block)
    table = _fields_of(block)
    table |= {name: [[*place, text] for place, text in table[name].items()] for name in _BY_PLACE}
    return table | {"text_columns": list(block.text_columns), "best": sorted(block.best)}


def document_data(document: Document) -> dict[str, Any]:
    """Strict JSON of the Document in full. Of a Panel it holds all but the picture."""
    document = document.in_full()
    content: dict[str, Any] = strict(
        _fields_of(document, "appendix")
        | {
            "blocks": [_block_data(block) for block in document.blocks],
            "panels": [_fields_of(panel, "draw") for panel in document.panels],
            "sliders": [
                _fields_of(sliders) | {"panels": [_fields_of(p, "draw") for p in sliders.panels]}
                for sliders in document.sliders
            ],
        }
    )
    return content


def _cannot_draw(**_: object) -> NoReturn:
    raise UsageError("A plot of a kept Document cannot be drawn again.")


def _panels(kept: Mapping[str, Any]) -> list[Panel]:
    return [
        Panel(**{**panel, "size": panel["size"] and tuple(panel["size"])}, draw=_cannot_draw)
        for panel in kept["panels"]
    ]


def _block(kept: str | Mapping[str, Any]) -> Block:
    if isinstance(kept, str):
        return kept
    if "header" not in kept:
        return Preformatted(**kept)
    by_place = {name: {(row, column): x for row, column, x in kept[name]} for name in _BY_PLACE}
    table: dict[str, Any] = {**kept, **by_place, "best": set(map(tuple, kept["best"]))}
    return Table(**table)


def document_from(kept: Mapping[str, Any]) -> Document:
    """The Document that `document_data` wrote. Whoever kept it must have kept its pictures too."""
    rebuilt = {
        "blocks": [_block(block) for block in kept["blocks"]],
        "panels": _panels(kept),
        "sliders": [Sliders(**{**each, "panels": _panels(each)}) for each in kept["sliders"]],
        "provenance": [tuple(entry) for entry in kept["provenance"]],
    }
    return Document(**{**kept, **rebuilt})
