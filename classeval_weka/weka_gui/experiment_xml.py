"""Reads the XML that the Experimenter saves a set-up as.

WEKA's own reader builds whatever class the text names, and opens whatever file it points to. Here
the text is only read.
"""

import re
from xml.etree.ElementTree import Element

from classeval_weka.bridge.experiments import Experiment
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.readers.documents import xml_root
from classeval_weka.errors import DataError, shorten

# WEKA escapes these itself, before the XML writer escapes the result once more.
_ESCAPED = {"&amp;": "&", "&quot;": '"', "&apos;": "'", "&lt;": "<", "&gt;": ">"}
_ESCAPED |= {"&#10;": "\n", "&#13;": "\r", "&#9;": "\t"}


def _part(parent: Element, name: str) -> Element:
    """An empty element stands in for one that is absent."""
    return next((child for child in parent if child.get("name") == name), Element("object"))


def _text(element: Element) -> str:
    return re.sub(r"&#?\w+;", lambda found: _ESCAPED.get(found[0], found[0]), element.text or "")


def _scheme(element: Element) -> Scheme:
    words = (_text(word) for word in _part(element, "options"))
    return Scheme(element.get("class", ""), tuple(word for word in words if word))


def _value(element: Element) -> str:
    is_scheme = len(element) > 0 or not _text(element).strip()
    return str(_scheme(element)) if is_scheme else _text(element)


def _is_true(root: Element, name: str) -> bool:
    return _text(_part(root, name)).strip().lower() == "true"


def _run(root: Element, name: str, default: int, source: str) -> int:
    text = _text(_part(root, name)).strip()
    try:
        return int(text or default)
    except ValueError:
        raise DataError(f"{source}: {name} is {shorten(text)!r}, not a whole number.") from None


def read_xml(text: str, source: str) -> Experiment:
    """The settings in the text of a set-up. `source` names it in errors."""
    root = xml_root(text, source, "A set-up")
    if root.get("class") not in ("weka.experiment.Experiment", "weka.experiment.RemoteExperiment"):
        raise DataError(f"{source} is not a set-up that WEKA's Experimenter saved.")
    path = list(_part(root, "propertyPath")) if _is_true(root, "usePropertyIterator") else []
    varied = tuple(_text(_part(node, "property")) for node in path)
    return Experiment(
        producer=_scheme(_part(root, "resultProducer")),
        datasets=tuple(_text(entry) for entry in _part(root, "datasets")),
        first_run=_run(root, "runLower", 1, source),
        last_run=_run(root, "runUpper", 10, source),
        varied=varied,
        values=tuple(map(_value, _part(root, "propertyArray"))) if varied else (),
        class_is_first=_is_true(root, "classFirst"),
        notes=_text(_part(root, "notes")),
    )
