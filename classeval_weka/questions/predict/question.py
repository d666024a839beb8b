"""`predict`: a trained model's answers for new rows."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from classeval_weka.data.loading import DataSource
from classeval_weka.data.readers.options import ReadKeywords
from classeval_weka.learners.base import Model
from classeval_weka.learners.saved import load_model
from classeval_weka.questions.predict.result import Predicted
from classeval_weka.study.model_rows import rows_for
from classeval_weka.support.events import note
from classeval_weka.support.lists import as_tuple
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.thresholded import with_threshold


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
        The label that `threshold` speaks of. By default that of the model's own threshold.
    keep
        Columns of the data, such as an ID, to copy beside the predictions.
    errors
        Leave the wrong rows only, the most confident first. The data must have the class.
    **reading
        The keywords of `load`.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> cw.predict(cw.fit("iris", "J48"), "iris").to_frame()["predicted"].iloc[0]
    'Iris-setosa'
    """
    if not isinstance(model, Model):
        model = load_model(model, trust=trust, like=trained_on)
    idle = f"has no effect without {spell('threshold')}."
    is_models_own = model.cutoff is not None and positive == model.cutoff.positive
    check_parameter("positive", positive is None or threshold is not None or is_models_own, idle)
    if threshold is not None:
        model = with_threshold(model, threshold, positive)
    model, rows = rows_for(model, data, reading)
    found = Predicted(
        model.name,
        model.version,
        rows,
        model.probabilities(rows),
        cutoff=model.cutoff,
        keep=as_tuple(keep),
        errors=errors,
    )
    if model.cutoff and threshold is None:
        note(f"The model has a threshold, and predicts by it: {model.cutoff}.")
    # A column that is not there is refused now, and not when the rows are first read.
    _ = found.rows
    return found
