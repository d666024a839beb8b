"""Files that ship with the package: the data sets and the Java helper."""

from pathlib import Path

DATA_SETS = (
    "breast-cancer",
    "contact-lenses",
    "iris",
    "labor",
    "lymph",
    "soybean",
    "weather",
    "zoo",
)


def bundled_path(relative: str) -> Path:
    """A wheel carries these inside the package; a checkout has them at its top level."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "files" / relative
    return installed if installed.exists() else package.parent / relative
