"""Values as JSON and TOML can hold them."""

import math
from typing import Any


def strict(value: Any) -> Any:
    """The value in lists, dicts and Python's own numbers, with None for NaN and infinity."""
    if isinstance(value, dict):
        return {key: strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [strict(item) for item in value]
    if hasattr(value, "tolist"):
        return strict(value.tolist())
    return None if isinstance(value, float) and not math.isfinite(value) else value
