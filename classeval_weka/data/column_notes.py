"""One note for one kind of decision, however many columns it was made for."""

from collections.abc import Iterable, Sequence
from typing import Self

from classeval_weka.errors import listing
from classeval_weka.support.events import Advice


class ColumnNote(str):
    """A note on one column, which `merged` joins with others of its kind.

    In the wordings, `{columns}` stands for the names, `{details}` for the details of all, and
    `{detail}` for the first. `several` is the wording for more than one column.
    """

    wordings: tuple[str, str]
    column: str | int
    details: Sequence[str]
    parameter: str | None

    def __new__(
        cls,
        one: str,
        several: str,
        column: str | int,
        details: Sequence[str] = (),
        parameter: str | None = None,
    ) -> Self:
        note = super().__new__(cls, _filled(one, [column], details))
        note.wordings, note.column = (one, several), column
        note.details, note.parameter = details, parameter
        return note


def _filled(wording: str, columns: Sequence[str | int], details: Sequence[str]) -> str:
    return wording.format(
        columns=listing(map(repr, columns)),
        details=listing(dict.fromkeys(details)),
        detail=details[0] if details else "",
    )


def _joined(kin: Sequence[ColumnNote]) -> str:
    columns = list(dict.fromkeys(note.column for note in kin))
    details = [detail for note in kin for detail in note.details]
    text = _filled(kin[0].wordings[len(columns) > 1], columns, details)
    return Advice(text, kin[0].parameter) if kin[0].parameter else text


def merged(notes: Iterable[str]) -> list[str]:
    """The notes in their order, each once, and those of one kind as one."""
    kinds: dict[str | tuple[str, str], list[ColumnNote]] = {}
    for note in notes:
        if isinstance(note, ColumnNote):
            kinds.setdefault(note.wordings, []).append(note)
        else:
            kinds.setdefault(note, [])
    return [kind if isinstance(kind, str) else _joined(kin) for kind, kin in kinds.items()]
