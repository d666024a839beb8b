"""Grids of configurations. One is counted before it is built, and built only as far as sampled."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from classeval_weka.bridge.parameters import with_parameters
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import UsageError, require
from classeval_weka.learners.scikit import SklearnLearner
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.support import limits
from classeval_weka.tuning.values import parse_values


@dataclass(frozen=True)
class Configuration:
    scheme: Any
    """Anything that `as_learner` takes."""
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Block:
    """Every combination of the axes' values, the last axis running fastest."""

    axes: Mapping[str, Sequence[Any]]
    make: Callable[[dict[str, Any]], Any]

    @property
    def size(self) -> int:
        return math.prod(len(values) for values in self.axes.values())

    def at(self, index: int) -> Configuration:
        chosen = {}
        for name, values in reversed(list(self.axes.items())):
            index, place = divmod(index, len(values))
            chosen[name] = values[place]
        parameters = {name: chosen[name] for name in self.axes}
        return Configuration(self.make(parameters), parameters)


def _tuned_estimator(estimator: Any, parameters: dict[str, Any]) -> Any:
    from sklearn.base import clone

    try:
        return clone(estimator).set_params(**parameters)
    except ValueError as error:
        raise UsageError(str(error)) from None


def parameter_block(scheme: Any, parameters: Mapping[str, Any]) -> Block:
    axes = {name: parse_values(name, values) for name, values in parameters.items()}
    if isinstance(scheme, str | WekaLearner):
        base = Scheme.parse(scheme) if isinstance(scheme, str) else scheme.scheme
        return Block(axes, partial(with_parameters, base))
    estimator = scheme.estimator if isinstance(scheme, SklearnLearner) else scheme
    return Block(axes, partial(_tuned_estimator, estimator))


@dataclass(frozen=True)
class Grid:
    name: str
    blocks: Callable[[Dataset], Sequence[Block]]
    """A function of the data, because the thesis sizes its networks by it."""
    remark: str = ""
    sample: int | None = None
    seed: int = 1

    @classmethod
    def over(cls, scheme: Any, parameters: Mapping[str, Any], name: str | None = None) -> Grid:
        """Every combination of parameter values, such as {"K": "1:40", "I": [True, False]}."""
        block = parameter_block(scheme, parameters)
        is_text = isinstance(scheme, str)
        own = Scheme.parse(scheme).simple_name if is_text else getattr(scheme, "label", None)
        return cls(name or own or type(scheme).__name__, lambda data: [block])

    @classmethod
    def of(cls, schemes: Sequence[Any], name: str = "schemes") -> Grid:
        """Just these, in this order."""
        require(len(schemes) > 0, f"The grid {name} has no scheme.")
        blocks = [Block({}, partial(lambda own, _: own, scheme)) for scheme in schemes]
        return cls(name, lambda data: blocks)

    def sampled(self, count: int, seed: int = 1) -> Grid:
        require(count >= 1, "--sample must be at least 1.")
        return replace(self, sample=count, seed=seed)

    def configurations(self, data: Dataset) -> list[Configuration]:
        blocks = self.blocks(data)
        size = sum(block.size for block in blocks)
        count = min(size, self.sample or size)
        require(
            count <= limits.CONFIGURATIONS,
            f"The grid {self.name} has {count:,} configurations, more than the limit of "
            f"{limits.CONFIGURATIONS:,}. Narrow it, or draw from it with --sample N.",
        )
        chance, chosen = random.Random(self.seed), set(range(size) if count == size else ())
        while len(chosen) < count:
            chosen.add(chance.randrange(size))
        found, block, start = [], 0, 0
        for index in sorted(chosen):
            while index >= start + blocks[block].size:
                start, block = start + blocks[block].size, block + 1
            found.append(blocks[block].at(index - start))
        return found
