"""`mdmf`: the thesis's measure function of several classifiers."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.mdmf_ranking import MdmfStudy, Measured
from classeval_weka.data.loading import as_dataset
from classeval_weka.data.reshape import align
from classeval_weka.errors import require
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.suiting import suit
from classeval_weka.measures.measure_function.components import measure_model
from classeval_weka.measures.measure_function.settings import Detail, Weights
from classeval_weka.running.about import describe_run
from classeval_weka.shortcuts.selection import Shortcuts
from classeval_weka.support import events
from classeval_weka.support.events import note
from classeval_weka.support.lists import as_list
from classeval_weka.support.parallel import ordered_map
from classeval_weka.tuning.conversion import as_learner

if TYPE_CHECKING:
    pass


def mdmf(
    data: Any,
    schemes: Any,
    *,
    method: str | None = None,
    exact: bool = False,
    square_size: float = 0.01,
    radius_step: float = 0.0005,
    weights: Weights | None = None,
    jobs: int | None = None,
    plain_weka: bool = False,
) -> MdmfStudy:
    """Train each scheme on all the data and measure it. A fitted Model is measured as it is."""
    detail = Detail(method=method, exact=exact, square_size=square_size, radius_step=radius_step)
    given = as_dataset(data)
    entries = [s if isinstance(s, Model) else as_learner(s) for s in as_list(schemes)]
    require(bool(entries), "MDMF needs at least one scheme or model.")
    learners = [entry for entry in entries if isinstance(entry, Learner)]
    suited = dict(zip(learners, suit(given, learners), strict=True))
    datasets = [suited[e] if isinstance(e, Learner) else align(given, e.header) for e in entries]
    methods = {detail.method_for(dataset) for dataset in datasets}
    detail = replace(detail, method=min(methods))
    for learner, dataset in suited.items():
        learner.check(dataset)
    shortcuts = Shortcuts()

    def trained(place: int) -> Model:
        entry, dataset = entries[place], datasets[place]
        if isinstance(entry, Model):
            return entry
        if plain_weka:
            return entry.fit(dataset)
        return shortcuts.fit(entry, dataset, np.arange(len(dataset)))

    models = []
    with events.track("Training", len(entries)) as advance:
        for model in ordered_map(trained, range(len(entries)), jobs):
            models.append(model)
            advance(1)
    for text in sorted(shortcuts.notes):
        note(text)
    measured = []
    for entry, model, dataset in zip(entries, models, datasets, strict=True):
        with events.titled(entry.label):
            components = measure_model(model, dataset, detail, jobs)
        measured.append(Measured(entry.name, entry.label, components, model, dataset))
    used = tuple(sorted(shortcuts.used))
    about = describe_run(frozenset(model.version for model in models), None)
    return MdmfStudy(given.name, min(methods), measured, weights or Weights(), used, about)
