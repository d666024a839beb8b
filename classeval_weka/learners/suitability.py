"""Brings learners and data together: what was typed becomes a Learner, and the data suits it."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.reshape import class_is_coded, with_labelled_class, without_identifiers
from classeval_weka.data.review import review
from classeval_weka.data.role_rules import has_few_whole_values
from classeval_weka.errors import CapabilityError, DataError, FitError, listing
from classeval_weka.learners.base import Learner
from classeval_weka.learners.text import name_columns, string_columns, word_step
from classeval_weka.support.events import Advice, keeping_notes, note
from classeval_weka.support.spelling import spell

_COLUMN_NUMBER = re.compile(r"""-[RC] [\\"]*(?!first-last)(first|\d+)(?![.\d])|\b(ATT|a)\d+\b""")
_LAST_COLUMN = re.compile(r"""-[RC] [\\"]*last""")


def _with_class_settled(data: Dataset, learners: Sequence[Learner]) -> Dataset:
    """A declared numeric class of a few whole values becomes labels if a learner needs that."""
    if not class_is_coded(data):
        return data
    name = data.class_attribute.name
    in_need = [learner for learner in learners if learner.needs_labels()]
    if not in_need:
        values = listing(f"{value:g}" for value in np.unique(data.y[~np.isnan(data.y)]))
        text = (
            f"The class {name!r} holds numbers, so this is a regression, though they are only "
            f"{values}. If they are labels, classify them with {spell('nominal', name)}."
        )
        note(Advice(text, "nominal"))
        return data
    labelled = with_labelled_class(data)
    if len(in_need) < len(learners):
        note(
            f"{in_need[0].label} cannot predict a number, so every scheme here classifies "
            f"{name!r}. Leave it out to compare regressions."
        )
    return labelled


def with_likely_labels(data: Dataset) -> Dataset:
    """The types that a learner would meet if it needs labels and cannot take text. Says nothing.

    A column of zeros stands for the words of each text.
    """
    with keeping_notes(aloud=False):
        labelled = with_labelled_class(data) if class_is_coded(data) else data
        seen = _without_names(without_identifiers(labelled))
    for name in string_columns(seen):
        seen = seen.with_column(seen.names.index(name), Attribute(name), np.zeros(len(seen)))
    return seen


def counts_columns(filter_text: str) -> bool:
    """Whether a filter's options name a column by its number, which leaving out an ID shifts."""
    return bool(_COLUMN_NUMBER.search(filter_text))


def _filters_in(part: object) -> Iterator[str]:
    """The filters of a learner or a scheme, however deep: in members, or in tuning's candidates."""
    inner: Sequence[object] = ()
    if isinstance(part, Learner):
        inner = [each for each in part.ingredients() if each is not part]
    elif isinstance(part, Scheme) and part.name.startswith("weka.filters."):
        yield str(part)
    elif isinstance(part, Scheme):
        inner = [each for _, each in part.parts()]
    for each in inner:
        yield from _filters_in(each)


def _steps_count_columns(learner: Learner) -> bool:
    return any(map(counts_columns, _filters_in(learner)))


def is_removed_by_steps(data: Dataset, name: str, learner: Learner) -> bool:
    """Whether the learner's steps take this column out. If not, they would choke on it as text."""
    if not _steps_count_columns(learner):
        return False
    as_text = Attribute(name, "string", ("",))
    try:
        learner.check(data.with_column(data.names.index(name), as_text, np.zeros(len(data))))
    except CapabilityError:
        return False
    return True


def _counted_in_full(data: Dataset, learner: Learner) -> Dataset:
    """Steps count the columns of the file, so the IDs stay for them to remove."""
    for name in data.roles.identifying:
        if name in data.names and not is_removed_by_steps(data, name, learner):
            raise CapabilityError(
                f"A step of {learner.label} names columns by number, and no learner sees {name!r}, "
                f"so it is unclear which are meant. Pass {spell('drop', name)}, and count the "
                "columns without it.",
                parameter="drop",
            )
    return data


def _without_names(data: Dataset) -> Dataset:
    names = name_columns(data)
    if not names:
        return data
    text = (
        f"The text attribute {listing(map(repr, names))} looks like an ID or a name, and was left "
        f"out for schemes that cannot take text. To use its words, pass "
        f"{spell('steps', 'StringToWordVector')}."
    )
    note(Advice(text, "steps"))
    return data.without(*names)


def _may_get_words(learner: Learner) -> bool:
    """Words move the columns, so a step that names one by its place would take another."""
    filters = list(_filters_in(learner))
    names_places = any(counts_columns(text) or _LAST_COLUMN.search(text) for text in filters)
    return learner.takes_steps and not names_places


def _without_texts(data: Dataset, step: str, learners: Sequence[Learner]) -> Dataset:
    """The data without its text, for learners to which `step` cannot be added."""
    texts = string_columns(data)
    if any(any(_filters_in(learner)) for learner in learners):
        parameter, way_out = "steps", f"put {spell('steps', step)} among the steps"
    else:
        # With -O the words are chosen without the class, so the whole file may be filtered.
        parameter, way_out = "filters", f"pass {spell('filters', f'{step} -O')}"
    found = f"{_stems(learners)} cannot take the text in {listing(map(repr, texts))}"
    if len(texts) == len(data.features):
        raise CapabilityError(f"{found}. To use its words, {way_out}.", parameter=parameter)
    note(Advice(f"{found}, so it was left out. To use its words, {way_out}.", parameter))
    return data.without(*texts)


def _stems(learners: Sequence[Learner]) -> str:
    return listing(dict.fromkeys(learner.stem for learner in learners), 5)


def _without_strings(
    data: Dataset, learners: Sequence[Learner], words: bool
) -> list[tuple[Dataset, Learner]]:
    """The data and each learner that cannot take its strings, such that none gets through."""
    data = _without_names(data)
    texts = string_columns(data)
    if not texts:
        return [(data, learner) for learner in learners]
    wordless = [learner for learner in learners if not (words and _may_get_words(learner))]
    step = word_step(data)
    bare = _without_texts(data, step, wordless) if wordless else data
    if worded := [learner for learner in learners if learner not in wordless]:
        text = (
            f"{_stems(worded)} cannot take text, so StringToWordVector turns "
            f"{listing(map(repr, texts))} into words, inside each training set. To set its "
            f"options, give it to {spell('steps')}."
        )
        note(Advice(text, "steps"))
    return [
        (bare, learner)
        if learner in wordless
        else (data, learner.with_words(step, data).named(learner.label))
        for learner in learners
    ]


def suited(
    data: Dataset,
    learners: Sequence[Learner],
    visible: Callable[[Dataset], Dataset],
    *,
    words: bool = True,
) -> list[tuple[Dataset, Learner]]:
    """Each learner with the data as it can use it. All keep the same rows and the same class.

    A learner that cannot take text comes back behind StringToWordVector, under its own label.
    Without `words`, for a question that needs the bare scheme, the text is left out instead.
    `visible` takes away a column that the rows are split by, which no note should blame.
    """
    if np.isnan(data.y).all():
        raise DataError(f"{data.name} has no row with a value of {data.class_attribute.name!r}.")
    whole = _with_class_settled(data, learners)
    seen = without_identifiers(whole)
    for warning in review(visible(seen)):
        note(warning)
    pairs = [(seen, learner) for learner in learners]
    if string_columns(seen):
        places = [place for place, learner in enumerate(learners) if not learner.keeps_text(seen)]
        changed = _without_strings(seen, [learners[p] for p in places], words) if places else []
        for place, pair in zip(places, changed, strict=True):
            pairs[place] = pair
    return [
        (_counted_in_full(whole, given), given)
        if seen is not whole and _steps_count_columns(given)
        else pair
        for given, pair in zip(learners, pairs, strict=True)
    ]


def class_advice(data: Dataset) -> str:
    """Advice on a class that a learner cannot take: how to choose another, or read it otherwise."""
    target, roles = data.class_attribute, data.roles
    found = f"The class is {target.name!r}, which is {target.type}"
    if roles.class_was_numbers:
        return f"{found}; {spell('numeric', target.name)} reads it as numbers."
    if target.type == "numeric" and has_few_whole_values(data.y):
        return f"{found}; {spell('nominal', target.name)} reads it as labels."
    labelled = [a.name for a in data.features if a.type == "nominal" and len(a.labels) > 1]
    if data.labels or not labelled:
        return f"{found}; {spell('class_attribute')} picks another."
    return (
        f"{found}. Labels are in {listing(map(repr, labelled), 5)}: choose the class with "
        f"{spell('class_attribute', labelled[0] if len(labelled) == 1 else None)}."
    )


@contextmanager
def advice_on_unlabelled_rows() -> Iterator[None]:
    """WEKA's classifiers skip rows without a class, but its supervised filters fail on them."""
    try:
        yield
    except FitError as error:
        if "Cannot handle missing class values" not in str(error):
            raise
        way_out = spell("filters", "SubsetByExpression -E not(ismissing(CLASS))")
        raise FitError(f"{error} Leave those rows out with {way_out}.") from None
