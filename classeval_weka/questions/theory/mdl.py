"""A two-part code for trees and rule sets, after Quinlan and Rivest (1989).

The model: a bit for each node (or each rule and condition) to say whether more follows, the
attribute and the threshold or label of each test, and the class of each leaf or rule. The
exceptions: how many rows the model gets wrong, which ones, and their true classes.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.errors import SchemeError, listing
from classeval_weka.learners.base import Learner, Model
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.theory.document import lengths_document
from classeval_weka.running.results import Results, Trial
from classeval_weka.support.arrays import Ints
from classeval_weka.support.declaration import THESIS, Method

if TYPE_CHECKING:
    import pandas as pd

TREES, RULE_SETS = ("J48", "REPTree", "RandomTree"), ("JRip", "PART")
METHOD = Method(
    name="Minimum Description Length Principle",
    abbreviation="MDL",
    type="T",
    target="C_n",
    metric="C",
    formula="bits of the tree or rule set + bits of its exceptions",
    range="above 0 bits",
    undefined=f"any model but {listing(TREES + RULE_SETS)}",
    source=f"{THESIS}, section 2.3.1; Quinlan and Rivest 1989",
    usage="mdl",
)


@dataclass(frozen=True)
class DescriptionLength:
    """The bits that code one model, and those that code the rows which it gets wrong."""

    scheme: str
    label: str
    model_bits: float
    exception_bits: float
    total_bits: float
    exceptions: int


def _bits(choices: float) -> float:
    return math.log2(max(1, choices))


def _condition(data: Dataset, before: str) -> re.Pattern[str]:
    names = sorted((attribute.name for attribute in data.features), key=len, reverse=True)
    return re.compile(
        rf"{before}(?P<name>{'|'.join(map(re.escape, names))}) (?:<=?|>=?|!?=) ", re.MULTILINE
    )


def _choice_bits(data: Dataset, name: str, names_label: bool) -> float:
    """The attribute, and the gap between two of its values or, if the test names one, a label."""
    index = data.names.index(name)
    attribute, column = data.attributes[index], data.column(index)
    if attribute.is_number:
        return _bits(len(data.features)) + _bits(len(np.unique(column[~np.isnan(column)])) - 1)
    return _bits(len(data.features)) + (_bits(len(attribute.labels)) if names_label else 0)


def _tested_attributes(text: str, data: Dataset) -> Iterator[str]:
    """The attribute that each inner node tests.

    A line deeper than the line before starts a node's branches.
    """
    depth = -1
    for branch in _condition(data, r"^(?P<bars>(?:\|   )*)").finditer(text):
        if len(branch["bars"]) > depth:
            yield branch["name"]
        depth = len(branch["bars"])


def check_has_code(learner: Learner) -> None:
    """Raises SchemeError unless the learner is one of WEKA's trees or rule sets, without steps."""
    scheme = learner.weka_scheme()
    if scheme is None or scheme.simple_name not in TREES + RULE_SETS:
        raise SchemeError(
            f"No code is defined for {learner.label}, so it has no description length. "
            f"There is one for {listing(TREES + RULE_SETS)}."
        )


def _model_bits(model: Model, data: Dataset) -> float:
    scheme = Scheme.parse(model.name)
    text, size, class_bits = str(model), model.size(), _bits(len(data.labels))
    if scheme.simple_name in TREES:
        binary = scheme.simple_name == "J48" and "B" in scheme.flags
        tests = [_choice_bits(data, name, binary) for name in _tested_attributes(text, data)]
        return size["nodes"] + sum(tests) + (size["nodes"] - len(tests)) * class_bits
    before = r"(?:^\(| and \()" if scheme.simple_name == "JRip" else "^"
    names = [match["name"] for match in _condition(data, before).finditer(text)]
    # One bit says that a condition follows, and one which side of a threshold it takes.
    sides = sum(data.attributes[data.names.index(name)].is_number for name in names)
    conditions = sum(1 + _choice_bits(data, name, names_label=True) for name in names) + sides
    return conditions + size["rules"] * (2 + class_bits)


def exception_bits(rows: int, wrong: int, labels: int) -> float:
    """Says how many rows are wrong, which ones, and the true class of each."""
    which = (
        math.lgamma(rows + 1) - math.lgamma(wrong + 1) - math.lgamma(rows - wrong + 1)
    ) / math.log(2)
    return _bits(rows + 1) + which + wrong * _bits(labels - 1)


@dataclass(frozen=True, kw_only=True)
class _ModelBits(Measure):
    def collect(self, model: Model, data: Dataset, train: Ints) -> dict[str, float]:
        return {self.name: _model_bits(model, data.take(train))}


MODEL_BITS = _ModelBits(name="model_bits", needs="model")


def _length(trial: Trial) -> DescriptionLength:
    pooled, model = trial.predictions(), trial.score(MODEL_BITS)
    known = ~np.isnan(pooled.actual)
    wrong = int((pooled.actual != pooled.predicted)[known].sum())
    errors = exception_bits(int(known.sum()), wrong, len(pooled.labels))
    return DescriptionLength(trial.scheme, trial.label, model, errors, model + errors, wrong)


class DescriptionLengths(list[DescriptionLength], Answer):
    """The result of `description_lengths`: a list with an entry for each learner."""

    def __init__(self, results: Results) -> None:
        super().__init__(map(_length, results))
        self.results = results
        self.data = results.trials[0].data

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command prints."""
        lengths = [asdict(length) for length in self]
        return {"data": self.data, "results": lengths, "weka_version": self.results.weka_version}

    def to_frame(self) -> pd.DataFrame:
        """A row for each learner."""
        import pandas as pd

        return pd.DataFrame(map(asdict, self))

    def document(self) -> Document:
        """The two parts of each code, and which code is the shortest."""
        return lengths_document(self)
