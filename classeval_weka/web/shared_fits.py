"""Lets a run take the fits that other runs of its workspace have made."""

from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cached_property
from json import dumps
from pathlib import Path
from typing import Unpack

from classeval_weka.errors import StoreError
from classeval_weka.running.options import RunOptions
from classeval_weka.running.records import Outcome
from classeval_weka.running.runner import Runner
from classeval_weka.running.store import Store
from classeval_weka.web.run_folder import RunFolder

_FINISHED = (
    "SELECT * FROM records WHERE learner = ? AND status = 'ok' "
    "AND split IN (SELECT value FROM json_each(?))"
)


class _BorrowingStore(Store):
    """Copies in each fit that it is asked for and another store has.

    So a run's store holds its own fits and no others, and either run can be deleted alone. A
    store that is damaged, or is deleted meanwhile, lends nothing.
    """

    def __init__(self, path: Path, others: Sequence[Path]) -> None:
        super().__init__(path)
        self._others = others

    @cached_property
    def _lenders(self) -> dict[str, list[Path]]:
        """The other stores that have fits of a learner, by its key."""
        found: dict[str, list[Path]] = {}
        for path in self._others:
            with suppress(StoreError), closing(Store(path, create=False)) as other:
                for (learner,) in other._rows("SELECT DISTINCT learner FROM records"):
                    found.setdefault(learner, []).append(path)
        return found

    def origins(self, learner: str) -> list[dict[str, str]]:
        """The origins here, or else elsewhere. They decide on the key of a released fit."""
        found = super().origins(learner)
        for path in () if found else self._lenders.get(learner, ()):
            with suppress(StoreError), closing(Store(path, create=False)) as other:
                found += other.origins(learner)
        return found

    def states(self, learner: str, splits: Sequence[str]) -> dict[str, Outcome]:
        """The outcomes for those splits, once the ones that other stores have are copied."""
        found = super().states(learner, splits)
        lacking = set(splits) - found.keys()
        for path in self._lenders.get(learner, ()) if lacking else ():
            records = []
            with suppress(StoreError), closing(Store(path, create=False)) as other:
                records = other._rows(_FINISHED, learner, dumps(list(lacking)))
            if records:
                self._insert("records", records)
                found = super().states(learner, splits)
                lacking -= found.keys()
            if not lacking:
                break
        return found


class SharingRunner(Runner):
    """The Runner of a run. It makes only the fits that no run of the workspace has."""

    def __init__(self, folder: RunFolder, **options: Unpack[RunOptions]) -> None:
        super().__init__(**options)
        runs = (RunFolder(path) for path in folder.path.parent.iterdir() if path != folder.path)
        self._store = _BorrowingStore(folder.store, [r.store for r in runs if r.store.is_file()])
