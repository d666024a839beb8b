"""A part of one of the thesis's grids, written as in `bp epochs=500 depth=1,2`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import listing, require
from classeval_weka.tuning.grid import Block, Grid
from classeval_weka.tuning.grid_files import as_grid
from classeval_weka.tuning.thesis_grids import THESIS_GRIDS
from classeval_weka.tuning.values import parse_values


def _kept_blocks(
    grid: Grid, kept: Mapping[str, Sequence[Any]], data: Dataset | None
) -> list[Block]:
    """A block that lacks a parameter stays, as the polynomial kernels do with `gamma=0.01`."""
    blocks = grid.blocks(data)
    names = list(dict.fromkeys(name for block in blocks for name in block.axes))
    for name, values in kept.items():
        unknown = f"The grid {grid.name} has no parameter {name!r}. It has {listing(names)}."
        require(name in names, unknown, parameter="grids")
        there = list(dict.fromkeys(v for block in blocks for v in block.axes.get(name, ())))
        for value in values:
            absent = f"In the grid {grid.name}, {name} is one of {listing(there, 12)}, not {value}."
            require(value in there, absent, parameter="grids")
    return [
        Block({n: [v for v in own if v in kept.get(n, own)] for n, own in b.axes.items()}, b.make)
        for b in blocks
    ]


def as_narrowed_grid(source: object) -> Grid:
    """The grid of `as_grid`, where a thesis grid's name may be followed by the values to keep."""
    words = source.split() if isinstance(source, str) else []
    if len(words) < 2 or words[0].lower() not in THESIS_GRIDS or "=" not in words[1]:
        return as_grid(source)
    grid, kept = as_grid(words[0]), {}
    for word in words[1:]:
        name, _, values = word.partition("=")
        require(bool(values), f"{word!r} must be like epochs=500.", parameter="grids")
        kept[name] = parse_values(name, values)
    return replace(grid, blocks=partial(_kept_blocks, grid, kept))
