"""The one place that decides what the columns of a table are for, and says so."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.reshape import as_labels, with_numeric_class
from classeval_weka.data.role_rules import (
    Column,
    are_class_codes,
    columns_of,
    has_few_whole_values,
    holds_sentences,
    identifies_rows,
    lies_within,
    subject_column,
)
from classeval_weka.data.roles import Role, Roles
from classeval_weka.errors import listing
from classeval_weka.support.events import Advice
from classeval_weka.support.spelling import spell


def with_roles(data: Dataset, notes: list[str]) -> Dataset:
    """The data with every open role decided. A note for each decision is added to `notes`."""
    return with_class_decided(with_columns_decided(data, notes), notes)


def with_likely_class(data: Dataset, notes: list[str]) -> Dataset:
    """The data with the last other column as its class, if a table ends in IDs or remarks.

    A class that somebody chose stays.
    """
    if not data.roles.are_open or data.roles.named("class"):
        return data
    index = data.class_index
    while index >= 0 and _cannot_be_class(data, data.names[index]):
        index -= 1
    if index in (-1, data.class_index):
        return data
    last = data.class_attribute.name
    text = (
        f"The last column, {last!r}, holds IDs or free text, so the class is "
        f"{data.names[index]!r}. Choose another with {spell('class_attribute')}."
    )
    notes.append(Advice(text, "class_attribute"))
    return replace(data, class_index=index)


def _cannot_be_class(data: Dataset, name: str) -> bool:
    column = None if name in data.roles.declared else next(columns_of(data, [name]), None)
    if column is None:
        return False
    if not column.is_text:
        return column.hint in ("subject", "id", "serial") and identifies_rows(column)
    is_remark = name.lower() in ("remark", "remarks", "comment", "comments", "notes")
    is_mostly_empty = 2 * len(column.known) < len(data)
    return identifies_rows(column) or holds_sentences(column) or (is_remark and is_mostly_empty)


def as_weka_takes_it(data: Dataset) -> Dataset:
    """Data from `load_as_written` whose columns stay as they are: each is an input."""
    return replace(data, roles=Roles())


def overruling(data: Dataset) -> list[tuple[str, str]]:
    """The parameter and the column that undo each decision on data from `load_as_written`."""
    decided = with_roles(data, [])
    types = {attribute.name: attribute.type for attribute in data.attributes}
    changed = [a.name for a in decided.attributes if a.type != types[a.name]]
    found = [(types.get(name, "nominal"), name) for name in (*decided.roles.identifying, *changed)]
    if not found or _is_decided(data):
        return []
    # With one subject out of the way, another column may be taken for it.
    return [*found, *overruling(reopened(data, [name for _, name in found]))]


def _is_decided(data: Dataset) -> bool:
    return not data.roles.are_open or data.roles.named("class") == [data.class_attribute.name]


def reopened(data: Dataset, declared: Sequence[str] = ()) -> Dataset:
    """The data before any decision, if it has another class since, or columns are `declared`."""
    roles = data.roles
    has_new_class = roles.named("class") not in ([], [data.class_attribute.name])
    if not roles.are_open or not (has_new_class or declared):
        return data
    fresh = Roles(are_open=True, declared=(*roles.declared, *declared))
    return replace(with_numeric_class(data), roles=fresh)


def with_class_decided(data: Dataset, notes: list[str]) -> Dataset:
    """The data with a class of a few whole numbers settled as labels or as a count."""
    if _is_decided(data):
        return data
    target = data.class_attribute
    others = {name: role for name, role in data.roles.assigned.items() if role != "class"}
    roles = replace(data.roles, assigned={**others, target.name: "class"}, class_was_numbers=False)
    is_open = target.type == "numeric" and target.name not in roles.declared
    if not is_open or not has_few_whole_values(data.y):
        return replace(data, roles=roles)
    if not are_class_codes(target.name, data.y):
        text = (
            f"The class {target.name!r} looks like a count, so a number is predicted. If its "
            f"values are labels, pass {spell('nominal', target.name)}."
        )
        notes.append(Advice(text, "nominal"))
        return replace(data, roles=roles)
    labelled = as_labels(data, data.class_index)
    text = (
        f"The class {target.name!r} holds numbers, but only {listing(labelled.labels)}, so they "
        f"are used as labels. For a regression, pass {spell('numeric', target.name)}."
    )
    notes.append(Advice(text, "numeric"))
    return replace(labelled, roles=replace(roles, class_was_numbers=True))


def with_columns_decided(data: Dataset, notes: list[str]) -> Dataset:
    """Finds the IDs, the subject and the texts. At least one column stays for the learners."""
    data = reopened(data)
    if _is_decided(data):
        return data
    inputs = [attribute.name for attribute in data.features]
    # Dropping the subject's column hides it from learners, but its rows still belong together.
    dropped = data.left_out
    declared = set(data.roles.declared)
    columns = list(columns_of(data, [n for n in (*inputs, *dropped) if n not in declared]))
    subject = subject_column(columns, data)
    present = [c for c in columns if c is not subject and c.name not in dropped]
    ids = [column for column in present if _is_id(column, subject)]
    texts = [column for column in present if column not in ids and holds_sentences(column)]
    if {column.name for column in (*ids, subject) if column} >= set(inputs):
        ids, subject = [], None
    assigned: dict[str, Role] = {column.name: "id" for column in ids}
    assigned |= {column.name: "text" for column in texts}
    if ids:
        notes.append(_note_on_ids(ids))
    if subject:
        assigned[subject.name] = "group"
        notes.append(_note_on_subject(subject))
    if texts:
        notes.append(_note_on_texts(texts))
    names = {column.name for column in texts}
    attributes = tuple(replace(a, type="string") if a.name in names else a for a in data.attributes)
    return replace(data, attributes=attributes, roles=data.roles.assigning(assigned))


def _is_id(column: Column, subject: Column | None) -> bool:
    """Whether a column is an ID. A second name for the subjects is one too."""
    if subject and column.hint in ("subject", "id", "unit") and lies_within(column, subject):
        return True
    return identifies_rows(column)


def _as_input(column: Column) -> tuple[str, str]:
    """The parameter that makes a column an ordinary input, and how it is spelled with its name."""
    parameter = "nominal" if column.is_text else "numeric"
    return parameter, spell(parameter, column.name)


def _note_on_ids(ids: Sequence[Column]) -> str:
    names = listing(repr(column.name) for column in ids)
    if len(ids) == 1:
        parameter, way_out = _as_input(ids[0])
        found = f"{names} looks like a row number or ID, so no learner sees it"
        return Advice(f"{found}. To learn from it, pass {way_out}.", parameter)
    ways = " or ".join(_as_input(column)[1] for column in ids[:3])
    found = f"{names} look like row numbers or IDs, so no learner sees them"
    return Advice(f"{found}. To learn from one, pass {ways}.", _as_input(ids[0])[0])


def _note_on_subject(subject: Column) -> str:
    parameter, way_out = _as_input(subject)
    count = len(subject.sizes) + np.count_nonzero(subject.codes < 0)
    text = (
        f"{subject.name!r} looks like the ID of {count:,} subjects with repeated rows, so a split "
        f"keeps each subject's rows together, and no learner sees it. If it is an ordinary "
        f"column, pass {way_out}."
    )
    return Advice(text, parameter)


def _note_on_texts(texts: Sequence[Column]) -> str:
    names = listing(repr(column.name) for column in texts)
    text = (
        f"The sentences in {names} are read as free text. If they are labels, pass "
        f"{spell('nominal', texts[0].name)}."
    )
    return Advice(text, "nominal")
