"""The leaderboard of a race, while it runs and once it is over."""

from __future__ import annotations

import math
from collections.abc import Sequence

from classeval_weka.questions.choose.record import ChoiceRecord, Standing
from classeval_weka.tuning.auto.entrants import Entrant, Pick
from classeval_weka.tuning.auto.race import Race

_ORDER = ("ok", "running", "dropped", "timeout", "failed", "skipped")
_A_POINT = 0.01


def _known(score: float) -> float | None:
    return None if math.isnan(score) else score


class Standings:
    """Works out each entrant's row, and remembers those that have not changed."""

    def __init__(self, race: Race) -> None:
        self._race = race
        self._scored: dict[tuple[Entrant, int], tuple[str, str, float | None]] = {}

    def _scored_so_far(self, entrant: Entrant) -> tuple[str, str, float | None]:
        key = (entrant, len(entrant.records))
        if key not in self._scored:
            pick, score = Pick((entrant,)), math.nan
            if entrant.records:
                jury = self._race.jury_of(list(entrant.records))
                pick = jury.best_single([entrant])
                score = jury.score(pick)
            self._scored[key] = pick.label, pick.learner().name, _known(score)
        return self._scored[key]

    def of(self, entrant: Entrant) -> Standing:
        """The entrant's row."""
        label, scheme, score = self._scored_so_far(entrant)
        met, splits, reason = len(entrant.records), len(self._race.course.splits), entrant.reason
        if entrant.status == "timeout" and 0 < met < splits:
            reason += f"; scored on {met} of {splits} splits"
        return Standing(
            label=label,
            scheme=scheme,
            score=None if entrant.status == "failed" else score,
            seconds=entrant.seconds,
            status=entrant.status,
            reason=reason,
            splits=met,
            ended_at=entrant.ended_at,
        )

    def of_entrants(self) -> list[Standing]:
        """Each entrant's row, in the order of their entry."""
        return [self.of(entrant) for entrant in self._race.lineup.entrants]

    def of_pick(self, pick: Pick) -> Standing:
        """The row of a pick, which may be a vote."""
        return Standing(
            label=pick.label,
            scheme=pick.learner().name,
            score=_known(self._race.jury.score(pick)),
            seconds=sum(member.seconds for member in pick.members),
            status="ok",
            reason="",
            splits=len(self._race.course.splits),
            ended_at=max(member.ended_at for member in pick.members),
        )

    def ranked(self, pick: Pick) -> Sequence[Standing]:
        """Every row, with that of a vote: those that finished first, and the best of them first."""
        measure = self._race.course.measure
        rows = self.of_entrants()
        if len(pick.members) > 1:
            rows.insert(0, self.of_pick(pick))

        def place(row: Standing) -> tuple[int, float]:
            merit = -math.inf if row.score is None else measure.better(row.score)
            return _ORDER.index(row.status), -merit

        return sorted(rows, key=place)

    def _close_and_readable(self, pick: Pick) -> Standing | None:
        race = self._race
        readable = [e for e in race.finalists if Pick((e,)).is_readable and e is not race.guess]
        if not readable or pick.is_readable:
            return None
        best = race.jury.best_single(readable)
        if race.course.measure.counts_hits:
            gap = race.course.measure.better(race.jury.score(pick) - race.jury.score(best))
            is_close = gap <= _A_POINT
        else:
            is_close = race.jury.lag(best, pick) <= 1
        return self.of_pick(best) if is_close else None

    def _unjudged(self) -> tuple[str, ...]:
        entrants = self._race.lineup.entrants
        late = [each.candidate for each in entrants if each.status == "timeout"]
        judged = {
            e.candidate.classifier for e in entrants if e.status in ("ok", "dropped", "failed")
        }
        names = (each.classifier for each in (*late, *self._race.lineup.unreached()))
        return tuple(dict.fromkeys(name for name in names if name not in judged))

    def _untuned(self) -> str | None:
        race = self._race
        best = race.jury.best_single(race.finalists).members[0].candidate
        judged = (e.candidate for e in race.lineup.entrants if e.status in ("ok", "dropped"))
        is_tuned = any(c.classifier == best.classifier and not c.is_default for c in judged)
        return None if is_tuned else best.classifier

    def record(self, pick: Pick) -> ChoiceRecord:
        """All that is kept of the race that ended with this pick."""
        race = self._race
        return ChoiceRecord(
            winner=self.of_pick(pick),
            members=tuple(member.candidate.learner.label for member in pick.members),
            decides_by_cost=pick.costs is not None,
            may_weigh_costs=len(race.course.cost_matrices) > 1,
            is_readable=pick.is_readable,
            readable=self._close_and_readable(pick),
            leaderboard=tuple(self.ranked(pick)),
            finalists=tuple(entrant.candidate.line for entrant in race.finalists),
            unjudged=self._unjudged(),
            untuned=self._untuned(),
            budget=race.clock.budget if race.clock.is_limited else None,
            seconds=race.clock.spent,
            ending=race.ending,
        )
