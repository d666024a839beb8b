"""The activities that the Run form offers, made from the registry of questions."""

from dataclasses import dataclass
from functools import cache

from classeval_weka.study.definition import Study
from classeval_weka.study.question import Question
from classeval_weka.study.registry import question_keys, question_kind
from classeval_weka.study.run_form import Count, RunForm
from classeval_weka.support.headings import SCORING
from classeval_weka.support.settings import settings_of
from classeval_weka.web.controls import Control
from classeval_weka.web.fields import control_for, is_offered

OTHER_KINDS = {"predict": "Predict", "check": "Check", "thesis": "Thesis"}
"""The titles of the runs that are no Study."""


@dataclass(frozen=True)
class Activity:
    """A Question, and the controls that ask it."""

    question: type[Question]
    key: str
    title: str
    purpose: str
    learners: Count
    measures: Count
    extra: str | None
    """See `RunForm.extra`."""
    needs: str | None
    """See `RunForm.needs`."""
    shown: list[Control]
    """The controls of the Question's own settings that are always in sight."""
    further: list[Control]
    """The controls of its other settings."""
    scoring: list[Control]
    """The controls of the Study's settings that it heeds."""

    @property
    def judges_a_column(self) -> bool:
        """Whether the probabilities are in the data, so that there is no model."""
        return self.needs == "probability"

    @property
    def controls(self) -> list[Control]:
        """The controls of all the settings."""
        return [*self.shown, *self.scoring, *self.further]


@cache
def _activity(question: type[Question], form: RunForm) -> Activity:
    heeded = [each for each in settings_of(Study).values() if each.name in question.heeds]
    own, scoring = (
        [each for each in settings if form.has_settings and is_offered(each)]
        for settings in (
            [each for each in question.own_settings().values() if each.name not in form.hides],
            [each for each in heeded if each.group == SCORING],
        )
    )
    summary = (question.help or question.__doc__ or "").strip().partition("\n")[0]
    return Activity(
        question,
        key=form.key or question.key,
        title=form.title or question.title or question.key.capitalize(),
        purpose=form.purpose or question.purpose or summary.rstrip("."),
        learners=form.learners or question.takes_learners,
        measures=form.measures or question.takes_measures,
        extra=form.extra,
        needs=form.needs,
        shown=[control_for(each) for each in own if each.in_form == "shown"],
        further=[control_for(each) for each in own if each.in_form != "shown"],
        scoring=[control_for(each) for each in scoring],
    )


def activities() -> dict[str, Activity]:
    """The activities of every question by their keys, in the registry's order."""
    questions = map(question_kind, question_keys())
    found = (_activity(question, form) for question in questions for form in question.run_forms)
    return {activity.key: activity for activity in found}


def title_of(kind: str) -> str:
    """What pages call a kind of run, even one whose question is no longer installed."""
    known = activities()
    return known[kind].title if kind in known else OTHER_KINDS.get(kind, kind)
