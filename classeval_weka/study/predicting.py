"""`predict`: a trained model's answers for new rows."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from classeval_weka.analysis.predicted import Predicted
from classeval_weka.data.loading import DataSource, load
from classeval_weka.learners.base import Model
from classeval_weka.learners.saved import load_model


def predict(
    model: Model | Path | str, data: DataSource, *, trust: bool = False, **reading: Any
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
    **reading
        The keywords of `load`.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> cw.predict(cw.fit("iris", "J48"), "iris").to_frame()["predicted"].iloc[0]
    'Iris-setosa'
    """
    if not isinstance(model, Model):
        model = load_model(model, trust=trust)
    rows = load(data, like=model.header, **reading)
    return Predicted(model.name, model.version, rows, model.probabilities(rows))
