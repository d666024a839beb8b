"""Reads the scheme that Auto-WEKA chose, from the lines in which it reports that."""

import re

from classeval_weka.bridge.scheme import Scheme

_CLASS, _LIST = r"\s*:\s*([\w.$]+)\s+", r"\s*:\s*\[([^\]]{0,5000})\]\s*"
_CHOICE = re.compile(
    rf"best classifier{_CLASS}arguments{_LIST}"
    rf"(?:attribute search{_CLASS}attribute search arguments{_LIST}"
    rf"attribute evaluation{_CLASS}attribute evaluation arguments{_LIST})?"
)
_SELECTING = "weka.classifiers.meta.AttributeSelectedClassifier"


def _scheme(name: str | None, listed: str | None, default: str) -> Scheme:
    words = (" ".join(word.split()) for word in re.split(r",\s", listed or ""))
    return Scheme(default if name in (None, "null") else name or "", tuple(filter(None, words)))


def chosen_scheme(text: str) -> str | None:
    """The classifier, behind its selection of attributes if it has one. None if there is none."""
    found = _CHOICE.search(text)
    if not found:
        return None
    classifier = _scheme(found[1], found[2], "weka.classifiers.rules.ZeroR")
    if {found[3], found[5]} <= {None, "null"}:
        return str(classifier)
    search = _scheme(found[3], found[4], "weka.attributeSelection.BestFirst")
    evaluator = _scheme(found[5], found[6], "weka.attributeSelection.CfsSubsetEval")
    options = ("-E", str(evaluator), "-S", str(search), "-W", classifier.name)
    passed_on = ("--", *classifier.options) if classifier.options else ()
    return str(Scheme(_SELECTING, (*options, *passed_on)))
