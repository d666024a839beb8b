"""Makes installed WEKA packages known to a JVM whose home is a temporary folder."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

DESCRIPTION = "Description.props"
_NAME = re.compile(r"\w[\w.+-]*", re.ASCII)
_BOUND = re.compile(r"(<=|>=|=|<|>)\s*(\w[\w.-]*)", re.ASCII)


@dataclass(frozen=True)
class Requirement:
    """A package that another needs, with `bounds` on its version like (">=", "1.0.2")."""

    name: str
    bounds: tuple[tuple[str, str], ...] = ()

    def allows(self, version: str) -> bool:
        """Whether a version of the package will do."""
        for sign, bound in self.bounds:
            found, wanted = _numbers(version), _numbers(bound)
            if found == wanted:
                is_within = "=" in sign
            else:
                is_within = sign.startswith("<" if found < wanted else ">")
            if not is_within:
                return False
        return True


def _numbers(version: str) -> list[int]:
    """WEKA compares three numbers."""
    return [int(number) for number in [*re.findall(r"\d{1,9}", version), "0", "0", "0"][:3]]


def is_package_name(text: str) -> bool:
    """Whether the text can name a package, and so a folder, and nothing beyond it."""
    return _NAME.fullmatch(text) is not None


def requirements(depends: str) -> list[Requirement]:
    """The packages in a `Depends` or `Precludes`, such as `weka (>=3.8.0), other (>=1.0.2)`."""
    found = []
    for entry in depends.split(","):
        name, _, bounds = entry.partition("(")
        if is_package_name(name.strip()) and name.strip().lower() != "weka":
            found.append(Requirement(name.strip(), tuple(_BOUND.findall(bounds))))
    return found


def installed_in(folder: Path) -> list[Path]:
    """The folder of each package. WEKA ignores those without a description."""
    return sorted(path.parent for path in folder.glob(f"*/{DESCRIPTION}"))


def point_weka_at(jpype: Any, folder: Path, home: Path) -> None:
    """Readies WEKA's package manager to load the packages in `folder`, with no network."""
    manager = jpype.JClass("weka.core.WekaPackageManager")
    manager.PACKAGES_DIR = jpype.JClass("java.io.File")(str(folder))
    manager.getUnderlyingPackageManager().setPackageHome(manager.PACKAGES_DIR)
    # WEKA has read the list of packages that the GUI disabled, but from the temporary home.
    manager.m_doNotLoadList = _call_protected(manager, None, "getDoNotLoadList")
    for package in installed_in(folder):
        try:
            depends = manager.getInstalledPackageInfo(package.name).getPackageMetaDataElement(
                "Depends"
            )
        except jpype.JException:
            continue  # WEKA reports a broken description when it comes to load the package.
        for needed in requirements(str(depends or "")):
            _vouch_for(needed, folder, home)
    for package in installed_in(folder):
        # The GUI's copy of the repository's index says which versions have been withdrawn.
        index = folder.parent / "repCache" / package.name
        if index.is_dir():
            shutil.copytree(index, home / "repCache" / package.name, dirs_exist_ok=True)


def add_to_running_weka(jpype: Any, packages: Sequence[Path]) -> None:
    """Loads those of the packages that pass the checks which WEKA makes when it starts."""
    manager, file = jpype.JClass("weka.core.WekaPackageManager"), jpype.JClass("java.io.File")
    kind = jpype.JClass("weka.core.WekaPackageClassLoaderManager")
    loaders, errors = kind.getWekaPackageClassLoaderManager(), jpype.JClass("java.lang.System").err
    for package in packages:
        if manager.loadCheck(
            manager.getInstalledPackageInfo(package.name), file(str(package)), errors
        ):
            loaders.addPackageToClassLoader(file(str(package)))
    _call_protected(kind, loaders, "performIntegrityCheck")


def _call_protected(kind: Any, instance: Any, name: str) -> Any:
    method = kind.class_.getDeclaredMethod(name)
    method.setAccessible(True)
    return method.invoke(instance)


def _vouch_for(needed: Requirement, folder: Path, home: Path) -> None:
    """WEKA looks up what a package needs in its copy of the repository's index, installed or not.

    The temporary home has no such copy, so the installed package's description stands in.
    """
    description, index = folder / needed.name / DESCRIPTION, home / "repCache" / needed.name
    if description.exists():
        index.mkdir(parents=True, exist_ok=True)
        for version in ("Latest", *(version for _, version in needed.bounds)):
            shutil.copyfile(description, index / f"{version}.props")
