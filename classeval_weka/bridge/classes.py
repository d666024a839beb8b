"""Finds WEKA's classes by short name."""

import csv
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from classeval_weka.bridge import jvm, settings
from classeval_weka.bridge.package_loading import installed_in
from classeval_weka.errors import SchemeError, SetupError, shorten, suggestion
from classeval_weka.support.events import note
from classeval_weka.support.spelling import spell, spell_command

CLASSIFIER = "weka.classifiers.Classifier"
FILTER = "weka.filters.Filter"
EVALUATOR = "weka.attributeSelection.ASEvaluation"
SEARCH = "weka.attributeSelection.ASSearch"
ANY_PART = "java.io.Serializable"
FILTERED = "weka.classifiers.meta.FilteredClassifier"
PREPROCESSING = ("FilteredClassifier", "AttributeSelectedClassifier")
"""The wrappers that change the data before their classifier sees it."""
_NOUNS = {
    CLASSIFIER: "classifier",
    FILTER: "filter",
    EVALUATOR: "attribute evaluator",
    SEARCH: "search",
    ANY_PART: "WEKA class",
}
_AREAS = {CLASSIFIER: "weka.classifiers.", FILTER: "weka.filters.", ANY_PART: "weka."}
_FAMILIES = ("trees", "functions", "bayes", "lazy", "rules", "meta", "misc")
_RENAMED = {"C4.5": "J48", "NeuralNetwork": "MultilayerPerceptron", "MLP": "MultilayerPerceptron",
            "KNN": "IBk", "SVM": "SMO"}  # fmt: skip


def packages_home() -> Path:
    """The folder from which the running WEKA loads packages."""
    return Path(str(jvm.java("weka.core.WekaPackageManager").PACKAGES_DIR))


def _jars() -> list[Path]:
    return [settings.weka_jar(), *settings.extra_jars(), *sorted(packages_home().glob("*/*.jar"))]


def classes_in(jar: Path) -> list[str]:
    """The full names of the top-level classes in a jar or a folder, apart from the GUI's."""
    if jar.is_dir():
        entries = [path.relative_to(jar).as_posix() for path in jar.rglob("*.class")]
    else:
        try:
            with zipfile.ZipFile(jar) as archive:
                entries = archive.namelist()
        except zipfile.BadZipFile:
            raise SetupError(f"{jar} is not a jar file.") from None
    return [
        entry.removesuffix(".class").replace("/", ".")
        for entry in entries
        if entry.endswith(".class") and "$" not in entry and not entry.startswith("weka/gui/")
    ]


@cache
def class_index() -> dict[str, list[str]]:
    """The full names that go with each simple name."""
    index = defaultdict(list)
    for jar in _jars():
        for name in classes_in(jar):
            index[name.rpartition(".")[2]].append(name)
    return dict(index)


def java_class(name: str) -> Any:
    """The class, loaded but not initialised, or None. Packages have class loaders of their own."""
    manager = jvm.java("weka.core.WekaPackageClassLoaderManager")
    try:
        loader = manager.getWekaPackageClassLoaderManager().getLoaderForClass(name)
        return jvm.java("java.lang.Class").forName(name, False, loader)
    except jvm.start().JException:
        return None


@cache
def is_a(name: str, base: str) -> bool:
    """Whether the name is that of a concrete class of the given kind."""
    found, kind = java_class(name), java_class(base)
    if found is None or kind is None:
        return False
    is_abstract = jvm.java("java.lang.reflect.Modifier").isAbstract(found.getModifiers())
    return bool(kind.isAssignableFrom(found)) and not is_abstract


@cache
def is_added(name: str) -> bool:
    """Whether the name is that of a class from a package or a jar of the user's."""
    found = java_class(name)
    return found is not None and bool(jvm.java("classeval.Origins").isAdded(found))


@cache
def package_classes() -> list[tuple[str, str]]:
    """Each official package with each of its classes, from the table that the wrapper ships."""
    with (settings.wrapper_folder() / "pkg_suggestions.csv").open(encoding="utf-8") as table:
        return [(row[0], row[1]) for row in csv.reader(table) if len(row) == 2]


def package_holding(name: str) -> str | None:
    """The official package that has a class of this name, full or short."""
    ending = "." + name.lower().lstrip(".")
    holders = (p for p, full in package_classes() if f".{full}".lower().endswith(ending))
    return next(holders, None)


def package_advice(name: str, package: str) -> str:
    """Says that a class needs a package, and how to get it."""
    return (
        f"{name} is in the WEKA package {package!r}, which is not loaded. Install it with "
        f"{spell_command(f'packages install {package}')}; or, if WEKA's GUI has it, pass "
        f"{spell('packages', '~/wekafiles')}."
    )


def _unloaded_package_holding(simple: str) -> str | None:
    for package in installed_in(settings.install_folder()):
        jars = [] if is_loaded(package.name) else package.glob("*.jar")
        if any(name.endswith(f".{simple}") for jar in jars for name in classes_in(jar)):
            return package.name
    return None


def _unknown(name: str, base: str) -> SchemeError:
    simple = name.rpartition(".")[2]
    if package := _unloaded_package_holding(simple):
        return SchemeError(
            f"{name} is in the WEKA package {package!r}, which is installed but not loaded: it is "
            "disabled in WEKA's GUI, or does not suit this machine or the other packages."
        )
    if package := package_holding(name):
        return SchemeError(package_advice(name, package), parameter="packages")
    index = class_index()
    renamed = {old.lower(): new for old, new in _RENAMED.items()}.get(simple.lower())
    if renamed and base == CLASSIFIER:
        hint = f" WEKA calls it {renamed}."
    elif fitting := [full for full in index.get(simple, []) if is_a(full, base)]:
        hint = f" Did you mean {' or '.join(fitting)}?"
    else:
        area = _AREAS.get(base, "weka.")
        in_area = (s for s, names in index.items() if any(area in n for n in names))
        hint = suggestion(simple, [s for s in in_area if any(is_a(n, base) for n in index[s])])
    noun = _NOUNS.get(base, base.rpartition(".")[2])
    return SchemeError(f"There is no {noun} called {shorten(name)}.{hint}")


def _usual_classifier(name: str) -> str | None:
    """The bundled WEKA's classifier of that short name, found sooner than by listing the jar."""
    if not name.isalnum() or _jars() != [settings.wrapper_folder() / "weka.jar"]:
        return None
    resources = jvm.java("weka.core.Version").class_
    for family in _FAMILIES:
        if resources.getResource(f"/weka/classifiers/{family}/{name}.class") is not None:
            full = f"weka.classifiers.{family}.{name}"
            return full if is_a(full, CLASSIFIER) else None
    return None


@cache
def full_name(name: str, base: str) -> str:
    """Completes a name that has some or all of its package left off."""
    if "." in name.lstrip(".") and is_a(name, base):
        return name
    if base == CLASSIFIER and (usual := _usual_classifier(name)):
        return usual
    ending = "." + name.lstrip(".")
    named = class_index().get(name.rpartition(".")[2], [])
    found = [n for n in dict.fromkeys(named) if f".{n}".endswith(ending) and is_a(n, base)]
    if len(found) > 1 and base == CLASSIFIER:
        # The PMML importers share names with real schemes.
        found = [n for n in found if ".pmml." not in n] or found
    if len(found) > 1:
        raise SchemeError(f"{name} could be {' or '.join(found)}; write more of its name.")
    if not found or ".pmml." in found[0]:
        raise _unknown(name, base)
    return found[0]


def setters(name: str) -> list[str]:
    """Each public setter's name and parameter types, without loading an instance."""
    return [
        " ".join([str(m.getName()), *(str(kind.getSimpleName()) for kind in m.getParameterTypes())])
        for m in java_class(name).getMethods()
        if str(m.getName()).startswith("set")
    ]


def is_loaded(package: str) -> bool:
    """Whether WEKA has accepted the installed package of that name."""
    manager = jvm.java("weka.core.WekaPackageClassLoaderManager").getWekaPackageClassLoaderManager()
    return manager.getPackageClassLoader(package) is not None


def loaded_packages() -> list[str]:
    """The names of the installed packages that WEKA has accepted."""
    return [p.name for p in installed_in(settings.install_folder()) if is_loaded(p.name)]


def load_packages(names: Sequence[str]) -> None:
    """Makes the classes of packages that were just installed known to the running Java."""
    try:
        jvm.load_packages(settings.install_folder(), names)
    except SetupError as error:
        note(f"What was installed is not loaded until Python starts again: {error}")
    for remembered in (class_index, is_a, is_added, full_name):
        remembered.cache_clear()
