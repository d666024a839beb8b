"""WEKA's .model files: a serialised classifier, then the header of its training data."""

import gzip
import io
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import package_advice, package_holding
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.construction import scheme_of
from classeval_weka.bridge.fitted_filters import FittedFilter, parted
from classeval_weka.bridge.guard.objects import secure_model
from classeval_weka.bridge.guard.refusal import UnsafeError
from classeval_weka.bridge.inner_header import inner_header
from classeval_weka.bridge.instances import from_instances, to_instances
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import DataError
from classeval_weka.support import limits
from classeval_weka.support.events import note
from classeval_weka.support.output_files import writing
from classeval_weka.support.spelling import spell

_REFUSED = (
    "weka.gui.**",
    "weka.knowledgeflow.**",
    "weka.experiment.**",
    "weka.core.converters.**",
    "weka.core.scripting.**",
    "weka.core.packageManagement.**",
    "weka.core.SerializedObject",
    "weka.classifiers.scripting.**",
    "weka.classifiers.misc.SerializedClassifier",
)
_ALLOWED = {
    "weka": "classifiers.** filters.** core.** estimators.** attributeSelection.** clusterers.** "
    "associations.**",
    "java.lang": "Object String StringBuffer StringBuilder Enum Number Boolean Byte Character "
    "Short Integer Long Float Double",
    "java.util": "ArrayList Arrays$ArrayList Vector Stack LinkedList ArrayDeque HashMap "
    "LinkedHashMap TreeMap Hashtable Properties Map$Entry HashSet LinkedHashSet TreeSet BitSet "
    "List Map Set Collections$Empty* Collections$Singleton* Collections$Unmodifiable* "
    "Random Date Calendar GregorianCalendar Locale TimeZone SimpleTimeZone Currency "
    "regex.Pattern concurrent.atomic.AtomicInteger concurrent.atomic.AtomicLong",
    "java.text": "*",
    "java.math": "*",
    "java.io": "File",
    "sun.util.calendar": "ZoneInfo",
    "no.uib.cipr.matrix": "**",
}
ALLOW_LIST = ";".join(
    [
        # Only sums and counts, which filters such as MathExpression keep of each column.
        "weka.experiment.Stats",
        *(f"!{pattern}" for pattern in _REFUSED),
        *(f"{package}.{name}" for package, names in _ALLOWED.items() for name in names.split()),
    ]
)
"""The classes that a model may hold, besides those of the user's own packages and jars."""
_ALWAYS_UNPACKED_BYTES = 32 * 1024**2
_MOST_PACKING = 50
"""The most times its own size that a file may unpack to, once it is past the size above."""
_APPENDIX = b"classeval 1\n"
_REWRITTEN_SINCE_3_6 = {"weka.classifiers.Classifier", "weka.core.Attribute", "weka.core.Instance"}


def serialise(classifier: Classifier, marker: str = "", appendix: bytes = b"") -> bytes:
    """The content of a .model file. A marker goes in front of the relation's name.

    An appendix follows the header as plain bytes, which WEKA takes for the end of the file.
    """
    header = classifier.header.stringFreeStructure()
    header.setRelationName(marker + str(header.relationName()))
    buffer = jvm.java("java.io.ByteArrayOutputStream")()
    with jvm.java_errors(DataError, "The model cannot be saved: "):
        stream = jvm.java("java.io.ObjectOutputStream")(buffer)
        stream.writeObject(classifier.model)
        stream.writeObject(header)
        if appendix:
            stream.write(_APPENDIX + appendix)
        stream.close()
    return bytes(buffer.toByteArray())


def _unpacked(content: bytes, source: str) -> bytes:
    most = min(max(_ALWAYS_UNPACKED_BYTES, _MOST_PACKING * len(content)), limits.FILE_BYTES - 16)
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as stream:
            # Measured first, piece by piece, so that a refusal takes no memory.
            if stream.seek(most + 1) <= most:
                stream.seek(0)
                return stream.read()
    except (OSError, EOFError, zlib.error):
        raise DataError(f"{source} is a damaged or unfinished gzip file.") from None
    raise DataError(
        f"{source} was not loaded: it unpacks to more than {most >> 20} MB, out of all proportion "
        "to its size. If you expect that, unpack it yourself."
    )


def _older(source: str) -> DataError:
    return DataError(
        f"{source} was saved by an older WEKA, whose models WEKA {jvm.weka_version()} cannot use. "
        "Train the model again from its data."
    )


def lacking_package(source: str, name: str, package: str) -> DataError:
    """The error for a saved file that holds a class of a package which is not loaded."""
    advice = package_advice(name.rpartition(".")[2], package)
    return DataError(f"{source} needs a package. {advice}", parameter="packages")


def _why_not(stream: Any, source: str) -> DataError | None:
    """What the reader met on its way, in plain words."""
    is_older = bool(_REWRITTEN_SINCE_3_6 & set(map(str, stream.changed)))
    absent = [str(name).lstrip("[L").rstrip(";").partition("$")[0] for name in stream.absent]
    for name in absent:
        if package := package_holding(name):
            simple = name.rpartition(".")[2]
            if is_older:
                return DataError(f"{_older(source)} {package_advice(simple, package)}")
            return lacking_package(source, name, package)
    if is_older:
        return _older(source)
    if stream.refused:
        return DataError(
            f"{source} was not loaded: it holds {stream.refused}, which is not on the allow-list."
        )
    if stream.isOversized:
        return DataError(f"{source} was not loaded: it claims to hold more than it can.")
    if absent:
        return DataError(
            f"{source} needs the class {absent[0]}, which WEKA {jvm.weka_version()} does not have. "
            f"Add its package with {spell('packages')} or its jar with {spell('jars')}; if another "
            "version of WEKA saved the model, train it again.",
            parameter="packages",
        )
    return None


def _other_version(stream: Any, source: str) -> DataError:
    changed = str(stream.changed[0]).rpartition(".")[2]
    return DataError(
        f"{source} was saved by an older or newer WEKA, whose {changed} differs from that of WEKA "
        f"{jvm.weka_version()}. Train the model again from its data, or name the WEKA that saved "
        f"it with {spell('weka_jar')}."
    )


def _read(content: bytes, source: str, pattern: str) -> Any:
    if content.startswith(b"\x1f\x8b"):
        content = _unpacked(content, source)
    if not content.startswith(b"\xac\xed\x00\x05"):
        raise DataError(f"{source} is not a model saved by WEKA.")
    with jvm.java_errors(DataError, f"{source} was not loaded: "):
        stream = jvm.java("classeval.ModelFiles")(content, pattern)
    try:
        with jvm.java_errors(DataError, f"{source} is damaged or unfinished: "):
            stream.load()
    except DataError as error:
        fallback = _other_version(stream, source) if stream.changed else error
        raise _why_not(stream, source) or fallback from None
    if problem := _why_not(stream, source):
        raise problem
    if not isinstance(stream.model, jvm.java("weka.classifiers.Classifier")):
        held = "nothing" if stream.model is None else type(stream.model).__name__
        raise DataError(f"{source} does not hold a classifier, but {held.rpartition('.')[2]}.")
    return stream


def _check_works(stream: Any, source: str) -> None:
    """Java leaves a field empty if the file lacks it, and the model fails only once it is used."""
    try:
        with jvm.java_errors(DataError):
            model = jvm.java("weka.classifiers.AbstractClassifier").makeCopy(stream.model)
            model.toString()
            if isinstance(stream.header, jvm.java("weka.core.Instances")):
                row = jvm.java("weka.core.DenseInstance")(stream.header.numAttributes())
                row.setDataset(stream.header)
                model.distributionForInstance(row)
    except DataError as error:
        if isinstance(error.__cause__, jvm.java("java.lang.NullPointerException")):
            raise _other_version(stream, source) from None


def _deserialise(content: bytes, source: str, pattern: str) -> tuple[Any, Any, bytes]:
    """The Java classifier, its header or None, and any appendix.

    The pattern "*" trusts the content fully.
    """
    stream = _read(content, source, pattern)
    if pattern != "*":
        try:
            with jvm.java_errors(DataError, f"{source} is damaged: "):
                secure_model(stream.model)
        except UnsafeError as error:
            raise DataError(
                f"{source} was not loaded: {error.reason}. A model may not touch files, windows, "
                "connections or programs."
            ) from None
    if stream.changed:
        _check_works(stream, source)
    is_header = isinstance(stream.header, jvm.java("weka.core.Instances"))
    if not is_header:
        return stream.model, None, b""
    with jvm.java_errors(DataError, f"{source} is damaged or unfinished: "):
        rest = bytes(stream.readAllBytes())
    return (
        stream.model,
        stream.header,
        rest[len(_APPENDIX) :] if rest.startswith(_APPENDIX) else b"",
    )


def restore(content: bytes, header: Dataset) -> Classifier:
    """What `serialise` gave, out of a pickle. That can run any code already, so all is trusted."""
    model, saved, _ = _deserialise(content, "The pickle", "*")
    return Classifier(model, to_instances(replace(header, relation=str(saved.relationName()))))


@dataclass(frozen=True)
class Saved:
    """What a .model file holds. `header` describes what the classifier gets from the filters."""

    relation: str
    filters: tuple[FittedFilter, ...]
    header: Dataset
    scheme: Scheme
    classifier: Classifier
    appendix: bytes = b""


def read(content: bytes, path: Path | str, trained_on: Dataset | None) -> Saved:
    """The content of a .model file. The training data stands in for a header that it lacks."""
    model, header, appendix = _deserialise(content, str(path), ALLOW_LIST)
    if header is None:
        header = _lacking_header(model, path, trained_on)
    with jvm.java_errors(DataError, f"{path} is damaged: "):
        filters, model, inner = parted(model, header)
    data = from_instances(inner.stringFreeStructure(), Path(path).stem)
    classifier = Classifier(model, to_instances(data))
    return Saved(str(header.relationName()), filters, data, scheme_of(model), classifier, appendix)


def _lacking_header(model: Any, path: Path | str, trained_on: Dataset | None) -> Any:
    """The header of a model that was saved without one.

    It is never that of the rows to predict, whose columns or labels may be in another order.
    """
    inner = inner_header(model)
    if inner is not None:
        own = from_instances(inner, Path(path).stem)
        with suppress(DataError):
            _check_suits(Classifier(model, inner), own, path)
            return inner
    if trained_on is None:
        raise DataError(
            f"{path} does not say which attributes and labels its model was trained on, or in "
            f"which order. Name its training file with {spell('trained_on')}.",
            parameter="trained_on",
        )
    header = to_instances(trained_on).stringFreeStructure()
    _check_suits(Classifier(model, header), trained_on, path)
    note(f"{path} has no header, so its attributes are those of {trained_on.name}.")
    return header


def _check_suits(classifier: Classifier, data: Dataset, path: Path | str) -> None:
    """Raises DataError if a model does not suit the data.

    With no header, only the class can be held against the data.
    """
    lead = (
        f"{path} does not suit {data.name}, which needs the columns of the training data in their "
        "order, the class included. "
    )
    with jvm.java_errors(DataError, lead + "WEKA says: "):
        classifier.model.getCapabilities().testWithFail(classifier.header.classAttribute(), True)
        row = jvm.java("weka.core.DenseInstance")(len(data.attributes))
        row.setDataset(classifier.header)
        model = jvm.java("weka.classifiers.AbstractClassifier").makeCopy(classifier.model)
        shares = list(model.distributionForInstance(row))
    outputs = len(shares)
    if outputs != max(len(data.labels), 1):
        predicted = "a number" if outputs == 1 else f"one of {outputs} labels"
        held = f"has {len(data.labels)} labels" if data.labels else "is a number"
        raise DataError(f"{lead}It predicts {predicted}, and {data.class_attribute.name!r} {held}.")
    # A tree sizes its answer by the data, and drops the share of the labels that this lacks.
    if data.labels and 0 < sum(shares) < 0.999:
        raise DataError(f"{lead}It knows more labels than {data.class_attribute.name!r} has.")


def write(
    classifier: Classifier, path: Path | str, marker: str = "", appendix: bytes = b""
) -> None:
    """Writes a .model file that the Explorer opens, gzipped if the name ends in .gz."""
    content = serialise(classifier, marker, appendix)
    with writing(path) as temporary:
        temporary.write_bytes(gzip.compress(content) if str(path).endswith(".gz") else content)
