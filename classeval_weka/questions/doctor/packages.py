"""`packages`: listing, installing and removing WEKA's packages."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING

from classeval_weka.bridge import packages
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.questions.doctor.packages_document import packages_document

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Packages(packages.Installed, Answer):
    """The `packages` in the `folder` in use, and the names of those that were just `changed`."""

    def to_frame(self) -> pd.DataFrame:
        """A row for each package."""
        import pandas as pd

        columns = [each.name for each in fields(packages.Package)]
        return pd.DataFrame(map(asdict, self.packages), columns=columns)

    def document(self) -> Document:
        """A line for each installed package, and what was just installed or removed."""
        return packages_document(self)


def list_packages() -> Packages:
    """The WEKA packages that are installed, and the schemes that each adds."""
    return Packages(**vars(packages.list_packages()))


def install_packages(
    sources: str | Path | Sequence[str | Path], *, repository: str | None = None
) -> Packages:
    """Install WEKA packages, and those that they need, for this and every later session.

    A package is other people's code, and runs with your rights. Either all are installed or none.

    Parameters
    ----------
    sources
        Each is a package's zip file, its name ("SMOTE"), or the name of a scheme in it ("Id3").
    repository
        The https address at which names are looked up. By default, WEKA's official repository.
    """
    return Packages(**vars(packages.install_packages(sources, repository=repository)))


def remove_packages(names: str | Sequence[str]) -> Packages:
    """Remove installed WEKA packages by name. One that another package needs is refused."""
    return Packages(**vars(packages.remove_packages(names)))
