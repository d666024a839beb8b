"""The model in the report of an evaluation."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.display.document import Block, Panel, Preformatted
from classeval_weka.display.documents.odds_ratios import odds_ratio_table
from classeval_weka.display.plots import style
from classeval_weka.errors import FitError, HeapError
from classeval_weka.learners.fitted import Fitted
from classeval_weka.support.events import note

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.evaluate.result import Evaluation

_MOST_CHARACTERS, _MOST_OPEN_LINES = 1_000_000, 40


def _draw_or_say_why(panel: Panel, ax: Axes) -> Axes:
    """Draws a plot, or says why it cannot.

    A model may fail on the made-up points of a decision space, which must not cost a report.
    """
    try:
        return panel.draw(ax=ax)
    except FitError as error:
        said = f"The model cannot be drawn: {error}"
        note(said)
        ax.clear()
        style.titled(ax, said).set_axis_off()
        return ax


def has_model(evaluation: Evaluation) -> bool:
    """Whether there is a model to show. A store has none, nor has a column of probabilities."""
    is_column = evaluation.record.probability and not evaluation.recalibration
    return not (evaluation.is_reopened or is_column)


def model_appendix(evaluation: Evaluation) -> tuple[list[Block], list[Panel]]:
    """The model of all the rows, which the Explorer prints above its figures."""
    # Only a report asks for this, so the terminal does not pay for these imports.
    from classeval_weka.questions.show.model_plots import model_panels
    from classeval_weka.questions.show.result import ModelView

    # A supplied test set's rows follow the training rows, and are left out.
    rows = evaluation.prepared.take(np.arange(len(evaluation.data)))
    try:
        label, positive = evaluation.learner.label, evaluation.positive
        view = ModelView(evaluation.model, rows, label=label, positive=positive)
        text = view.text.strip("\n")
    except (FitError, HeapError) as error:
        said = f"The report has no model, as training on all the rows failed: {error}"
        note(said)
        return [said], []
    if len(text) > _MOST_CHARACTERS:
        text = f"{text[:_MOST_CHARACTERS]}\n[{len(text) - _MOST_CHARACTERS:,} more characters]"
    is_given = isinstance(evaluation.learner, Fitted)
    title = "The model" if is_given else "The model, trained on all rows"
    is_long = text.count("\n") > _MOST_OPEN_LINES
    panels = [replace(p, draw=partial(_draw_or_say_why, p)) for p in model_panels(view)[:1]]
    odds = [odds_ratio_table(view.odds_ratios)] if view.odds_ratios else []
    return [Preformatted(title, text, "model.txt", collapsed=is_long), *odds], panels
