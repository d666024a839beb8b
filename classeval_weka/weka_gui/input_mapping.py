"""A test set as the Explorer uses one that does not fit: through InputMappedClassifier."""

from dataclasses import replace

import numpy as np

from classeval_weka.data.attribute import Attribute
from classeval_weka.data.dataset import Dataset
from classeval_weka.support.arrays import Floats, floats


def _namesake(test: Dataset, wanted: Attribute) -> int | None:
    names = [name.strip().lower() for name in test.names]
    name = wanted.name.strip().lower()
    return names.index(name) if name in names else None


def _mapped_column(test: Dataset, wanted: Attribute) -> Floats:
    place = _namesake(test, wanted)
    if place is None or test.attributes[place].type != wanted.type:
        return np.full(len(test), np.nan)
    column = test.column(place)
    if wanted.is_number:
        return column
    known = {label: index for index, label in enumerate(wanted.labels) if wanted.type == "nominal"}
    codes = floats([*(known.get(label, np.nan) for label in test.attributes[place].labels), np.nan])
    return floats(codes[np.nan_to_num(column, nan=-1).astype(int)])


def input_mapped(test: Dataset, train: Dataset) -> Dataset:
    """An attribute that is absent or of another type is missing, and so is an unknown label."""
    values = np.column_stack([_mapped_column(test, wanted) for wanted in train.attributes])
    return replace(
        Dataset(train.attributes, values, train.class_index, test.weights), name=test.name
    )


def class_mismatch(test: Dataset, train: Dataset) -> str | None:
    """Why the mapping leaves no test row with a class, if it does."""
    target = train.class_attribute
    if not np.isnan(_mapped_column(test, target)).all():
        return None
    place = _namesake(test, target)
    if place is None:
        return f"it has no attribute {target.name!r}"
    if (kind := test.attributes[place].type) != target.type:
        return f"the type of its class {target.name!r} is {kind}, and the model's is {target.type}"
    return f"no row has a value of {target.name!r} that the model knows"
