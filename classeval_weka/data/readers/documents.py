"""Checks WEKA's XRFF and JSON files before its loaders see them.

Those loaders fill a short row with zeros without a word, and the XML one opens whatever file or
address a document names.
"""

import json
import re
from collections.abc import Iterable
from xml.etree import ElementTree

from classeval_weka.errors import DataError
from classeval_weka.support.nesting import check_nesting, too_deep

_ESCAPE = re.compile(r"((?:\\u(?!001E)[0-9a-fA-F]{4})+|\\/)|\\.")


def _check_widths(widths: Iterable[int | None], declared: int, source: str) -> None:
    """Raises DataError unless each row has the declared width. A sparse row has no width."""
    for number, width in enumerate(widths, 1):
        if width not in (None, declared):
            raise DataError(f"{source}: row {number} has {width} values for {declared} attributes.")


def xml_root(text: str, source: str, kind: str) -> ElementTree.Element:
    """The root of a document that declares no entities. `kind` names its format in a refusal."""
    if "<!ENTITY" in text:
        raise DataError(
            f"{source} declares XML entities, which can reach other files. {kind} has no use for "
            "them: delete the <!ENTITY lines."
        )
    try:
        return ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise DataError(f"{source} is not well-formed XML: {error}.") from None


def plain_xrff(text: str, source: str) -> str:
    """The document's elements alone, written anew: no DOCTYPE is left to point anywhere."""
    root = xml_root(text, source, "XRFF")
    try:
        plain = ElementTree.tostring(root, encoding="unicode")
    except RecursionError:
        raise too_deep(source) from None
    attributes, rows = root.findall("header/attributes/attribute"), root.find("body/instances")
    if root.tag != "dataset" or not attributes or rows is None:
        raise DataError(f"{source} is not XRFF: it needs a <dataset> with attributes and a body.")
    widths = (None if row.get("type") == "sparse" else len(row.findall("value")) for row in rows)
    _check_widths(widths, len(attributes), source)
    return plain


def _unescaped(escape: re.Match[str]) -> str:
    """An escape of JSON, written so that WEKA reads it.

    Other programs write é as \\u00e9 and / as \\/, and WEKA would take that for the label.
    """
    if escape[1] is None:
        return escape[0]
    letters = str(json.loads(f'"{escape[0]}"')).encode(errors="replace").decode()
    return json.dumps(letters, ensure_ascii=False)[1:-1]


def checked_json(text: str, source: str) -> str:
    """The text, if it is in the layout that WEKA saves."""
    # WEKA escapes ' and % as in ARFF, which JSON does not allow.
    standard = re.sub(r"\\(.)", lambda m: m[1] if m[1] in "'%" else m[0], text)
    try:
        content = json.loads(standard, strict=False)
        declared = len(content["header"]["attributes"])
        widths = [None if row.get("sparse") else len(row["values"]) for row in content["data"]]
    except RecursionError:
        raise too_deep(source) from None
    except ValueError as error:
        raise DataError(
            f"{source} is not one JSON document: {error}. Save the data as ARFF, CSV or xlsx."
        ) from None
    except (KeyError, TypeError, AttributeError):
        raise DataError(
            f"{source} is JSON, but not with the header and data that WEKA saves. Save the data "
            "as ARFF, CSV or xlsx."
        ) from None
    check_nesting(content, source)
    _check_widths(widths, declared, source)
    return _ESCAPE.sub(_unescaped, text)
