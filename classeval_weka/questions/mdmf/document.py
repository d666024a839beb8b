"""The Document of `mdmf`, and the sliders that other Documents share."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.display.document import (
    WEIGHT_NAMES,
    Document,
    Panel,
    Sliders,
    Table,
    joined,
    provenance,
    software_line,
)
from classeval_weka.display.plots import space_plots
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.measure_function.as_measure import MdmfMeasure
from classeval_weka.measures.measure_function.components import Components
from classeval_weka.measures.measure_function.heuristics import Heuristic
from classeval_weka.measures.measure_function.settings import Weights
from classeval_weka.questions.mdmf import mdmf_plots
from classeval_weka.running.results import Trial
from classeval_weka.support.arrays import are_tied
from classeval_weka.support.rounding import fixed, trimmed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.mdmf.result import MdmfStudy, Measured

_PARTS = ("subset_fit", "simi1", "simi2", "simplicity")
_MOST_RANKED = 40


def _sliders(
    title: str,
    weights: Weights,
    heuristics: Sequence[Heuristic],
    named: Sequence[tuple[str, Components]],
    panels: Sequence[Panel] = (),
) -> Sliders:
    entries = [
        {
            "label": label,
            **{part: getattr(found, part) for part in _PARTS},
            "heuristics": [found.heuristics[each.name] for each in heuristics],
        }
        for label, found in named
    ]
    described = [each.describe() for each in heuristics]
    return Sliders(title, asdict(weights), entries, panels, described)


def _mean(splits: Sequence[Components]) -> Components:
    parts = [[getattr(found, part) for part in _PARTS] for found in splits]
    fit, right, wrong, simplicity = np.mean(parts, axis=0).tolist()
    own = {n: float(np.mean([c.heuristics[n] for c in splits])) for n in splits[0].heuristics}
    return Components(fit, right, wrong, simplicity, heuristics=own)


def _decision_space(entry: Measured, attributes: Sequence[str] | None, *, ax: Axes) -> Axes:
    return space_plots.decision_space(
        entry.model, entry.data, attributes=attributes, title=entry.label, ax=ax
    )


def study_sliders(study: MdmfStudy, attributes: Sequence[str] | None = None) -> Sliders:
    """The sliders of a study, with each model's decision space over two attributes."""
    panels = [
        Panel(
            f"decision space {e.label}",
            partial(_decision_space, e, attributes or study.record.axes),
        )
        for e in study.measured
        if e.pairing is not None
    ]
    named = [(entry.label, entry.components) for entry in study.measured]
    title = f"Weigh the components yourself: {study.data}"
    return _sliders(title, study.weights, study.heuristics, named, panels)


def trial_sliders(trials: Sequence[Trial], measure: Measure) -> list[Sliders]:
    """The sliders of stored MDMF scores. Each component is a mean over the splits."""
    if not isinstance(measure, MdmfMeasure):
        return []
    by_data: dict[str, list[tuple[str, Components]]] = {}
    for trial in trials:
        if trial.status == "ok":
            mean = _mean([measure.components(record.scores) for record in trial.records()])
            by_data.setdefault(trial.data, []).append((trial.label, mean))
    weighing = (measure.weights, measure.heuristics)
    return [
        _sliders(
            f"Weigh the components yourself: {data}"
            + (f", the best {_MOST_RANKED}" if len(named) > _MOST_RANKED else ""),
            *weighing,
            sorted(named, key=lambda entry: -entry[1].mdmf(*weighing))[:_MOST_RANKED],
        )
        for data, named in by_data.items()
    ]


def _weight(value: float) -> str:
    """A weight as text.

    A heuristic with large values has a small weight, which must not print as 0.
    """
    return f"{value:.2g}" if 1e-9 < value < 0.01 else trimmed(value, 3)


def _interval(ends: tuple[float, float]) -> str:
    low, high = ends
    if low == high:
        return f"{_weight(low)} only"
    if math.isinf(high):
        return "any value" if low == 0 else f"{_weight(low)} or more"
    return f"{_weight(low)} to {_weight(high)}"


def _verdict(study: MdmfStudy) -> str:
    ranked = [(study.measured[place].label, study.scores[place]) for place in study.ranking]
    top = fixed(ranked[0][1], 3)
    if len(ranked) == 1:
        return f"{ranked[0][0]} has an MDMF of {top}."
    winners = [label for label, score in ranked if are_tied(score, ranked[0][1])]
    verb = "has" if len(winners) == 1 else "tie for"
    verdict = f"{' and '.join(winners)} {verb} the highest MDMF, {top}"
    if len(winners) == len(ranked):
        return f"{verdict}."
    runner_up, score = ranked[len(winners)]
    return f"{verdict}, ahead of {runner_up} with {fixed(score, 3)}."


def mdmf_document(study: MdmfStudy, attributes: Sequence[str] | None = None) -> Document:
    """Each classifier's components and MDMF, and how firm their ranking is."""
    weights, own = study.all_weights, [each.name for each in study.heuristics]
    roughly = ", rough" if study.record.detail.rough else ""
    document = Document(f"MDMF on {study.data}, {study.method} method{roughly}")
    document.subtitle = [
        "Weights: " + ", ".join(f"{name} = {value:g}" for name, value in weights.items()),
        *software_line(study.results.weka_version, study.shortcuts),
    ]
    rows = [
        [
            e.label,
            *map(fixed, (c.subset_fit, c.simi1, c.simi2, c.similarity)),
            *map(
                fixed, (c.simplicity, c.simplicity_se, *(c.heuristics[name] for name in own), score)
            ),
            f"{c.queries:,}",
        ]
        for e, score in zip(study.measured, study.scores, strict=True)
        for c in [e.components]
    ]
    header = ["Scheme", "Subset fit", "Simi1", "Simi2", "Similarity"]
    header += ["Simplicity", "± s.e.", *own, "MDMF", "Queries"]
    caption = (
        "Simi1 is the similarity of the rows classified rightly, Simi2 of the others. "
        "Simplicity counts decision borders, so less is simpler. A standard error of 0 means "
        "that nothing was left to chance."
    )
    if subtracted := [each.name for each in study.heuristics if not each.higher_is_better]:
        caption += f" Less is better for {joined(subtracted)} too."
    document.blocks.append(Table("Components", header, rows, caption=caption))
    if len(study.measured) > 1:
        ranges = [
            [
                name if name in own else f"{name}, {WEIGHT_NAMES[name]}",
                f"{value:g}",
                *(_interval(study.stable_range(name, winner_only=only)) for only in (True, False)),
            ]
            for name, value in weights.items()
        ]
        header = ["Weight", "Now", "Same winner", "Same ranking"]
        document.blocks.append(
            Table(
                "Over which weights the ranking holds",
                header,
                ranges,
                caption="One weight moves; the others stay.",
            )
        )
    document.conclusion = [_verdict(study), *study.results.flaws]
    document.sliders = [study_sliders(study, attributes)]
    document.panels = [Panel("components", partial(mdmf_plots.mdmf_components, study))]
    if study.results is not None:
        document.provenance = provenance(study.results)
    return document
