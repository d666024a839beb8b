"""Data that only WEKA can hand over."""

from dataclasses import replace
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.instances import from_instances
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import DataError


def is_wrapped(source: object) -> bool:
    """Whether it is an `Instances` of python-weka-wrapper3. Asking starts no Java."""
    kinds = type(source).__mro__
    return any((k.__module__, k.__name__) == ("weka.core.dataset", "Instances") for k in kinds)


def from_wrapper(instances: Any) -> Dataset:
    """A copy of the wrapper's Instances. If they have no class yet, it is the last attribute."""
    with jvm.java_errors(DataError, "The Instances cannot be read: "):
        data = from_instances(instances.jobject, "data")
    return replace(data, name=data.relation.partition("-weka.filters.")[0] or "data")
