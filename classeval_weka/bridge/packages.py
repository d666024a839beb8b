"""Lists, installs and removes WEKA packages, through WEKA's own package manager.

WEKA's manager reads descriptions and unpacks. It would also unpack a file outside the package's
folder, and deletes the old version first, so each archive is checked, and unpacked aside.
"""

import os
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any

from classeval_weka.bridge import catalogue, classes, jvm, settings
from classeval_weka.bridge.package_loading import (
    DESCRIPTION,
    Requirement,
    installed_in,
    is_package_name,
    requirements,
)
from classeval_weka.bridge.package_repository import Repository, entry_of, unmet_need
from classeval_weka.errors import SetupError, UsageError, listing, require, shorten, suggestion
from classeval_weka.migrations.released_modules import released
from classeval_weka.support import limits
from classeval_weka.support.events import note
from classeval_weka.support.lists import as_list
from classeval_weka.support.scratch import scratch_folder

_AREAS = ("weka.classifiers.", "weka.filters.", "weka.attributeSelection.")
# WEKA's list of what is installed, which it renews only if the file is gone.
_STALE_LIST = "installedPackageCache.ser"


@dataclass(frozen=True)
class Package:
    """A WEKA package. `schemes` are the classifiers and filters that it adds, if it is `loaded`."""

    name: str
    version: str
    title: str
    loaded: bool
    schemes: tuple[str, ...]


@dataclass(frozen=True)
class Installed:
    """The packages in a folder, after a change to it."""

    folder: Path
    packages: tuple[Package, ...]
    changed: tuple[str, ...]
    weka_version: str

    def to_dict(self) -> dict[str, Any]:
        """What the command prints as JSON."""
        return {
            "folder": str(self.folder),
            "packages": [asdict(p) | {"schemes": list(p.schemes)} for p in self.packages],
            "changed": list(self.changed),
            "weka_version": self.weka_version,
        }


def _manager(folder: Path) -> Any:
    """A package manager of our own. WEKA's shared one would ask its makers' server for a mirror."""
    manager = jvm.java("weka.core.packageManagement.DefaultPackageManager")()
    manager.setPackageHome(jvm.java("java.io.File")(str(folder)))
    manager.setBaseSystemName("weka")
    manager.setBaseSystemVersion(jvm.weka_version())
    return manager


def _described(folder: Path) -> dict[str, Any]:
    """WEKA's description of each installed package, by name. None if it cannot be read."""
    manager, found = _manager(folder), {}
    for package in installed_in(folder):
        try:
            with jvm.java_errors(SetupError):
                found[package.name] = manager.getInstalledPackageInfo(package.name)
        except SetupError:
            found[package.name] = None
    return found


def _schemes(package: Path) -> tuple[str, ...]:
    names = [name for jar in package.glob("*.jar") for name in classes.classes_in(jar)]
    usable = [
        name
        for name in names
        if classes.is_a(name, classes.CLASSIFIER) or classes.is_a(name, classes.FILTER)
    ]
    return tuple(sorted(name.rpartition(".")[2] for name in usable))


def _listing(changed: Sequence[str] = ()) -> Installed:
    folder, loaded = settings.install_folder(), classes.loaded_packages()
    packages = tuple(
        Package(
            name,
            entry_of(described, "Version"),
            entry_of(described, "Title"),
            name in loaded,
            _schemes(folder / name) if name in loaded else (),
        )
        for name, described in _described(folder).items()
    )
    return Installed(folder, packages, tuple(changed), jvm.weka_version())


def list_packages() -> Installed:
    """The packages in the folder in use."""
    return _listing()


def known_packages() -> dict[str, list[str]]:
    """The official packages that hold schemes, with the classes of each. It needs no network."""
    known: dict[str, list[str]] = {}
    for package, name in classes.package_classes():
        if name.startswith(_AREAS):
            known.setdefault(package, []).append(name.rpartition(".")[2])
    return known


def _check_archive(archive: Path, source: str) -> None:
    try:
        with zipfile.ZipFile(archive) as opened:
            entries = opened.infolist()
            if sum(entry.file_size for entry in entries) > limits.FILE_BYTES:
                raise SetupError(f"{source} unpacks to more than {limits.FILE_BYTES >> 30} GiB.")
            damaged = opened.testzip()
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise SetupError(f"{source} is not a sound zip file: {error}.") from None
    if damaged:
        raise SetupError(f"{source} is damaged at {shorten(damaged)}; download it again.")
    for entry in entries:
        path = PureWindowsPath(entry.orig_filename)
        if path.anchor or ".." in path.parts:
            raise SetupError(
                f"{source} was not installed: it would write {shorten(entry.filename)}, outside "
                "its own folder."
            )
    if DESCRIPTION not in [entry.filename for entry in entries]:
        raise SetupError(f"{source} is not a WEKA package: it has no {DESCRIPTION} at its top.")


class _Installation:
    """Unpacks packages and all that they need into a staging folder."""

    def __init__(self, staging: Path, installed: dict[str, Any], repository: str | None) -> None:
        self.unpacked = staging / "unpacked"
        self.added: list[str] = []
        self._described = installed
        """WEKA's description of each package, as things will stand."""
        self._needed: list[Requirement] = []
        self._manager = _manager(self.unpacked)
        self._repository = Repository(self._manager, repository, staging)

    def add_archive(self, archive: Path, source: str) -> str:
        """Returns the name of the package."""
        _check_archive(archive, source)
        with jvm.java_errors(SetupError, f"{source} was not installed: "):
            described = self._manager.getPackageArchiveInfo(str(archive))
            name, depends = entry_of(described, "PackageName"), entry_of(described, "Depends")
            if not is_package_name(name) or not entry_of(described, "Version") or not depends:
                raise SetupError(
                    f"{source} is not a WEKA package: its {DESCRIPTION} needs a plain PackageName, "
                    "a Version and Depends."
                )
            if need := unmet_need(described):
                raise SetupError(f"{source} {need}.")
            self._manager.installPackageFromArchive(str(archive))
        # A broken jar would otherwise stop every later command that looks for a class.
        for jar in (self.unpacked / name).glob("*.jar"):
            if not zipfile.is_zipfile(jar):
                raise SetupError(f"{source} was not installed: its {jar.name} is not a jar file.")
        if message := entry_of(described, "MessageToDisplayOnInstallation"):
            note(f"{name} says: {shorten(message, 600)}")
        self._described[name] = described
        self._needed += requirements(depends)
        if name not in self.added:
            self.added.append(name)
        return name

    def _has(self, wanted: Requirement) -> bool:
        described = self._described.get(wanted.name)
        return described is not None and wanted.allows(entry_of(described, "Version"))

    def add_named(self, wanted: Requirement) -> None:
        archive, address = self._repository.download(wanted)
        if self.add_archive(archive, address) != wanted.name or not self._has(wanted):
            raise SetupError(f"{address} is not the {wanted.name} that the repository describes.")

    def add_what_is_needed(self) -> None:
        while self._needed:
            needed = self._needed.pop(0)
            if self._has(needed):
                continue
            if needed.name in self.added:
                raise SetupError(f"The packages need different versions of {needed.name}.")
            self.add_named(needed)

    def check_together(self) -> None:
        """Refuses to leave a package, new or old, that WEKA would no longer load."""
        spelled = {name.lower(): name for name in self._described}
        for name, described in self._described.items():
            for needed in requirements(entry_of(described, "Depends")):
                if needed.name in self.added and not self._has(needed):
                    raise SetupError(f"{name} needs another version of {needed.name}.")
            for barred in requirements(entry_of(described, "Precludes")):
                other = spelled.get(barred.name.lower(), barred.name)
                if {name, other} & set(self.added) and self._has(replace(barred, name=other)):
                    raise SetupError(
                        f"{name} cannot be installed beside {other}; keep only one of them."
                    )


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """A scratch folder in `folder`, so that a rename moves things. WEKA sees no package in it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with scratch_folder(folder, ".staging-") as staging:
            yield staging
        (folder / _STALE_LIST).unlink(missing_ok=True)
    except OSError as error:
        raise SetupError(
            f"The packages in {folder} cannot be changed: {error.strerror or error}.",
            parameter="packages",
        ) from None


def _move_out(package: Path, target: Path) -> None:
    """Windows moves and deletes no folder while Java has a jar in it open."""
    loaders = jvm.java("weka.core.WekaPackageClassLoaderManager").getWekaPackageClassLoaderManager()
    loader = loaders.getPackageClassLoader(package.name)
    if os.name == "nt" and loader is not None:
        loader.close()
    package.rename(target)


def _is_file(source: str | Path) -> bool:
    return not is_package_name(str(source)) or str(source).lower().endswith(".zip")


def _official_name(given: str) -> str:
    """People know a package by its scheme, like Id3, and do not know its capitals."""
    by_lower = {package.lower(): package for package, _ in classes.package_classes()}
    return by_lower.get(given.lower()) or classes.package_holding(given) or given


def install_packages(
    sources: str | Path | Sequence[str | Path], *, repository: str | None = None
) -> Installed:
    """Installs the packages and those that they need: either all or none."""
    given = as_list(sources)
    require(bool(given), "Name a package, such as SMOTE, or its zip file.", "sources")
    for source in filter(_is_file, given):
        if not Path(source).expanduser().is_file():
            raise UsageError(f"There is no file {shorten(str(source))}.", parameter="sources")
    note(
        "A package is other people's code, and runs with your rights. Install only what you trust."
    )
    folder = settings.install_folder()
    with _staging(folder) as staging:
        before = classes.loaded_packages()
        installation = _Installation(staging, _described(folder), repository)
        for source in given:
            if _is_file(source):
                installation.add_archive(Path(source).expanduser().absolute(), str(source))
            else:
                installation.add_named(Requirement(_official_name(str(source))))
        installation.add_what_is_needed()
        installation.check_together()
        for name in installation.added:
            if (folder / name).exists():
                _move_out(folder / name, staging / f"old-{name}")
            (installation.unpacked / name).rename(folder / name)
    classes.load_packages([name for name in installation.added if name not in before])
    catalogue.entries.cache_clear()
    if replaced := [name for name in installation.added if name in before]:
        note(f"A Python session that is open must be restarted to use the new {listing(replaced)}.")
    return _listing(installation.added)


def remove_packages(names: str | Sequence[str]) -> Installed:
    """Removes the packages, unless another needs one of them."""
    folder, removed = settings.install_folder(), []
    installed = {package.name.lower(): package.name for package in installed_in(folder)}
    require(bool(as_list(names)), "Name a package to remove.", "names")
    for name in map(str, as_list(names)):
        hint = suggestion(name, installed.values())
        require(name.lower() in installed, f"{shorten(name)} is not installed.{hint}", "names")
        removed.append(installed[name.lower()])
    for name, described in _described(folder).items():
        needs = [r.name for r in requirements(entry_of(described, "Depends")) if r.name in removed]
        is_free = name in removed or not needs
        require(is_free, f"{name} needs {listing(needs)}; remove them together.", "names")
    with _staging(folder) as staging:
        for name in dict.fromkeys(removed):
            _move_out(folder / name, staging / name)
    return _listing(removed)


# Released pickles look here for a class that has moved.
__getattr__ = partial(released, __name__)
