"""The kinds of result that a text can hold. A new kind needs a line in `_KINDS`.

Its reader takes one of `pasted.passages`, and gives the results of that kind in it as frozen
values with a `scheme`. Its check fills in the Verification of one of them. It runs schemes through
the Bench, and only those that `safety.admit_from_buffer` returned. It may raise one of our errors,
which leaves that result unchecked.
"""

from collections.abc import Callable, Sequence

from classeval_weka.weka_gui.bench import Bench
from classeval_weka.weka_gui.buffer import Buffer
from classeval_weka.weka_gui.buffer_parser import read_runs
from classeval_weka.weka_gui.other_results import OtherResult, check_other, read_others
from classeval_weka.weka_gui.pasted import passages
from classeval_weka.weka_gui.run_check import check_run
from classeval_weka.weka_gui.selection_check import check_selection
from classeval_weka.weka_gui.selection_parsing import SelectionBuffer, read_selections
from classeval_weka.weka_gui.tester_check import check_table
from classeval_weka.weka_gui.tester_parsing import TesterTable, read_tables, with_rows_inherited
from classeval_weka.weka_gui.verification import Printed, Verification

_Reader = Callable[[str], Sequence[Printed]]
_Check = Callable[[Verification, Bench], None]
_KINDS: dict[type, tuple[_Reader, _Check]] = {
    TesterTable: (read_tables, check_table),
    SelectionBuffer: (read_selections, check_selection),
    OtherResult: (read_others, check_other),
    Buffer: (read_runs, check_run),
}


def read_results(text: str) -> list[Printed]:
    """Every result in a text, in its order."""
    readers = [reader for reader, _ in _KINDS.values()]
    found = [result for passage in passages(text) for read in readers for result in read(passage)]
    return with_rows_inherited(found)


def check(found: Verification, bench: Bench) -> None:
    """Fills in the Verification of a result of any kind."""
    _KINDS[type(found.buffer)][1](found, bench)
