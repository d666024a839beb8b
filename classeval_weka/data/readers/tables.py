"""Builds a Dataset from a table of text."""

import re
from collections import Counter

import numpy as np

from classeval_weka.data.column_notes import ColumnNote
from classeval_weka.data.dataset import Attribute, AttributeType, Dataset, find_column
from classeval_weka.data.origin import Cells, Origin
from classeval_weka.data.readers.columns import TextColumn, Undecided
from classeval_weka.data.readers.layout import Table
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.data.readers.packed import PackedCells
from classeval_weka.data.roles import Roles
from classeval_weka.errors import DataError, listing
from classeval_weka.support.spelling import spell

_PADDED = re.compile("\x000[0-9]")
_EMPTY = (
    "Column {columns} is empty and was left out.",
    "Columns {columns} are empty and were left out.",
)
_NAMELESS = (
    "Column {columns} has no name and is called {details}.",
    "Columns {columns} have no names and are called {details}.",
)


def declared_types(names: list[str], options: ReadOptions) -> dict[int, AttributeType]:
    """The types that the user chose, by the position of the column."""
    declared: dict[int, AttributeType] = {}
    kinds: tuple[AttributeType, ...] = ("numeric", "nominal", "string")
    for kind in kinds:
        for column in getattr(options, kind):
            if declared.setdefault(find_column(names, column, kind), kind) != kind:
                raise DataError(f"Column {column!r} is given two types.", parameter=kind)
    return declared


def _is_empty(table: Table, index: int) -> bool:
    return not any(block.strip("\0 \t\xa0") for block in table.packed[index])


def _name(table: Table, index: int) -> str:
    return table.names[index] or f"att{index + 1}"


def _unused(table: Table, like: Dataset, settled: set[int | None], notes: list[str]) -> set[int]:
    """Columns that training did not have. They are not parsed, so nothing in them is refused."""
    known, columns = set(like.names), range(len(table.names))
    strangers = [index for index in columns if _name(table, index) not in known]
    if len(strangers) == len(columns):
        # Reading on leads to the refusal that names what is lacking.
        return set()
    unused = [index for index in strangers if index not in settled and not _is_empty(table, index)]
    if unexpected := [i for i in unused if _name(table, i) not in like.roles.identifying]:
        names = listing(repr(_name(table, index)) for index in unexpected)
        notes.append(f"{names} is not used in training and was left out.")
    return set(unused)


def _as_written(table: Table, index: int) -> Cells:
    return np.array([cell.strip() or None for cell in table.cells(index)], dtype=object)


def _is_padded(table: Table, index: int) -> bool:
    """Whether a column is of codes such as 00017, whose zeros a number would lose."""
    blocks = table.packed[index]
    is_digits = all(block.replace("\0", "").isdecimal() for block in blocks)
    return is_digits and any(_PADDED.search("\0" + block) for block in blocks)


def _columns_to_read(
    table: Table, dropped: set[int], keep: set[int | None], notes: list[str]
) -> dict[int, str]:
    chosen = {}
    for index, name in enumerate(table.names):
        if index in dropped:
            continue
        if _is_empty(table, index) and index not in keep:
            if name:
                notes.append(ColumnNote(*_EMPTY, name))
            continue
        chosen[index] = _name(table, index)
        if not name:
            notes.append(ColumnNote(*_NAMELESS, index + 1, [repr(chosen[index])]))
    if twice := [name for name, count in Counter(chosen.values()).items() if count > 1]:
        places = listing(index + 1 for index, name in chosen.items() if name == twice[0])
        raise DataError(
            f"{table.source}: columns {places} are both called {twice[0]!r}. Rename one, or leave "
            f"one out by its number with {spell('drop')}.",
            parameter="drop",
        )
    if not chosen:
        raise DataError(f"{table.source}: no column is left to read.", parameter="drop")
    return chosen


def table_to_dataset(
    table: Table,
    options: ReadOptions,
    notes: list[str],
    *,
    class_attribute: str | int | None,
    like: Dataset | None,
    usual_mark: str,
) -> Dataset:
    """The Dataset of a table of text.

    `usual_mark` is the decimal mark that goes without saying in this kind of file, if any.
    """
    types = table.declared.types | declared_types(table.names, options)
    roles = Roles(are_open=True, declared=tuple(_name(table, index) for index in types))
    if like is not None:
        known = {attribute.name: attribute for attribute in like.attributes}
        known |= {name: Attribute(name, "string") for name in like.roles.identifying}
        types |= {i: known[name].type for i, name in enumerate(table.names) if name in known}
    wanted = table.declared.class_column
    if class_attribute is not None:
        wanted = find_column(table.names, class_attribute, "class_attribute")
    left_out = {find_column(table.names, column, "drop") for column in options.drop}
    if class_attribute is None and wanted in left_out:
        wanted = None
    left_out |= table.declared.left_out - {wanted}
    if like is not None:
        left_out |= _unused(table, like, {*left_out, wanted}, notes)
    chosen = _columns_to_read(table, left_out, {*types, wanted}, notes)
    if wanted is not None and wanted not in chosen:
        raise DataError(
            f"The class, {table.names[wanted]!r}, is empty or was left out. Choose another with "
            f"{spell('class_attribute')}.",
            parameter="class_attribute",
        )
    order = list(chosen)
    class_column = order[-1] if wanted is None else wanted
    values = np.empty((len(table.lines), len(order)))
    attributes: dict[int, Attribute] = {}
    marks: set[str] = set()

    def place(row: int) -> str:
        return f"{table.source}, line {table.lines[row]}"

    # Columns in doubt about their decimal mark wait until the others have shown theirs.
    for fallback in (None, usual_mark):
        if fallback is not None and not marks and like is not None:
            marks.update(like.decimal_mark)
        for position, index in enumerate(order):
            if index not in attributes:
                cells = PackedCells(table.packed[index], len(table.lines))
                column = TextColumn(chosen[index], cells, place, options, notes, marks, table.lines)
                try:
                    attributes[index], values[:, position] = column.read(types.get(index), fallback)
                except Undecided:
                    continue
    if (target := attributes[class_column]).type == "string" and class_column not in types:
        attributes[class_column] = Attribute(target.name, "nominal", target.labels)
    values.flags.writeable = False
    padded = {i for i in order if attributes[i].type == "numeric" and _is_padded(table, i)}
    return Dataset(
        tuple(attributes[index] for index in order),
        values,
        order.index(class_column),
        decimal_mark="".join(marks) if len(marks) == 1 else "",
        roles=roles,
        origin=Origin(
            columns={
                _name(table, index): _as_written(table, index)
                for index in sorted(left_out | padded)
                if index in padded or _name(table, index) not in chosen.values()
            }
        ),
    )
