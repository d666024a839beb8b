"""The values of one parameter: a range, a list, or a list of ranges."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any

from classeval_weka.bridge.scheme import is_number
from classeval_weka.errors import UsageError, require, shorten
from classeval_weka.support import limits
from classeval_weka.support.nesting import check_nesting

_LONGEST = 10 * limits.CONFIGURATIONS
_FEW = 1000
"""The most values that are made at once, as a plain list."""


def _plain(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


@dataclass(frozen=True)
class _Range:
    start: Decimal
    step: Decimal
    multiplies: bool
    count: int

    def at(self, index: int) -> int | float:
        start, step = self.start, self.step
        return _plain(start * step**index if self.multiplies else start + step * index)


@dataclass(frozen=True)
class _Values(Sequence[Any]):
    """Values and ranges in a row. A value is made when asked for, so counting costs nothing."""

    parts: tuple[Any, ...]
    starts: tuple[int, ...]
    """The position of each part's first value, and last the number of all values."""

    def __len__(self) -> int:
        return self.starts[-1]

    def __getitem__(self, index: Any) -> Any:
        position = range(len(self))[index]
        if isinstance(position, range):
            return [self[each] for each in position]
        place = bisect_right(self.starts, position) - 1
        part = self.parts[place]
        return part.at(position - self.starts[place]) if isinstance(part, _Range) else part


def _range(text: str) -> _Range:
    """Reads start:stop[:step], both ends included; a step of x10 multiplies."""
    parts = [part.strip() for part in text.split(":")]
    multiplies = len(parts) == 3 and parts[2][:1] in ("x", "*")
    parts = [*parts[:2], parts[2][1:]] if multiplies else parts
    if len(parts) > 3 or not all(
        is_number(p) and len(p) < 40 and abs(float(p)) < 1e100 for p in parts
    ):
        raise UsageError(f"{shorten(text)!r} is not a range like 1:40, 0.1:1:0.1 or 0.01:100:x10.")
    start, stop, step = (Decimal(repr(float(part))) for part in [*parts, "1"][:3])
    if multiplies:
        require(
            0 < start <= stop and step > 1,
            f"{text!r} needs 0 < start <= stop and a factor above 1.",
        )
        count = math.floor((stop / start).ln() / step.ln() + Decimal("1e-9")) + 1
    else:
        require(
            step != 0 and (stop - start) * step >= 0, f"The range {text!r} never reaches its end."
        )
        count = math.floor((stop - start) / step) + 1
    require(
        count <= _LONGEST,
        f"The range {text!r} has {count:,} values; the limit for one parameter is {_LONGEST:,}, "
        f"and for a grid {limits.CONFIGURATIONS:,} configurations.",
    )
    return _Range(start, step, multiplies, count)


def _value(text: str) -> Any:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    is_finite = is_number(text) and len(text) < 40 and abs(float(text)) < 1e100
    return _plain(Decimal(repr(float(text)))) if is_finite else text


def _check_count(name: str, count: int) -> None:
    require(0 < count <= _LONGEST, f"The parameter {name} needs 1 to {_LONGEST:,} values.")


def _written_values(name: str, text: str) -> Sequence[Any]:
    separator = ";" if ";" in text else ","
    _check_count(name, 1 + text.removesuffix(";").count(separator))
    items = [item.strip() for item in text.removesuffix(";").split(separator)]
    require(all(items), f"The parameter {name} has an empty value in {shorten(text)!r}.")
    parts, starts = [], [0]
    for item in items:
        parts.append(part := _range(item) if ":" in item else _value(item))
        starts.append(starts[-1] + (part.count if isinstance(part, _Range) else 1))
        _check_count(name, starts[-1])
    values = _Values(tuple(parts), tuple(starts))
    return list(values) if len(values) <= _FEW else values


def parse_values(name: str, given: Any) -> Sequence[Any]:
    """The values of a parameter.

    Text is split at commas, or at semicolons if it has any, for values such as "5,5".
    """
    if isinstance(given, str):
        return _written_values(name, given)
    if isinstance(given, _Values):
        return given
    values = list(islice(given, _LONGEST + 1)) if isinstance(given, Iterable) else [given]
    _check_count(name, len(values))
    return [value.item() if hasattr(value, "item") else value for value in values]


def flat_parameters(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Plain values by path. TOML reads an unquoted K.G as a table within a table."""
    check_nesting(table, "The table of parameters")
    found: dict[str, Any] = {}
    for key, given in table.items():
        name = f"{prefix}{key}"
        if isinstance(given, Mapping):
            found |= flat_parameters(given, f"{name}.")
            continue
        values = parse_values(name, given)
        require(
            isinstance(given, str) or all(isinstance(value, str | int | float) for value in values),
            f"the values of {name} must be numbers, text, true or false.",
        )
        found[name] = given if isinstance(given, str) else list(values)
    return found


def parse_parameters(texts: Iterable[str]) -> dict[str, str]:
    """The values of each parameter, from the command line's NAME=VALUES."""
    found: dict[str, str] = {}
    for text in texts:
        name, equals, values = (part.strip() for part in text.partition("="))
        name = name.lstrip("-")
        require(bool(name and equals), f'{shorten(text)!r} is not a parameter like "K=1:40".')
        require(name not in found, f"The parameter {name} is given twice.")
        found[name] = values
    return found
