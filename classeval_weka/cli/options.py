"""The groups of options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any, TypeAlias

from classeval_weka.bridge import jvm
from classeval_weka.cli import console
from classeval_weka.cli.groups import argument, option
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import load
from classeval_weka.data.readers.options import flag
from classeval_weka.errors import require
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.running.options import RunOptions

Data: TypeAlias = Annotated[
    str, argument("An ARFF, CSV or xlsx file, or a bundled set such as iris.", "DATA")
]
Schemes: TypeAlias = Annotated[
    list[str] | None,
    option(
        'A WEKA scheme, such as "J48 -C 0.1". Repeat for more.',
        "-c",
        "--classifier",
        metavar="SCHEME",
    ),
]
Jobs: TypeAlias = Annotated[
    int | None, option("Fits to run at once. Default: all cores.", "--jobs", "-j", metavar="N")
]
PlainWeka: TypeAlias = Annotated[bool, option("Take no shortcuts.", "--plain-weka")]
ModelFile: TypeAlias = Annotated[
    Path | None, option("A .model file saved by WEKA.", "--model", metavar="FILE")
]
TrustModel: TypeAlias = Annotated[
    bool, option("Needed with --model: loading one can run code.", "--trust-model")
]
Cost: TypeAlias = Annotated[
    str | None, option('A cost matrix: a file, or "[0 1; 5 0]".', metavar="MATRIX")
]
Filters: TypeAlias = Annotated[
    list[str] | None,
    option(
        "A filter for the whole file, applied first. Repeat for more.", "--filter", metavar="SCHEME"
    ),
]
_Columns: TypeAlias = list[str] | None


def given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


@dataclass
class Java:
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


@dataclass
class Reading:
    class_attribute: Annotated[
        str | None,
        option("The class, by name or from 1. Default: the last.", "--class", metavar="NAME|INDEX"),
    ] = None
    drop: Annotated[_Columns, option("Leave a column out.", metavar="COLUMN")] = None
    nominal: Annotated[_Columns, option("Read a column as labels.", metavar="COLUMN")] = None
    numeric: Annotated[_Columns, option("Read a column as numbers.", metavar="COLUMN")] = None
    string: Annotated[_Columns, option("Read a column as free text.", metavar="COLUMN")] = None
    missing: Annotated[
        _Columns, option("A word for a missing value, in place of NA and its kin.", metavar="WORD")
    ] = None
    input_format: Annotated[str | None, option("arff, csv or xlsx.", metavar="FORMAT")] = None
    encoding: Annotated[
        str | None, option("The text encoding, such as cp1251.", metavar="NAME")
    ] = None
    delimiter: Annotated[
        str | None, option("The character between columns, or tab.", metavar="CHARACTER")
    ] = None
    decimal: Annotated[str | None, option("The decimal mark: . or ,", metavar="MARK")] = None
    header: Annotated[
        bool | None, option("Whether the first row names the columns.", "--header/--no-header")
    ] = None
    skip_rows: Annotated[int | None, option("Lines above the table.", metavar="N")] = None
    date_order: Annotated[str | None, option("dmy or mdy.", metavar="ORDER")] = None
    sheet: Annotated[str | None, option("The sheet of a workbook.", metavar="NAME")] = None

    def settings(self, *without: str) -> dict[str, Any]:
        return {name: value for name, value in given(asdict(self)).items() if name not in without}

    def load(self, source: str, *, filters_follow: bool = False) -> Dataset:
        """With filters, the class counts among what they leave, and is chosen after them."""
        return load(source, **self.settings(*["class_attribute"] * filters_follow))

    def load_like(self, source: str, like: Dataset) -> Dataset:
        """A second file, whose columns take their types from the first."""
        return load(
            source,
            like=like,
            **self.settings("class_attribute", "drop", "nominal", "numeric", "string"),
        )

    def words(self) -> list[str]:
        """These options again, for a command that is printed."""
        found = []
        for name, value in self.settings("class_attribute", "header").items():
            for item in value if isinstance(value, list) else [value]:
                found += [flag(name), str(item)]
        return found + {True: ["--header"], False: ["--no-header"], None: []}[self.header]


@dataclass
class Mdmf:
    method: Annotated[
        str | None,
        option(
            "MDMF's method: thesis or general. Default: by the data.", "--method", metavar="NAME"
        ),
    ] = None
    exact: Annotated[bool | None, option("Walk the thesis's whole lattice.", "--exact")] = None
    square_size: Annotated[float | None, option("The lattice's step. Default: 0.01.")] = None
    radius_step: Annotated[
        float | None,
        option("The border search's step. Default: 0.0005.", "--radius-step", "--radius-size"),
    ] = None
    a0: Annotated[float | None, option("MDMF's weight of subset fit. Default: 1.")] = None
    a1: Annotated[float | None, option("Its weight of similarity. Default: 1.")] = None
    a2: Annotated[float | None, option("Its weight of simplicity. Default: 0.1.")] = None
    k1: Annotated[
        float | None, option("Its weight of rightly classified rows' similarity. Default: 0.5.")
    ] = None
    k2: Annotated[
        float | None, option("Its weight of wrongly classified rows' similarity. Default: 0.5.")
    ] = None

    def settings(self) -> dict[str, Any]:
        return given(asdict(self))


def measures(names: list[str], cost: str | None, mdmf: Mdmf) -> list[Measure]:
    settings = {"mdmf": mdmf.settings(), "cost": {"matrix": cost}}
    found = [by_name.measure(name, **settings.get(name.lower(), {})) for name in names]
    if idle := [] if any(m.name == "mdmf" for m in found) else list(mdmf.settings()):
        require(False, f"{flag(idle[0])} has no effect without --measure mdmf.")
    return found


@dataclass
class Scoring(Mdmf):
    measure: Annotated[
        str | None,
        option(
            "What to score; `classeval methods` lists them. Default: accuracy.",
            "--measure",
            metavar="NAME",
        ),
    ] = None
    cost: Cost = None

    def settings(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in super().settings().items()
            if name not in ("measure", "cost")
        }

    def chosen(self) -> Measure | None:
        name = self.measure or ("cost" if self.cost else None)
        require(not self.cost or name == "cost", "--cost has no effect except with --measure cost.")
        return next(iter(measures([name] if name else [], self.cost, self)), None)


@dataclass
class Running:
    jobs: Jobs = None
    plain_weka: PlainWeka = False
    store: Annotated[
        Path | None, option("Keep results in this SQLite file, and resume from it.", metavar="FILE")
    ] = None
    timeout: Annotated[float | None, option("Stop a fit that takes longer.", metavar="SECONDS")] = (
        None
    )
    isolate: Annotated[bool, option("Fit in worker processes.", "--isolate")] = False
    scheduler: Annotated[str | None, option("Fit on this Dask cluster.", metavar="ADDRESS")] = None
    retry_failed: Annotated[
        bool, option("Run the store's failed fits again.", "--retry-failed")
    ] = False

    def __post_init__(self) -> None:
        require(self.store is not None or not self.retry_failed, "--retry-failed needs --store.")

    @contextmanager
    def options(self) -> Iterator[RunOptions]:
        with console.resumable(self.store) as store:
            yield RunOptions(
                jobs=self.jobs,
                plain_weka=self.plain_weka,
                store=store,
                timeout=self.timeout,
                isolate=self.isolate,
                scheduler=self.scheduler,
                retry_failed=self.retry_failed,
                command=console.command_line(),
            )
