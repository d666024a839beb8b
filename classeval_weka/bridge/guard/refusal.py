"""The error that both guards raise."""

from classeval_weka.errors import SchemeError

RULE = (
    "may name only classifiers, filters, attribute selectors and their parts, and may not touch "
    "files, windows, connections or programs"
)


class UnsafeError(SchemeError):
    """A scheme or a model would reach outside. `reason` is a clause that says how."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"The scheme was not run: {reason}. A scheme given here {RULE}.")
        self.reason = reason

    def __reduce__(self) -> tuple[type["UnsafeError"], tuple[str]]:
        return UnsafeError, (self.reason,)
