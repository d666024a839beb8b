"""A question as another package would write it, with nothing but the public names."""

from dataclasses import dataclass

import classeval_weka as cw


@dataclass(frozen=True)
class Stumbles(cw.Answer):
    limit: float
    counts: dict[str, int]

    def to_dict(self):
        return {"limit": self.limit, "counts": self.counts}

    def document(self):
        rows = [(label, str(count)) for label, count in self.counts.items()]
        table = cw.Table("Bad splits", ("Learner", "Splits"), rows)
        sentence = f"{sum(self.counts.values())} splits score below {self.limit:g}."
        return cw.Document("Stumbles", blocks=[table], conclusion=[sentence])


class Asked(cw.Kept):
    limit: float


@dataclass(frozen=True, kw_only=True)
class StumblesQuestion(cw.Question):
    """How many splits score below a limit."""

    key = "stumbles"

    limit: float = cw.setting("A split below this score is bad.", 0.9, ge=0, le=1, in_form="shown")

    def plan(self, setup):
        pairings, measures = setup.pairings(), setup.scored_by(setup.datasets[0])
        about = setup.about(setup.datasets, Asked(limit=self.limit), scored_by=measures)
        yield cw.Work(
            pairings, measures, lambda run: self.reopen(run.fit(pairings, measures, about))
        )

    @classmethod
    def reopen(cls, results):
        limit = results.about.part(Asked).limit
        measure = results.measure(results.about.scored_by[0]["name"])
        counts = {trial.label: int(sum(trial.fold_scores(measure) < limit)) for trial in results}
        return [Stumbles(limit, counts)]
