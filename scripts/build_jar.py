"""Rebuild jars/classeval-helper.jar from jars/src, for Java 11. Needs a JDK's javac on PATH.

The jar records a digest of its source and classes, so that a test can tell without a compiler
whether the two still agree.
"""

import hashlib
import importlib.util
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

JARS = Path(__file__).resolve().parent.parent / "jars"
JAR = JARS / "classeval-helper.jar"
DIGEST_ENTRY = "META-INF/build.sha256"


def digest(sources: Path, classes: dict[str, bytes]) -> str:
    total = hashlib.sha256()
    for path in sorted(sources.rglob("*.java"), key=Path.as_posix):
        total.update(path.name.encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    for name in sorted(classes):
        total.update(name.encode() + classes[name])
    return total.hexdigest()


def is_current(jar: Path = JAR, sources: Path = JARS / "src") -> bool:
    with zipfile.ZipFile(jar) as archive:
        classes = {n: archive.read(n) for n in archive.namelist() if n.endswith(".class")}
        return archive.read(DIGEST_ENTRY).decode() == digest(sources, classes)


def main() -> None:
    wrapper = importlib.util.find_spec("weka")
    if shutil.which("javac") is None or wrapper is None or wrapper.origin is None:
        sys.exit("This needs javac (JDK 11 or newer) on PATH, and the project's .venv as Python.")
    weka_jar = Path(wrapper.origin).parent / "lib" / "weka.jar"
    sources = [str(path) for path in sorted((JARS / "src").rglob("*.java"))]
    with tempfile.TemporaryDirectory() as folder:
        compiler = ["javac", "--release", "11", "-cp", str(weka_jar), "-d", folder]
        subprocess.run([*compiler, *sources], check=True)
        built = Path(folder).rglob("*.class")
        classes = {path.relative_to(folder).as_posix(): path.read_bytes() for path in built}
    entries = {**classes, DIGEST_ENTRY: digest(JARS / "src", classes).encode()}
    with zipfile.ZipFile(JAR, "w") as archive:
        for name in sorted(entries):
            # ZipInfo's fixed date makes the same source give the same jar.
            archive.writestr(zipfile.ZipInfo(name), entries[name], zipfile.ZIP_DEFLATED)
    print(f"Wrote {JAR}")


if __name__ == "__main__":
    main()
