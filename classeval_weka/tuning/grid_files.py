"""Finds a grid by name, or reads it from a TOML file or a list of schemes."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.readers.text import read_text
from classeval_weka.errors import DataError, SchemeError, UsageError, listing, shorten, suggestion
from classeval_weka.tuning.grid import Block, FixedBlocks, Grid, parameter_block
from classeval_weka.tuning.thesis_grids import THESIS_GRIDS
from classeval_weka.tuning.values import flat_parameters


def _checked(table: Any, allowed: Mapping[str, type]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise UsageError("each [[case]] must be a table.")
    for key, value in table.items():
        if key not in allowed:
            raise UsageError(f"{key!r} is not one of {listing(allowed)}.{suggestion(key, allowed)}")
        if not isinstance(value, allowed[key]):
            form: dict[type, str] = {
                str: "text in quotes",
                dict: f"a [{key}] table",
                list: f"[[{key}]] tables",
            }
            raise UsageError(f"{key} must be {form[allowed[key]]}.")
    return table


def _toml_grid(text: str, name: str) -> Grid:
    top = _checked(
        tomllib.loads(text), {"name": str, "scheme": str, "parameters": dict, "case": list}
    )
    blocks: list[Block] = []
    for entry in top.get("case") or [{}]:
        case = _checked(entry, {"scheme": str, "parameters": dict})
        if not (scheme := case.get("scheme", top.get("scheme"))):
            raise UsageError('it needs a line such as scheme = "J48".')
        shared, own = (flat_parameters(table.get("parameters", {})) for table in (top, case))
        blocks.append(parameter_block(scheme, shared | own))
    return Grid(top.get("name", name), FixedBlocks(tuple(blocks)))


def _listed_grid(text: str, path: Path) -> Grid:
    schemes = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith(("#", "%")):
            try:
                schemes.append(Scheme.parse(line))
            except SchemeError as error:
                raise SchemeError(f"{path}, line {number}: {error}") from None
    return Grid.of(schemes, path.stem)


def as_grid(source: object) -> Grid:
    """A Grid from one, from the name of one of the thesis, or from a file."""
    if isinstance(source, Grid):
        return source
    if str(source).lower() in THESIS_GRIDS:
        return THESIS_GRIDS[str(source).lower()]
    if not isinstance(source, str | Path):
        raise UsageError(
            f"{shorten(repr(source))} is not a grid. Make one with Grid.over(scheme, parameters)."
        )
    path = Path(source)
    if path.suffix.lower() not in (".toml", ".txt"):
        raise UsageError(
            f"There is no grid {str(source)!r}.{suggestion(str(source), THESIS_GRIDS)} A grid is "
            f"{listing(THESIS_GRIDS)}, a .toml file, or a .txt file with a scheme on each line."
        )
    text = read_text(path)
    if path.suffix.lower() == ".txt":
        return _listed_grid(text, path)
    try:
        return _toml_grid(text, path.stem)
    except (ValueError, RecursionError) as error:
        raise DataError(f"{path} is not a grid: {error}") from None


def is_grid_name(word: str) -> bool:
    """Whether a word of a command stands for a grid, and so not for a data set."""
    return word.lower() in THESIS_GRIDS or word.lower().endswith(".toml")
