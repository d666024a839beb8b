"""The user's objects as text. Their own `__repr__` or `__str__` may raise."""

from collections.abc import Callable
from typing import Any


def text_of(value: object, printer: Callable[[Any], str] = repr) -> str:
    """What the printer makes of the value, or the name of its class if that fails."""
    try:
        return printer(value)
    except Exception:
        return type(value).__name__
