"""What is guessed in taking a file for the data that a text was run on."""

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.support.spelling import spell
from classeval_weka.weka_gui import data_match
from classeval_weka.weka_gui.bench import Bench
from classeval_weka.weka_gui.buffer import Buffer
from classeval_weka.weka_gui.evidence import Guess
from classeval_weka.weka_gui.preparations import Prepared
from classeval_weka.weka_gui.scheme_recovery import recorded_filters

_SAVED_DECIMALS = 6


def _is_rounded_on_saving(data: Dataset) -> bool:
    """Whether the data's numbers have just the decimals that WEKA's savers keep."""
    stored = data.values if isinstance(data.values, np.ndarray) else data.values.data
    values = stored[np.isfinite(stored) & (np.abs(stored) < 1e8)]
    fits = [np.array_equal(values.round(d), values) for d in (_SAVED_DECIMALS - 1, _SAVED_DECIMALS)]
    return fits == [False, True]


def rounding_guesses(prepared: Prepared) -> list[Guess]:
    """The guess that a file which WEKA saved has lost no digit that matters."""
    if not _is_rounded_on_saving(prepared.unfiltered):
        return []
    doubt = (
        f"{prepared.file.name} seems to have been saved by WEKA, which rounds numbers to "
        f"{_SAVED_DECIMALS} decimals, so the run may have had more digits. Name the file that was "
        f"opened first, from before any filters, with {spell('data')}."
    )
    return [Guess("data", doubt, is_slight=True)]


def name_guesses(prepared: Prepared) -> list[Guess]:
    """The guess that attributes with other names hold the same values."""
    doubt = (
        f"The buffer is of other data than {prepared.file.name}, at least by the names of its "
        f"attributes. Name its file with {spell('data')}."
    )
    return [Guess("data", doubt)] if prepared.differences else []


def identity_guesses(buffer: Buffer, prepared: Prepared, bench: Bench) -> list[Guess]:
    """The guess that the prepared rows are the run's, unless the text says so."""
    file, settle = prepared.file, f"Name the very file that WEKA was given with {spell('data')}."
    if not buffer.relation:
        doubt = (
            f"The text does not describe its data, which may have been filtered or other than "
            f"{file.name}. Copy the run information too."
        )
        # With one data set, the user has said which it is.
        return [Guess("data", doubt, is_slight=len(bench.data) == 1)]
    if not data_match.is_same_relation(buffer.relation, file.data):
        return [Guess("data", f"{file.name} was taken for {buffer.relation!r}. {settle}")]
    if prepared.filters or recorded_filters(buffer.relation) != recorded_filters(
        file.data.relation
    ):
        doubt = (
            "The relation name does not say all about the filters, such as the class that they "
            f"were given. Save the filtered data, and name it with {spell('data')}."
        )
        return [Guess("data", doubt)]
    if file.is_table:
        doubt = (
            f"WEKA may have read {file.name} otherwise, or had its labels in another order. Save "
            f"the data from WEKA as ARFF, and name that with {spell('data')}."
        )
        return [Guess("data", doubt)]
    return []
