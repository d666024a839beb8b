"""The options that say how a study runs, and running it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from classeval_weka.cli import console
from classeval_weka.cli.output import Printing, show_forecast
from classeval_weka.errors import require
from classeval_weka.running.options import Options
from classeval_weka.running.runner import Runner
from classeval_weka.study.definition import Study
from classeval_weka.study.findings import Findings
from classeval_weka.support.headings import (
    OUTPUT,
    RUNNING,
)
from classeval_weka.support.settings import made, setting, settings_of


@dataclass(frozen=True, kw_only=True)
class Running(Options):
    """The settings of the Runner, for a command."""

    @contextmanager
    def runner(self, *, resumable: bool = True) -> Iterator[Runner]:
        """The Runner that the options describe.

        If `resumable` and there is no store, a temporary one outlives an interrupted run.
        """
        require(self.store is not None or not self.retry_failed, "--retry-failed needs --store.")
        settings = {name: v for name, v in made(self).items() if name in settings_of(Options)}
        given = Path(settings.pop("store")) if "store" in settings else None
        with (
            console.resumable(given) if resumable or given else nullcontext() as store,
            Runner(store=store, command=console.command_line(), **settings) as runner,
        ):
            yield runner


@dataclass(frozen=True, kw_only=True)
class Asking(Running):
    """The settings of the Runner, for a command that builds a Study."""

    dry_run: bool = setting("Count the fits and estimate the time.", False, group=RUNNING)
    save_study: str | None = setting(
        "Write the study file that repeats this.", metavar="FILE.toml", group=OUTPUT, writes=""
    )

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
            self._check_study_file(study, Path(self.save_study))
        failed = 0
        with self.runner(resumable=resumable and not self.dry_run) as runner:
            if self.dry_run:
                show_forecast(printing, study.forecast(runner=runner))
            else:
                findings = runner.run(study)
                show(findings)
                study, failed = findings.study, findings.failed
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
