"""WEKA's schemes as Learners."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from classeval_weka.bridge import jvm, resolution
from classeval_weka.bridge.classes import CLASSIFIER, FILTER
from classeval_weka.bridge.classifier import Classifier, handles, objection
from classeval_weka.bridge.parameters import flatten, has_parameter, with_others_kept
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.steps import filtered, has_own_options, peeled, reseeded_parts
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, SchemeError, listing, shorten
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.step_checks import check_behind_steps, steps_need_text
from classeval_weka.learners.suitability import advice_on_unlabelled_rows, class_advice
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.events import note
from classeval_weka.support.graphs import Graph
from classeval_weka.support.output_files import check_ending
from classeval_weka.support.spelling import spell, spell_command


def _short_name(scheme: Scheme) -> str:
    """A scheme's name without packages and defaults.

    A FilteredClassifier is its classifier + its steps.
    """
    steps, classifier = peeled(scheme)
    if has_own_options(scheme):
        return str(resolution.brief(scheme))
    parts = [resolution.brief(classifier), *(resolution.brief(step, FILTER) for step in steps)]
    return " + ".join(map(str, parts))


class WekaModel(Model):
    """A trained WEKA classifier. `str` gives its text as the Explorer prints it."""

    def __init__(self, data: Dataset, scheme: Scheme, classifier: Classifier) -> None:
        super().__init__(data, str(scheme))
        self.scheme = scheme
        self.classifier = classifier
        self.relation = str(classifier.header.relationName())

    @property
    def label(self) -> str:
        return _short_name(self.scheme)

    @cached_property
    def chosen(self) -> dict[str, Any]:
        selected = self.classifier.selected_attributes()
        return {} if selected is None else {"attributes": selected}

    @property
    def version(self) -> str:
        return f"WEKA {jvm.weka_version()}"

    def _probabilities(self, points: Floats) -> Floats:
        return self.classifier.distributions(points)

    def _test(self, data: Dataset, rows: Ints | None) -> Floats:
        return self.classifier.test(data, rows)

    def classify(self, points: Floats) -> Ints:
        return super().classify(points) if self.cutoff else self.classifier.labels(points)

    def first_change(self, points: Floats, label: int) -> int:
        if self.cutoff:
            return super().first_change(points, label)
        return self.classifier.first_change(points, label)

    def size(self) -> dict[str, float]:
        return self.classifier.sizes()

    def graph(self) -> Graph | None:
        from classeval_weka.bridge.model_graphs import graph_of

        return graph_of(self.classifier)

    def copy(self, *, frozen: bool = False) -> WekaModel:
        twin = WekaModel(self.header, self.scheme, self.classifier.copy(frozen))
        twin.chosen, twin.training = self.chosen, self.training
        return twin

    def save(self, path: Path | str) -> None:
        """Write a .model file that the Explorer opens.

        It holds filters, steps, a threshold and the `training` summary.
        """
        from classeval_weka.bridge import model_files

        check_ending(path, "a model")
        if self.cutoff:
            note(
                f"{path} keeps its threshold ({self.cutoff}) for {spell_command('predict')}. The "
                "Explorer opens the model, but chooses the most probable label."
            )
        summary = self.training.to_bytes() if self.training else b""
        model_files.write(self._whole(), path, self.cutoff.marker if self.cutoff else "", summary)

    def _whole(self) -> Classifier:
        return self.classifier

    def __str__(self) -> str:
        return self.classifier.text()

    def __reduce__(self) -> tuple[Any, ...]:
        from classeval_weka.bridge import model_files

        content = model_files.serialise(self.classifier)
        state = {"chosen": self.chosen, "training": self.training}
        return _unpickle, (self.header, self.scheme, content), state


def _unpickle(header: Dataset, scheme: Scheme, content: bytes) -> WekaModel:
    from classeval_weka.bridge import model_files

    return WekaModel(header, scheme, model_files.restore(content, header))


class WekaLearner(Learner):
    """A WEKA classifier, from a command line such as "J48 -C 0.1".

    With `lenient`, an option out of range fails each fit instead of raising at once, so that one
    bad point of a grid becomes a record.
    """

    def __init__(self, scheme: str | Scheme, *, lenient: bool = False) -> None:
        if not isinstance(scheme, str | Scheme):
            raise SchemeError(
                f'A scheme is text such as "J48 -C 0.1", not {shorten(repr(scheme))}.'
            )
        resolved = resolution.resolve(Scheme.parse(scheme) if isinstance(scheme, str) else scheme)
        if resolved.problem and not lenient:
            raise SchemeError(resolved.problem)
        self.scheme = resolved.scheme
        self.problem = resolved.problem
        self.name = str(resolved.scheme)

    @cached_property
    def short_name(self) -> str:
        return _short_name(self.scheme)

    @property
    def stem(self) -> str:
        steps, classifier = peeled(self.scheme)
        return " + ".join(part.simple_name for part in (classifier, *steps))

    def weka_scheme(self) -> Scheme | None:
        """The learner's scheme, or None for a subclass that fits in its own way."""
        return self.scheme if type(self).fit is WekaLearner.fit else None

    def recipe_fields(self) -> dict[str, Any] | None:
        if self.weka_scheme() is None:
            return None
        brief = resolution.brief(self.scheme)
        is_whole = resolution.resolve(brief).scheme == self.scheme
        return {"scheme": str(brief if is_whole else self.scheme)}

    def _params(self) -> dict[str, Any]:
        return flatten(self.scheme)

    def has_param(self, name: str) -> bool:
        return has_parameter(self.scheme, name)

    def varied(self, params: Mapping[str, Any]) -> WekaLearner:
        return WekaLearner(with_others_kept(self.scheme, params, CLASSIFIER), lenient=True)

    def default(self, varied: Sequence[str] = ()) -> WekaLearner:
        steps, classifier = peeled(self.scheme)
        if not steps:
            return WekaLearner(Scheme(classifier.name))
        if any(name.startswith("F.") for name in varied):
            steps = [Scheme(step.name) for step in steps]
        return WekaLearner(filtered(steps, Scheme(classifier.name)))

    @property
    def version(self) -> str:
        return f"WEKA {jvm.weka_version()}"

    def ingredients(self) -> tuple[object, ...]:
        return (self.scheme,)

    def fit(self, data: Dataset, rows: Ints | None = None) -> WekaModel:
        if self.problem:
            raise SchemeError(self.problem)
        with advice_on_unlabelled_rows():
            return WekaModel(data, self.scheme, Classifier.train(self.scheme, data, rows))

    def needs_labels(self) -> bool:
        # A FilteredClassifier claims what its filter can take, but its classifier gets the class.
        return not handles(peeled(self.scheme)[1], "NUMERIC_CLASS")

    def reads_text(self) -> bool:
        return handles(self.scheme, "STRING_ATTRIBUTES")

    def keeps_text(self, data: Dataset) -> bool:
        steps, classifier = peeled(self.scheme)
        if steps:
            return steps_need_text(steps, WekaLearner(classifier, lenient=True), data)
        # An ensemble claims what its members claim, and those with steps claim too much.
        members = [part for _, part in self.scheme.parts() if peeled(part)[0]]
        return self.reads_text() and all(
            WekaLearner(member, lenient=True).keeps_text(data) for member in members
        )

    def check(self, data: Dataset) -> None:
        steps, classifier = peeled(self.scheme)
        if reason := objection(self.scheme, data):
            advice, parameter = _way_out(reason, data)
            raise CapabilityError(
                f"{self.stem} cannot handle {data.name}: {reason}{advice}", parameter=parameter
            )
        if steps:
            check_behind_steps(steps, WekaLearner(classifier, lenient=True), data)
            for part in reseeded_parts(steps, classifier):
                note(
                    f"The seed of {part.simple_name} has no effect in {self.stem}: WEKA's "
                    "FilteredClassifier replaces it by one that it draws from its own -S."
                )


def _way_out(reason: str, data: Dataset) -> tuple[str, str | None]:
    """A sentence of advice on WEKA's objection, and the parameter that it names."""
    if "class" in reason.rpartition("handle")[2]:
        return f" {class_advice(data)}", "class_attribute"
    kind = next((k for k in ("string", "date", "numeric", "nominal") if k in reason), None)
    names = listing(repr(attribute.name) for attribute in data.features if attribute.type == kind)
    if not names:
        return "", None
    convert = "StringToWordVector" if kind == "string" else "a filter"
    advice = f" Leave out {names} with {spell('drop')}, or convert with {convert} as a step."
    return advice, "drop"
