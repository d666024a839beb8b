"""Reruns a buffer under each seed and order that it might have had."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from classeval_weka.analysis.evaluation import Evaluation
from classeval_weka.data.dataset import Dataset
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.resampling.holdout import PercentageSplit, SuppliedTestSet, TrainingSet
from classeval_weka.support import events
from classeval_weka.weka_gui.buffer import Buffer, Figures
from classeval_weka.weka_gui.differences import Difference, figure_differences, number
from classeval_weka.weka_gui.explorer_text import figures_text
from classeval_weka.weka_gui.figure_parsing import parse_figures
from classeval_weka.weka_gui.parsing import plain

_USUAL_FOLDS = (10, 5, 3, 2, 4, 20)
_PATIENCE_SECONDS = 8
"""How long to go on looking for a whole match once a run differs in a single figure."""


@dataclass(frozen=True)
class Attempt:
    evaluation: Evaluation
    differences: list[Difference]
    printed: Figures


def attempt(theirs: Figures, evaluation: Evaluation) -> Attempt:
    text = figures_text(evaluation, entropy=True, coverage=True)
    printed = parse_figures(plain(text))
    return Attempt(evaluation, figure_differences(theirs, printed, evaluation), printed)


def _split_percent(buffer: Buffer, rows: int) -> float:
    """The command line does not print it, but the number of test rows gives it away."""
    summary = buffer.figures.summary
    tested = [
        number(summary.get(n, "0"))
        for n in ("Total Number of Instances", "Ignored Class Unknown Instances")
    ]
    share = 100 * (1 - sum(tested) / rows)
    return next(
        (p for d in range(8) if 0 < (p := round(share, d)) < 100 and abs(p - share) * rows < 49),
        66.0,
    )


def resamplings(
    buffer: Buffer, data: Dataset, test: Dataset | None, seeds: Sequence[int], folds: int | None
) -> Iterator[Resampling]:
    """What the buffer's test mode could have been, the defaults first."""
    if buffer.mode == "train":
        yield TrainingSet()
    elif buffer.mode == "test" and test is not None:
        yield SuppliedTestSet(test)
    elif buffer.mode == "split":
        percent = buffer.percent or _split_percent(buffer, len(data))
        yield PercentageSplit(percent, seed=seeds[0])
        yield PercentageSplit(percent, preserve_order=True)
        yield from (PercentageSplit(percent, seed=seed) for seed in seeds[1:])
    else:
        stated = folds or buffer.folds
        choices = [stated] if stated else [k for k in _USUAL_FOLDS if k <= len(data)] or [2]
        yield from (CrossValidation(k, seed=seeds[0]) for k in choices)
        yield from (CrossValidation(choices[0], seed=seed) for seed in seeds[1:])


@dataclass
class Search:
    best: Attempt
    first: Attempt
    tried: list[Figures]


def search(
    buffer: Buffer,
    candidates: Sequence[Resampling],
    rerun: Callable[[Resampling], Evaluation],
    *,
    can_match: bool,
) -> Search:
    """Stops at a whole match or, if the buffer contradicts itself, at the run it came from."""
    first = attempt(buffer.figures, rerun(candidates[0]))
    found = Search(first, first, [first.printed])
    near_since = None
    with events.track("Trying seeds", len(candidates) - 1) as advance:
        for resampling in candidates[1:]:
            if len(found.best.differences) <= 1:
                near_since = near_since or time.monotonic()
                is_patient = can_match and time.monotonic() - near_since < _PATIENCE_SECONDS
                if not found.best.differences or not is_patient:
                    break
            latest = attempt(buffer.figures, rerun(resampling))
            found.tried.append(latest.printed)
            if len(latest.differences) < len(found.best.differences):
                found.best = latest
            advance(1)
    # Some seed is always nearest; only one that leaves little unexplained means anything.
    if len(found.best.differences) > max(1, len(buffer.figures.named()) // 8):
        found.best = first
    return found
