"""How a plan is run. None of this changes a result."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from classeval_weka.errors import require
from classeval_weka.support.parallel import worker_count


class RunOptions(TypedDict, total=False):
    """The keywords that every function that trains accepts."""

    jobs: int | None
    store: Path | str | None
    timeout: float | None
    isolate: bool
    scheduler: str | None
    plain_weka: bool
    retry_failed: bool
    command: str | None


@dataclass(frozen=True, kw_only=True)
class Options:
    jobs: int | None = None
    store: Path | str | None = None
    timeout: float | None = None
    isolate: bool = False
    scheduler: str | None = None
    plain_weka: bool = False
    retry_failed: bool = False
    command: str | None = None
    """Kept in the store, to say how the study can be repeated."""

    def __post_init__(self) -> None:
        worker_count(self.jobs)
        sound = self.timeout is None or 0 < self.timeout <= 1e9
        require(sound, "--timeout must be above 0 seconds.")
