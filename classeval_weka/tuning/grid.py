"""Grids of configurations. One is counted before it is built, and built only as far as sampled."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from numbers import Integral
from typing import Any

from classeval_weka.bridge.parameters import with_parameters
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import UsageError, require
from classeval_weka.learners.base import Learner
from classeval_weka.learners.scikit import with_settings
from classeval_weka.support import limits
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.conversion import LearnerSource, as_learner
from classeval_weka.tuning.measure_based.text import is_measure_based
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.tuning.values import parse_values


@dataclass(frozen=True)
class Configuration:
    """One point of a grid."""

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
        """How many combinations there are."""
        return math.prod(len(values) for values in self.axes.values())

    def at(self, index: int) -> Configuration:
        """One combination, without making the others."""
        chosen = {}
        for name, values in reversed(list(self.axes.items())):
            index, place = divmod(index, len(values))
            chosen[name] = values[place]
        parameters = {name: chosen[name] for name in self.axes}
        return Configuration(self.make(parameters), parameters)


@dataclass(frozen=True)
class FixedBlocks:
    """The blocks of a grid that is the same for all data."""

    blocks: tuple[Block, ...]

    def __call__(self, data: Dataset | None) -> Sequence[Block]:
        return self.blocks


def _varied(scheme: LearnerSource) -> tuple[str, Callable[[dict[str, Any]], LearnerSource]]:
    """A name for the grid, and what makes a configuration. Plain text stays free of the JVM."""
    if isinstance(scheme, str) and "=" not in scheme and not is_measure_based(Recipe.parse(scheme)):
        recipe = Recipe.parse(scheme)
        base = Scheme.parse(recipe.scheme)
        return recipe.name or base.simple_name, partial(with_parameters, base)
    if hasattr(scheme, "get_params"):
        return type(scheme).__name__, partial(with_settings, scheme)
    learner = as_learner(scheme)
    return learner.label, learner.varied


def _axes(parameters: Mapping[str, Any]) -> dict[str, Sequence[Any]]:
    is_table = isinstance(parameters, Mapping)
    check_parameter("parameters", is_table, 'must give the values of each, like {"K": "1:15"}.')
    return {name.lstrip("-"): parse_values(name, values) for name, values in parameters.items()}


def parameter_block(scheme: LearnerSource, parameters: Mapping[str, Any]) -> Block:
    """Every combination of the parameters' values, set in the scheme."""
    return Block(_axes(parameters), _varied(scheme)[1])


def _just(scheme: LearnerSource, parameters: dict[str, Any]) -> LearnerSource:
    return scheme


def _behind(
    steps: Sequence[str | Scheme], make: Callable[[dict[str, Any]], Any], parameters: dict[str, Any]
) -> Learner:
    return as_learner(make(parameters), lenient=True).with_steps(steps)


def _blocks_behind(steps: Sequence[str | Scheme], grid: Grid, data: Dataset | None) -> list[Block]:
    return [Block(block.axes, partial(_behind, steps, block.make)) for block in grid.blocks(data)]


@dataclass(frozen=True)
class Grid:
    """Configurations to sweep or to tune over. Make one with `over` or `of`.

    >>> len(Grid.over("IBk", {"K": "1:15", "I": [False, True]}).configurations())
    30
    """

    name: str
    blocks: Callable[[Any], Sequence[Block]]
    """A function of the data, because the thesis sizes its networks by it."""
    remark: str = ""
    sample: int | None = None
    seed: int = 1
    base: LearnerSource | None = field(default=None, hash=False)
    parameters: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The values of each parameter that `over` was given with `base`."""
    cases: Sequence[Mapping[str, Any]] = field(default=(), hash=False)

    @classmethod
    def over(
        cls,
        scheme: LearnerSource,
        parameters: Mapping[str, Any],
        name: str | None = None,
        *,
        cases: Sequence[Mapping[str, Any]] = (),
    ) -> Grid:
        """Every combination of parameter values, such as {"K": "1:40", "I": [True, False]}.

        `scheme` is any learner. A parameter is anything that its `with_params` takes. Values are a
        list, or text: `1,3,5`, `1:40`, `0.1:1:0.1` (a step) or `0.01:100:x10` (a factor).

        Each of `cases` adds parameters that go together, such as a kernel and its own options:
        `[{"K": "RBFKernel", "K.G": [0.1, 1]}, {"K": "PolyKernel", "K.E": [2, 3]}]`.
        """
        own_name, make = _varied(scheme)
        axes = _axes(parameters)
        given = {
            key: typed if isinstance(typed, str) else values
            for (key, values), typed in zip(axes.items(), parameters.values(), strict=False)
        }
        blocks = FixedBlocks(tuple(Block(axes | _axes(case), make) for case in cases or [{}]))
        return cls(name or own_name, blocks, base=scheme, parameters=given, cases=tuple(cases))

    @classmethod
    def of(cls, schemes: Sequence[LearnerSource], name: str = "schemes") -> Grid:
        """A grid of just the given schemes, in their order."""
        schemes = [schemes] if isinstance(schemes, str) else list(schemes)
        require(len(schemes) > 0, f"The grid {name} has no scheme.")
        return cls(name, FixedBlocks(tuple(Block({}, partial(_just, s)) for s in schemes)))

    @property
    def parameter_names(self) -> list[str]:
        """The parameters of `over`, those of its cases too."""
        return list(dict.fromkeys(name for each in (self.parameters, *self.cases) for name in each))

    def sampled(self, count: int, seed: int = 1) -> Grid:
        """A grid of at most `count` of the configurations, drawn at random and kept in order."""
        is_count = isinstance(count, Integral) and count >= 1
        check_parameter("sample", is_count, "must be at least 1, and a whole number.")
        return replace(self, sample=count, seed=seed)

    def _over(self, base: Learner, parameters: Mapping[str, Any]) -> Grid:
        grid = Grid.over(base, parameters, cases=self.cases)
        return replace(grid, sample=self.sample, seed=self.seed)

    def with_steps(self, steps: Sequence[str | Scheme]) -> Grid:
        """A copy of the grid, with each configuration behind the given WEKA filters."""
        if not steps:
            return self
        if self.base is None:
            return replace(self, blocks=partial(_blocks_behind, steps, self))
        return self._over(as_learner(self.base).with_steps(steps), self.parameters)

    def with_params(self, params: Mapping[str, Any]) -> Grid:
        """A grid made by `over`, with new values for its axes and other parameters fixed."""
        if self.base is None:
            raise UsageError(f"The grid {self.name} has no one scheme whose parameters to set.")
        axes = {name: params.get(name, values) for name, values in self.parameters.items()}
        cases = [{name: params.get(name, v) for name, v in case.items()} for case in self.cases]
        fixed = {name: v for name, v in params.items() if name not in self.parameter_names}
        return replace(self, cases=cases)._over(as_learner(self.base).with_params(**fixed), axes)

    def size(self, data: Dataset | None = None) -> int:
        """How many configurations the whole grid has, whether or not it is sampled."""
        return sum(block.size for block in self.blocks(data))

    def configurations(self, data: Dataset | None = None) -> list[Configuration]:
        """Each learner with its parameters. Only the thesis's grid `bp` needs the data."""
        blocks, size = self.blocks(data), self.size(data)
        count = min(size, self.sample or size)
        require(
            count <= limits.CONFIGURATIONS,
            f"The grid {self.name} has {count:,} configurations, more than the limit of "
            f"{limits.CONFIGURATIONS:,}. Narrow it, or draw from it with {spell('sample')}.",
            parameter="sample",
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
