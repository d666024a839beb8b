"""The error that both guards raise."""

from typing import Any

from classeval_weka.errors import SchemeError


class UnsafeError(SchemeError):
    """A scheme or a model would reach outside. `reason` is a clause that says how."""

    def __init__(self, reason: str, source: str = "The scheme", way_out: str = "") -> None:
        super().__init__(
            f"{source} was not run: {reason}. It may name only classifiers, filters, attribute "
            "selectors and their parts, and may not touch files, windows, connections or "
            f"programs. {way_out}".rstrip()
        )
        self.reason, self.source, self.way_out = reason, source, way_out

    def __reduce__(self) -> tuple[Any, ...]:
        return UnsafeError, (self.reason, self.source, self.way_out)
