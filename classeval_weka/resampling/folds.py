"""The three ways to cut rows into folds: WEKA's, by groups, and in the order of time."""

from collections.abc import Iterator

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.resampling.java_random import JavaRandom
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.spelling import spell


def _grouped_by_class(rows: Ints, y: Floats) -> Ints:
    """Gathers each class by swapping, which gives another order than a stable sort would."""
    order, classes = rows.tolist(), np.nan_to_num(y, nan=-1).tolist()
    free = 1
    while free < len(order):
        wanted = classes[order[free - 1]]
        for place in range(free, len(order)):
            if classes[order[place]] == wanted:
                order[free], order[place] = order[place], order[free]
                free += 1
        free += 1
    return np.array(order, np.int64)


def weka_folds(data: Dataset, folds: int, seed: int) -> Iterator[tuple[Ints, Ints]]:
    """The training and test rows of each fold, in WEKA's order."""
    require(
        2 <= folds <= len(data),
        f"{data.name} has {len(data)} rows, too few for {folds} folds. Use fewer, or "
        f"{spell('loo')}.",
        parameter="cv",
    )
    random = JavaRandom(seed)
    order = random.shuffled(np.arange(len(data)))
    if data.labels:
        grouped = _grouped_by_class(order, data.y)
        order = np.concatenate([grouped[start::folds] for start in range(folds)])
    start = 0
    for test in np.array_split(order, folds):
        yield random.shuffled(np.delete(order, slice(start, start + len(test)))), test
        start += len(test)


def grouped_folds(group_of: Ints, folds: int, seed: int) -> Iterator[tuple[Ints, Ints]]:
    """Deals the groups, numbered from 0 and shuffled, each to the fold with the fewest rows."""
    sizes = np.bincount(group_of)
    random = JavaRandom(seed)
    fold_of, filled = np.empty(len(sizes), int), np.zeros(folds, int)
    for group in random.shuffled(np.arange(len(sizes))):
        fold_of[group] = filled.argmin()
        filled[fold_of[group]] += sizes[group]
    for fold in range(folds):
        is_test = fold_of[group_of] == fold
        yield random.shuffled(np.flatnonzero(~is_test)), np.flatnonzero(is_test)


def ordered_folds(times: Floats | Ints, folds: int) -> Iterator[tuple[Ints, Ints]]:
    """Each block of points in time but the first, with all that came before it."""
    order = np.argsort(times, kind="stable")
    starts = np.unique(times[order], return_index=True)[1]
    size = len(starts) // (folds + 1)
    require(size > 0, f"{len(starts)} points in time are too few for {folds} folds.")
    edges = [*starts[len(starts) - folds * size :: size], len(times)]
    for fold in range(folds):
        yield order[: edges[fold]], order[edges[fold] : edges[fold + 1]]
