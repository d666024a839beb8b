"""Values as JSON and TOML can hold them."""

import math
from typing import Any

from classeval_weka.errors import UsageError


def strict(value: Any) -> Any:
    """The value in lists, dicts and Python's own numbers, with None for NaN and infinity."""
    if isinstance(value, dict):
        return {key: strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [strict(item) for item in value]
    if hasattr(value, "tolist"):
        return strict(value.tolist())
    return None if isinstance(value, float) and not math.isfinite(value) else value


def not_plain(what: str) -> UsageError:
    """The error for a part of a study that no file can hold."""
    return UsageError(f"A study file cannot hold {what}.")
