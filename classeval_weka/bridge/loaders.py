"""Data that only WEKA can hand over."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.building import quietly
from classeval_weka.bridge.instances import from_instances
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import DataError


def is_wrapped(source: object) -> bool:
    """Whether it is an `Instances` of python-weka-wrapper3. Asking starts no Java."""
    kinds = type(source).__mro__
    return any((k.__module__, k.__name__) == ("weka.core.dataset", "Instances") for k in kinds)


def run_loader(name: str, path: Path, options: Sequence[str]) -> Dataset:
    """Reads a file with a class of weka.core.converters. Only a checked file may be given."""
    # The checked copy of an XRFF file has no DOCTYPE, which Java's XML parser complains of.
    with quietly() if name == "XRFFLoader" else nullcontext(), jvm.java_errors(DataError):
        loader = jvm.java(f"weka.core.converters.{name}")()
        if options:
            loader.setOptions(jvm.strings(options))
        try:
            loader.setSource(jvm.java("java.io.File")(str(path)))
            table = loader.getDataSet()
        finally:
            if name == "CSVLoader":
                _remove_copy(loader)
        if table is None:
            raise DataError("a value does not fit its attribute")
        return from_instances(table, "data")


def _remove_copy(loader: Any) -> None:
    """CSVLoader keeps a copy of the rows in the temporary folder, for as long as Java runs."""
    for name, release in (("m_dataDumper", "close"), ("m_tempFile", "delete")):
        field = loader.getClass().getDeclaredField(name)
        field.setAccessible(True)
        if (held := field.get(loader)) is not None:
            getattr(held, release)()


def from_wrapper(instances: Any) -> Dataset:
    """A copy of the wrapper's Instances. If they have no class yet, it is the last attribute."""
    with jvm.java_errors(DataError, "The Instances cannot be read: "):
        data = from_instances(instances.jobject, "data")
    return replace(data, name=data.relation.partition("-weka.filters.")[0] or "data")
