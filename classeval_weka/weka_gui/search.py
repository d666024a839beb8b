"""Reruns a buffer under each seed and order that it might have had."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from classeval_weka.data.dataset import Dataset
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.resampling.holdout import PercentageSplit, SuppliedTestSet, TrainingSet
from classeval_weka.support import events
from classeval_weka.weka_gui.buffer import Buffer, Figures
from classeval_weka.weka_gui.contradictions import contradictions
from classeval_weka.weka_gui.data_match import has_rows_tested
from classeval_weka.weka_gui.differences import Difference
from classeval_weka.weka_gui.fingerprint import is_singled_out

_USUAL_FOLDS = (10, 5, 3, 2, 4, 20)
_MOST_ROWS_LEFT_OUT_SINGLY = 200
_PATIENCE_SECONDS = 8
"""How long to go on looking for a whole match once a run seems to be the text's."""


@dataclass(frozen=True)
class Attempt:
    """One rerun, what WEKA prints of it, and where that differs from the buffer."""

    evaluation: Evaluation
    differences: list[Difference]
    printed: Figures


def _split_percent(buffer: Buffer, rows: int) -> float:
    """The percentage of a split, which the command line does not print, from its test rows."""
    share = 100 * (1 - buffer.figures.rows_tested / rows)
    return next(
        (p for d in range(8) if 0 < (p := round(share, d)) < 100 and abs(p - share) * rows < 49),
        66.0,
    )


def _mode(buffer: Buffer, data: Dataset) -> str:
    return buffer.mode or ("cv" if has_rows_tested(buffer, data) else "split")


def resamplings(
    buffer: Buffer, data: Dataset, test: Dataset | None, seeds: Sequence[int], folds: int | None
) -> Iterator[Resampling]:
    """What the buffer's test mode could have been, the defaults first."""
    if test is not None:
        yield SuppliedTestSet(test)
    elif _mode(buffer, data) == "train":
        yield TrainingSet()
    elif _mode(buffer, data) == "split":
        percent = buffer.percent or _split_percent(buffer, len(data))
        yield PercentageSplit(percent, seed=seeds[0])
        yield PercentageSplit(percent, preserve_order=True)
        yield from (PercentageSplit(percent, seed=seed) for seed in seeds[1:])
    else:
        stated = buffer.folds or folds
        choices = [stated] if stated else [k for k in _USUAL_FOLDS if k <= len(data)] or [2]
        if not stated and len(data) <= _MOST_ROWS_LEFT_OUT_SINGLY and len(data) not in choices:
            choices.append(len(data))
        yield from (CrossValidation(k, seed=seeds[0]) for k in choices)
        if buffer.mode is None and not stated:
            yield TrainingSet()
        yield from (CrossValidation(choices[0], seed=seed) for seed in seeds[1:])


@dataclass
class Search:
    """The attempt that came nearest, the one with the defaults, and all of them."""

    best: Attempt
    first: Attempt
    tried: list[Attempt]


def is_near(buffer: Buffer, differences: Sequence[Difference]) -> bool:
    """Whether a run leaves little of a buffer unexplained.

    Some run is always nearest, and only such a one means anything.
    """
    return len(differences) <= max(1, len(buffer.figures.named()) // 8)


def is_the_run(buffer: Buffer, attempt: Attempt) -> bool:
    """Whether the figures that agree single out this attempt, however many others differ."""
    return is_singled_out(buffer.figures, attempt.printed, attempt.differences, attempt.evaluation)


def _distance(buffer: Buffer, attempt: Attempt) -> tuple[bool, int]:
    return bool(attempt.differences) and not is_the_run(buffer, attempt), len(attempt.differences)


def search(
    buffer: Buffer, candidates: Sequence[Resampling], attempt: Callable[[Resampling], Attempt]
) -> Search:
    """Stops at a whole match or, if the buffer contradicts itself, at the run it came from."""
    first = attempt(candidates[0])
    found, can_match = Search(first, first, [first]), not contradictions(buffer.figures)
    near_since = None
    with events.track("Trying seeds", len(candidates) - 1) as advance:
        for resampling in candidates[1:]:
            if len(found.best.differences) <= 1 or is_the_run(buffer, found.best):
                near_since = near_since or time.monotonic()
                is_patient = can_match and time.monotonic() - near_since < _PATIENCE_SECONDS
                if not found.best.differences or not is_patient:
                    break
            latest = attempt(resampling)
            found.tried.append(latest)
            if _distance(buffer, latest) < _distance(buffer, found.best):
                found.best = latest
            advance(1)
    if not (is_near(buffer, found.best.differences) or is_the_run(buffer, found.best)):
        found.best = first
    return found
