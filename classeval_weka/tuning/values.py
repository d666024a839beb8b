"""The values of one parameter: a range, a list, or a list of ranges."""

import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from classeval_weka.bridge.scheme import is_number
from classeval_weka.errors import UsageError, require, shorten
from classeval_weka.support import limits

_LONGEST = 10 * limits.CONFIGURATIONS


def _plain(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


def _range(text: str) -> list[int | float]:
    """start:stop[:step], both ends included; a step of x10 multiplies."""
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
    return [_plain(start * step**i if multiplies else start + step * i) for i in range(count)]


def _value(text: str) -> Any:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    is_finite = is_number(text) and len(text) < 40 and abs(float(text)) < 1e100
    return _plain(Decimal(repr(float(text)))) if is_finite else text


def parse_values(name: str, given: Any) -> Sequence[Any]:
    """Text is split at commas, or at semicolons if it has any, for values such as "5,5"."""
    if isinstance(given, str):
        items = [
            item.strip() for item in given.removesuffix(";").split(";" if ";" in given else ",")
        ]
        require(all(items), f"The parameter {name} has an empty value in {shorten(given)!r}.")
        values = [v for item in items for v in (_range(item) if ":" in item else [_value(item)])]
    elif isinstance(given, range):
        values = list(given[: _LONGEST + 1])
    else:
        values = list(given) if isinstance(given, Iterable) else [given]
        values = [value.item() if hasattr(value, "item") else value for value in values]
    require(0 < len(values) <= _LONGEST, f"The parameter {name} needs 1 to {_LONGEST:,} values.")
    return values


def flat_parameters(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Plain values by path. TOML reads an unquoted K.G as a table within a table."""
    found: dict[str, Any] = {}
    for key, given in table.items():
        name = f"{prefix}{key}"
        if isinstance(given, Mapping):
            found |= flat_parameters(given, f"{name}.")
            continue
        values = parse_values(name, given)
        require(
            all(isinstance(value, str | int | float) for value in values),
            f"the values of {name} must be numbers, text, true or false.",
        )
        found[name] = given if isinstance(given, str) else list(values)
    return found


def parse_parameters(texts: Iterable[str]) -> dict[str, str]:
    """From the command line's NAME=VALUES."""
    found: dict[str, str] = {}
    for text in texts:
        name, equals, values = (part.strip() for part in text.partition("="))
        name = name.lstrip("-")
        require(bool(name and equals), f'{shorten(text)!r} is not a parameter like "K=1:40".')
        require(name not in found, f"The parameter {name} is given twice.")
        found[name] = values
    return found
