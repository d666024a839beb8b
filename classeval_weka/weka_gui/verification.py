"""`verify`: does a result buffer reproduce, and if not, why not?"""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from classeval_weka.analysis.evaluation import Evaluation
from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import FILTER, java_class, package_holding
from classeval_weka.bridge.filters import filter_names, leak_warning
from classeval_weka.bridge.resolution import expand
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import as_dataset
from classeval_weka.data.readers.text import read_text
from classeval_weka.errors import CapabilityError, DataError, UsageError, require
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.holdout import TrainingSet
from classeval_weka.study.evaluating import evaluate
from classeval_weka.study.sources import filtered
from classeval_weka.study.training import fit
from classeval_weka.support.rounding import trimmed
from classeval_weka.weka_gui import matching, spelling
from classeval_weka.weka_gui.buffer import Buffer
from classeval_weka.weka_gui.differences import (
    Difference,
    contradictions,
    model_differences,
    number,
)
from classeval_weka.weka_gui.parsing import model_lines, parse_buffers, plain
from classeval_weka.weka_gui.safety import admit_from_buffer
from classeval_weka.weka_gui.search import Search, attempt, resamplings, search

_MOST_CLASSES_TRIED = 40


@dataclass
class Verification:
    buffer: Buffer = field(repr=False)
    differences: list[Difference] = field(default_factory=list)
    inferred: dict[str, Any] = field(default_factory=dict)
    explanations: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    compared: int = 0
    """How many figures were compared."""
    evaluation: Evaluation | None = field(default=None, repr=False)

    @property
    def match(self) -> bool:
        return self.evaluation is not None and not self.differences

    def to_dict(self) -> dict[str, Any]:
        return {
            "match": self.match,
            "scheme": self.buffer.scheme or self.inferred.get("scheme"),
            "differences": [asdict(difference) for difference in self.differences],
            "inferred": self.inferred,
            "explanations": self.explanations,
            "warnings": self.warnings,
            "compared": self.compared,
            "weka_version": jvm.weka_version(),
        }


def _is_missing_package(scheme: Scheme, found: Verification) -> bool:
    if (
        java_class(scheme.name) is None
        and "." in scheme.name
        and (package := package_holding(scheme.name))
    ):
        found.differences.append(Difference("Scheme", scheme.name, None))
        found.explanations.append(
            f"{scheme.simple_name} is in the WEKA package {package}, which is not loaded. Install "
            "it with WEKA's package manager, then pass --packages ~/wekafiles."
        )
        return True
    return any(_is_missing_package(part, found) for _, part in scheme.parts())


def _learner(found: Verification, given: str | None) -> WekaLearner | None:
    buffer = found.buffer
    if given and (" " in given.strip() or not buffer.options):
        return WekaLearner(given)
    if given:
        # The name is the user's, but the options come from the text.
        completed = Scheme.parse(f"{WekaLearner(given).scheme.name} {buffer.options}")
        return WekaLearner(admit_from_buffer(completed))
    printed = Scheme.parse(buffer.scheme) if buffer.scheme else spelling.scheme_from_model(buffer)
    if printed is None:
        found.differences.append(Difference("Scheme", None, None))
        found.explanations.append("The text does not name its scheme. Give it with -c.")
        return None
    scheme = spelling.modernised(printed)
    if _is_missing_package(scheme, found):
        return None
    learner = WekaLearner(admit_from_buffer(scheme))
    if scheme != printed:
        found.warnings.append(
            f"An old WEKA spelled these options otherwise; they were read as: {scheme}"
        )
    if scheme != printed or not buffer.scheme:
        found.inferred["scheme"] = learner.name
    return learner


def _filters(found: Verification, data: Dataset, given: Sequence[str] | None) -> list[str] | None:
    if given:
        schemes = [expand(Scheme.parse(text), FILTER) for text in given]
    else:
        relation = found.buffer.relation or ""
        if any(_is_missing_package(Scheme(name), found) for name in filter_names(relation)):
            return None
        printed = spelling.filters_from_relation(relation, data.relation)
        schemes = [admit_from_buffer(scheme, FILTER) for scheme in printed]
    found.inferred["filters"] = [str(scheme) for scheme in schemes]
    named = [Scheme(name) for name in filter_names(found.buffer.relation or "")]
    if (leak := leak_warning([*schemes, *named])) and found.buffer.mode in ("cv", "split"):
        found.warnings.append(leak)
    return list(found.inferred["filters"])


def _model_differences(buffer: Buffer, model: object) -> tuple[list[Difference], list[str]]:
    return model_differences(buffer.model, model_lines(plain(str(model))))


def _choose_class(buffer: Buffer, data: Dataset, learner: WekaLearner, choices: list[int]) -> int:
    """Where several attributes have the buffer's labels, the model text or the error tells."""
    errors = {}
    for index in choices[:_MOST_CLASSES_TRIED] if len(choices) > 1 else ():
        with_class = data.with_class(index + 1)
        try:
            errors[index] = len(_model_differences(buffer, fit(with_class, learner))[0])
        except (CapabilityError, DataError):
            continue
        if errors[index] == 0 and len(buffer.model) > 4:
            return index
    tied = [index for index, count in errors.items() if count == min(errors.values())]
    if len(tied) < 2:
        return tied[0] if tied else choices[0]
    usual = next(resamplings(buffer, data, None, [1], None))
    runs = {
        i: attempt(buffer.figures, evaluate(data.with_class(i + 1), learner, usual)) for i in tied
    }
    return min(tied, key=lambda index: len(runs[index].differences))


def _explain(found: Verification, outcome: Search) -> None:
    figures, differing = found.buffer.figures, outcome.best.differences
    names = {difference.figure for difference in differing}
    key = (
        "Root mean squared error" if figures.is_regression else "Correctly Classified Instances (%)"
    )
    spread, theirs = (
        [number(tried.summary.get(key)) for tried in outcome.tried],
        number(figures.summary.get(key)),
    )
    if names and names <= {"Total Cost", "Average Cost"}:
        found.explanations.append(
            "Only the costs differ. A buffer rounds its cost matrix; pass the exact one with "
            "--cost."
        )
    elif names == {"K&B Relative Info Score"}:
        found.explanations.append(
            "Older versions of WEKA print this score summed over the instances, not as a mean."
        )
    elif 0 < len(names) <= max(1, found.compared // 8):
        found.explanations.append(
            "Nearly all else agrees, so these figures may have been mistyped or edited."
        )
    elif names and len(spread) > 2 and theirs == theirs:
        within = min(spread) <= theirs <= max(spread)
        found.explanations.append(
            f"None of {len(spread)} seeds and orders matches. Over them, {key} runs from "
            f"{trimmed(min(spread))} to {trimmed(max(spread))}; the buffer's {trimmed(theirs)} is "
            + (
                "within that spread, so another seed or row order could explain it (see --seeds)."
                if within
                else "outside that spread, so the data, the options or WEKA's version differ."
            )
        )
    if len(found.differences) > len(differing) and any(
        "Model" in d.figure for d in found.differences
    ):
        found.explanations.append(
            "The model differs, which no seed of the folds can explain: the data's values or "
            "order differ, the text was edited, or another version of WEKA built or printed it."
        )


def _rerun(
    found: Verification,
    data: Dataset,
    test: Dataset | None,
    learner: WekaLearner,
    settings: _Settings,
) -> None:
    buffer = found.buffer
    cost = settings.cost if settings.cost is not None else buffer.cost or None

    def run(resampling: Resampling) -> Evaluation:
        return evaluate(data, learner, resampling, cost=cost, jobs=settings.jobs)

    candidates = list(resamplings(buffer, data, test, settings.seeds, settings.folds))
    outcome = search(buffer, candidates, run, can_match=not contradictions(buffer.figures))
    best = outcome.best
    found.evaluation, found.compared = best.evaluation, len(buffer.figures.named())
    found.differences += best.differences
    if buffer.on_training:
        on_training = attempt(buffer.on_training, run(TrainingSet())).differences
        found.differences += [
            replace(d, figure=f"{d.figure} on training data") for d in on_training
        ]
        found.compared += len(buffer.on_training.named())
    if buffer.model:
        differing, passed_over = _model_differences(buffer, best.evaluation.model)
        found.differences += differing
        if passed_over:
            found.warnings.append(
                f"In the model text, taken for page furniture: {' / '.join(passed_over)}"
            )
    used = best.evaluation.resampling
    found.inferred |= {
        "resampling": str(used),
        "seed": used.first_seed,
        "preserve_order": getattr(used, "preserve_order", False),
        "found_by_search": best is not outcome.first,
        "tried": len(outcome.tried),
        "cost_matrix": None if best.evaluation.cost is None else best.evaluation.cost.tolist(),
    }
    _explain(found, outcome)


@dataclass(frozen=True)
class _Settings:
    seeds: Sequence[int]
    folds: int | None
    cost: Any
    jobs: int | None


def _one_buffer(source: Any) -> Buffer:
    if isinstance(source, Buffer):
        return source
    is_path = isinstance(source, os.PathLike) or "\n" not in source
    buffers = parse_buffers(read_text(os.fspath(source)) if is_path else source)
    require(
        len(buffers) == 1, f"This holds {len(buffers)} buffers; verify each of parse_buffers()."
    )
    return buffers[0]


def verify(
    buffer: Any,
    data: Any,
    *,
    test: Any = None,
    scheme: str | None = None,
    filters: Sequence[str] | None = None,
    class_attribute: str | int | None = None,
    cost: Any = None,
    folds: int | None = None,
    seeds: Sequence[int] = range(1, 101),
    jobs: int | None = None,
) -> Verification:
    """Rerun a Buffer, a file or a pasted text on plain WEKA. Keywords override what is inferred."""
    require(len(seeds) > 0, "The search needs at least one seed.")
    found = Verification(_one_buffer(buffer))
    parsed, given = found.buffer, as_dataset(data)
    found.explanations += contradictions(parsed.figures)
    learner, chosen_filters = _learner(found, scheme), _filters(found, given, filters)
    if chosen_filters is None:
        return found
    if parsed.mode == "test" and test is None:
        raise UsageError("This buffer was evaluated on a supplied test set; name it with --test.")
    # Supervised filters need the class, which usually shows by its labels before they run.
    early = matching.class_candidates(parsed, given)[:1] if parsed.figures.labels else []
    given = given.with_class(early[0] + 1) if early else given
    tested = as_dataset(test) if parsed.mode == "test" else None
    dataset, tested = filtered(given, chosen_filters, class_attribute, tested)
    choices = matching.class_candidates(parsed, dataset)
    choices = (
        choices if class_attribute is None else [i for i in choices if i == dataset.class_index]
    )
    other_data = matching.data_differences(parsed, dataset)
    other_data += [] if choices else [matching.label_difference(parsed, dataset)]
    if other_data:
        found.differences += other_data
        contrasts = (f"{d.figure.lower()} {d.buffer} against {d.rerun}" for d in other_data)
        found.explanations.append(
            f"The buffer is of other data than {given.name}: {'; '.join(contrasts)}."
        )
    if learner is not None and all(d.figure == "Attribute names" for d in other_data):
        dataset = dataset.with_class(_choose_class(parsed, dataset, learner, choices) + 1)
        found.inferred |= {
            "class": dataset.class_attribute.name,
            "class_index": dataset.class_index + 1,
        }
        _rerun(found, dataset, tested, learner, _Settings(seeds, folds, cost, jobs))
    return found
