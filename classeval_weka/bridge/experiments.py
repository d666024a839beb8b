"""What a set-up of WEKA's Experimenter holds, and how to get it out of a binary .exp file."""

import struct
from dataclasses import dataclass
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import package_holding
from classeval_weka.bridge.construction import scheme_of
from classeval_weka.bridge.model_files import ALLOW_LIST, lacking_package
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import DataError

_SWING_LIST = (
    "javax.swing.AbstractListModel",
    "javax.swing.DefaultListModel",
    "javax.swing.event.EventListenerList",
)
"""The classes of the list in which a set-up keeps its data sets."""
_WAY_OUT = "Open it in the Experimenter that saved it, and save it as .xml."


@dataclass(frozen=True)
class Experiment:
    """The settings of the Experimenter's Setup tab that decide its numbers."""

    producer: Scheme
    """The result generator. Its -W is the split evaluator, whose -W is a classifier."""
    datasets: tuple[str, ...]
    first_run: int
    last_run: int
    varied: tuple[str, ...] = ()
    """The property that changes from one column to the next, as a path from the producer."""
    values: tuple[str, ...] = ()
    """What that property is set to. Usually these are the classifiers."""
    class_is_first: bool = False
    notes: str = ""


def _why_not(stream: Any, source: str) -> DataError | None:
    for name in map(str, stream.absent):
        if package := package_holding(name):
            return lacking_package(source, name, package)
    if stream.refused:
        return DataError(
            f"{source} was not loaded: it holds {stream.refused}, which is not on the allow-list. "
            f"{_WAY_OUT}"
        )
    if stream.absent or stream.changed:
        name = [*stream.absent, *stream.changed][0]
        return DataError(
            f"{source} was saved by another WEKA, whose {name} is not that of WEKA "
            f"{jvm.weka_version()}. {_WAY_OUT}"
        )
    return None


def _text(value: Any) -> str:
    is_scheme = isinstance(value, jvm.java("weka.core.OptionHandler"))
    return str(scheme_of(value)) if is_scheme else str(jvm.java("java.lang.String").valueOf(value))


def _settings(built: Any) -> Experiment:
    # WEKA has a setter for this field, and no getter.
    class_is_first = jvm.java("weka.experiment.Experiment").class_.getDeclaredField("m_ClassFirst")
    class_is_first.setAccessible(True)
    varied: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    if built.getUsePropertyIterator() and built.getPropertyArray() is not None:
        varied = tuple(map(str, built.getPropertyPath() or ()))
        places = range(built.getPropertyArrayLength())
        values = tuple(_text(built.getPropertyArrayValue(place)) for place in places)
    return Experiment(
        producer=scheme_of(built.getResultProducer()),
        datasets=tuple(map(str, built.getDatasets().toArray())),
        first_run=int(built.getRunLower()),
        last_run=int(built.getRunUpper()),
        varied=varied,
        values=values,
        class_is_first=bool(class_is_first.getBoolean(built)),
        notes=str(built.getNotes() or ""),
    )


def _as_of_this_java(content: bytes) -> bytes:
    """Swing's classes get a new serial number in most versions of Java, and keep their fields."""
    for name in _SWING_LIST:
        described = jvm.java("java.io.ObjectStreamClass").lookup(jvm.java(name).class_)
        number = struct.pack(">q", described.getSerialVersionUID())
        heading = b"r" + struct.pack(">H", len(name)) + name.encode()
        before, found, after = content.partition(heading)
        if found:
            content = before + heading + number + after[len(number) :]
    return content


def read_serialised(content: bytes, source: str) -> Experiment:
    """Loads a .exp file through the allow-list of model files. Nothing in it is run."""
    with jvm.java_errors(DataError, f"{source} was not loaded: "):
        pattern = ";".join(["weka.experiment.*", *_SWING_LIST, ALLOW_LIST])
        stream = jvm.java("classeval.ModelFiles")(_as_of_this_java(content), pattern)
    try:
        with jvm.java_errors(DataError, f"{source} is damaged or unfinished: "):
            stream.load()
    except DataError as error:
        problem = _why_not(stream, source)
        if not problem and isinstance(error.__cause__, jvm.java("java.io.InvalidClassException")):
            problem = DataError(f"{source} was saved by another version of Java. {_WAY_OUT}")
        raise problem or error from None
    # A class that has only gained or lost a field still loads, and would misstate its options.
    if problem := _why_not(stream, source):
        raise problem
    if not isinstance(stream.model, jvm.java("weka.experiment.Experiment")):
        raise DataError(f"{source} is not a set-up that WEKA's Experimenter saved.")
    with jvm.java_errors(DataError, f"{source} is damaged: "):
        return _settings(stream.model)
