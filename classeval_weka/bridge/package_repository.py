"""Finds a package in a WEKA package repository, and downloads its archive."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from classeval_weka.bridge import classes, jvm
from classeval_weka.bridge.package_downloads import (
    DownloadError,
    NotFound,
    blocks_of,
    is_plain_on_this_machine,
)
from classeval_weka.bridge.package_loading import Requirement, is_package_name
from classeval_weka.errors import SetupError, shorten, suggestion
from classeval_weka.support import limits
from classeval_weka.support.spelling import check_parameter, spell_command

OFFICIAL = "https://weka.sourceforge.io/packageMetaData"
VARIABLE = "CLASSEVAL_REPOSITORY"
_WEKA_S_VARIABLE = "weka.core.wekaPackageRepositoryURL"
_DESCRIPTION_BYTES = 1 << 20


def entry_of(described: Any, key: str) -> str:
    """One entry of WEKA's description of a package. Empty if either is missing."""
    found = None if described is None else described.getPackageMetaDataElement(key)
    return str(found or "").strip()


def unmet_need(described: Any) -> str | None:
    """What a package asks of WEKA, the system or Java, and does not get here, as a clause."""
    manager, here = jvm.java("weka.core.WekaPackageManager"), jvm.system_property
    if not described.isCompatibleBaseSystem():
        depends = shorten(entry_of(described, "Depends"))
        return f"needs {depends}, and this is WEKA {jvm.weka_version()}"
    # Early releases of WEKA 3.8 have neither check.
    if hasattr(manager, "osAndArchCheck") and not manager.osAndArchCheck(described):
        system = f"{entry_of(described, 'OSName')} {entry_of(described, 'OSArch')}".strip()
        return f"is for {shorten(system)}, and this is {here('os.name')} {here('os.arch')}"
    if hasattr(manager, "vmVersionCheck") and not manager.vmVersionCheck(described):
        return (
            f"needs Java {shorten(entry_of(described, 'JVMVersion'))}, and this is Java "
            f"{here('java.specification.version')}"
        )
    return None


def _address(given: str | None) -> str:
    weka_s = jvm.java("weka.core.Environment").getSystemWide().getVariableValue(_WEKA_S_VARIABLE)
    address = str(given or os.environ.get(VARIABLE) or weka_s or OFFICIAL).rstrip("/")
    try:
        is_safe = address.startswith("https://") or is_plain_on_this_machine(address)
    except ValueError:
        is_safe = False
    complaint = f"must start with https://, as code comes from it; {shorten(address)} does not."
    check_parameter("repository", is_safe, complaint)
    return address


def _by_hand(name: str, where: str) -> str:
    return (
        f"On a machine with a network, download the zip file of {name} from {where} and give "
        f"that file to {spell_command('packages install')}."
    )


class Repository:
    """A repository of the packages that WEKA's `manager` installs. Archives go into `folder`."""

    def __init__(self, manager: Any, address: str | None, folder: Path) -> None:
        self._manager, self._address, self._folder = manager, _address(address), folder

    def download(self, wanted: Requirement) -> tuple[Path, str]:
        """The newest archive that suits this machine and the requirement, and its address."""
        try:
            address = entry_of(self._newest(wanted), "PackageURL")
        except DownloadError as error:
            raise self._explained(wanted.name, error) from None
        if not address.startswith(("http://", "https://")):
            raise SetupError(f"The repository gives no web address for {wanted.name}.")
        archive = self._folder / f"{wanted.name}.zip"
        try:
            with archive.open("wb") as file:
                file.writelines(self._blocks(address, limits.FILE_BYTES))
        except DownloadError as error:
            raise SetupError(
                f"{wanted.name} could not be downloaded over TLS ({error}). "
                f"{_by_hand(wanted.name, address)}"
            ) from None
        return archive, address

    def _blocks(self, address: str, most_bytes: int) -> Iterator[bytes]:
        is_local = is_plain_on_this_machine(self._address)
        return blocks_of(address, most_bytes, allows_local_http=is_local)

    def _text(self, name: str, file: str) -> str:
        """The text of a package's file of properties, which Java writes in Latin-1."""
        blocks = self._blocks(f"{self._address}/{name}/{file}", _DESCRIPTION_BYTES)
        return b"".join(blocks).decode("latin-1")

    def _described(self, name: str, version: str) -> Any:
        text = jvm.java("java.io.StringReader")(self._text(name, f"{version}.props"))
        entries = jvm.java("java.util.Properties")()
        entries.load(text)
        kind = jvm.java("weka.core.packageManagement.DefaultPackage")
        return kind(self._manager.getPackageHome(), self._manager, entries)

    def _newest(self, wanted: Requirement) -> Any:
        reasons = []
        versions = filter(is_package_name, self._text(wanted.name, "versions.txt").split())
        for version in filter(wanted.allows, versions):
            with jvm.java_errors(SetupError, f"The description of {wanted.name} is unsound: "):
                found = self._described(wanted.name, version)
                reason = "has been withdrawn" if _is_withdrawn(found) else unmet_need(found)
            if reason is None:
                return found
            reasons.append(f"{version} {reason}")
        newest = reasons[0] if reasons else "the repository has none of those that are needed"
        raise SetupError(f"No version of {wanted.name} will do: {newest}.")

    def _explained(self, name: str, error: DownloadError) -> SetupError:
        if isinstance(error, NotFound):
            others = {package for package, _ in classes.package_classes()} - {name}
            hint = suggestion(name, sorted(others))
            return SetupError(f"{self._address} has no package called {name}.{hint}")
        page = f"{self._address}/{name}/index.html"
        return SetupError(
            f"The package repository could not be read ({error}). {_by_hand(name, page)}",
            parameter="repository",
        )


def _is_withdrawn(described: Any) -> bool:
    return any(entry_of(described, key).lower() == "true" for key in ("Disabled", "Disable"))
