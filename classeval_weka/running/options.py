"""How a plan is run. None of this changes a result."""

from dataclasses import dataclass
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TypedDict

from classeval_weka.support.parallel import worker_count
from classeval_weka.support.spelling import check_parameter


class RunOptions(TypedDict, total=False):
    """The keywords of `Runner`, which every function that trains accepts too."""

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
    """The settings of a Runner, checked. `Runner` describes each."""

    jobs: int | None = None
    store: Path | str | None = None
    timeout: float | None = None
    isolate: bool = False
    scheduler: str | None = None
    plain_weka: bool = False
    retry_failed: bool = False
    command: str | None = None

    def __post_init__(self) -> None:
        worker_count(self.jobs)
        timeout = self.timeout
        is_sound = timeout is None or (isinstance(timeout, Real) and 0 < timeout <= 1e9)
        check_parameter("timeout", is_sound, "must be above 0 seconds.")
        is_path = isinstance(self.store, str | PathLike | None)
        check_parameter("store", is_path, 'must be the name of a file, such as "runs.sqlite".')

    @property
    def in_processes(self) -> bool:
        """Whether fits run in worker processes: only a process can be stopped, or die alone."""
        return self.isolate or self.timeout is not None
