"""What makes a score worthless, though it was computed rightly. A conclusion must say it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import numpy as np

from classeval_weka.data.cells import MISSING_WORDS
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.role_rules import (
    Column,
    columns_of,
    counts_rows,
    holds_sentences,
    identifies_rows,
    numbered,
    subject_column,
)
from classeval_weka.errors import UsageError, listing
from classeval_weka.learners.base import Learner
from classeval_weka.learners.suitability import is_removed_by_steps
from classeval_weka.resampling.base import Resampling, Split
from classeval_weka.resampling.derived import Stream
from classeval_weka.resampling.holdout import SuppliedTestSet
from classeval_weka.support.arrays import Ints
from classeval_weka.support.spelling import spell

_SPLITS_TRIED = 20
_MOST_COPIES = 0.2
"""The share of test rows with a copy among the training rows that real data can have by itself."""
_MANY_VALUES = 20


def flaws(data: Dataset, resampling: Resampling, learners: Sequence[Learner] = ()) -> list[str]:
    """A sentence for each column that spoils scores on this data under these splits.

    `data` is as a Pairing has it. A column that the steps of all `learners` remove spoils nothing.
    """
    if not len(data):
        return []
    is_supplied = isinstance(resampling, SuppliedTestSet)
    inputs = (data if is_supplied else resampling.prepare(data)).features
    hidden = data.roles.identifying
    names = [a.name for a in inputs if a.name not in hidden]
    columns = list(columns_of(data, names))

    def is_seen(column: Column) -> bool:
        return not learners or not all(is_removed_by_steps(data, column.name, x) for x in learners)

    labelled = {attribute.name for attribute in inputs if attribute.type == "nominal"}
    leaks = [c.name for c in columns if _gives_class_away(c, data) and is_seen(c)]
    texts = [c.name for c in columns if c.name in labelled and holds_sentences(c) and is_seen(c)]
    found = []
    if leaks:
        found.append(
            f"Do not trust this result: {listing(map(repr, leaks))} numbers the rows of "
            f"{data.name} in the order of their class, so it gives the class away. Leave it out "
            f"with {spell('drop', leaks[0])}."
        )
    # Hiding the subject's column from the learners leaves its rows as alike as they were.
    dropped = [] if data.roles.are_open else data.left_out
    subjects = [*columns, *columns_of(data, dropped)]
    found += list(_shared_subjects(data, resampling, subjects)) or _copied_rows(data, resampling)
    if texts:
        found.append(
            f"This result says nothing of the words in {listing(map(repr, texts))}: each sentence "
            f"in {data.name} is one label. Read it as text with {spell('string', texts[0])}."
        )
    return [*found, *_class_flaws(data)]


def _gives_class_away(column: Column, data: Dataset) -> bool:
    """Whether a column numbers the rows, and neighbours by number are far too alike in class."""
    if column.is_text or not (identifies_rows(column) or counts_rows(column)):
        return False
    known = (column.codes >= 0) & np.isfinite(data.y)
    y = data.y[known][np.argsort(column.codes[known], kind="stable")]
    if len(y) < 20 or np.ptp(y) == 0:
        return False
    if data.labels:
        by_chance = 1 - ((np.unique(y, return_counts=True)[1] / len(y)) ** 2).sum()
        likeness = 1 - (np.diff(y) != 0).mean() / by_chance
    else:
        likeness = 1 - (np.diff(y) ** 2).mean() / (2 * y.var())
    if identifies_rows(column):
        return bool(likeness > max(0.3, 4 / np.sqrt(len(y))))
    # A year or a day may really go with the class, unless the file is simply sorted by class.
    return bool(data.labels and np.count_nonzero(np.diff(y)) < len(np.unique(y)))


def _shared_subjects(data: Dataset, resampling: Resampling, columns: list[Column]) -> Iterator[str]:
    """A design in time order tests known subjects on purpose, so it gets a milder sentence."""
    subject = None if data.roles.group else subject_column(columns, data)
    name = subject.name if subject else data.roles.group
    if name is None or resampling.kind == "train":
        return
    if isinstance(resampling, SuppliedTestSet):
        if name not in (*resampling.test.names, *resampling.test.origin.columns):
            return
        cells = [*data.cells(name), *resampling.test.cells(name)]
        subjects = numbered(np.array([c if c is None else str(c) for c in cells], dtype=object))
        way_out = "Test on other subjects."
    else:
        subjects = numbered(data.as_read(name))
        way_out = f"Keep them together with {spell('group', name)}."
    try:
        splits = list(islice(resampling.splits(data), _SPLITS_TRIED))
    except UsageError:
        # The run itself refuses splits that cannot be made.
        return
    share = sum(_count_known(subjects, s) for s in splits) / max(
        1, sum(len(s.test) for s in splits)
    )
    if share <= 0.02:
        return
    found = (
        f"{100 * share:.0f} % of the test rows of {data.name} have a {name!r} that was trained on"
    )
    if isinstance(resampling, Stream) or resampling.times(data) is not None:
        yield f"This result holds for known subjects only: {found}."
    else:
        yield f"Do not trust this result for new subjects: {found}. {way_out}"


def _count_known(subjects: Ints, split: Split) -> int:
    """The test rows whose subject was trained on. A stream learns from each row it has tested."""
    tested = subjects[split.test]
    tested = tested[tested >= 0]
    if not len(split.train):
        return len(tested) - len(np.unique(tested))
    return int(np.isin(tested, subjects[split.train]).sum())


def _copied_rows(data: Dataset, resampling: Resampling) -> list[str]:
    """A sentence if the test rows are copies of training rows, where chance would not do that."""
    split = next(iter(resampling.splits(data)))
    if resampling.kind == "train" or data.is_sparse or not len(split.train):
        return []
    values = np.nan_to_num(resampling.prepare(data).dense(), nan=-1, posinf=-2, neginf=-3)
    # Equal rows get equal sums, and others as good as never.
    random = Random(1)
    sums = (values * [random.random() for _ in range(values.shape[1])]).sum(axis=1)
    share = np.isin(sums[split.test], sums[split.train]).mean()
    is_same_file = share == 1 and len(split.test) == len(split.train) and resampling.kind == "test"
    if share <= _MOST_COPIES:
        return []
    counts = sorted(len(np.unique(column)) for column in values[:10_000].T)
    possible_rows = np.prod(counts[::-1][:_MANY_VALUES], dtype=float)
    has_measurements = counts[-1] >= _MANY_VALUES and possible_rows > len(values) ** 2
    if not (is_same_file or has_measurements):
        return []
    return [
        f"Do not trust this result: {100 * share:.0f} % of the test rows of {data.name} are copies "
        "of training rows. Remove the copies, or test on other rows."
    ]


def _class_flaws(data: Dataset) -> Iterator[str]:
    """What only a file with WEKA's meaning can have."""
    name = data.class_attribute.name
    if data.roles.are_open:
        return
    if gaps := [label for label in data.labels if label in MISSING_WORDS]:
        yield (
            f"This result counts {listing(gaps)} as a label of {name!r}. If it marks a missing "
            "value, the result is wrong: write ? in its place."
        )
    is_numeric = data.class_attribute.type == "numeric"
    if is_numeric and len(np.unique(data.y[~np.isnan(data.y)])) == 2:
        yield (
            f"This is a regression, though {name!r} has only two values, so it says nothing of "
            f"accuracy. To classify, pass {spell('nominal', name)}."
        )
