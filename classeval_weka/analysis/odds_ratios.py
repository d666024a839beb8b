"""The odds ratios of WEKA's Logistic, for the positive class, with intervals where they hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from classeval_weka.analysis.likelihood import Likelihood, inverse
from classeval_weka.bridge.leaks import leaks_recorded_in
from classeval_weka.bridge.logistic import Regression, regression_in
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.role_rules import numbered
from classeval_weka.errors import listing
from classeval_weka.learners.base import Model
from classeval_weka.learners.calibrated import CalibratedModel
from classeval_weka.learners.filtered import FilteredModel
from classeval_weka.learners.training import OddsRatio, OddsRatios
from classeval_weka.learners.weka import WekaModel
from classeval_weka.measures.intervals import t_quantile
from classeval_weka.support.arrays import Bools, Floats, Ints, floats

_ROWS_A_RATIO = 5
"""The fewest rows of the rarest label for each ratio. Fewer bias the estimates away from 1."""
_FEWEST_SUBJECTS, _SUBJECTS_A_LABEL = 15, 5
_UNBOUNDED = 10.0
"""The standard error, in log odds by deviation or label, of what the rows do not determine."""
_NEAR = 0.2
"""The standard errors by which a coefficient may miss the one that fits best."""
_MOST_PARAMETERS = 600
"""A larger model that gets no intervals is not searched for undetermined ratios."""
_DAY = 86_400_000.0
_Pair = tuple[int, int]
"""Two labels of the class, by their places among those that have rows."""


@dataclass(frozen=True, eq=False)
class _Term:
    """One column of the design: a number, or one label of an attribute against its reference."""

    attribute: str
    change: str
    slopes: Floats
    """The log odds of each label of the class, by unit of the column."""
    index: int
    label: int | None = None
    unit: float = 1.0
    """The units of the column that make up `change`."""

    def column(self, rows: Dataset) -> Floats:
        """The term's value in each row."""
        values = rows.column(self.index)
        return values if self.label is None else floats(values == self.label)


def _rescaling(data: Dataset, name: str, column: Floats) -> float | None:
    """The rise of a column for 1 in the file, unless filters did more than rescale it."""
    whole, as_read = data.origin.unfiltered or data, data.as_read(name)
    if name not in whole.names or len(as_read) != len(column):
        return None
    place = whole.names.index(name)
    in_file = whole.column(place)
    if whole.attributes[place].type == "date":
        moments = dict(zip(whole.as_read(name).tolist(), in_file.tolist(), strict=True))
        as_read = floats([moments.get(text, np.nan) for text in as_read.tolist()])
    if as_read.dtype == object:
        return None
    known = np.isfinite(as_read) & np.isfinite(column)
    before, after = as_read[known], column[known]
    # A filter that makes up rows loses the values as they were read.
    if not len(before) or np.ptp(before) == 0 or not np.isin(before, in_file).all():
        return None
    factor = float((after[before.argmax()] - after[before.argmin()]) / np.ptp(before))
    is_straight = np.ptp(after - factor * before) <= 1e-6 * np.ptp(after)
    return factor if is_straight else None


def _terms(regression: Regression, data: Dataset, is_filtered: bool) -> Iterator[_Term]:
    rows = regression.rows
    places = [index for index in range(len(rows.attributes)) if index != rows.class_index]
    for index, slopes in zip(places, regression.slopes, strict=True):
        attribute, column = rows.attributes[index], rows.column(index)
        name, labels = attribute.name, attribute.labels
        if attribute.is_number:
            change, size = ("per day", _DAY) if attribute.type == "date" else ("per 1", 1.0)
            is_changed = is_filtered or regression.has_steps
            if rise := _rescaling(data, name, column) if is_changed else 1.0:
                yield _Term(name, change, slopes[0], index, unit=size * rise)
            else:
                yield _Term(name, "per 1, as filtered", slopes[0], index)
        else:
            counts = np.bincount(column[~np.isnan(rows.y)].astype(int), minlength=len(labels))
            usual = int(counts.argmax())
            for place, label in enumerate(labels):
                if place != usual and (counts[place] or not len(rows)):
                    change = f"{label} against {labels[usual]}"
                    yield _Term(name, change, slopes[place] - slopes[usual], index, place)


def _incomplete(data: Dataset, rows: Dataset) -> Bools:
    """The rows that lacked a value which the regression uses, before anything filled it in."""
    whole = data.origin.unfiltered or data
    inputs = {a.name for a in whole.features if a.type != "string"} - {*whole.roles.identifying}
    used = {attribute.name for attribute in rows.features}
    lacking = np.zeros(len(data), bool)
    # An attribute that a step made may come from any of the file's.
    for name in used if used <= inputs else inputs:
        if name in data.names or name in data.origin.columns:
            lacking |= numbered(data.as_read(name)) < 0
    return lacking


def _scores(regression: Regression) -> Floats:
    """The log odds that WEKA gives each row and label, but for a constant in each row."""
    rows = regression.rows
    scores = np.tile(regression.intercepts, (len(rows), 1))
    for attribute, column, slopes in zip(rows.features, rows.X.T, regression.slopes, strict=True):
        scores += column[:, None] * slopes if attribute.is_number else slopes[column.astype(int)]
    return scores


def _likelihood(
    regression: Regression, terms: Sequence[_Term], present: Ints, subjects: Ints | None
) -> tuple[Likelihood, Floats]:
    """The likelihood of the rows with a class at WEKA's coefficients, and each term's scale.

    Numbers are standardised, so that one bound suits every standard error.
    """
    rows = regression.rows
    known = ~np.isnan(rows.y)
    columns = np.column_stack([term.column(rows) for term in terms])[known]
    is_number = np.array([term.label is None for term in terms])
    scales = np.where(is_number & (np.ptp(columns, axis=0) > 0), columns.std(axis=0), 1.0)
    design = np.column_stack([np.ones(len(columns)), (columns - columns.mean(axis=0)) / scales])
    slopes = floats([term.slopes for term in terms]) * scales[:, None]
    coefficients = np.vstack([_scores(regression)[known].mean(axis=0), slopes])[:, present]
    classes = np.searchsorted(present, rows.y[known])
    own = None if subjects is None else subjects[known]
    return Likelihood(design, classes, coefficients - coefficients[:, -1:], own), scales


def _too_few(classes: Ints, subjects: Ints | None, terms: int) -> str | None:
    """Why so few rows give no interval, if they give none."""
    units = np.arange(len(classes)) if subjects is None else subjects
    least = min((len(np.unique(units[classes == each])) for each in np.unique(classes)), default=0)
    needed = max(_ROWS_A_RATIO * terms, 0 if subjects is None else _FEWEST_SUBJECTS)
    if least >= needed:
        return None
    noun = "rows" if subjects is None else "subjects"
    return f"they need {needed:,} {noun} of each label of the class, and one has {least:,}"


def _obstacle(
    regression: Regression, data: Dataset, subjects: Ints | None, terms: int
) -> str | None:
    """Why the design of the fit allows no interval, if it allows none."""
    rows = regression.rows
    if not len(data):
        return "they need the training rows, which the model does not hold"
    if names := dict.fromkeys([*leaks_recorded_in(data.relation), *regression.supervised]):
        return f"{listing(names)} has used the class or copied rows, which they cannot allow for"
    if len(rows) != len(data):
        return "a step removes rows"
    if (data.weights != 1).any():
        return "the rows have weights, which do not tell how many were observed"
    known = ~np.isnan(rows.y)
    return _too_few(rows.y[known].astype(int), None if subjects is None else subjects[known], terms)


def _errors(fit: Likelihood, covariance: Floats, pairs: Sequence[_Pair]) -> Floats:
    """A row for each pair of labels, and a column for each term."""
    return floats([fit.errors(covariance, *pair)[1:] for pair in pairs])


def _differences(coefficients: Floats, pairs: Sequence[_Pair]) -> Floats:
    return floats([coefficients[1:, label] - coefficients[1:, other] for label, other in pairs])


def _ends(fit: Likelihood, pairs: Sequence[_Pair]) -> Floats:
    """The lower ends of the log odds' intervals, and the upper ends. NaN where there is none."""
    errors = _errors(fit, inverse(fit.information), pairs)
    is_open, quantile = errors > _UNBOUNDED, NormalDist().inv_cdf(0.975)
    if fit.subjects is not None:
        errors = _errors(fit, fit.covariance(), pairs)
        subjects = fit.subjects
        count = len(np.unique(subjects))
        # Only the subjects that depart from a term's commonest value tell of that term.
        telling = [
            len(np.unique(subjects[column != np.median(column)])) for column in fit.design.T[1:]
        ]
        is_open |= np.array(telling) < _SUBJECTS_A_LABEL
        quantile = t_quantile(0.95, count - 1)
    margins = np.where(is_open, np.nan, quantile * errors)
    return _differences(fit.coefficients, pairs) + floats([-margins, margins])


def _intervals(
    fit: Likelihood, pairs: Sequence[_Pair], incomplete: Bools
) -> tuple[Floats | None, list[str]]:
    """The `_ends` that hold, and what to say of them."""
    errors = _errors(fit, inverse(fit.information), pairs)
    if ((np.abs(_differences(fit.step(), pairs)) > _NEAR * errors) & (errors < _UNBOUNDED)).any():
        return None, [
            "There are no intervals: a ridge, a limit on iterations or a step has kept the "
            "coefficients from those that fit the rows best."
        ]
    ends, remarks = _ends(fit, pairs), ["The intervals are Wald's, and take rows as independent."]
    if fit.subjects is not None:
        remarks = [f"The intervals rest on the {len(np.unique(fit.subjects)):,} subjects."]
    if not incomplete.any():
        return ends, remarks
    filled = f"{incomplete.sum():,} of the {len(incomplete):,} rows had a value filled in"
    complete = fit.of_rows(~incomplete)
    lacks_a_label = len(np.unique(complete.classes)) < fit.coefficients.shape[1]
    if lacks_a_label or _too_few(complete.classes, complete.subjects, fit.design.shape[1] - 1):
        return None, [f"There are no intervals: {filled}, and the others are too few."]
    low, high = _ends(complete.maximised(), pairs)
    remarks.append(
        f"{filled}, which can bias a ratio. So each interval is widened to hold that of the "
        "complete rows alone."
    )
    return floats([np.minimum(ends[0], low), np.maximum(ends[1], high)]), remarks


def _pairs(labels: Sequence[str], positive: str | None) -> list[_Pair]:
    """The positive label against each other one; without one, each against the last, as in WEKA."""
    if positive not in labels:
        return [(place, len(labels) - 1) for place in range(len(labels) - 1)]
    own = labels.index(positive)
    return [(own, place) for place in range(len(labels)) if place != own]


def _regression(model: Model, data: Dataset | None) -> Regression | None:
    if isinstance(model, FilteredModel | CalibratedModel):
        return _regression(model.model, data)
    if not isinstance(model, WekaModel):
        return None
    return regression_in(model.classifier, model.header if data is None else data)


def odds_ratios(
    model: Model, data: Dataset | None, positive: str | None, subjects: Ints | None = None
) -> OddsRatios | None:
    """The odds ratios of a model that was trained on `data`, or None if it is no Logistic.

    Without the data there are no intervals. `subjects` numbers each row's group.
    """
    regression = _regression(model, data)
    if regression is None:
        return None
    rows = regression.rows
    data = rows if data is None else data
    known = ~np.isnan(rows.y)
    present = np.unique(rows.y[known]).astype(int) if len(rows) else np.arange(len(rows.labels))
    labels = [rows.labels[place] for place in present]
    terms, pairs = list(_terms(regression, data, bool(model.filters))), _pairs(labels, positive)
    if not terms or not pairs:
        return None
    slopes = floats([term.slopes for term in terms])[:, present]
    logs = floats([slopes[:, label] - slopes[:, other] for label, other in pairs])
    ends = np.full((2, *logs.shape), np.nan)
    obstacle = _obstacle(regression, data, subjects, len(terms))
    remarks = [f"There are no intervals: {obstacle}."] if obstacle else []
    if not obstacle or (len(rows) and logs.size <= _MOST_PARAMETERS):
        fit, scales = _likelihood(regression, terms, present, None if obstacle else subjects)
        penalised = fit.information + 2 * regression.ridge * np.eye(len(fit.information))
        is_open = _errors(fit, inverse(penalised), pairs) > _UNBOUNDED
        logs[is_open] = np.nan
        if not obstacle and not is_open.all():
            found, remarks = _intervals(fit, pairs, _incomplete(data, rows)[known])
            ends = ends if found is None else found / scales
            if found is not None and (np.isnan(found[0]) & ~is_open).any():
                remarks.append("A ratio without an interval rests on too few rows or subjects.")
        if is_open.any():
            remarks.append(
                "A ? marks a ratio that the rows do not determine: the classes can be told apart "
                "without error there, or the attribute follows from others."
            )
    if "calibration" in model.chosen:
        remarks.append("The ratios are those of Logistic before its risks are recalibrated.")
    with np.errstate(over="ignore"):
        values, *bounds = np.exp(floats([logs, *ends]) * [term.unit for term in terms])
    # A filter that turns a column round turns its interval round too.
    lows, highs = np.minimum(*bounds), np.maximum(*bounds)
    ratios = (
        OddsRatio(
            term.attribute,
            term.change,
            labels[label],
            labels[other],
            float(values[line, place]),
            (float(lows[line, place]), float(highs[line, place])),
        )
        for line, (label, other) in enumerate(pairs)
        for place, term in enumerate(terms)
    )
    return OddsRatios(tuple(ratios), tuple(remarks))


def _turned(ratio: OddsRatio) -> OddsRatio:
    with np.errstate(divide="ignore"):
        value, high, low = (1 / floats([ratio.value, *ratio.interval])).tolist()
    return replace(ratio, label=ratio.other, other=ratio.label, value=value, interval=(low, high))


def odds_ratios_of(model: Model, positive: str | None = None) -> OddsRatios | None:
    """The odds ratios of a model that is trained already: those that it keeps, if they suit."""
    kept = model.training.odds_ratios if model.training else None
    if kept is None:
        own = model.cutoff.positive if model.cutoff else None
        return odds_ratios(model, None, positive or own)
    if positive is None or all(ratio.label == positive for ratio in kept.ratios):
        return kept
    if all(ratio.other == positive for ratio in kept.ratios):
        return replace(kept, ratios=tuple(map(_turned, kept.ratios)))
    return odds_ratios(model, None, positive)
