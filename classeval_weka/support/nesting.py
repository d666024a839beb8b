"""The limit on lists and tables within one another, in whatever format they were written."""

from collections.abc import Mapping

from classeval_weka.errors import DataError
from classeval_weka.support import limits


def too_deep(source: object) -> DataError:
    """The error for a file, or a part of one, that is nested past the limit."""
    return DataError(f"{source} is nested deeper than the limit of {limits.NESTING} levels.")


def check_nesting(value: object, source: object) -> None:
    """Refuses plain data that is nested past the limit, or that holds itself."""
    level = [value]
    for _ in range(limits.NESTING + 1):
        holders = {id(item): item for item in level if isinstance(item, Mapping | list | tuple)}
        if not holders:
            return
        level = [
            item
            for holder in holders.values()
            for item in (holder.values() if isinstance(holder, Mapping) else holder)
        ]
    raise too_deep(source)
