"""Reads the test modes that classeval prints and WEKA lacks, such as grouped folds."""

import re
from contextlib import suppress
from typing import NamedTuple

from classeval_weka.data.loading import load
from classeval_weka.errors import UsageError
from classeval_weka.resampling.base import Resampling
from classeval_weka.study.splitting import Defaults, Splitting

_IN_TIME = re.compile(r"(?P<folds>\d{1,9}) folds in the order of (?P<time>.+)")
# The text may be a stranger's, so it cannot ask for repeats or samples without end.
_SHUFFLED = re.compile(
    r"""
    ((?P<repeats>\d{1,3})\ x\ )?
    ( (?P<folds>\d{1,9})-fold\ cross-validation
    | (?P<loo>leave-one-out)
    | (?P<split>\d+(\.\d+)?)\ %\ split
    | stratified\ (?P<holdout>\d+(\.\d+)?)\ %\ hold-out
    | (?P<samples>\d{1,4})\ bootstrap\ samples,\ out\ of\ bag
    )
    (\ grouped\ by\ (?P<group>.+))?
    ,\ seeds?\ (?P<seed>-?\d{1,19})(\ to\ -?\d+)?
    """,
    re.VERBOSE,
)


class StatedMode(NamedTuple):
    """A test mode as the settings of a command, and as the Resampling that they give."""

    splitting: Splitting
    resampling: Resampling


def _splitting(mode: str) -> Splitting | None:
    if found := _IN_TIME.fullmatch(mode):
        time = None if found["time"] == "the file" else found["time"]
        return Splitting(cv=int(found["folds"]), time=time, time_ordered=time is None)
    if found := _SHUFFLED.fullmatch(mode):
        return Splitting(
            cv=int(found["folds"]) if found["folds"] else None,
            loo=bool(found["loo"]),
            split=float(found["split"]) if found["split"] else None,
            holdout=float(found["holdout"]) if found["holdout"] else None,
            bootstrap=int(found["samples"]) if found["samples"] else None,
            group=found["group"],
            repeats=int(found["repeats"]) if found["repeats"] else None,
            seed=int(found["seed"]),
        )
    return None


def stated_mode(mode: str) -> StatedMode | None:
    """The test mode that prints as these very words, or None if there is none."""
    with suppress(UsageError):
        if splitting := _splitting(mode):
            resampling = splitting.resampling(Defaults(), load)
            if str(resampling) == mode:
                return StatedMode(splitting, resampling)
    return None
