"""What a store keeps of a choice beyond its predictions."""

from __future__ import annotations

from classeval_weka.running.about import Kept

STEP = "step"
"""The tag that says what a trial stands for: one of `STEPS`, or `TEST`."""
STEPS = ("start", "algorithm", "tuning", "whole")
"""The default tree; the best default; the best single candidate; and the whole procedure."""
TEST = "test"
LUCK, FLATTERY = "luck", "flattery"
"""The tags that say by how much a trial's scores flatter at most, and most likely."""


class Standing(Kept):
    """One row of a leaderboard."""

    label: str
    scheme: str
    score: float | None = None
    """Pooled over the splits that it met. The best of many tends to flatter."""
    seconds: float = 0.0
    """The CPU time of its fits."""
    status: str = "ok"
    """ok, dropped, timeout, failed or skipped; while the search lasts, also running."""
    reason: str = ""
    splits: int = 0
    ended_at: float = 0.0
    """The seconds into the budget at which it finished, or left the race."""


class ChoiceRecord(Kept):
    """A choice's part of the RunRecord."""

    winner: Standing
    members: tuple[str, ...]
    """The labels of the candidates that the winner is made of."""
    decides_by_cost: bool = False
    may_weigh_costs: bool = False
    """Whether every candidate was tried with costs too, and is listed with its best."""
    is_readable: bool = False
    readable: Standing | None = None
    """The best candidate that can be read, if it came close to a winner that cannot."""
    leaderboard: tuple[Standing, ...]
    finalists: tuple[str, ...]
    """The lines of the candidates that met every split, which alone decide the answer."""
    unjudged: tuple[str, ...] = ()
    """The classifiers of which every candidate ran out of time, or never got its turn."""
    untuned: str | None = None
    """The best candidate's classifier, if it was judged at its defaults alone."""
    test_flaws: tuple[str, ...] = ()
    """What makes the score on the test file worthless, as sentences."""
    budget: float | None = None
    seconds: float = 0.0
    ending: str = "done"
    """Why the search ended: done, budget or stopped."""
