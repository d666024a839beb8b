"""The groups of options that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeAlias

from classeval_weka.bridge import jvm
from classeval_weka.cli.groups import argument, option, option_of
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import load
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.running.options import Options
from classeval_weka.study.definition import Study
from classeval_weka.study.sources import Source
from classeval_weka.support.headings import JAVA
from classeval_weka.support.settings import made, same_as

Data: TypeAlias = Annotated[
    str, argument("An ARFF, CSV or Excel file, or a bundled set such as iris.", "DATA")
]
Jobs: TypeAlias = Annotated[int | None, option_of(Options, "jobs")]
TrustModel: TypeAlias = Annotated[bool, option_of(Study, "trust")]
TrainedOn: TypeAlias = Annotated[str | None, option_of(Study, "trained_on")]
Cost: TypeAlias = Annotated[str | None, option_of(Study, "cost")]
Filters: TypeAlias = Annotated[list[str] | None, option_of(Source, "filters")]


@dataclass
class Java:
    """Which Java and WEKA run, set before anything starts them."""

    heading: ClassVar[str] = JAVA
    heap: Annotated[str | None, option("Java's heap, such as 4g.", metavar="SIZE")] = None
    java_home: Annotated[Path | None, option("Your own Java, 11 or newer.", metavar="FOLDER")] = (
        None
    )
    weka_jar: Annotated[Path | None, option("Your own weka.jar, 3.8 or 3.9.", metavar="FILE")] = (
        None
    )
    jars: Annotated[
        list[Path] | None, option("An extra jar. Repeat for more.", "--jar", metavar="FILE")
    ] = None
    packages: Annotated[
        Path | None, option("Your WEKA packages, such as ~/wekafiles.", metavar="FOLDER")
    ] = None
    debug: Annotated[bool, option("Show a traceback on error.", "--debug")] = False

    def __post_init__(self) -> None:
        jvm.configure(
            heap=self.heap,
            java_home=self.java_home,
            weka_jar=self.weka_jar,
            jars=self.jars,
            packages=self.packages,
        )


@dataclass(frozen=True, kw_only=True)
class Reading(ReadOptions):
    """How data files are read, and which column is their class."""

    class_attribute: str | None = same_as(Source, "class_attribute")

    def settings(self, *without: str) -> dict[str, Any]:
        """The settings that were given, as the keywords of `load`."""
        return {name: value for name, value in made(self).items() if name not in without}

    def of_sources(self) -> dict[str, Any]:
        """The class, if it was named, as the keyword of a Source."""
        return {} if self.class_attribute is None else {"class_attribute": self.class_attribute}

    def load(self, source: str) -> Dataset:
        """One file, outside any Study."""
        return load(source, **self.settings())
