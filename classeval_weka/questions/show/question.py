"""`show`: the model itself, as text and as a picture."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from classeval_weka.analysis.whole_model import whole_model
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.fitted import Fitted
from classeval_weka.questions.show.result import ModelView, check_picture
from classeval_weka.resampling.holdout import TrainingSet
from classeval_weka.running.about import RunRecord, describe_run
from classeval_weka.running.plan import Pairing
from classeval_weka.running.runner import Runner
from classeval_weka.study.keywords import (
    OneData,
    answers_to,
    question_from,
    with_keywords_of,
)
from classeval_weka.study.model_rows import study_rows_for
from classeval_weka.study.question import Question, Work
from classeval_weka.study.setup import Setup, suited_pairings
from classeval_weka.support.events import note
from classeval_weka.support.graphs import Tree
from classeval_weka.support.settings import setting
from classeval_weka.support.spelling import check_parameter, spell, spell_command
from classeval_weka.tuning.conversion import LearnerSource


@dataclass(frozen=True, kw_only=True)
class ShowQuestion(Question):
    """The model of each learner, trained on all the rows of each data set. See `show`."""

    key = "show"
    answers_key = "models"
    title = "Show"
    purpose = "The model that a learner makes of all rows"
    resamples = False
    takes_measures = "none"
    heeds = ("steps", "positive", "model", "mdmf")
    help = "Print a model, and draw its tree, its network or its decision boundaries."
    examples = (
        "iris -c J48 --plot tree.png",
        "soybean -c J48 --depth 2 --plot tree.pdf",
        "iris -c IBk -c Logistic --axes petallength,petalwidth --plot borders.svg",
    )
    command = f"{__package__}.command:ShowCommand"

    depth: int | None = setting(
        "Fold a tree below so many tests.", usual="where it passes 250 leaves", metavar="N", ge=1
    )
    boundaries: bool = setting("Plot the decision boundaries, even of a tree or a network.", False)
    axes: tuple[str, ...] = setting(
        "The two attributes of the boundaries.",
        (),
        shape=tuple[str | int, ...],
        usual="those that separate the classes best",
        separator=",",
        metavar="X,Y",
    )

    def plan(self, setup: Setup) -> Iterator[Work]:
        """One model for each pair of a data set and a learner."""
        for place in range(len(setup.sources)):
            for subject in setup.subjects:
                pairing = _pairing(setup, place, subject)
                check_picture(pairing.data, self.depth, self.boundaries, self.axes)
                about = setup.about([pairing.data])
                if isinstance(pairing.learner, Fitted):
                    yield Work([], [], partial(self._shown, pairing, about, pairing.learner.model))
                else:
                    yield Work([pairing], [], partial(self._trained, pairing, about))

    def _trained(self, pairing: Pairing, about: RunRecord, runner: Runner) -> list[ModelView]:
        (model,) = runner.train([(pairing.learner, pairing.data)], plain_weka=True).models
        return self._shown(pairing, about, whole_model(model, pairing.data, about.positive), runner)

    def _shown(
        self, pairing: Pairing, about: RunRecord, model: Model, runner: Runner
    ) -> list[ModelView]:
        about = about.changed(**describe_run(frozenset([model.version]), runner.options.command))
        label = pairing.learner.label
        return [self.view(model, pairing.data, label=label, positive=about.positive, about=about)]

    def view(self, model: Model, data: Dataset | None = None, **more: Any) -> ModelView:
        """The answer for a model that is trained already. `more` are fields of ModelView."""
        view = ModelView(
            model, data, depth=self.depth, boundaries=self.boundaries, axes=self.axes, **more
        )
        if self.depth and not isinstance(view.graph, Tree):
            note(f"{view.label} is not a tree, so {spell('depth')} has no effect on it.")
        return view


def _pairing(setup: Setup, place: int, subject: Learner | Model) -> Pairing:
    if isinstance(subject, Learner):
        return suited_pairings([setup.datasets[place]], [subject], TrainingSet())[0]
    model, data = study_rows_for(subject, setup, place)
    return Pairing(data, Fitted(model), TrainingSet())


@with_keywords_of(ShowQuestion)
def show(
    data: OneData | Model,
    scheme: LearnerSource | Model | None = None,
    **options: object,
) -> ModelView:
    """Train one learner on all of the data, and look at its model.

    The result has the model's `text` and a tree's `nodes`. `plots.model_picture` draws it, and
    `write_report` puts text and pictures on one page.

    Parameters
    ----------
    data
        A file, a bundled set's name, a Dataset, a data frame, or `(X, y)`. Or a Model by itself,
        which is enough for its text and its tree or network.
    scheme
        A WEKA scheme such as "J48 -C 0.1", a Learner, or a scikit-learn classifier. A Model is
        not trained again.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> tree = cw.show("iris", "J48", depth=1)
    >>> [(node.branch, node.label) for node in tree.nodes]
    [(None, 'petalwidth'), ('<= 0.6', 'Iris-setosa (50.0)'), ('> 0.6', 'petalwidth')]
    """
    if isinstance(data, Model):
        check_parameter("data", scheme is None, "comes first, as in show(data, model).")
        question: ShowQuestion = question_from(ShowQuestion, options)
        positive = options.pop("positive", None)
        for name in options:
            check_parameter(name, name in question.own_settings(), "needs data besides the model.")
        return question.view(data, positive=positive)
    require(
        not isinstance(scheme, list | tuple | dict),
        f"{spell_command('show')} takes one scheme; a Study with a ShowQuestion takes several.",
        parameter="scheme",
    )
    views: list[ModelView] = answers_to(ShowQuestion, data, options, learners=scheme)
    return views[0]
