"""How good the choice will be: the choosing is cross-validated too, over the kept predictions.

The rows are cut into parts. Each part is predicted by whatever the jury picks without seeing it,
so a candidate's luck on those rows cannot be why it is scored on them. That costs no further fit.

On average that removes only half of the winner's luck, since the part has trained the models whose
predictions the jury does see. The other half is about what the bootstrap finds in `Jury.luck`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from classeval_weka.questions.choose.record import FLATTERY, LUCK, STEP, STEPS
from classeval_weka.resampling.base import Split
from classeval_weka.running.records import Outcome
from classeval_weka.running.results import Trial
from classeval_weka.support.arrays import Bools, Floats, Ints, floats
from classeval_weka.support.content import digest
from classeval_weka.tuning.auto.entrants import Entrant, Pick
from classeval_weka.tuning.auto.jury import Jury, decided
from classeval_weka.tuning.auto.race import Race
from classeval_weka.tuning.auto.text import NAME

_MOST_PARTS, _FEWEST_PARTS, _PARTS_OF_ONE_SPLIT = 10, 3, 5
_LABELS = {
    "start": "The default tree",
    "algorithm": "The best default",
    "tuning": "The best single",
}


def _parts(splits: Sequence[Split], rows: int, groups: Ints | None) -> Ints:
    """Each row's part, by the split that first tests it; -1 if none does. No group is divided."""
    first = np.full(rows, -1)
    for place, split in reversed(list(enumerate(splits))):
        first[split.test] = place
    is_tested = first >= 0
    places, ranks = np.unique(first[is_tested], return_inverse=True)
    count = min(len(places), _MOST_PARTS)
    if len(places) < _FEWEST_PARTS:
        units = np.arange(rows) if groups is None else groups
        places, ranks = np.unique(units[is_tested], return_inverse=True)
        count = _PARTS_OF_ONE_SPLIT
    first[is_tested] = ranks * count // len(places)
    return first


def _seen_before(parts: Ints, part: int, is_time_ordered: bool) -> Bools:
    """The rows by which a part's pick is made. Under time order, only the first sees later ones."""
    return parts < part if is_time_ordered and part else parts != part


def _fields(race: Race) -> dict[str, list[Entrant]]:
    """Whom each step picks among. Tuning counts only from a default that has finished."""
    finalists = race.finalists
    anchors = [each for each in finalists if each.candidate.is_anchor]
    defaults = [each for each in finalists if each.candidate.is_default]
    known = {each.candidate.classifier for each in defaults}
    tuned = [each for each in finalists if each.candidate.classifier in known]
    # ZeroR and the tree are two of the defaults, and leave no choice of algorithm.
    has_choices = bool(anchors) and 2 < len(defaults) < len(tuned)
    if has_choices and race.jury.best_single(finalists).members[0] in tuned:
        return dict(zip(STEPS, (anchors[:1], defaults, tuned, finalists), strict=True))
    return {"whole": finalists}


def _pick(jury: Jury, step: str, field: Sequence[Entrant]) -> Pick:
    return jury.pick(field) if step == "whole" else jury.best_single(field)


def _output(pick: Pick, place: int) -> Floats:
    records = (member.records[place].predictions for member in pick.members)
    mean = np.mean([each.probabilities for each in records if each], axis=0)
    return decided(floats(mean), pick.costs)


def _outcome(race: Race, place: int, parts: Ints, picks: dict[int, Pick]) -> Outcome:
    """The split's test rows, each as its own part's pick predicts it."""
    own = parts[race.course.splits[place].test]
    first = picks[int(own[0])]
    probabilities = _output(first, place).copy()
    for part in set(own.tolist()) - {int(own[0])}:
        probabilities[own == part] = _output(picks[part], place)[own == part]
    is_of_models = race.course.measure.function is None
    scores = first.members[0].records[place].scores if is_of_models else {}
    return Outcome(scores=scores, probabilities=probabilities)


def trial_like(guessing: Trial, step: str, outcomes: Sequence[Outcome]) -> Trial:
    """A trial with these outcomes on the splits of ZeroR's, kept in the same store."""
    outputs = (np.asarray(each.probabilities).tobytes() for each in outcomes)
    key = digest(NAME, guessing.design, repr([each.scores for each in outcomes]), *outputs)
    splits = [record.split for record in guessing.each_record()]
    guessing.store.add_outcomes(zip([key] * len(splits), splits, outcomes, strict=True))
    label = _LABELS.get(step, NAME)
    return replace(guessing, learner=key, scheme=label, label=label, tags={STEP: step})


def estimated_trials(race: Race, guessing: Trial, groups: Ints | None) -> Iterator[Trial]:
    """The trial of the whole procedure, and then those of the steps that lead up to it."""
    splits = race.course.splits
    parts = _parts(splits, len(race.course.data), groups)
    fields = _fields(race)
    picks: dict[str, dict[int, Pick]] = {step: {} for step in fields}
    for part in set(parts.tolist()) - {-1}:
        jury = race.jury.heeding(_seen_before(parts, part, guessing.is_time_ordered))
        for step, field in fields.items():
            picks[step][part] = _pick(jury, step, field)
    # Under one split or time order, a part has not trained the models that the jury sees.
    shares_rows = len(splits) > 1 and not guessing.is_time_ordered
    distinct = set(map(tuple, fields.values())) if shares_rows else set()
    lucks = {field: race.jury.luck(field, groups) for field in distinct}
    for step, field in reversed(fields.items()):
        outcomes = [_outcome(race, place, parts, picks[step]) for place in range(len(splits))]
        trial, luck = trial_like(guessing, step, outcomes), lucks.get(tuple(field), 0.0)
        own, measure = race.jury.score(_pick(race.jury, step, field)), race.course.measure
        removed = measure.better(own - trial.score(measure))
        flattery = float(np.clip(np.nan_to_num(2 * luck - removed), 0, luck))
        yield replace(trial, tags=trial.tags | {LUCK: luck, FLATTERY: flattery})
