"""Numbers as text, rounded as WEKA rounds them. Python's own rounding sends 0.0625 to 0.062."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal

_CONTEXT = Context(prec=400, rounding=ROUND_HALF_UP)


def fixed(value: float | None, decimals: int = 4, *, shortest: bool = False) -> str:
    """A number with `decimals` decimals, or ? if it is undefined.

    `shortest` rounds the number as it would be typed, as WEKA's per-class table does.
    """
    if value is None or math.isnan(value):
        return "?"
    if math.isinf(value):
        return "inf" if value > 0 else "-inf"
    exact = Decimal(repr(float(value))) if shortest else Decimal(float(value))
    rounded = exact.quantize(Decimal(1).scaleb(-decimals), context=_CONTEXT)
    return f"{rounded.copy_abs() if rounded == 0 else rounded:f}"


def trimmed(value: float | None, decimals: int = 4) -> str:
    text = fixed(value, decimals)
    return text.rstrip("0").removesuffix(".") if "." in text else text


def p_value(value: float) -> str:
    return "<0.001" if value < 0.0005 else fixed(value, 3)


def duration(seconds: float) -> str:
    for unit, size in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{max(seconds, 1):.0f} s"
