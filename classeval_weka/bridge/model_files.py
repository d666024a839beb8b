"""WEKA's .model files: a serialised classifier, then the header of its training data."""

import gzip
import io
from pathlib import Path
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.filters import filter_names
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import DataError, listing
from classeval_weka.support import limits
from classeval_weka.support.events import note
from classeval_weka.support.writing import writing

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
    "weka": "classifiers.** filters.** core.** estimators.** attributeSelection.** clusterers.**",
    "java.lang": "Object String StringBuffer StringBuilder Enum Number Boolean Byte Character "
    "Short Integer Long Float Double",
    "java.util": "ArrayList Arrays$ArrayList Vector Stack LinkedList ArrayDeque HashMap "
    "LinkedHashMap TreeMap Hashtable Properties Map$Entry HashSet LinkedHashSet TreeSet BitSet "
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
        "maxdepth=10000;maxarray=200000000",
        *(f"!{pattern}" for pattern in _REFUSED),
        *(f"{package}.{name}" for package, names in _ALLOWED.items() for name in names.split()),
        "!*",
    ]
)


def serialise(classifier: Classifier) -> bytes:
    buffer = jvm.java("java.io.ByteArrayOutputStream")()
    with jvm.java_errors(DataError, "The model cannot be saved: "):
        stream = jvm.java("java.io.ObjectOutputStream")(buffer)
        stream.writeObject(classifier.model)
        stream.writeObject(classifier.header.stringFreeStructure())
        stream.close()
    return bytes(buffer.toByteArray())


def deserialise(content: bytes, source: str, pattern: str = ALLOW_LIST) -> tuple[Any, Any]:
    """The Java classifier, and its header or None."""
    if content.startswith(b"\x1f\x8b"):
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.FILE_BYTES - 16)
    if not content.startswith(b"\xac\xed"):
        raise DataError(f"{source} is not a model saved by WEKA.")
    with jvm.java_errors(DataError, f"{source} was not loaded: "):
        model, header = jvm.java("classeval.ModelFiles").read(content, pattern)
    if not isinstance(model, jvm.java("weka.classifiers.Classifier")):
        raise DataError(f"{source} does not hold a classifier.")
    is_header = isinstance(header, jvm.java("weka.core.Instances"))
    return model, header if is_header else None


def note_filters(path: Path | str, trained_on: str, given: str = "") -> None:
    """A model file holds the classifier alone; only the relation's name tells of filters."""
    before, now = (
        [Scheme(name).simple_name for name in filter_names(relation)]
        for relation in (trained_on, given)
    )
    if absent := [name for name in dict.fromkeys(before) if name not in now]:
        note(
            f"The model in {path} was trained on data filtered by {listing(absent)}, and the file "
            "holds no filter. Its predictions are wrong unless their data is filtered the same "
            "way; a FilteredClassifier keeps its filter."
        )


def write(classifier: Classifier, path: Path | str) -> None:
    """Writes a .model file that the Explorer opens, gzipped if the name ends in .gz."""
    note_filters(path, str(classifier.header.relationName()))
    content = serialise(classifier)
    with writing(path) as temporary:
        temporary.write_bytes(gzip.compress(content) if str(path).endswith(".gz") else content)
