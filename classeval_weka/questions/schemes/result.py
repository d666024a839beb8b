"""What `schemes` and `describe_scheme` return."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from classeval_weka.bridge.catalogue import Entries
from classeval_weka.bridge.description import Description
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.questions.schemes.document import scheme_document, scheme_list_document

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class SchemeList(Entries, Answer):
    """What `schemes` found. It is a sequence of SchemeEntry."""

    def to_frame(self) -> pd.DataFrame:
        """A row for each scheme."""
        import pandas as pd

        return pd.DataFrame(entry.to_dict() for entry in self)

    def document(self) -> Document:
        """A table for each kind, and apart from it the schemes that refuse the data."""
        return scheme_list_document(self)


@dataclass(frozen=True)
class SchemeDescription(Description, Answer):
    """A scheme with its options, the data that it takes and its references."""

    def to_frame(self) -> pd.DataFrame:
        """A row for each option."""
        import pandas as pd

        return pd.DataFrame(map(asdict, self.options))

    def document(self) -> Document:
        """What the scheme does, its options, the data that it takes, and its references."""
        return scheme_document(self)
