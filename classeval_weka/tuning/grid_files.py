"""Finds a grid by name, or reads it from a TOML file or a list of schemes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeGuard

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.readers.text import read_text
from classeval_weka.data.readers.toml_files import read_toml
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


def _table_grid(table: Mapping[str, Any]) -> Grid:
    top = _checked(dict(table), {"name": str, "scheme": str, "parameters": dict, "case": list})
    blocks: list[Block] = []
    for entry in top.get("case") or [{}]:
        case = _checked(entry, {"scheme": str, "parameters": dict})
        if not (scheme := case.get("scheme", top.get("scheme"))):
            raise UsageError('it needs a line such as scheme = "J48".')
        shared, own = (flat_parameters(table.get("parameters", {})) for table in (top, case))
        blocks.append(parameter_block(scheme, shared | own))
    return Grid(top.get("name", "grid"), FixedBlocks(tuple(blocks)))


def _listed_cases(text: str, path: Path) -> list[dict[str, str]]:
    cases = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith(("#", "%")):
            try:
                cases.append({"scheme": str(Scheme.parse(line))})
            except SchemeError as error:
                raise SchemeError(f"{path}, line {number}: {error}") from None
    if not cases:
        raise UsageError(f"The grid {path.stem} has no scheme.")
    return cases


def is_grid_file(source: object) -> TypeGuard[str]:
    """Whether a grid is given as a .toml file, or as a .txt file with a scheme on each line."""
    return isinstance(source, str) and source.lower().endswith((".toml", ".txt"))


def grid_table(path: Path) -> dict[str, Any]:
    """What a grid's file says, as plain data that `as_grid` takes."""
    if path.suffix.lower() == ".txt":
        return {"name": path.stem, "case": _listed_cases(read_text(path, unicode_only=True), path)}
    table = {"name": path.stem} | read_toml(path)[1]
    try:
        _table_grid(table)
    except ValueError as error:
        raise DataError(f"{path} is not a grid: {error}") from None
    return table


def as_grid(source: object) -> Grid:
    """A Grid from one, from the name of one of the thesis, from a file, or from a file's table."""
    if isinstance(source, Grid):
        return source
    if isinstance(source, Mapping):
        return _table_grid(source)
    if not isinstance(source, str | Path):
        raise UsageError(
            f"{shorten(repr(source))} is not a grid. Make one with Grid.over(scheme, parameters)."
        )
    if str(source).lower() in THESIS_GRIDS:
        return THESIS_GRIDS[str(source).lower()]
    if not is_grid_file(str(source)):
        raise UsageError(
            f"There is no grid {str(source)!r}.{suggestion(str(source), THESIS_GRIDS)} A grid is "
            f"{listing(THESIS_GRIDS)}, a .toml file, or a .txt file with a scheme on each line.",
            parameter="grids",
        )
    return _table_grid(grid_table(Path(source)))


def is_grid_name(word: str) -> bool:
    """Whether a word of a command stands for a grid, and so not for a data set."""
    return word.lower() in THESIS_GRIDS or word.lower().endswith(".toml")
