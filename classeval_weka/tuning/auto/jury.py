"""Choosing among entrants by their predictions of rows that they did not learn from.

A count of errors is too coarse to tell close candidates apart, so a measure of labels is guided by
the squared error of the probabilities, and has the last word only where it speaks clearly.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from classeval_weka.measures.measure import Measure
from classeval_weka.measures.predictions import Predictions
from classeval_weka.running.records import Record
from classeval_weka.running.results import record_score
from classeval_weka.support.arrays import Bools, Floats, Ints, floats, sample_deviation
from classeval_weka.tuning.auto.course import Course
from classeval_weka.tuning.auto.entrants import Costs, Entrant, Pick

MOST_MEMBERS = 6
_SHORTLIST, _OF_ONE_KIND = 14, 3
_AS_GOOD = 1.02
"""A simpler model may have so many times the squared error of the best."""
_CLEARLY = 2.0
"""The standard errors by which one entrant must trail another to be beaten."""
_CHUNKS = 10
_CONTENDERS, _MOST_SAMPLES, _FEWEST_SAMPLES = 16, 30, 8
_SAMPLED_ENTRIES = 100_000
"""Large data has little luck, so a few samples measure it well enough."""


def _learning(field: Sequence[Entrant]) -> Sequence[Entrant]:
    """The entrants without ZeroR, unless it is alone."""
    return [entrant for entrant in field if entrant.candidate.kind != "ZeroR"] or field


def decided(output: Floats, costs: Costs | None) -> Floats:
    """The output as CostSensitiveClassifier -M leaves it: certain of the cheapest label."""
    if costs is None:
        return output
    return floats(np.eye(output.shape[1])[(output @ floats(costs)).argmin(axis=1)])


class Jury:
    """Judges entrants by a measure of predictions, on some splits, and on some of their rows.

    `guesses` are ZeroR's records of those splits, by place. `matrices` are the costs that a
    pick may have, and `heeded` says for each row of the data whether it counts.
    """

    def __init__(
        self,
        guesses: Mapping[int, Record],
        measure: Measure,
        matrices: Sequence[Costs | None] = (None,),
        heeded: Bools | None = None,
    ) -> None:
        self.guesses, self.measure, self._matrices = guesses, measure, matrices
        whole = Predictions.pooled(r.predictions for r in guesses.values() if r.predictions)
        is_known = ~np.isnan(whole.actual)
        self._entries = np.flatnonzero(
            is_known if heeded is None else is_known & heeded[whole.rows]
        )
        self.truth = replace(whole.take(self._entries))
        self._outputs: dict[Entrant, Floats] = {}
        self._guided: dict[Entrant, tuple[float, float]] = {}
        self._alone: dict[Entrant, tuple[float, Pick]] = {}

    def heeding(self, rows: Bools) -> Jury:
        """A jury that sees only these rows of the data."""
        return type(self)(self.guesses, self.measure, self._matrices, rows)

    def _output_of(self, entrant: Entrant) -> Floats:
        if entrant not in self._outputs:
            parts = (entrant.records[place].predictions for place in self.guesses)
            whole = np.concatenate([part.probabilities for part in parts if part])
            self._outputs[entrant] = whole[self._entries]
        return self._outputs[entrant]

    def _mean_of(self, members: Sequence[Entrant]) -> Floats:
        return floats(sum(map(self._output_of, members), np.zeros(1)) / len(members))

    def _predicting(self, pick: Pick) -> Predictions:
        return replace(self.truth, probabilities=decided(self._mean_of(pick.members), pick.costs))

    def score(self, pick: Pick) -> float:
        """The pick's score by the measure."""
        return self.measure.trying(self._predicting(pick)) if len(self._entries) else math.nan

    def _merit(self, pick: Pick) -> float:
        """The score, signed so that more is better. An undefined one is the worst."""
        score = self.score(pick)
        return -math.inf if math.isnan(score) else self.measure.better(score)

    @cached_property
    def _targets(self) -> Floats:
        return self.truth.targets

    def squares(self, members: Sequence[Entrant]) -> Floats:
        """The squared error of the members' vote on each entry, times its weight."""
        squares = ((self._mean_of(members) - self._targets) ** 2).sum(axis=1)
        return floats(squares * self.truth.weights)

    @cached_property
    def _is_its_own_guide(self) -> bool:
        return not self.truth.labels or self.measure.judges_probabilities(self.truth.labels)

    def _guide(self, members: Sequence[Entrant]) -> tuple[float, float]:
        """What votes are built by; more is better. The squared error breaks ties."""
        merit = self._merit(Pick(tuple(members))) if self._is_its_own_guide else 0.0
        return merit, -float(self.squares(members).sum())

    def ranked(self, field: Sequence[Entrant]) -> list[Entrant]:
        """The entrants, the most promising first."""
        for entrant in field:
            if entrant not in self._guided:
                self._guided[entrant] = self._guide([entrant])
        return sorted(field, key=self._guided.__getitem__, reverse=True)

    def _deciding(self, members: Sequence[Entrant]) -> tuple[float, Pick]:
        """The members with the costs that serve the measure best, after their merit."""
        picks = [Pick(tuple(members), costs) for costs in self._matrices]
        return max(((self._merit(pick), pick) for pick in picks), key=lambda pair: pair[0])

    def _by_itself(self, entrant: Entrant) -> tuple[float, Pick]:
        if entrant not in self._alone:
            self._alone[entrant] = self._deciding([entrant])
        return self._alone[entrant]

    def best_single(self, field: Sequence[Entrant]) -> Pick:
        """The one entrant with the best score."""
        return max(map(self._by_itself, self.ranked(field)), key=lambda pair: pair[0])[1]

    def _shortlist(self, field: Sequence[Entrant]) -> list[Entrant]:
        """The best few of each kind, as a vote gains from members that err differently."""
        seen, found = Counter[str](), []
        for entrant in self.ranked(_learning(field)):
            seen[entrant.candidate.kind] += 1
            if seen[entrant.candidate.kind] <= _OF_ONE_KIND:
                found.append(entrant)
        return found[:_SHORTLIST]

    def vote(self, field: Sequence[Entrant]) -> list[Entrant]:
        """Greedy ensemble selection (Caruana et al. 2004), with each member taken once."""
        first, *others = self._shortlist(field)
        members, best = [first], self._guide([first])
        while others and len(members) < MOST_MEMBERS:
            guides = [self._guide([*members, other]) for other in others]
            if max(guides) <= best:
                break
            best = max(guides)
            members.append(others.pop(guides.index(best)))
        return members

    def lag(self, behind: Pick, ahead: Pick) -> float:
        """The standard errors by which the one pick's score trails the other's."""
        gap = self._merit(ahead) - self._merit(behind)
        if not gap > 0:
            return 0.0
        one, other, score = self._predicting(behind), self._predicting(ahead), self.measure.trying
        # Sorted by class, so that each chunk has its share of a rare label.
        order = np.argsort(self.truth.actual, kind="stable")
        chunks = [order[start::_CHUNKS] for start in range(min(_CHUNKS, len(order)))]
        gaps = floats([score(one.take(chunk)) - score(other.take(chunk)) for chunk in chunks])
        gaps = gaps[~np.isnan(gaps)]
        error = sample_deviation(gaps) / math.sqrt(len(gaps)) if len(gaps) > 1 else 0.0
        return gap / error if error > 0 else math.inf

    def pick(self, field: Sequence[Entrant]) -> Pick:
        """The vote, unless one entrant is clearly better, or is as good and so simpler."""
        if not len(self._entries):
            return Pick((field[0],))
        best = self._deciding(self.vote(field))[1]
        if self.lag(best, single := self.best_single(field)) > _CLEARLY:
            best = single
        for entrant in sorted(self.ranked(field), key=lambda each: each.candidate.simplicity):
            if self._is_as_good(entrant, best):
                return self._by_itself(entrant)[1]
        return best

    def _errs_clearly_more(self, entrant: Entrant, others: Sequence[Entrant]) -> bool:
        gaps = self.squares([entrant]) - self.squares(others)
        error = sample_deviation(gaps) / math.sqrt(len(gaps) / self.truth.repeats)
        return bool(gaps.mean() > _CLEARLY * error)

    def _is_as_good(self, entrant: Entrant, best: Pick) -> bool:
        """Whether the entrant errs about as little; or can be read, and scores no less."""
        merit, alone = self._by_itself(entrant)
        if self.squares([entrant]).sum() <= _AS_GOOD * self.squares(best.members).sum():
            return self.lag(alone, best) <= 1
        is_no_less = entrant.candidate.is_readable and merit >= self._merit(best)
        return is_no_less and not self._errs_clearly_more(entrant, best.members)

    @property
    def _samples(self) -> int:
        return max(_FEWEST_SAMPLES, min(_MOST_SAMPLES, _SAMPLED_ENTRIES // len(self._entries)))

    def scorings_for_luck(self, field: Sequence[Entrant]) -> int:
        """How many scores `luck` works out at most."""
        return min(_CONTENDERS, len(field)) * self._samples

    def luck(self, field: Sequence[Entrant], groups: Ints | None = None) -> float:
        """How much the best of these entrants gains from the draw of the rows, by the bootstrap.

        It is 0 if one is so far ahead that it wins on every sample. Groups are drawn whole.
        """
        by_merit = sorted(map(self._by_itself, self.ranked(field)), key=lambda pair: -pair[0])
        leaders = [pair for pair in by_merit[:_CONTENDERS] if math.isfinite(pair[0])]
        if len(leaders) < 2:
            return 0.0
        merits = floats([merit for merit, _ in leaders])
        predictions = [self._predicting(pick) for _, pick in leaders]
        rows = self.truth.rows
        units = np.unique(rows if groups is None else groups[rows], return_inverse=True)[1]
        random, count, gains = np.random.default_rng(1), int(units.max()) + 1, []
        for _ in range(self._samples):
            times = np.bincount(random.integers(count, size=count), minlength=count)
            drawn = np.repeat(np.arange(len(units)), times[units])
            scores = floats([self.measure.trying(each.take(drawn)) for each in predictions])
            if np.isfinite(scores).all():
                # What the sample does to the usual winner, it does to all, and that is no luck.
                rises = (sampled := self.measure.better(1.0) * scores) - merits
                gains.append(rises[sampled.argmax()] - rises[0])
        return float(np.mean(gains)) if gains else 0.0

    def is_beaten(
        self, entrant: Entrant, rivals: Sequence[Entrant], vote: Sequence[Entrant]
    ) -> bool:
        """Whether the entrant clearly trails its best rival, and would not help the vote."""
        if len(self._entries) < 2 * _CHUNKS:
            return False
        leader = self.ranked(rivals)[0]
        if not self._errs_clearly_more(entrant, [leader]):
            return False
        if self.lag(self._by_itself(entrant)[1], self._by_itself(leader)[1]) <= 0.5:
            return False
        return self._guide([*vote, entrant]) <= self._guide(vote)


class JuryOfModels(Jury):
    """Judges by a measure of the models themselves, such as their size, of which a vote has none.

    A split counts if its first test row does.
    """

    def score(self, pick: Pick) -> float:
        """The mean of the splits' scores."""
        heeded = set(self.truth.rows.tolist())
        places = [
            place
            for place, record in self.guesses.items()
            if record.predictions and heeded.intersection(record.predictions.rows[:1].tolist())
        ]
        scores = [record_score(pick.members[0].records[place], self.measure) for place in places]
        return float(np.mean(scores)) if scores else math.nan

    def _guide(self, members: Sequence[Entrant]) -> tuple[float, float]:
        return self._merit(Pick(tuple(members))), -float(self.squares(members).sum())

    def _deciding(self, members: Sequence[Entrant]) -> tuple[float, Pick]:
        return self._merit(pick := Pick(tuple(members))), pick

    def pick(self, field: Sequence[Entrant]) -> Pick:
        """The entrant with the best score. ZeroR would always be the smallest and the quickest."""
        return self.best_single(_learning(field))

    def luck(self, field: Sequence[Entrant], groups: Ints | None = None) -> float:
        """Nothing: such a measure does not depend on the rows that are tested."""
        return 0.0

    def is_beaten(
        self, entrant: Entrant, rivals: Sequence[Entrant], vote: Sequence[Entrant]
    ) -> bool:
        """Never: a few splits give too few scores to tell."""
        return False


def jury_for(guesses: Mapping[int, Record], course: Course) -> Jury:
    """The jury that suits the course's measure."""
    kind = Jury if course.measure.function else JuryOfModels
    return kind(guesses, course.measure, course.cost_matrices)
