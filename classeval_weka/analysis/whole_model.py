"""The model of all the rows, made ready to meet new ones."""

from dataclasses import replace

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.profiles import profiles_of
from classeval_weka.learners.base import Model
from classeval_weka.learners.filtered import behind
from classeval_weka.learners.training import Training
from classeval_weka.measures.positive import positive_label, rarer_label
from classeval_weka.resampling.base import subjects_of
from classeval_weka.support.arrays import Ints


def rows_a_subject(subjects: Ints | None) -> float:
    """How many rows the subject of a typical row has: by so much less do the rows tell."""
    if subjects is None or not len(subjects):
        return 1.0
    return float((np.bincount(subjects) ** 2).sum() / len(subjects))


def summary_of(data: Dataset, inputs: list[str], subjects: Ints | None = None) -> Training:
    """A summary of some columns of the data. By default, the subjects are the data's own."""
    own = subjects_of(data)
    return Training(
        rows=len(data),
        profiles=profiles_of(data, inputs),
        identifying=tuple(data.roles.identifying),
        group=data.roles.group,
        rows_a_subject=rows_a_subject(own if subjects is None else subjects),
    )


def whole_model(
    model: Model, data: Dataset, positive: str | None = None, subjects: Ints | None = None
) -> Model:
    """A model that was just trained on `data`, behind the data's filters and with its summary."""
    # An evaluation that trains no such model does not pay for this import.
    from classeval_weka.analysis.odds_ratios import odds_ratios

    whole = behind(data.origin.filters, model)
    positive = positive_label(data.labels, positive)
    if positive is None:
        positive = model.cutoff.positive if model.cutoff else rarer_label(data)
    subjects = subjects_of(data) if subjects is None else subjects
    inputs = [attribute.name for attribute in whole.header.features]
    whole.training = replace(
        summary_of(data.origin.unfiltered or data, inputs, subjects),
        positive=positive,
        odds_ratios=odds_ratios(whole, data, positive, subjects),
    )
    return whole
