"""Tells whose code a module is: ours, an installed library's or the user's."""

import hashlib
import importlib.util
import site
import sys
import sysconfig
from functools import cache, lru_cache
from pathlib import Path

_PACKAGE = __name__.partition(".")[0]


def is_ours(module: str | None) -> bool:
    """Whether the module of that name is part of this package."""
    return (module or "").partition(".")[0] == _PACKAGE


@cache
def _library_folders() -> tuple[Path, ...]:
    paths = sysconfig.get_paths()
    named = [paths["purelib"], paths["platlib"], *site.getsitepackages()]
    named.append(site.getusersitepackages())
    return tuple(Path(folder).resolve() for folder in named if folder)


def _places(package: str) -> list[Path]:
    """Where a top-level package or module lies, without importing it."""
    try:
        spec = importlib.util.find_spec(package)
    except (ImportError, ValueError):
        return []
    if spec is None:
        return []
    places = list(spec.submodule_search_locations or ())
    if not places and spec.has_location and spec.origin:
        places = [spec.origin]
    return [Path(place).resolve() for place in places]


def _is_installed(place: Path) -> bool:
    is_usual = place.parent.name in ("site-packages", "dist-packages")
    return is_usual or place.parent in _library_folders()


@cache
def _installed_digest(places: tuple[Path, ...]) -> str:
    total = hashlib.sha256()
    for place in places:
        for file in sorted(place.rglob("*.py")) if place.is_dir() else [place]:
            if "tests" not in file.relative_to(place).parts:
                total.update(file.read_bytes())
    return total.hexdigest()


@lru_cache(maxsize=4096)
def library_release(module: str) -> str | None:
    """What tells this release of a library from any other; None if the module is the user's own.

    An installed package goes by its source files, as it can be rebuilt under the same version.
    """
    package = module.partition(".")[0]
    if package == _PACKAGE:
        return package
    if package in sys.stdlib_module_names:
        return "Python"
    places = [] if package == "__main__" else _places(package)
    if places and all(map(_is_installed, places)):
        return _installed_digest(tuple(places))
    return None
