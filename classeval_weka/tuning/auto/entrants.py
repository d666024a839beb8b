"""A candidate in a race, and a pick among those that finished."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from classeval_weka.bridge import votes
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.steps import peeled
from classeval_weka.learners.base import Learner
from classeval_weka.learners.weka import WekaLearner, WekaModel
from classeval_weka.measures.cost_matrix import matrix_text
from classeval_weka.running.records import Record
from classeval_weka.tuning.auto.candidates import Candidate

Status: TypeAlias = Literal["running", "ok", "dropped", "timeout", "failed", "skipped"]
Costs: TypeAlias = tuple[tuple[float, ...], ...]


@dataclass(eq=False)
class Entrant:
    """A candidate, and what is known of it so far."""

    candidate: Candidate
    learner: Learner
    """The candidate's learner behind the user's steps, and those that its data needs."""
    status: Status = "running"
    reason: str = ""
    records: dict[int, Record] = field(default_factory=dict)
    """The record of each split that it has met, by the split's place."""
    seconds: float = 0.0
    """The CPU time of those fits. Candidates that shared work have equal shares of it."""
    ended_at: float = 0.0
    """The seconds into the search at which its status was settled."""
    last_fit_seconds: float = 0.0
    """The CPU time that a fit on all rows is expected to take."""
    models: dict[int, WekaModel] = field(default_factory=dict)
    """The last fits that have been made, by the number of their rows."""

    @property
    def scheme(self) -> Scheme:
        """The learner's WEKA scheme."""
        scheme = self.learner.weka_scheme()
        assert scheme is not None
        return scheme


@dataclass(frozen=True)
class Pick:
    """One entrant, or several whose outputs are averaged.

    With `costs`, the label of the least expected cost is predicted, not the most probable one.
    """

    members: tuple[Entrant, ...]
    costs: Costs | None = None

    @property
    def label(self) -> str:
        """A short name for tables."""
        if len(self.members) == 1:
            name = self.members[0].candidate.learner.label
        else:
            name = f"Vote of {len(self.members)}"
        return name if self.costs is None else f"{name}, cost-sensitive"

    @property
    def is_readable(self) -> bool:
        """Whether the pick is one model that a person can read."""
        first, *others = self.members
        steps = {step.simple_name for step in peeled(first.scheme)[0]}
        return not others and first.candidate.is_readable and steps <= {"StringToWordVector"}

    @property
    def is_wrapped(self) -> bool:
        """Whether a Vote or a CostSensitiveClassifier stands around the members."""
        return len(self.members) > 1 or self.costs is not None

    @property
    def description(self) -> str:
        """The label, with the kinds of a vote's members."""
        kinds = ", ".join(member.candidate.kind for member in self.members)
        return f"{self.label} ({kinds})" if len(self.members) > 1 else self.label

    def learner(self) -> WekaLearner:
        """The one WEKA scheme that does what the pick says."""
        scheme = self.members[0].scheme
        if len(self.members) > 1:
            scheme = Scheme(votes.VOTE).rebuilt([("B", str(m.scheme)) for m in self.members])
        if self.costs is not None:
            deciding = Scheme(votes.COST_SENSITIVE, ("-M", "-cost-matrix", matrix_text(self.costs)))
            scheme = deciding.with_part("W", scheme)
        return WekaLearner(scheme)
