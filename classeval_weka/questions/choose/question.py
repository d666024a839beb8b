"""`choose`: which of WEKA's classifiers to use on some data, and how good it will be."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.choose.result import Choice
from classeval_weka.questions.choose.search import Search
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.conversion import ResamplingSource
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results
from classeval_weka.study.keywords import OneData, answers_to, with_keywords_of
from classeval_weka.study.question import Question, Work
from classeval_weka.study.setup import Setup, suited_pairings
from classeval_weka.study.splitting import Splitting
from classeval_weka.study.stored import kept_measures
from classeval_weka.support.lists import as_tuple
from classeval_weka.support.settings import setting
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.auto.candidates import Candidate
from classeval_weka.tuning.auto.course import usual_folds
from classeval_weka.tuning.auto.learner import AutoLearner
from classeval_weka.tuning.auto.text import LEAST_BUDGET
from classeval_weka.tuning.conversion import as_learner

USUAL_BUDGET = 60.0
_MOST_ROWS_IN_FOLDS, _PERCENT_TO_TRAIN = 50_000, 66
"""A third of more rows is enough to judge by, and one split leaves time for slower learners."""


@dataclass(frozen=True, kw_only=True)
class ChooseQuestion(Question):
    """The best of WEKA's classifiers for each data set, with an honest estimate. See `choose`."""

    key = "choose"
    answers_key = "choices"
    takes_learners = "none"
    title = "Choose"
    purpose = "Find the best classifier for this data, and how good it will be"
    help = "Find the classifier to use on this data, and say how good it will be."
    examples = (
        "iris --budget 10",
        "labor --measure auc --budget 10 --save-model best.model",
        'iris -c J48 -c NaiveBayes -c "IBk -K 5"',
    )
    command = f"{__package__}.command:ChooseCommand"

    budget: float | None = setting(
        "The seconds that it may take in all. It stops sooner if it is done.",
        label="Time budget, in seconds",
        usual=f"{USUAL_BUDGET:g}",
        metavar="SECONDS",
        in_form="shown",
        ge=LEAST_BUDGET,
        le=1e7,
    )
    candidates: tuple[str, ...] = setting(
        "A WEKA scheme to choose among, in place of the portfolio. Without a budget, all of them "
        "run to the end.",
        (),
        flags=("--candidate",),
        metavar="SCHEME",
        in_form="no",
    )
    outside_seconds: float = field(default=0.5, compare=False, repr=False)
    """The part of the budget that the caller needs, to start before and to show the answer."""

    def plan(self, setup: Setup) -> Iterator[Work]:
        """One search for each data set, each with the whole budget."""
        check_parameter(
            "learners", not self.learners, f"are named with {spell('candidates')} here."
        )
        titles = [source.title for source in setup.sources]
        twice = "has two data sets of one name. Give each a name of its own."
        check_parameter("data", len(set(titles)) == len(titles), twice)
        for source in setup.sources:
            started = time.monotonic()
            alone = (
                setup.asking(replace(self, data=(source.title,))) if setup.sources[1:] else setup
            )
            search = self._search(alone)
            search = replace(search, spent=time.monotonic() - started, kept=self.outside_seconds)
            checked = [search.guessing(search.pairing)]
            yield Work(checked, alone.scored_by(search.pairing.data)[:1], search.run, search.budget)

    def _search(self, setup: Setup) -> Search:
        given = setup.splitting or Splitting()
        testing, racing = None, setup
        if isinstance(given, Splitting):
            racing = _asking_under(setup, _with_folds(given.without_test(), setup))
            testing = _asking_under(setup, given.only_test()) if given.test else None
            column, (source,) = given.group or given.time, racing.sources
            if testing and column and not source.filters:
                # No learner sees the column that the rows are split by, so a test file may lack it.
                dropped = (*as_tuple(source.reading.get("drop")), column)
                testing.sources = [replace(source, reading={**source.reading, "drop": dropped})]
        _check_design(racing.resampling)
        pairing = _auto_pairing(racing, racing.datasets[0])
        about = racing.about([pairing.data], scored_by=racing.scored_by(pairing.data)[:1])
        test = None
        if testing:
            test = _auto_pairing(testing, testing.datasets[0])
            # A test file that cannot serve is refused now, and not after the search.
            test.resampling.prepare(test.data)
            flaws = testing.about([test.data]).flaws or ()
            about = about.changed(
                test_flaws=[each for each in flaws if each not in (about.flaws or ())]
            )
        return Search(
            pairing,
            test,
            about,
            [_candidate(text) for text in self.candidates],
            self.budget or (None if self.candidates else USUAL_BUDGET),
        )

    def repeated_by(self, answers: Sequence[Any]) -> list[Question]:
        """A question for each answer that names its finalists, and so needs no clock."""
        if len(answers) == 1:
            return [replace(self, budget=None, candidates=answers[0].record.finalists)]
        return [
            replace(self, budget=None, candidates=each.record.finalists, data=(each.trial.data,))
            for each in answers
        ]

    @classmethod
    def reopen(cls, results: Results) -> list[Choice]:
        """All of a choice but its model."""
        return [Choice(results, kept_measures(results)[0])]


def _asking_under(setup: Setup, splitting: Splitting) -> Setup:
    return setup.asking(replace(setup.question, resampling=splitting))


def _with_folds(splitting: Splitting, setup: Setup) -> Splitting:
    """The splitting, with as many folds as suit the rows and groups, unless it says otherwise."""
    if not {"seed", "repeats", "group", "time", "time_ordered"}.issuperset(splitting.given):
        return splitting
    in_halves = _asking_under(setup, replace(splitting, cv=2))
    data = in_halves.datasets[0]
    groups, folds = in_halves.resampling.groups(data), usual_folds(len(data))
    is_plain = groups is None and {"seed"}.issuperset(splitting.given)
    if is_plain and len(data) > _MOST_ROWS_IN_FOLDS:
        return replace(splitting, holdout=_PERCENT_TO_TRAIN, repeats=1)
    return replace(
        splitting, cv=folds if groups is None else max(2, min(folds, int(groups.max()) + 1))
    )


def _check_design(resampling: Resampling) -> None:
    require(
        resampling.kind not in ("train", "test"),
        f"Candidates must be judged on rows of the data that are held out, not on {resampling}. "
        f"Leave the resampling out; a file given as {spell('test')} is only reported on.",
        parameter="train" if resampling.kind == "train" else "resampling",
    )


def _auto_pairing(setup: Setup, data: Dataset) -> Pairing:
    auto = AutoLearner(measure=setup.scored_by(data)[0]).with_steps(setup.study.steps)
    return setup.without_leaks(suited_pairings([data], [auto], setup.resampling))[0]


def _candidate(text: str) -> Candidate:
    learner = as_learner(text)
    complaint = f"must be WEKA's own schemes, each at one setting; {text!r} is not."
    check_parameter("candidates", learner.weka_scheme() is not None, complaint)
    return Candidate(learner.named(None))


@with_keywords_of(ChooseQuestion)
def choose(
    data: OneData,
    resampling: ResamplingSource | None = None,
    *,
    measure: str | Measure | None = None,
    **options: object,
) -> Choice:
    """Find the classifier to use on some data, train it, and estimate how good it will be.

    A KeyboardInterrupt ends the search, and gives the best so far.

    Parameters
    ----------
    data
        A file, a bundled set's name, a Dataset, a data frame, or `(X, y)`.
    resampling
        The splits on which the candidates race. By default 10 folds, and fewer on large data. A
        file given as `test=` is only reported on.
    measure
        What to choose by. By default accuracy, or rmse for a numeric class.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> found = cw.choose("iris", candidates=["OneR", "J48"])
    >>> found.winner.label, found.estimate.value
    ('J48', 0.96)
    """
    choices: list[Choice] = answers_to(
        ChooseQuestion, data, options, resampling=resampling, measures=measure
    )
    return choices[0]
