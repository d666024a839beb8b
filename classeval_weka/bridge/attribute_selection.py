"""WEKA's attribute evaluators and searches: which go together, and running a pair of them."""

import math
import re
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import CLASSIFIER, EVALUATOR, SEARCH, is_a
from classeval_weka.bridge.construction import build
from classeval_weka.bridge.instances import to_instances
from classeval_weka.bridge.resolution import resolve
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.turns import turn_of
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError, SchemeError
from classeval_weka.support.arrays import Ints

_PACKAGE = "weka.attributeSelection"
_TAKE_A_CLASSIFIER = ("WrapperSubsetEval", "ClassifierSubsetEval", "ClassifierAttributeEval")
_SUBSET_MERIT = re.compile(r"Merit of best subset found: *(-?\d+(?:\.\d+)?)")


def _resolved(scheme: Scheme, base: str) -> Scheme:
    resolved = resolve(scheme, base)
    if resolved.problem:
        raise SchemeError(resolved.problem)
    return resolved.scheme


def resolve_evaluator(text: str) -> Scheme:
    """An attribute evaluator, named in full and with every option.

    A classifier in -B may carry its own options.
    """
    scheme = Scheme.parse(text)
    if scheme.simple_name in _TAKE_A_CLASSIFIER and scheme.get("B"):
        # WEKA wants the classifier's options after "--".
        named = scheme.part("B")
        classifier = _resolved(Scheme(named.name, named.options + scheme.passed_on), CLASSIFIER)
        scheme = scheme.rebuilt(
            scheme.with_option("B", classifier.name).pairs(), classifier.options
        )
    return _resolved(scheme, EVALUATOR)


def resolve_search(text: str) -> Scheme:
    """A search method, named in full and with every option."""
    return _resolved(Scheme.parse(text), SEARCH)


def scores_singly(evaluator: Scheme) -> bool:
    """Whether an evaluator gives each attribute a merit of its own. The others judge subsets."""
    return is_a(evaluator.name, f"{_PACKAGE}.AttributeEvaluator")


def transforms(evaluator: Scheme) -> bool:
    """Whether an evaluator makes new attributes, as PrincipalComponents does."""
    return is_a(evaluator.name, f"{_PACKAGE}.AttributeTransformer")


def is_ranker(search: Scheme) -> bool:
    """Whether the search only sorts attributes by their own merits."""
    return is_a(search.name, f"{_PACKAGE}.Ranker")


def is_unsupervised(evaluator: Scheme) -> bool:
    """Whether an evaluator pays no heed to the class."""
    kinds = ("UnsupervisedAttributeEvaluator", "UnsupervisedSubsetEvaluator")
    return any(is_a(evaluator.name, f"{_PACKAGE}.{kind}") for kind in kinds)


def _subset_merit(search: Any) -> float | None:
    """The merit of the subset that a search found.

    WEKA has no getter for it, and prints three decimals.
    """
    printed = _SUBSET_MERIT.search(str(search.toString()))
    if not printed:
        return None
    for field in search.getClass().getDeclaredFields():
        if field.getName() == "m_bestMerit":
            field.setAccessible(True)
            return math.copysign(float(field.get(search)), float(printed[1]))
    return float(printed[1])


def select(evaluator: Scheme, search: Scheme, data: Dataset, rows: Ints | None) -> dict[str, Any]:
    """Runs the pair on those rows, and gives the outcome as plain data.

    `attributes` are the names that were kept, and `ranking` has each name with its merit, best
    first, if the search ranks. `merit` is that of the best subset, and `text` what WEKA prints.
    """
    table = to_instances(data, rows)
    with turn_of(evaluator), turn_of(search), jvm.java_errors(FitError):
        judge, searcher = build(evaluator), build(search)
        selection = jvm.java(f"{_PACKAGE}.AttributeSelection")()
        selection.setEvaluator(judge)
        selection.setSearch(searcher)
        selection.SelectAttributes(table)
        header = judge.transformedHeader() if transforms(evaluator) else table
        names = [str(header.attribute(index).name()) for index in range(header.numAttributes())]
        kept = [int(i) for i in selection.selectedAttributes() if i != header.classIndex()]
        can_rank = is_a(search.name, f"{_PACKAGE}.RankedOutputSearch")
        ranked = selection.rankedAttributes() if can_rank and searcher.getGenerateRanking() else ()
        return {
            "attributes": [names[index] for index in kept],
            "ranking": [[names[int(index)], float(merit)] for index, merit in ranked],
            "merit": _subset_merit(searcher),
            "text": str(selection.toResultsString()),
        }
