"""How a plan is run. None of this changes a result."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypedDict

from classeval_weka.support.headings import RUNNING
from classeval_weka.support.settings import Settings, setting

_setting = partial(setting, group=RUNNING)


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
class Options(Settings):
    """The settings of a Runner, checked."""

    jobs: int | None = _setting(
        "Fits to run at once.", usual="one on each core", flags=("--jobs", "-j"), metavar="N", ge=1
    )
    plain_weka: bool = _setting("Take no shortcuts.", False)
    store: Path | str | None = _setting(
        "Keep results in this SQLite file, and resume from it.",
        shape=str,
        metavar="FILE",
        writes="a store",
    )
    timeout: float | None = _setting(
        "Stop a fit that takes more seconds.",
        label="Time limit of a fit",
        metavar="SECONDS",
        gt=0,
        le=1e9,
    )
    isolate: bool = _setting("Fit in worker processes.", False)
    scheduler: str | None = _setting("Fit on this Dask cluster.", metavar="ADDRESS")
    retry_failed: bool = _setting("Run the store's failed fits again.", False)
    command: str | None = None

    @property
    def in_processes(self) -> bool:
        """Whether fits run in worker processes: only a process can be stopped, or die alone."""
        return self.isolate or self.timeout is not None
