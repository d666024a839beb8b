"""Installed WEKA packages, and those that could be."""

from collections.abc import Mapping, Sequence

from classeval_weka.bridge.packages import Installed, Package
from classeval_weka.display.document import Document, Table
from classeval_weka.errors import listing, shorten
from classeval_weka.support.spelling import spell_command


def _row(package: Package) -> list[str]:
    adds = listing(package.schemes, 6) if package.loaded else "NOT LOADED: disabled or refused"
    return [package.name, package.version, shorten(package.title, 50), adds]


def packages_document(found: Installed) -> Document:
    """A line for each installed package, and what was just installed or removed."""
    document = Document(f"WEKA packages in {found.folder}")
    if found.packages:
        rows = [_row(package) for package in found.packages]
        document.blocks.append(
            Table("Installed", ["Name", "Version", "Title", "Adds"], rows, range(4))
        )
    present = {package.name for package in found.packages}
    if installed := [name for name in found.changed if name in present]:
        document.conclusion.append(f"Installed {listing(installed)}.")
    elif found.changed:
        document.conclusion.append(f"Removed {listing(found.changed)}.")
    elif not found.packages:
        document.conclusion.append(f"There are none. {spell_command('packages install')} adds one.")
    return document


def known_packages_document(known: Mapping[str, Sequence[str]]) -> Document:
    """The official packages, with some of the classes of each."""
    rows = [[package, listing(names, 5)] for package, names in known.items()]
    table = Table("Packages", ["Name", "Holds"], rows, (0, 1))
    return Document("Official WEKA packages that hold schemes", blocks=[table])
