"""Finds a package in a WEKA package repository, and downloads its archive."""

import os
from pathlib import Path
from typing import Any

from classeval_weka.bridge import classes, jvm
from classeval_weka.bridge.package_loading import Requirement
from classeval_weka.errors import SetupError, shorten, suggestion
from classeval_weka.support import events, limits
from classeval_weka.support.spelling import check_parameter, spell_command

OFFICIAL = "https://weka.sourceforge.io/packageMetaData"
VARIABLE = "CLASSEVAL_REPOSITORY"
_WEKA_S_VARIABLE = "weka.core.wekaPackageRepositoryURL"
_WEB = ("http://", "https://")
_PATIENCE_SECONDS = 30


def entry_of(described: Any, key: str) -> str:
    """One entry of WEKA's description of a package. Empty if either is missing."""
    found = None if described is None else described.getPackageMetaDataElement(key)
    return str(found or "").strip()


def _address(given: str | None) -> str:
    weka_s = jvm.java("weka.core.Environment").getSystemWide().getVariableValue(_WEKA_S_VARIABLE)
    address = str(given or os.environ.get(VARIABLE) or weka_s or OFFICIAL).rstrip("/")
    complaint = f"must start with https:// or http://; {shorten(address)} does not."
    check_parameter("repository", address.startswith(_WEB), complaint)
    return address


def _by_hand(name: str, where: str) -> str:
    return (
        f"On a machine with a network, download the zip file of {name} from {where} and give "
        f"that file to {spell_command('packages install')}."
    )


class Repository:
    """A repository as WEKA's `manager` reads it. Archives are downloaded into `folder`."""

    def __init__(self, manager: Any, address: str | None, folder: Path) -> None:
        self._manager, self._address, self._folder = manager, _address(address), folder
        with jvm.java_errors(SetupError, f"{shorten(self._address)} is no address: "):
            manager.setPackageRepositoryURL(jvm.java("java.net.URL")(self._address))
        # WEKA's manager would wait for ever on a server that accepts and does not answer.
        jvm.java("java.lang.System").setProperty(
            "sun.net.client.defaultReadTimeout", str(_PATIENCE_SECONDS * 1000)
        )

    def download(self, wanted: Requirement) -> tuple[Path, str]:
        """The newest archive that suits this WEKA and the requirement, and where it came from."""
        address = entry_of(self._newest(wanted), "PackageURL")
        if not address.startswith(_WEB):
            raise SetupError(f"The repository gives no web address for {wanted.name}.")
        archive = self._folder / f"{wanted.name}.zip"
        _fetch(wanted.name, address, archive)
        return archive, address

    def _newest(self, wanted: Requirement) -> Any:
        try:
            with jvm.java_errors(SetupError):
                for version in self._manager.getRepositoryPackageVersions(wanted.name):
                    if str(version) and wanted.allows(str(version)):
                        found = self._manager.getRepositoryPackageInfo(wanted.name, version)
                        if found.isCompatibleBaseSystem() and not _is_withdrawn(found):
                            return found
        except SetupError as error:
            raise self._explained(wanted.name, error) from None
        raise SetupError(f"No version of {wanted.name} suits WEKA {jvm.weka_version()}.")

    def _explained(self, name: str, error: SetupError) -> SetupError:
        if isinstance(error.__cause__, jvm.java("java.io.FileNotFoundException")):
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


def _fetch(name: str, address: str, archive: Path) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(address, timeout=_PATIENCE_SECONDS) as answer, archive.open("wb") as file:
            while block := answer.read(1 << 20):
                events.check_cancelled()
                file.write(block)
                if file.tell() > limits.FILE_BYTES:
                    raise SetupError(f"{address} is larger than {limits.FILE_BYTES >> 30} GiB.")
    except (OSError, HTTPException, ValueError) as error:
        raise SetupError(
            f"{name} could not be downloaded ({error}). {_by_hand(name, address)}"
        ) from None
