"""What steps make of a data set, found by running them on a few of its rows."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from classeval_weka.bridge.classifier import handles
from classeval_weka.bridge.filters import is_supervised
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.steps import ClassLostError, FittedSteps
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, FitError, listing
from classeval_weka.learners.base import Learner
from classeval_weka.learners.text import TO_WORDS, string_columns, word_step
from classeval_weka.support.arrays import Ints
from classeval_weka.support.events import note
from classeval_weka.support.spelling import spell

_TRIAL_ROWS = 40


def _trial(steps: Sequence[Scheme], data: Dataset) -> Dataset | None:
    """A few rows of the data, passed through the steps.

    None if the steps fail, which they may do only because the rows are few.
    """
    try:
        return FittedSteps.fit(steps, data, _few_rows(data))[1]
    except FitError:
        return None


def _few_rows(data: Dataset) -> Ints:
    labelled = np.flatnonzero(~np.isnan(data.y))
    return labelled[:: max(1, len(labelled) // _TRIAL_ROWS)][:_TRIAL_ROWS]


def steps_need_text(steps: Sequence[Scheme], learner: Learner, data: Dataset) -> bool:
    """Whether ID-like text must stay: it is used, or a step counts columns and would slip."""
    if any(step.simple_name == TO_WORDS for step in steps):
        return True
    texts = string_columns(data)
    passed = _trial(steps, data)
    if passed is None:
        # One step may be there for the text, though a later one needs more rows.
        return len(steps) > 1 and steps_need_text(steps[:-1], learner, data)
    left = string_columns(passed)
    if set(left) != set(texts) or learner.reads_text() or len(left) == len(passed.features):
        return True
    bare = _trial(steps, data.without(*texts))
    expected = passed.without(*left)
    return not (
        bare is not None
        and bare.attributes == expected.attributes
        and np.array_equal(bare.dense(), expected.dense(), equal_nan=True)
    )


def _text_that_blocks(steps: Sequence[Scheme], learner: Learner, data: Dataset) -> list[str]:
    """The text attributes that reach a later step, or the learner, which cannot take them."""
    for count in range(1, len(steps) + 1):
        is_last = count == len(steps)
        if learner.reads_text() if is_last else handles(steps[count], "STRING_ATTRIBUTES"):
            continue
        passed = _trial(steps[:count], data)
        return [] if passed is None else string_columns(passed)
    return []


def _check_class_stays(steps: Sequence[Scheme], data: Dataset) -> None:
    """Supervised steps keep the class, and can be slow; so only those before them are tried."""
    first = list(takewhile(lambda step: not is_supervised(step), steps))
    try:
        if first:
            FittedSteps.fit(first, data, _few_rows(data))
    except ClassLostError as error:
        raise CapabilityError(str(error), parameter="steps") from None
    except FitError:
        return


def check_behind_steps(steps: Sequence[Scheme], learner: Learner, data: Dataset) -> None:
    """Raises CapabilityError if the steps lose the class, or let text through that is of no use."""
    _check_class_stays(steps, data)
    is_bare = any(step.simple_name == TO_WORDS and "P" not in step.flags for step in steps)
    if is_bare and (prefixed := word_step(data)) != TO_WORDS:
        note(
            f"A word in {data.name} is also the name of a column, and WEKA fails if it keeps that "
            f"word. Give the words a prefix, as in {spell('steps', prefixed)}."
        )
    if string_columns(data) and (left := _text_that_blocks(steps, learner, data)):
        raise CapabilityError(
            f"{learner.label} cannot handle {data.name}: the text attribute "
            f"{listing(map(repr, left))} is still there after the steps. Leave it out with "
            f"{spell('drop')}, and then do not count it where a step names columns by number; or "
            "convert it with the step StringToWordVector.",
            parameter="drop",
        )
