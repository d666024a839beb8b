"""Changes of schema that keep the meaning of the rows."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from classeval_weka.data.arff_syntax import spell_number
from classeval_weka.data.cells import is_number
from classeval_weka.data.column_notes import ColumnNote, merged
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.role_rules import has_few_whole_values
from classeval_weka.errors import DataError, listing, suggestion
from classeval_weka.support.arrays import Floats
from classeval_weka.support.events import note


def as_labels(data: Dataset, index: int) -> Dataset:
    """Makes a numeric or string attribute nominal, with labels in order of first appearance."""
    attribute, column = data.attributes[index], data.column(index)
    if attribute.type == "string":
        return data.with_column(index, replace(attribute, type="nominal"), column)
    positions = {v: i for i, v in enumerate(dict.fromkeys(column[~np.isnan(column)].tolist()))}
    nominal = replace(attribute, type="nominal", labels=tuple(map(spell_number, positions)))
    codes = np.array([positions.get(value, np.nan) for value in column.tolist()])
    return data.with_column(index, nominal, codes)


def with_numeric_class(data: Dataset) -> Dataset:
    """Gives a class that was decided to be labels its numbers back."""
    labelled = [name for name in data.roles.named("class") if name in data.names]
    if not data.roles.class_was_numbers or not labelled:
        return data
    index = data.names.index(labelled[0])
    numbers = np.array([*map(float, data.attributes[index].labels), np.nan])
    column = numbers[np.nan_to_num(data.column(index), nan=-1).astype(int)]
    restored = data.with_column(index, Attribute(labelled[0]), column)
    return replace(restored, roles=replace(data.roles, class_was_numbers=False))


def class_is_coded(data: Dataset) -> bool:
    """Whether a class that is declared numeric may be labels, for a scheme that needs them."""
    target = data.class_attribute
    is_decided = target.name in data.roles.named("class")
    return target.type == "numeric" and not is_decided and has_few_whole_values(data.y)


def with_labelled_class(data: Dataset) -> Dataset:
    """Makes a class of numeric codes nominal, with a note."""
    labelled = as_labels(data, data.class_index)
    note(
        f"The class {data.class_attribute.name!r} holds numbers, but only "
        f"{listing(labelled.labels)}, so they are used as labels."
    )
    return labelled


def without_identifiers(data: Dataset) -> Dataset:
    """The data as learners see it: without its IDs and its group, which `cells` still gives."""
    present = [name for name in data.roles.identifying if name in data.names]
    return data.without(*present) if present else data


def _meaning(label: str) -> str | float:
    """What 1.0 and 1, or TRUE and True, have in common. A data frame keeps only that."""
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?", label):
        return float(label)
    return label.lower() if label.lower() in ("true", "false") else label


def _respelled(unseen: list[str], wanted: Attribute) -> dict[str, int]:
    """The labels that differ from just one of the training data's only in spelling."""
    meanings = [_meaning(label) for label in wanted.labels] if unseen else []
    counts, places = Counter(meanings), {meaning: place for place, meaning in enumerate(meanings)}
    return {label: places[_meaning(label)] for label in unseen if counts[_meaning(label)] == 1}


def _are_measurements(used: list[str], wanted: Attribute) -> bool:
    """Whether the values are numbers of a kind that no label is, as before discretising."""
    if not all(map(is_number, used)):
        return False
    codes = [label for label in wanted.labels if is_number(label)]
    fractions = [label for label in used if not label.lstrip("+-").isdecimal()]
    has_whole_codes = all(code.lstrip("+-").isdecimal() for code in codes)
    return not codes or (has_whole_codes and 2 * len(fractions) > len(used))


def _changed_type(data: Dataset, here: str, wanted: Attribute) -> DataError:
    message = (
        f"{data.name}: attribute {wanted.name!r} is {here} here but {wanted.type} in the training "
        "data. Give it the same type in both."
    )
    if (here, wanted.type) == ("numeric", "nominal"):
        message += " If it was discretised for training, a FilteredClassifier bins both alike."
    return DataError(message)


def _recode(
    data: Dataset, index: int, wanted: Attribute, is_class: bool, notes: list[str]
) -> tuple[Attribute, Floats]:
    own, column = data.attributes[index], data.column(index)
    positions = {label: position for position, label in enumerate(wanted.labels)}
    used = [own.labels[int(code)] for code in np.unique(column[~np.isnan(column)])]
    unseen = [label for label in used if label not in positions]
    labels = wanted.labels
    if wanted.type == "nominal":
        positions |= _respelled(unseen, wanted)
        unseen = [label for label in unseen if label not in positions]
    if wanted.type != "nominal":
        positions |= {label: len(labels) + offset for offset, label in enumerate(unseen)}
        labels += tuple(unseen)
    elif unseen and is_class:
        raise DataError(
            f"{data.name}: the class {own.name!r} has the label {listing(map(repr, unseen))}, "
            f"which the training data lacks (it has {listing(wanted.labels)}). Correct the label, "
            "or declare it in the training file."
        )
    elif unseen and _are_measurements(used, wanted):
        raise _changed_type(data, "numeric", wanted)
    elif unseen:
        one = "{details} in {columns} does not occur in the training data and counts as a missing "
        several = "{details} in {columns} do not occur in the training data and count as missing."
        notes.append(ColumnNote(one + "value.", several, own.name, list(map(repr, unseen))))
    lookup = np.array([*(positions.get(label, np.nan) for label in own.labels), np.nan])
    recoded = lookup[np.nan_to_num(column, nan=-1).astype(int)]
    return replace(wanted, labels=labels), recoded


def _with_blank(data: Dataset, attribute: Attribute) -> Dataset:
    """The data with one more attribute, which is missing in every row."""
    blank = np.column_stack([data.dense(), np.full(len(data), np.nan)])
    return replace(data, attributes=(*data.attributes, attribute), values=blank, dense_rows=None)


def _with_guesses_of(data: Dataset, like: Dataset) -> Dataset:
    """What was guessed from a table's own rows gives way to what the training data has."""
    wanted = dict(zip(like.names, like.attributes, strict=True))
    if any(wanted[name].is_number for name in data.roles.named("class") if name in wanted):
        data = with_numeric_class(data)
    for index, own in enumerate(data.attributes if data.roles.are_open else ()):
        kind = wanted.get(own.name, own).type
        if {own.type, kind} == {"nominal", "string"}:
            data = data.with_column(index, replace(own, type=kind), data.column(index))
    return data


def _with_identifiers_of(data: Dataset, like: Dataset) -> Dataset:
    """New rows with the ID columns of `like`.

    No learner sees an ID, so new rows need none, and theirs are only remembered.
    """
    for attribute in like.features:
        if attribute.name not in like.roles.identifying:
            continue
        if attribute.name not in data.names:
            data = _with_blank(data, attribute)
        elif data.attributes[index := data.names.index(attribute.name)] != attribute:
            blank = np.full(len(data), np.nan)
            data = data.remembering([attribute.name]).with_column(index, attribute, blank)
    return data


def align(data: Dataset, like: Dataset) -> Dataset:
    """The rows of `data` under the schema of `like`, matched by column and label names."""
    if data.attributes == like.attributes:
        return replace(data, class_index=like.class_index)
    data = _with_identifiers_of(_with_guesses_of(data, like), like)
    target = like.class_attribute
    if target.name not in data.names:
        data = _with_blank(data, target)
    notes: list[str] = []
    places = {name: index for index, name in enumerate(data.names)}
    extra = sorted(set(data.names) - set(like.names))
    data = data.remembering(extra)
    if absent := [name for name in like.names if name not in places]:
        raise DataError(
            f"{data.name} lacks the training data's attribute {listing(map(repr, absent))}."
            + suggestion(absent[0], set(data.origin.columns) - set(like.names))
        )
    for wanted in like.attributes:
        index = places[wanted.name]
        own = data.attributes[index]
        coded = wanted.type == "nominal" and all(v.lstrip("-").isdecimal() for v in wanted.labels)
        if own.type == "numeric" and wanted is target and coded:
            data = as_labels(data, index)
        elif own.type != wanted.type or own.members != wanted.members:
            raise _changed_type(data, own.type, wanted)
        if not wanted.is_number and data.attributes[index] != wanted:
            attribute, recoded = _recode(data, index, wanted, wanted is target, notes)
            if np.isnan(recoded).sum() > np.isnan(data.column(index)).sum():
                data = data.remembering([wanted.name])
            data = data.with_column(index, attribute, recoded)
    if unused := [name for name in extra if name not in like.roles.identifying]:
        notes.append(f"{listing(map(repr, unused))} is not used in training and was left out.")
    for text in merged(notes):
        note(f"{data.name}: {text}")
    order = [places[name] for name in like.names]
    attributes = tuple(
        wanted if wanted.is_number else data.attributes[index]
        for wanted, index in zip(like.attributes, order, strict=True)
    )
    values = data.values[:, order]
    return replace(data, attributes=attributes, values=values, class_index=like.class_index)


def with_class_last(data: Dataset) -> Dataset:
    """The data with its class at the end, where the Explorer looks for it."""
    if data.class_index == len(data.attributes) - 1:
        return data
    order = [*(i for i in range(len(data.attributes)) if i != data.class_index), data.class_index]
    note(f"The class {data.class_attribute.name!r} was moved to the end, where WEKA looks for it.")
    attributes = (*data.features, data.class_attribute)
    return replace(data, attributes=attributes, values=data.values[:, order], class_index=-1)
