"""Makes what a store keeps of an evaluation, from its set-up."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import asdict

from classeval_weka.bridge.filters import filter_texts
from classeval_weka.bridge.leaks import leaking_names
from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.base import Learner
from classeval_weka.learners.filtered import FilteredModel
from classeval_weka.learners.fitted import Fitted
from classeval_weka.questions.evaluate.record import (
    LEAKS,
    EvaluationRecord,
    GivenColumn,
    InsideFolds,
    Outline,
)
from classeval_weka.running.about import RunRecord
from classeval_weka.running.plan import Pairing
from classeval_weka.study.setup import Setup

_JOINED_OPTION = re.compile(r"-([A-Z])([\d.]+)")


def first_inside(pairings: Sequence[Pairing]) -> Pairing | None:
    """The pairing that has the leaking filters of the first one inside its folds, if any."""
    if LEAKS not in pairings[0].tags:
        return None
    return next((pairing for pairing in pairings if LEAKS not in pairing.tags), None)


def _shifts(setup: Setup, pairing: Pairing) -> tuple[dict[str, str | float], ...] | None:
    shifts = setup.shifts
    if isinstance(pairing.learner, Fitted) and (training := pairing.learner.model.training):
        from classeval_weka.analysis.shifts import note_shifts, shifts_in

        shifts = shifts_in(pairing.data, training)
        note_shifts(pairing.data.name, shifts)
    return None if shifts is None else tuple(map(asdict, shifts))


def _saved_filters(learner: Learner) -> tuple[str, ...]:
    """A model keeps no filter of rows, but the name of its relation tells of each."""
    if not isinstance(learner, Fitted):
        return ()
    model = learner.model.model if isinstance(learner.model, FilteredModel) else learner.model
    return tuple(_JOINED_OPTION.sub(r" -\1 \2", text) for text in filter_texts(model.relation))


def record_of(
    setup: Setup,
    pairings: Sequence[Pairing],
    given: GivenColumn | None,
    *,
    by: Sequence[str],
    errors: bool,
) -> EvaluationRecord:
    """The part of the record that only an evaluation has."""
    data, inside, leaks = pairings[0].data, first_inside(pairings), LEAKS in pairings[0].tags
    record = EvaluationRecord(
        outline=Outline.of(pairings[0], () if inside else by),
        errors=errors,
        shifts=None if given else _shifts(setup, pairings[0]),
        leaking=tuple(leaking_names(setup.leaking_filters(data))) if leaks else (),
        inside_folds=(
            InsideFolds(outline=Outline.of(inside, by), data=(setup.summary(inside.data),))
            if inside
            else None
        ),
    )
    if filters := _saved_filters(pairings[0].learner):
        return record.model_copy(update={"saved_filters": filters})
    return record.model_copy(update={"probability": given}) if given else record


def run_record(setup: Setup, data: Dataset, record: EvaluationRecord) -> RunRecord:
    """The whole record of the run."""
    if record.probability is None:
        return setup.about([data], record)
    # No learner sees the other columns, so none of them can spoil the result.
    about = setup.about([], record)
    return about.changed(data=[setup.summary(data)], positive=record.probability.label)
