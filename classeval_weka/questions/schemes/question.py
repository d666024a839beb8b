"""What WEKA offers, and what each option means."""

from __future__ import annotations

import difflib
import re
from collections.abc import Mapping, Sequence

from classeval_weka.bridge import catalogue, resolution
from classeval_weka.bridge.catalogue import KINDS, MAIN_KINDS, SchemeEntry
from classeval_weka.bridge.classes import class_index, is_a
from classeval_weka.bridge.description import describe
from classeval_weka.bridge.references import Reference, references_of
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.loading import DataSource, as_dataset
from classeval_weka.errors import SchemeError
from classeval_weka.questions.schemes.result import SchemeDescription, SchemeList
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.measure_based.description import described, with_settings
from classeval_weka.tuning.measure_based.text import is_measure_based

_WEKAS_WORDS = {
    "boosting": "boost",
    "knn": "k-nearest",
    "k-nn": "k-nearest",
    "neural": "multi-layer perceptron",
    "mlp": "multi-layer perceptron",
    "pca": "principal components",
    "naïve": "naive",
}
"""WEKA's words for those of the textbooks that its descriptions do not use."""


def _levelled(text: str) -> str:
    """British and American spellings become one: neighbour and neighbor, -ise and -ize."""
    return text.lower().replace("our", "or").replace("is", "iz")


def _authors(entry: SchemeEntry) -> list[str]:
    return re.findall(r"(?m)^(.*?)(?: \(\d{4}\)|:)", entry.citation)


def _matching(found: Sequence[SchemeEntry], search: str) -> list[SchemeEntry]:
    """The schemes that have every word, the sooner the better. A cited title comes last."""
    words = search.lower().split()
    wanted = [{_levelled(word), _levelled(_WEKAS_WORDS.get(word, word))} for word in words]

    def has_words(*texts: str) -> bool:
        text = _levelled(" ".join(texts))
        return all(any(form in text for form in forms) for forms in wanted)

    def rank(one: SchemeEntry) -> tuple[bool, bool]:
        return not has_words(one.name, one.group), not has_words(one.name, one.summary)

    kept = [one for one in found if has_words(one.name, one.group, one.prose, *_authors(one))]
    kept = kept or [one for one in found if has_words(one.name, one.group, one.description)]
    return sorted(kept, key=rank)


def schemes(
    search: str | None = None,
    *,
    kind: str | None = None,
    data: DataSource | None = None,
    unsuitable: bool = False,
) -> SchemeList:
    """List WEKA's classifiers, filters, kernels, attribute evaluators and searches.

    Those of loaded packages are included.

    Parameters
    ----------
    search
        Keep the schemes whose name or description has all of these words.
    kind
        One of classifier, filter, kernel, evaluator and search, or an option's `scheme_kind`.
    data
        Keep the schemes that can handle this data with their default options.
    unsuitable
        With `data`, keep the others too, each with WEKA's reason as its `objection`.

    Examples
    --------
    >>> [entry.name for entry in schemes("C4.5", kind="classifier")]
    ['J48', 'PART', 'REPTree']
    """
    check_parameter("search", search is None or isinstance(search, str), "must be text.")
    check_parameter("kind", kind is None or isinstance(kind, str), "must be text.")
    check_parameter("unsuitable", data is not None or not unsuitable, f"needs {spell('data')}.")
    dataset = None if data is None else as_dataset(data)
    kinds = [catalogue.kind_name(catalogue.base_class(kind))] if kind else list(MAIN_KINDS)
    offered = [one for each in kinds for one in catalogue.entries(each)]
    found = sorted(_matching(offered, search or ""), key=lambda one: kinds.index(one.kind))
    if dataset is None:
        return SchemeList(tuple(found), search)
    kept = [one for one in catalogue.judged(found, dataset) if unsuitable or not one.objection]
    return SchemeList(tuple(kept), search, dataset.name)


def _kind_of(name: str) -> str:
    """The first kind that has a class of this name, so that NaiveBayes is the classifier."""
    ending = "." + name.lstrip(".")
    indexed = class_index().get(name.rpartition(".")[2], [])
    named = [full for full in indexed if f".{full}".endswith(ending)] or [name]
    for kind, base in KINDS.items():
        if any(is_a(full, base) for full in named):
            return kind
    if name in indexed:
        return name
    # The nearest name decides among which kind the error looks for what was meant.
    kinds = {one.name.lower(): kind for kind in MAIN_KINDS[::-1] for one in catalogue.entries(kind)}
    near = difflib.get_close_matches(name.rpartition(".")[2].lower()[:200], kinds, 1, 0.75)
    return kinds[near[0]] if near else "classifier"


def _parsed(scheme: str, kind: str | None) -> tuple[Scheme, str]:
    check_parameter("scheme", isinstance(scheme, str | Scheme), 'must be text, such as "J48".')
    parsed = Scheme.parse(str(scheme))
    return parsed, kind or _kind_of(parsed.name)


def describe_scheme(
    scheme: str, *, kind: str | None = None, data: DataSource | None = None
) -> SchemeDescription:
    """One scheme's description, options, references, and the data that it takes.

    Parameters
    ----------
    scheme
        Its name. Any options after it become each option's `value`.
    kind
        Needed only where two kinds share a name, as the filter and the evaluator
        PrincipalComponents do.
    data
        If the scheme cannot handle this data, `entry.objection` is WEKA's reason.

    Examples
    --------
    >>> option = describe_scheme("J48 -M 5").options[3]
    >>> option.flag, option.property, option.default, option.value
    ('-M', 'minNumObj', 2, 5)
    """
    dataset = None if data is None else as_dataset(data)
    if is_measure_based(scheme):
        found = described(scheme, dataset)
    else:
        found = describe(*_parsed(scheme, kind), dataset)
    return SchemeDescription(**vars(found))


def with_properties(scheme: str, values: Mapping[str, object], *, kind: str | None = None) -> str:
    """The scheme as WEKA prints it, after setting properties by the names that the GUI shows.

    A value is a bool, a number, text, or a list of texts; a nested scheme is its text. A path such
    as `kernel.gamma` reaches inside. An option that has no property goes by its flag: "-U".

    >>> with_properties("J48", {"minNumObj": 5, "unpruned": True})
    'weka.classifiers.trees.J48 -U -M 5'
    """
    check_parameter("values", isinstance(values, Mapping), "must map names to values.")
    if is_measure_based(scheme):
        return with_settings(scheme, values)
    parsed, kind = _parsed(scheme, kind)
    base = catalogue.base_class(kind)
    named = {str(name): value for name, value in values.items() if not str(name).startswith("-")}
    changed = resolution.with_properties(parsed, named, base)
    for flag, value in values.items():
        if str(flag).startswith("-"):
            # A blank field of a form means that the option is not given.
            setting = value if isinstance(value, bool) else str(value) or False
            changed = changed.with_option(flag[1:], setting)
    resolved = resolution.resolve(changed, base)
    if resolved.problem:
        raise SchemeError(resolved.problem)
    return str(resolved.scheme)


def references(*cited: str) -> list[Reference]:
    """What WEKA cites for the given schemes and for those nested in them, each work once.

    >>> references("J48")[0].text[:57]
    'Ross Quinlan (1993). C4.5: Programs for Machine Learning.'
    """
    parsed = (_parsed(scheme, None) for scheme in cited)
    return references_of(
        resolution.resolve(scheme, catalogue.base_class(kind)).scheme for scheme, kind in parsed
    )
