"""Data that only WEKA can hand over."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.construction import quietly
from classeval_weka.bridge.instances import from_instances
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import DataError


def is_wrapped(source: object) -> bool:
    """Whether a source is an `Instances` of python-weka-wrapper3. Asking starts no Java."""
    kinds = type(source).__mro__
    return any((k.__module__, k.__name__) == ("weka.core.dataset", "Instances") for k in kinds)


def run_loader(name: str, path: Path, options: Sequence[str]) -> Dataset:
    """Reads a file with a class of weka.core.converters. Only a checked file may be given."""
    # The checked copy of an XRFF file has no DOCTYPE, which Java's XML parser complains of.
    with quietly() if name == "XRFFLoader" else nullcontext(), jvm.java_errors(DataError):
        loader = jvm.java(f"weka.core.converters.{name}")()
        if options:
            loader.setOptions(jvm.strings(options))
        streams = []
        try:
            loader.setSource(jvm.java("java.io.File")(str(path)))
            # C45Loader opens its files anew as it reads, and forgets these.
            streams += _open_streams(loader)
            table = loader.getDataSet()
        finally:
            # A loader leaves its files open, and then Windows cannot delete them.
            for stream in [*streams, *_open_streams(loader)]:
                stream.close()
            # CSVLoader would keep its own copy of the rows for as long as Java runs.
            if (copy := _fields(loader).get("m_tempFile")) is not None:
                copy.delete()
        if table is None:
            raise DataError("a value does not fit its attribute")
        return from_instances(table, "data")


def _fields(loader: Any) -> dict[str, Any]:
    fields = jvm.java("classeval.ObjectGraph").fields(loader.getClass())
    return {str(field.getName()): field.get(loader) for field in fields}


def _open_streams(loader: Any) -> list[Any]:
    closeable = jvm.java("java.io.Closeable")
    return [held for held in _fields(loader).values() if isinstance(held, closeable)]


def from_wrapper(instances: Any) -> Dataset:
    """A copy of the wrapper's Instances. If they have no class yet, it is the last attribute."""
    with jvm.java_errors(DataError, "The Instances cannot be read: "):
        data = from_instances(instances.jobject, "data")
    return replace(data, name=data.relation.partition("-weka.filters.")[0] or "data")
