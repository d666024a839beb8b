"""Values that WEKA accepts as options and then trips over, or quietly misuses, in training."""

import math
import re
from collections.abc import Callable
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.scheme import Scheme, is_number
from classeval_weka.errors import SchemeError

_Rule = tuple[Callable[[float], bool], str]
_POSITIVE: _Rule = (lambda value: 0 < value < math.inf, "above 0")
_NOT_NEGATIVE: _Rule = (lambda value: value >= 0, "0 or more")
_FOLDS: _Rule = (lambda value: value >= 2, "2 or more")
_FRACTION: _Rule = (lambda value: 0 < value < 1, "between 0 and 1")
_PERCENT: _Rule = (lambda value: 0 <= value <= 100, "from 0 to 100")
_RULES: dict[str, dict[str, _Rule]] = {
    "J48": {"C": _FRACTION, "M": _NOT_NEGATIVE, "N": _FOLDS},
    "PART": {"C": _FRACTION, "M": _NOT_NEGATIVE, "N": _FOLDS},
    "REPTree": {"N": _FOLDS, "M": _NOT_NEGATIVE},
    "JRip": {"F": _FOLDS},
    "IBk": {"K": _POSITIVE, "W": _NOT_NEGATIVE},
    "SMO": {"C": _POSITIVE, "L": _POSITIVE},
    "SMOreg": {"C": _POSITIVE},
    "RBFKernel": {"G": _POSITIVE},
    "Logistic": {"R": _NOT_NEGATIVE},
    "MultilayerPerceptron": {"V": _PERCENT},
    "KStar": {"B": _PERCENT},
    "RandomForest": {"I": _POSITIVE, "P": _POSITIVE},
    "Bagging": {"I": _POSITIVE, "P": _POSITIVE},
    "AdaBoostM1": {"I": _POSITIVE},
    "LogitBoost": {"I": _POSITIVE},
    "RandomCommittee": {"I": _POSITIVE},
    "RandomSubSpace": {"I": _POSITIVE},
    "Stacking": {"X": _FOLDS},
}


def _network_problem(scheme: Scheme) -> str | None:
    if "G" in scheme.flags:
        return "-G opens a window, and there is none here"
    layers = (scheme.get("H") or "a").replace(" ", "").rstrip(",")
    if not re.fullmatch(r"0|([aiot]|0*[1-9]\d*(\.0*)?)(,([aiot]|0*[1-9]\d*(\.0*)?))*", layers):
        return f"-H {layers} is out of range; list each layer's units, or a, i, o or t"
    return None


def _tree_problem(tree: Any) -> str | None:
    """J48 and PART check their options against each other first, before they look at data."""
    header = "@relation none\n@attribute a {x}\n@attribute c {x,y}\n@data\n"
    empty = jvm.java("weka.core.Instances")(jvm.java("java.io.StringReader")(header))
    empty.setClassIndex(1)
    try:
        with jvm.java_errors(SchemeError):
            jvm.java("weka.classifiers.AbstractClassifier").makeCopy(tree).buildClassifier(empty)
    except SchemeError as error:
        # Those checks throw a bare Exception. The want of rows, which comes next, has subclasses.
        if type(error.__cause__) is jvm.java("java.lang.Exception"):
            return str(error).rstrip("!.")
    return None


def range_problem(scheme: Scheme, instance: Any) -> str | None:
    for flag, (holds, allowed) in _RULES.get(scheme.simple_name, {}).items():
        value = scheme.get(flag)
        if value is not None and not (is_number(value) and holds(float(value))):
            return f"-{flag} {value} is out of range; it must be {allowed}"
    if scheme.simple_name == "MultilayerPerceptron":
        return _network_problem(scheme)
    if scheme.simple_name == "IBk" and {"I", "F"} <= scheme.flags:
        return "-I and -F are two ways to weight neighbours; choose one"
    if scheme.simple_name in ("J48", "PART") and scheme.flags & {"U", "R", "N", "Q"}:
        return _tree_problem(instance)
    return None
