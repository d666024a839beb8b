"""What an evaluation says of its risks. Each verdict rests on an interval."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from classeval_weka.analysis.calibration import Calibration, certain_rows
from classeval_weka.analysis.decision import Estimate
from classeval_weka.analysis.evidence import Evidence, Interval
from classeval_weka.analysis.risks import Risks
from classeval_weka.display.document import joined, plural
from classeval_weka.errors import listing
from classeval_weka.measures.intervals import normal_quantile
from classeval_weka.measures.predictions import Predictions
from classeval_weka.running.results import Trial
from classeval_weka.support.arrays import ratio
from classeval_weka.support.rounding import fixed
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from classeval_weka.questions.evaluate.result import Evaluation

_NEAR = 1.1
"""A ratio or a slope whose whole interval is within this factor of 1 is only slightly off."""
_RIVALS = "both treating all and treating none"
_REWEIGHING = re.compile(
    r"\b(ClassBalancer|SMOTE|CostSensitiveClassifier|MetaCost|ThresholdSelector"
    r"|SpreadSubsample(?=( -\w( [\d.]+)?)* -[MX] [0.]*[1-9])"
    r"|Resample(?=( -[\w-]+( [\d.]+)?)* -B [0.]*[1-9])|class_weight(?==(?!None)))\b"
)
"""What makes a class count for more or less than its share, in the text of a scheme."""
_EVENING_OUT = {"ClassBalancer", "SpreadSubsample", "Resample"}
"""The filters that can do no more than give every class the same share."""


def with_interval(estimate: Estimate, decimals: int = 2) -> str:
    """A figure as "0.93 (0.83 to 1.04)", or alone if it has no interval."""
    value, (low, high) = fixed(estimate.value, decimals), estimate.interval
    if math.isnan(low):
        return value
    return f"{value} ({fixed(low, decimals)} to {fixed(high, decimals)})"


def gives_risks(evaluation: Evaluation) -> bool:
    """Whether the learner's probabilities are more than its labels."""
    return bool(evaluation.recalibration) or not evaluation.judged.trial.bare_labels


def _side(estimate: Estimate) -> int:
    """1 if the whole interval lies above 1, -1 if below, and else 0."""
    return (estimate.interval[0] > 1) - (estimate.interval[1] < 1)


def _shown_side(estimate: Estimate, risks: Risks) -> int:
    """The `_side` for a verdict, which has two figures to find fault with and so two chances.

    Each is judged at 97.5 %, unless the allowance for the training rows has widened it as much.
    """
    by_level = normal_quantile(0.975) / normal_quantile(0.95)
    stretch = max(1.0, by_level / math.sqrt(risks.evidence.overlap.row_factor))
    low, high = (estimate.value + stretch * (end - estimate.value) for end in estimate.interval)
    return (low > 1) - (high < 1)


def _is_near(estimate: Estimate) -> bool:
    return estimate.interval[0] >= 1 / _NEAR and estimate.interval[1] <= _NEAR


def _faults(risks: Risks, calibration: Calibration, certain: int) -> list[str]:
    level, slope = calibration.observed_expected, calibration.slope
    # The slope leaves out the certain rows, which may be ranked rightly.
    is_reversed = slope.interval[1] < 0 and not certain
    of_spread = "lower for events than for other rows" if is_reversed else "too extreme"
    words = (
        (level, "too low on average", "too high on average"),
        (slope, "too moderate", of_spread),
    )
    return [
        ("slightly " if _is_near(figure) else "") + (above if _side(figure) > 0 else below)
        for figure, above, below in words
        if _shown_side(figure, risks)
    ]


def _verdict(risks: Risks, calibration: Calibration) -> str:
    level, slope = calibration.observed_expected, calibration.slope
    certain, wrong = certain_rows(risks)
    belied = (
        f"{wrong:,} of {plural(certain, 'row')} with a risk of exactly 0 or 1 went the other way"
    )
    if faults := _faults(risks, calibration, certain):
        found = f"The risks are {joined(faults)}"
        return f"{found}, and {belied}" if wrong else found
    if wrong:
        return f"Some risks are too certain, as {belied}"
    if math.isnan(level.interval[0]):
        return "These rows cannot tell whether the risks are right"
    if _is_near(level) and _is_near(slope):
        return "The risks are about right in their mean and their spread"
    if _side(level) or _side(slope):
        return "The risks are in doubt, as an interval just misses 1"
    if math.isnan(slope.interval[0]):
        return "The risks are not shown to be off on average"
    return "The risks are not shown to be off"


def calibration_sentence(evaluation: Evaluation) -> str:
    """The one line on calibration, of an evaluation that has `risks`."""
    risks, calibration = evaluation.risks, evaluation.calibration
    assert risks is not None and calibration
    if not gives_risks(evaluation):
        return f"Calibration is not judged, as {evaluation.plain_label} gives only labels."
    if obstacle := evaluation.judged.evidence.obstacle:
        return f"Calibration is not judged. {obstacle}"
    figures = [f"observed/expected {with_interval(calibration.observed_expected)}"]
    if not math.isnan(calibration.slope.interval[0]):
        figures.append(f"calibration slope {with_interval(calibration.slope)}")
    return f"{_verdict(risks, calibration)}: {', '.join(figures)}."


def _reweighing(trial: Trial, filters: Sequence[str] = ()) -> list[str]:
    schemes = [trial.scheme, *(chosen.get("scheme", "") for chosen in trial.chosen), *filters]
    found = (match[1] for text in schemes for match in _REWEIGHING.finditer(text))
    return list(dict.fromkeys(found))


def reweighing_parts(evaluation: Evaluation) -> list[str]:
    """The steps, filters and costs that change how much each class counts in training."""
    judged = evaluation.judged
    return _reweighing(judged.trial, [*judged.summary.filters, *evaluation.record.saved_filters])


def _rarest_risks(entries: Predictions, evidence: Evidence, label: str | None = None) -> Risks:
    weights = dict(zip(entries.labels, entries.class_weights, strict=True))
    rarest = min(weights, key=lambda each: weights[each] or math.inf)
    return Risks.of(entries, label or rarest, evidence)


def _could_explain(names: Sequence[str], risks: Risks) -> bool:
    """Whether that reweighing could have moved the mean risk at least half as far as it is off."""
    if not _EVENING_OUT.issuperset(names):
        return True
    even = 1 / max(int((risks.entries.class_weights > 0).sum()), 1)
    return ratio(even - risks.observed, risks.expected - risks.observed) >= 0.5


def _inflated_risks(trial: Trial) -> Risks | None:
    if trial.status != "ok" or not (trial.labels and (names := _reweighing(trial))):
        return None
    if trial.chosen[0].get("calibration") or trial.bare_labels:
        return None
    if not all(record.predictions for record in trial.each_record()):
        return None
    risks = _rarest_risks(trial.predictions(), Evidence.of(trial))
    is_raised = risks.expected > _NEAR * risks.observed
    return risks if is_raised and _could_explain(names, risks) else None


def _is_shown_inflated(risks: Risks) -> bool:
    return risks.evidence.knows_units and _side(Calibration.of(risks).observed_expected) < 0


def inflated_learner_sentences(trials: Iterable[Trial]) -> list[str]:
    """A sentence on the learners of a comparison whose mean risk a step or a cost has raised."""
    found = [(trial, risks) for trial in trials if (risks := _inflated_risks(trial)) is not None]
    if not found:
        return []
    sets: dict[str, dict[str, list[str]]] = {"are": {}, "may be": {}}
    for trial, risks in found:
        verb = "are" if _is_shown_inflated(risks) else "may be"
        sets[verb].setdefault(trial.label, []).append(trial.data)
    claims = [
        f"{verb} inflated for {listing(_on_sets(*each) for each in of_learners.items())}"
        for verb, of_learners in sets.items()
        if of_learners
    ]
    names = list(dict.fromkeys(name for trial, _ in found for name in _reweighing(trial)))
    return [
        f"The risks of the rarest label {', and '.join(claims)}. With {joined(names)}, the classes "
        f"do not count by their shares. {spell('calibrate', 'logistic')} undoes that."
    ]


def _on_sets(learner: str, sets: Sequence[str]) -> str:
    return f"{learner} on {sets[0] if len(sets) == 1 else plural(len(sets), 'data set')}"


def inflation_sentences(evaluation: Evaluation) -> list[str]:
    """A sentence if something reweighs the classes, and the risks are off on average."""
    judged, names = evaluation.judged, reweighing_parts(evaluation)
    if evaluation.record.probability or not (names and judged.labels):
        return []
    if evaluation.recalibration or not gives_risks(evaluation):
        return []
    risks = _rarest_risks(judged.decided, judged.evidence, evaluation.positive_label)
    if not _could_explain(names, risks):
        return []
    level = Calibration.of(risks).observed_expected
    if not _side(level) and not abs(math.log(level.value or 1)) > math.log(_NEAR):
        return []
    verb = "are" if _side(level) else "may be"
    cure = "Training it with " if judged.evidence.overlap.test_to_train == 0 else ""
    return [
        f"The risks of the label {risks.label} {verb} "
        f"{'inflated' if level.value < 1 else 'deflated'}: they average "
        f"{fixed(100 * risks.expected, 1)} %, where {fixed(100 * risks.observed, 1)} % of the rows "
        f"have it. With {joined(names)}, the classes do not count by their shares. "
        f"{cure}{spell('calibrate', 'logistic')} undoes that."
    ]


def _per_cents(ends: Interval) -> str:
    low, high = (round(100 * end) for end in ends)
    return f"at a threshold of {low} %" if low == high else f"at thresholds from {low} to {high} %"


def benefit_sentence(evaluation: Evaluation) -> str:
    """Where acting on the `risks` is worth more than treating all rows or none."""
    benefit = evaluation.net_benefit
    assert benefit
    if obstacle := evaluation.judged.evidence.obstacle:
        return f"Net benefit is not judged. {obstacle}"
    if benefit.helps is None:
        return f"At no threshold from 1 to 99 % did acting on the risks beat {_RIVALS}."
    acting, seen = f"acting on the risks beats {_RIVALS}", _per_cents(benefit.helps)
    low, high = benefit.helps
    is_outside = (benefit.threshold < low) | (benefit.threshold > high)
    if others := int((is_outside & (benefit.gain > 0)).sum()):
        seen += f" and at {plural(others, 'other')}"
    if benefit.shown_to_help is None:
        return f"On these rows {acting} {seen}, but that may be chance."
    shown = f"The intervals show that {acting} {_per_cents(benefit.shown_to_help)}"
    if benefit.shown_to_help == benefit.helps and not others:
        return f"{shown}."
    return f"{shown}. On these rows it does so {seen}."


def weight_sentences(evaluation: Evaluation) -> list[str]:
    """A sentence if the tested rows have weights."""
    if (evaluation.judged.decided.weights == 1).all():
        return []
    return ["The rows have weights, and count by them in every measure and mean risk."]


def given_column_sentences(evaluation: Evaluation) -> list[str]:
    """What a reader must know of probabilities that came with the file."""
    given, risks = evaluation.record.probability, evaluation.risks
    if given is None or risks is None:
        return []
    said = []
    if evaluation.evidence.of_roc_area(risks.entries, risks.entries.position(risks.label))[1] < 0.5:
        said.append(
            f"The rows of {risks.label} have the lower risks. If {given.name!r} is the probability "
            f"of the other label, name that with {spell('positive')}."
        )
    if given.missing:
        said.append(
            f"This leaves out {plural(given.missing, 'row')} without a value of {given.name!r}, "
            f"{given.missing_events:,} of them with the label {risks.label}."
        )
    return said + weight_sentences(evaluation)
