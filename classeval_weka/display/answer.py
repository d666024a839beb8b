"""The base class of every result."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from classeval_weka.display.document import Document, Table
from classeval_weka.display.paper_parts import (
    Entrant,
    JointParts,
    Sentence,
)
from classeval_weka.errors import require

if TYPE_CHECKING:
    import pandas as pd


class Answer(ABC):
    """What a question gives, such as an Evaluation or a Comparison.

    A subclass writes `to_dict` and `document`. From these it is shown in the terminal, a notebook,
    a report, the workbench and a paper, and `export` writes it.
    """

    own_endings: ClassVar[tuple[str, ...]] = ()
    """The endings of files that only this kind of result can fill: see `write_own_form`."""
    is_csv_by_default: ClassVar[bool] = False
    """Whether `export` writes CSV to a name that promises no format, such as /dev/stdout."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The figures as strict JSON, as the command prints them."""

    @abstractmethod
    def document(self) -> Document:
        """The conclusion, tables and plots, apart from how they are shown."""

    def documents(self) -> list[Document]:
        """Every Document to show. Only a result that holds other results has several."""
        return [self.document()]

    def parts(self) -> list[Answer]:
        """The results that this one holds, or else this one alone."""
        return [self]

    def main_table(self) -> Table:
        """The first table of the Document."""
        tables = self.document().tables
        require(bool(tables), f"This {type(self).__name__} has no table to export.")
        return tables[0]

    def to_frame(self) -> pd.DataFrame:
        """The main table as a data frame, with its cells as they are printed."""
        import pandas as pd

        header, rows = self.main_table().flattened()
        return pd.DataFrame(rows, columns=header)

    @property
    def measure_name(self) -> str | None:
        """The one measure of this result, which tells its rows from its siblings' in a CSV."""
        return None

    def write_own_form(self, path: Path | str) -> None:
        """Writes a file that has one of `own_endings`."""
        raise NotImplementedError

    def method_sentences(self) -> Iterable[Sentence]:
        """What a paper's methods say of this result. A sentence is a tuple of its pieces."""
        return ()

    def card(self) -> list[Document]:
        """The sections, if any, that take the Document's place in a paper. A summary is first."""
        return []

    def entrants(self) -> list[Entrant] | None:
        """The rows of a paper's table of learners. None stands for the learners of `results`."""
        return None

    @classmethod
    def together_in_paper(cls, answers: Sequence[Any]) -> JointParts:
        """What all of a paper's results of this kind give to it together. By default, nothing."""
        return JointParts()

    def _repr_html_(self) -> str:
        from classeval_weka.display.writers.pages import notebook_html

        return notebook_html(self.documents())
