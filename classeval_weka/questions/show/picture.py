"""`plots.model_picture`: the one picture of a model that was asked for."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from classeval_weka.errors import UsageError
from classeval_weka.learners.base import Model
from classeval_weka.questions.show.model_plots import model_panels, why_no_picture
from classeval_weka.questions.show.result import ModelView
from classeval_weka.support.spelling import check_parameter

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def model_picture(
    model: Model | ModelView, *, depth: int | None = None, ax: Axes | None = None
) -> Axes:
    """A model's tree or Bayesian network, or else its decision boundaries.

    Parameters
    ----------
    model
        What `show` returned, or a Model. Boundaries need the former, which holds the data.
    depth
        Fold a tree below so many tests.
    ax
        Where to draw; the picture shrinks to fit. By default, a new figure that is large enough.
    """
    check_parameter("model", isinstance(model, Model | ModelView), "must come from fit or show.")
    view = model if isinstance(model, ModelView) else ModelView(model)
    if reason := why_no_picture(view):
        raise UsageError(reason)
    return model_panels(view if depth is None else replace(view, depth=depth))[0].draw(ax=ax)
