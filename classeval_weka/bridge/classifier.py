"""A trained WEKA classifier, behind calls that take and give NumPy arrays."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import PREPROCESSING
from classeval_weka.bridge.construction import build, scheme_of
from classeval_weka.bridge.instances import to_instances
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.turns import Turn, turn_of
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, FitError
from classeval_weka.support.arrays import Floats, Ints, floats

_SIZES = {"measureNumLeaves": "leaves", "measureTreeSize": "nodes", "measureNumRules": "rules"}


def as_matrix(values: Any, columns: int) -> Floats:
    return floats(values).reshape(-1, columns)


def handles(scheme: Scheme, capability: str) -> bool:
    """Whether a scheme has one of WEKA's capabilities, such as NUMERIC_CLASS."""
    wanted = jvm.java("weka.core.Capabilities$Capability").valueOf(capability)
    with jvm.java_errors(CapabilityError, f"{scheme.simple_name}: "):
        return bool(build(scheme).getCapabilities().handles(wanted))


def objection(scheme: Scheme, data: Dataset) -> str | None:
    """WEKA's reason for refusing the data, if it has one."""
    with jvm.java_errors(CapabilityError, f"{scheme.simple_name}: "):
        capabilities = build(scheme).getCapabilities()
        if capabilities.test(to_instances(data)):
            return None
        return re.sub(r"^[\w.$]+: ", "", str(capabilities.getFailReason().getMessage()))


def test_then_train(scheme: Scheme, data: Dataset, rows: Ints) -> Floats:
    with turn_of(scheme), jvm.java_errors(FitError):
        classifier = build(scheme)
        flat = jvm.java("classeval.Testing").testThenTrain(classifier, to_instances(data, rows))
    return as_matrix(flat, max(1, len(data.labels)))


class Classifier:
    """A trained WEKA classifier, with the header of its training data.

    `predictor` serves matrices: the model itself, or a shortcut's copy of its inner loop.
    """

    def __init__(
        self, model: Any, header: Any, predictor: Any = None, turn: Turn | None = None
    ) -> None:
        self.model = model
        self.header = header
        self.turn = turn or turn_of(scheme_of(model))
        self.is_plain = predictor is None
        self.predictor = predictor or jvm.java("classeval.PlainPredictor")(model, header)
        self.width = int(header.numClasses())

    @classmethod
    def train(cls, scheme: Scheme, data: Dataset, rows: Ints | None) -> Classifier:
        table, turn = to_instances(data, rows), turn_of(scheme)
        with turn, jvm.java_errors(FitError):
            model = build(scheme)
            header = jvm.java("weka.core.Instances")(table, 0)
            model.buildClassifier(table)
        return cls(model, header, turn=turn)

    def test(self, data: Dataset, rows: Ints | None) -> Floats:
        with self.turn, jvm.java_errors(FitError):
            flat = jvm.java("classeval.Testing").distributions(self.model, to_instances(data, rows))
        return as_matrix(flat, self.width)

    def distributions(self, points: Floats) -> Floats:
        with self.turn, jvm.java_errors(FitError):
            flat = self.predictor.distributions(jvm.doubles(points), len(points))
        return as_matrix(flat, self.width)

    def labels(self, points: Floats) -> Ints:
        with self.turn, jvm.java_errors(FitError):
            return np.array(self.predictor.labels(jvm.doubles(points), len(points)), np.int32)

    def first_change(self, points: Floats, label: int) -> int:
        with self.turn, jvm.java_errors(FitError):
            return int(self.predictor.firstChange(jvm.doubles(points), len(points), label))

    def copy(self, frozen: bool) -> Classifier:
        with self.turn, jvm.java_errors(FitError):
            predictor = self.predictor.copy()
            if frozen:
                predictor.freezeRanges()
        model = predictor.model if self.is_plain else self.model
        twin = Classifier(model, self.header, predictor, self.turn)
        twin.is_plain = self.is_plain
        return twin

    def text(self) -> str:
        with self.turn, jvm.java_errors(FitError):
            return str(self.model.toString())

    def _innermost(self) -> Any:
        """The classifier behind any steps or attribute selection."""
        model = self.model
        while _simple_name(model) in PREPROCESSING:
            model = model.getClassifier()
        return model

    def selected_attributes(self) -> list[str] | None:
        """What the last attribute selection among the steps kept, without the class."""
        model, header = self.model, None
        with jvm.java_errors(FitError):
            while _simple_name(model) in PREPROCESSING:
                if (selected := _selected_header(model)) is not None:
                    header = selected
                model = model.getClassifier()
            if header is None:
                return None
            kept = (i for i in range(header.numAttributes()) if i != header.classIndex())
            return [str(header.attribute(index).name()) for index in kept]

    def sizes(self) -> dict[str, float]:
        """Counts of the model's parts. Steps before it add none."""
        model, sizes = self._innermost(), {}
        name = _simple_name(model)
        with self.turn, jvm.java_errors(FitError):
            if isinstance(model, jvm.java("weka.core.AdditionalMeasureProducer")):
                offered = _SIZES.keys() & set(map(str, model.enumerateMeasures()))
                sizes = {_SIZES[key]: float(model.getMeasure(key)) for key in sorted(offered)}
            if name in ("REPTree", "RandomTree"):
                text = str(model.toString())
                sizes["nodes"] = float(re.findall(r"Size of the tree : (\d+)", text)[-1])
                sizes["leaves"] = len(re.findall(r"\)(?: \[[^]]*\])?$", text, re.MULTILINE))
            elif name == "MultilayerPerceptron":
                sizes["weights"] = jvm.java("classeval.NetworkPredictor").countWeights(model)
            elif name == "Logistic":
                sizes["weights"] = sum(len(row) for row in model.coefficients())
            elif name == "SMO":
                text = str(model.toString())
                # With a linear kernel, WEKA folds the support vectors into attribute weights.
                if counts := re.findall(r"^Number of support vectors: (\d+)", text, re.MULTILINE):
                    sizes["support_vectors"] = sum(map(int, counts))
                else:
                    terms = re.findall(r"^ [-+ ] +-?[\d.]+(?: +\*| *$)", text, re.MULTILINE)
                    sizes["weights"] = len(terms)
        return {key: float(value) for key, value in sizes.items()}


def _simple_name(instance: Any) -> str:
    return str(instance.getClass().getSimpleName())


def _selections(step: Any) -> list[Any]:
    if _simple_name(step) == "MultiFilter":
        return [found for part in step.getFilters() for found in _selections(part)]
    return [step] if _simple_name(step) == "AttributeSelection" else []


def _selected_header(model: Any) -> Any:
    """The header that a wrapper's attribute selection leaves, or None if it selects nothing."""
    if _simple_name(model) == "AttributeSelectedClassifier":
        field = model.getClass().getDeclaredField("m_ReducedHeader")
        field.setAccessible(True)
        return field.get(model)
    found = _selections(model.getFilter())
    return found[-1].getOutputFormat() if found else None
