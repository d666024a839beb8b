"""The options that say how a study runs, and running it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, ClassVar

from classeval_weka.cli import console
from classeval_weka.cli.files import Writes, a_file
from classeval_weka.cli.groups import OUTPUT, RUNNING, option
from classeval_weka.cli.options import Jobs, PlainWeka
from classeval_weka.cli.output import Printing, show_forecast
from classeval_weka.errors import require
from classeval_weka.running.runner import Runner
from classeval_weka.study.definition import Study
from classeval_weka.study.findings import Findings
from classeval_weka.support.overwriting import Output, store_files


def store_outputs(flag: str, store: Path) -> list[Output]:
    return [Output(flag, path) for path in store_files(store)]


@dataclass
class Running:
    """The settings of the Runner."""

    heading: ClassVar[str] = RUNNING

    jobs: Jobs = None
    plain_weka: PlainWeka = False
    store: Annotated[
        Path | None,
        option("Keep results in this SQLite file, and resume from it.", metavar="FILE"),
        Writes(store_outputs),
    ] = None
    timeout: Annotated[float | None, option("Stop a fit that takes longer.", metavar="SECONDS")] = (
        None
    )
    isolate: Annotated[bool, option("Fit in worker processes.", "--isolate")] = False
    scheduler: Annotated[str | None, option("Fit on this Dask cluster.", metavar="ADDRESS")] = None
    retry_failed: Annotated[
        bool, option("Run the store's failed fits again.", "--retry-failed")
    ] = False

    @contextmanager
    def runner(self, *, resumable: bool = True) -> Iterator[Runner]:
        """If `resumable` and there is no store, a temporary one outlives an interrupted run."""
        require(self.store is not None or not self.retry_failed, "--retry-failed needs --store.")
        settings = {setting.name: getattr(self, setting.name) for setting in fields(Running)}
        del settings["store"]
        with (
            console.resumable(self.store) if resumable or self.store else nullcontext() as store,
            Runner(store=store, command=console.command_line(), **settings) as runner,
        ):
            yield runner


@dataclass
class Asking(Running):
    """The same, for a command that builds a Study."""

    dry_run: Annotated[bool, option("Count the fits and estimate the time.", "--dry-run")] = False
    save_study: Annotated[
        Path | None,
        option("Write the study file that repeats this.", metavar="FILE.toml", under=OUTPUT),
        a_file(),
    ] = None

    def ask(
        self,
        study: Study,
        printing: Printing,
        show: Callable[[Findings], None],
        *,
        resumable: bool = False,
    ) -> int:
        """Runs the study, and calls `show` while its store is there. Returns the exit status."""
        console.check_overwriting(*study.inputs)
        if self.save_study:
            self._check_study_file(study, self.save_study)
        failed = 0
        with self.runner(resumable=resumable and not self.dry_run) as runner:
            if self.dry_run:
                show_forecast(printing, study.forecast(runner=runner))
            else:
                findings = runner.run(study)
                show(findings)
                failed = findings.failed
        if self.save_study:
            study.save(self.save_study)
        return int(failed > 0)

    def _check_study_file(self, study: Study, path: Path) -> None:
        is_toml = path.suffix.lower() == ".toml"
        require(is_toml, f"A study file's name ends in .toml; {path} does not.")
        if self.dry_run and path.exists():
            require(
                path.read_bytes() == study.to_toml(path.parent).encode(),
                f"{path} exists, and a dry run replaces nothing. Choose another name.",
            )

    def answer(self, study: Study, printing: Printing, *, resumable: bool = False) -> int:
        """`ask`, for a study with one answer that is shown in the usual way."""
        return self.ask(
            study,
            printing,
            lambda found: printing.show_result(found.answers[0]),
            resumable=resumable,
        )
