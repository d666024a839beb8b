"""`predict`: a trained model's answers for new rows, and why it gives them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from classeval_weka.analysis.shifts import note_shifts, shifts_in
from classeval_weka.analysis.whole_model import whole_model
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import DataSource, load, locate
from classeval_weka.data.profiles import profiles_of
from classeval_weka.data.readers.options import ReadKeywords
from classeval_weka.data.reshape import align
from classeval_weka.learners.base import Model
from classeval_weka.learners.saved import load_model
from classeval_weka.measures.positive import positive_label
from classeval_weka.questions.predict.asking import Asker
from classeval_weka.questions.predict.background import drawn_from, made_up
from classeval_weka.questions.predict.dependence import (
    MOST_ROWS,
    Dependence,
    dependence_on,
    varied_attribute,
)
from classeval_weka.questions.predict.explanation import explained
from classeval_weka.questions.predict.new_rows import load_to_predict
from classeval_weka.questions.predict.result import Predicted
from classeval_weka.resampling.holdout import TrainingSet
from classeval_weka.running.plan import Pairing
from classeval_weka.running.runner import Runner
from classeval_weka.study.model_rows import rows_for
from classeval_weka.study.paths import within
from classeval_weka.study.question import Question, Work
from classeval_weka.study.setup import Setup, suited_pairings
from classeval_weka.study.sources import second_file_reading
from classeval_weka.support.events import keeping_notes, note
from classeval_weka.support.headings import OUTPUT
from classeval_weka.support.settings import made, setting
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.thresholded import with_threshold

EXPLAINING = "Explaining"
_SAMPLES = 100


@dataclass(frozen=True, kw_only=True)
class PredictQuestion(Question):
    """What a model says of new rows. A learner is first trained on the data. See `predict`."""

    key = "predict"
    answers_key = "predictions"
    resamples = False
    takes_measures = "none"
    heeds = ("steps", "positive", "threshold", "calibrate", "model")
    run_forms = ()

    new_data: str | None = setting("The rows to predict.", usual="the data", metavar="DATA")
    keep: tuple[str, ...] = setting(
        "A column to copy beside each row's prediction.",
        (),
        shape=tuple[str | int, ...],
        usual="the IDs",
        label="Columns to copy",
        metavar="COLUMN",
        group=OUTPUT,
    )
    errors: bool = setting(
        "Leave the wrong rows only, the most confident first. Needs the class column.",
        False,
        group=OUTPUT,
    )
    row: tuple[int, ...] = setting(
        "Leave this row only, counted from 1.", (), metavar="N", group=OUTPUT
    )
    explain: bool = setting(
        "Add each attribute's effect on each prediction, as a Shapley value.",
        False,
        label="Explain every row",
        group=EXPLAINING,
    )
    dependence: tuple[str, ...] = setting(
        "Find how the predictions move with this attribute.",
        (),
        shape=tuple[str | int, ...],
        metavar="COLUMN",
        group=EXPLAINING,
    )
    background: str | None = setting(
        "The rows that a row is compared with, such as the training file.",
        usual="made-up rows like the training data",
        metavar="DATA",
        group=EXPLAINING,
    )
    samples: int = setting(
        "How many background rows and orders of the attributes to draw.",
        _SAMPLES,
        metavar="N",
        group=EXPLAINING,
        ge=1,
        le=100_000,
    )
    seed: int = setting("The seed of those draws.", 1, metavar="N", group=EXPLAINING, ge=0)

    @property
    def _asks_why(self) -> bool:
        return self.explain or bool(self.dependence)

    def placed_in(self, folder: str) -> PredictQuestion:
        """A copy of the question, with its files taken as relative to the folder."""
        return replace(
            self,
            new_data=self.new_data and within(folder, self.new_data),
            background=self.background and within(folder, self.background),
        )

    def plan(self, setup: Setup) -> Iterator[Work]:
        """The predictions of each model, and of each learner's model of each data set."""
        self._refuse_idle(self.background)
        for path in filter(None, (self.new_data, self.background)):
            locate(path, may_be_folder=True)
        for place, source in enumerate(setup.sources):
            answer = partial(
                self.answer,
                source=self.new_data or source.path,
                reading=second_file_reading(source.reading),
                positive=setup.study.positive,
                background=self.background,
            )
            for subject in setup.subjects:
                if isinstance(subject, Model):
                    idle = "has no effect on a model, which holds its own."
                    check_parameter("filters", not source.filters, idle)
                    yield Work([], [], partial(_of_model, answer, subject))
                    continue
                (pairing,) = suited_pairings([setup.datasets[place]], [subject], TrainingSet())
                yield Work([pairing], [], partial(_of_learner, answer, pairing))

    def _refuse_idle(self, background: DataSource | None) -> None:
        idle = f"has no effect without {spell('explain', True)}."
        check_parameter("samples", self.explain or "samples" not in made(self), idle)
        check_parameter("seed", self._asks_why or "seed" not in made(self), idle)
        check_parameter("background", self._asks_why or background is None, idle)

    def answer(
        self,
        model: Model,
        source: DataSource,
        reading: Mapping[str, Any],
        positive: str | None = None,
        background: DataSource | None = None,
    ) -> Predicted:
        """The answer of a model that is trained already. `background` stands for the setting."""
        self._refuse_idle(background)
        positive = positive_label(model.labels, positive)
        model, rows = rows_for(model, source, reading, load if self.errors else load_to_predict)
        # Predicting can change a model, and each row is explained by the model as it was.
        untouched = model.copy() if self._asks_why else model
        found = Predicted(
            model.name,
            model.version,
            rows,
            model.probabilities(rows),
            cutoff=model.cutoff,
            keep=self.keep,
            errors=self.errors,
            only=self.row,
            shifts=shifts_in(rows, model.training) if model.training else None,
        )
        # A column or row that is not there is refused now, and not when the rows are first read.
        _ = found.rows
        note_shifts(rows.name, found.shifts or ())
        if not self._asks_why:
            return found
        others = None if background is None else _background_rows(model, background, reading, rows)
        return self._with_reasons(found, untouched, positive, others)

    def _with_reasons(
        self, found: Predicted, model: Model, positive: str | None, others: Dataset | None
    ) -> Predicted:
        positions = found.rows.positions
        rows = found.data.take(positions)
        if others is None:
            background = made_up(model.training, rows, self.samples, self.seed)
        else:
            # The background's table of texts holds those of the rows too.
            rows = replace(rows, attributes=others.attributes)
            background = drawn_from(others, self.samples, self.seed)
        asker = Asker(model, rows)
        label = positive or _usual_label(model)
        if label is None and len(rows.labels) == 2:
            shares = background.weights @ asker.afresh()(background.points)
            label = rows.labels[int(shares[1] < shares[0])]
        curves = tuple(self._curves(asker, model, rows, label, others))
        if not self.explain:
            return replace(found, dependence=curves)
        places = {name: place for place, name in enumerate(rows.labels)}
        outputs = np.array(
            [places.get(label or own, 0) for own in found.rows.columns["predicted"]], np.int64
        )
        explanation = explained(
            asker,
            rows,
            outputs,
            found.probabilities[positions, outputs],
            background,
            label=label,
            samples=self.samples,
            seed=self.seed,
        )
        return replace(found, explanation=explanation, dependence=curves)

    def _curves(
        self, asker: Asker, model: Model, rows: Dataset, label: str | None, others: Dataset | None
    ) -> Iterator[Dependence]:
        """Each attribute moves as far as it does in the background, in training, or in the rows."""
        attributes = dict.fromkeys(varied_attribute(rows, name) for name in self.dependence)
        kept = model.training.profiles if model.training and others is None else ()
        names = [attribute.name for attribute in attributes]
        profiles = {each.name: each for each in (*profiles_of(others or rows, names), *kept)}
        drawn = rows.take(np.random.default_rng(self.seed).permutation(len(rows))[:MOST_ROWS])
        for attribute in attributes if len(rows) else ():
            yield dependence_on(attribute, profiles.get(attribute.name), asker, drawn, label)


def _usual_label(model: Model) -> str | None:
    """The label of the model's threshold, or else the positive class of its training."""
    if model.cutoff:
        return model.cutoff.positive
    return model.training.positive if model.training else None


def _background_rows(
    model: Model, source: DataSource, reading: Mapping[str, Any], rows: Dataset
) -> Dataset:
    """The background, read as the new rows were, and under their attributes."""
    # What reading this file assumes says nothing of the predictions.
    with keeping_notes(aloud=False):
        _, others = rows_for(model, source, second_file_reading(reading), load_to_predict)
        return align(others, rows)


def _of_model(answer: partial[Predicted], model: Model, runner: Runner) -> list[Predicted]:
    return [answer(model)]


def _of_learner(answer: partial[Predicted], pairing: Pairing, runner: Runner) -> list[Predicted]:
    (model,) = runner.train([(pairing.learner, pairing.data)], plain_weka=True).models
    return [answer(whole_model(model, pairing.data))]


def predict(
    model: Model | Path | str,
    data: DataSource,
    *,
    trust: bool = False,
    trained_on: DataSource | None = None,
    threshold: float | str | None = None,
    positive: str | None = None,
    keep: str | Sequence[str] = (),
    errors: bool = False,
    row: int | Sequence[int] = (),
    explain: bool = False,
    dependence: str | Sequence[str] = (),
    background: DataSource | None = None,
    samples: int = _SAMPLES,
    seed: int = 1,
    **reading: Unpack[ReadKeywords],
) -> Predicted:
    """Label new rows. They need no class column, and their columns are matched by name.

    Parameters
    ----------
    model
        A Model, or a .model file.
    data
        A file, a Dataset or a data frame.
    trust
        Must be True for a .model file, since loading one can run code.
    trained_on
        The training data, for a .model file that does not say which attributes it has.
    threshold
        Predict `positive` where its probability is at least this number. By default, the
        threshold that the model was trained with, if it has one.
    positive
        The label that `threshold`, `explain` and `dependence` speak of. By default the model's own.
    keep
        Columns of the data to copy beside the predictions. By default, its IDs.
    errors
        Leave the wrong rows only, the most confident first. The data must have the class.
    row
        Leave these rows only, counted from 1.
    explain
        Add each attribute's effect on each prediction, as a Shapley value.
    dependence
        Attributes for which to find how the predictions move with them.
    background
        The rows that a row is compared with, such as the training data. By default, made-up rows
        in which each column is spread as in training.
    samples
        How many background rows and orders of the attributes to draw.
    seed
        The seed of those draws.
    **reading
        The keywords of `load`.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> model = cw.fit("iris", "J48")
    >>> cw.predict(model, "iris").to_frame()["predicted"].iloc[0]
    'Iris-setosa'
    >>> cw.predict(model, "iris", explain=True, row=1).reasons(0)[0][:2]
    ('petalwidth', 0.2)
    """
    lists: dict[str, Any] = {"keep": keep, "row": row, "dependence": dependence}
    question = PredictQuestion(errors=errors, explain=explain, samples=samples, seed=seed, **lists)
    if not isinstance(model, Model):
        model = load_model(model, trust=trust, like=trained_on)
    is_models_own = model.cutoff is not None and positive == model.cutoff.positive
    is_used = threshold is not None or explain or bool(dependence) or is_models_own
    idle = f"has no effect without {spell('threshold')} or {spell('explain', True)}."
    check_parameter("positive", positive is None or is_used, idle)
    if threshold is not None:
        model = with_threshold(model, threshold, positive)
    found = question.answer(model, data, reading, positive, background)
    if model.cutoff and threshold is None:
        note(f"The model has a threshold, and predicts by it: {model.cutoff}.")
    return found
