"""WEKA's schemes as Learners."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import Any

from classeval_weka.bridge import jvm, model_files, resolution
from classeval_weka.bridge.classifier import Classifier, handles, objection
from classeval_weka.bridge.instances import to_instances
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, SchemeError, listing
from classeval_weka.learners.base import Learner, Model
from classeval_weka.support.arrays import Floats, Ints


class WekaModel(Model):
    def __init__(self, data: Dataset, scheme: Scheme, classifier: Classifier) -> None:
        super().__init__(data, str(scheme))
        self.scheme = scheme
        self.classifier = classifier

    @property
    def label(self) -> str:
        return str(resolution.brief(self.scheme))

    @property
    def version(self) -> str:
        return f"WEKA {jvm.weka_version()}"

    def _probabilities(self, points: Floats) -> Floats:
        return self.classifier.distributions(points)

    def _test(self, data: Dataset, rows: Ints | None) -> Floats:
        return self.classifier.test(data, rows)

    def classify(self, points: Floats) -> Ints:
        return self.classifier.labels(points)

    def first_change(self, points: Floats, label: int) -> int:
        return self.classifier.first_change(points, label)

    def size(self) -> dict[str, float]:
        return self.classifier.sizes()

    def copy(self, *, frozen: bool = False) -> WekaModel:
        return WekaModel(self.header, self.scheme, self.classifier.copy(frozen))

    def save(self, path: Path | str) -> None:
        """Write a .model file that the Explorer opens."""
        model_files.write(self.classifier, path)

    def __str__(self) -> str:
        return self.classifier.text()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.header, self.scheme, model_files.serialise(self.classifier))


def _unpickle(header: Dataset, scheme: Scheme, content: bytes) -> WekaModel:
    # A pickle can run any code already, so an allow-list would guard nothing here.
    model, _ = model_files.deserialise(content, "The pickle", pattern="*")
    return WekaModel(header, scheme, Classifier(model, to_instances(header)))


class WekaLearner(Learner):
    """A WEKA classifier, from a command line such as "J48 -C 0.1".

    With `lenient`, an option out of range fails each fit instead of raising at once, so that one
    bad point of a grid becomes a record.
    """

    def __init__(self, scheme: str | Scheme, *, lenient: bool = False) -> None:
        resolved = resolution.resolve(Scheme.parse(scheme) if isinstance(scheme, str) else scheme)
        if resolved.problem and not lenient:
            raise SchemeError(resolved.problem)
        self.scheme = resolved.scheme
        self.problem = resolved.problem
        self.name = str(resolved.scheme)

    @cached_property
    def label(self) -> str:
        return str(resolution.brief(self.scheme))

    @property
    def version(self) -> str:
        return f"WEKA {jvm.weka_version()}"

    def ingredients(self) -> tuple[object, ...]:
        return (self.scheme,)

    def fit(self, data: Dataset, rows: Ints | None = None) -> WekaModel:
        if self.problem:
            raise SchemeError(self.problem)
        return WekaModel(data, self.scheme, Classifier.train(self.scheme, data, rows))

    def needs_labels(self) -> bool:
        scheme = self.scheme
        # This one claims whatever its filter can take, though its classifier gets the class.
        while scheme.simple_name == "FilteredClassifier" and "W" in scheme.flags:
            scheme = scheme.part("W")
        return not handles(scheme, "NUMERIC_CLASS")

    def reads_text(self) -> bool:
        return handles(self.scheme, "STRING_ATTRIBUTES")

    def check(self, data: Dataset) -> None:
        if reason := objection(self.scheme, data):
            raise CapabilityError(
                f"{self.scheme.simple_name} cannot handle {data.name}: "
                f"{reason}{_way_out(reason, data)}"
            )


def _way_out(reason: str, data: Dataset) -> str:
    if "class" in reason.rpartition("handle")[2]:
        target = data.class_attribute
        return f" The class is {target.name!r}, which is {target.type}; --class picks another."
    kind = next((k for k in ("string", "date", "numeric", "nominal") if k in reason), None)
    names = listing(repr(attribute.name) for attribute in data.features if attribute.type == kind)
    if not names:
        return ""
    convert = "StringToWordVector" if kind == "string" else "a filter"
    return f" Leave out {names} with --drop, or convert with {convert} inside FilteredClassifier."
