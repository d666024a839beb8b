"""The header of the training data, which most of WEKA's models keep somewhere inside."""

from collections.abc import Iterator
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.filters import filter_names


def _tables(model: Any) -> Iterator[Any]:
    graph, instances = jvm.java("classeval.ObjectGraph"), jvm.java("weka.core.Instances")
    for kind, holders in graph.byClass(model).items():
        for field in graph.fields(kind):
            if field.getType() == instances.class_:
                yield from (table for table in map(field.get, holders) if table is not None)


def inner_header(model: Any) -> Any:
    """The Java header that a model was trained on, or None unless the model leaves no doubt.

    A model may filter its data, and each filter lengthens the relation's name. So the data as it
    came is among the tables that name the fewest filters, and all of those must agree.
    """
    if jvm.java("classeval.Origins").isAdded(model.getClass()):
        return None
    by_depth: dict[int, list[Any]] = {}
    for table in _tables(model):
        by_depth.setdefault(len(filter_names(str(table.relationName()))), []).append(table)
    if not by_depth:
        return None
    first, *others = by_depth[min(by_depth)]
    if first.classIndex() < 0 or not all(first.equalHeaders(other) for other in others):
        return None
    return first.stringFreeStructure()
