"""The groups of options that several commands share."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeAlias

from classeval_weka.bridge import jvm
from classeval_weka.cli.groups import (
    COMMON,
    JAVA,
    MDMF,
    OUTPUT,
    READING,
    RUNNING,
    SCORING,
    SPLITTING,
    argument,
    option,
)
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import load
from classeval_weka.data.readers.options import FORMATS
from classeval_weka.errors import listing
from classeval_weka.study.mdmf_settings import MdmfSettings
from classeval_weka.study.sources import Source
from classeval_weka.study.splitting import Splitting
from classeval_weka.support.spelling import check_parameter

Data: TypeAlias = Annotated[
    str, argument("An ARFF, CSV or xlsx file, or a bundled set such as iris.", "DATA")
]
Schemes: TypeAlias = Annotated[
    list[str] | None,
    option(
        'A WEKA scheme, such as "J48 -C 0.1", or with a name: "C4.5: J48". Repeat for more.',
        "-c",
        "--classifier",
        metavar="SCHEME",
    ),
]
Jobs: TypeAlias = Annotated[
    int | None,
    option("Fits to run at once. Default: all cores.", "--jobs", "-j", metavar="N", under=RUNNING),
]
PlainWeka: TypeAlias = Annotated[bool, option("Take no shortcuts.", "--plain-weka", under=RUNNING)]
ModelFile: TypeAlias = Annotated[
    Path | None, option("A .model file saved by WEKA.", "--model", metavar="FILE")
]
TrainedOn: TypeAlias = Annotated[
    str | None, option("The training file of a --model that has no header.", metavar="FILE")
]
TrustModel: TypeAlias = Annotated[
    bool, option("Needed with --model: loading one can run code.", "--trust-model")
]
Cost: TypeAlias = Annotated[
    str | None, option('A cost matrix: a file, or "[0 1; 5 0]".', metavar="MATRIX", under=SCORING)
]
Filters: TypeAlias = Annotated[
    list[str] | None,
    option(
        "A filter for the whole file, applied first. Repeat for more.",
        "--filter",
        metavar="SCHEME",
        under=READING,
    ),
]
Steps: TypeAlias = Annotated[
    list[str] | None,
    option(
        "A filter that runs inside each training set. Repeat for more.", "--step", metavar="FILTER"
    ),
]
Threshold: TypeAlias = Annotated[
    str | None,
    option(
        "Predict the --positive label from this probability on. A number, or a rule that is "
        "applied inside each training set: youden, f_measure, cost, or such as sensitivity=0.95.",
        metavar="T",
        under=SCORING,
    ),
]
Keep: TypeAlias = Annotated[
    list[str] | None,
    option(
        "Copy a column, such as an ID, beside each row's prediction. Repeat for more.",
        metavar="COLUMN",
        under=OUTPUT,
    ),
]
_Columns: TypeAlias = list[str] | None


def given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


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


@dataclass
class Reading:
    """How data files are read."""

    heading: ClassVar[str] = READING
    class_attribute: Annotated[
        str | None,
        option(
            "The class, by name or from 1. Default: the last.",
            "--class",
            metavar="NAME|INDEX",
            under=COMMON,
        ),
    ] = None
    drop: Annotated[_Columns, option("Leave a column out.", metavar="COLUMN")] = None
    nominal: Annotated[
        _Columns, option("Read a column as labels, and as no ID.", metavar="COLUMN")
    ] = None
    numeric: Annotated[
        _Columns, option("Read a column as numbers, and as no ID.", metavar="COLUMN")
    ] = None
    string: Annotated[_Columns, option("Read a column as free text.", metavar="COLUMN")] = None
    missing: Annotated[
        _Columns,
        option('One more word for a missing value. "" clears NA and its kin.', metavar="WORD"),
    ] = None
    input_format: Annotated[str | None, option(f"{listing(FORMATS)}.", metavar="FORMAT")] = None
    reader: Annotated[
        str | None, option("weka reads a CSV file as the GUI does.", metavar="NAME")
    ] = None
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

    def load(self, source: str) -> Dataset:
        """One file, outside any Study."""
        return load(source, **self.settings())

    def sources(
        self, paths: Sequence[str], filters: Sequence[str] | None = None
    ) -> tuple[Source, ...]:
        """The files as a Study's data."""
        reading = self.settings("class_attribute")
        return tuple(
            Source(path, None, self.class_attribute, tuple(filters or ()), reading)
            for path in paths
        )


@dataclass
class Mdmf:
    """The settings of the measure function."""

    heading: ClassVar[str] = MDMF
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
    rough: Annotated[
        bool | None, option("The general method with far fewer predictions.", "--rough")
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


@dataclass
class Scoring(Mdmf):
    """What is scored."""

    measures: Annotated[
        list[str] | None,
        option(
            "What to score, such as auc; `classeval methods` lists them.",
            "--measure",
            metavar="NAME",
            under=SCORING,
        ),
    ] = None
    positive: Annotated[
        str | None,
        option(
            "The label that scores, thresholds and curves speak of. Default: the rarer of two.",
            metavar="LABEL",
            under=SCORING,
        ),
    ] = None
    cost: Cost = None

    def fields(self) -> dict[str, Any]:
        """These options as fields of a Study."""
        settings = asdict(self)
        own = {name: settings.pop(name) for name in ("measures", "positive", "cost")}
        return own | {"mdmf": MdmfSettings(**settings)}

    def require_one_measure(self, command: str) -> None:
        """For a command that scores one thing."""
        several = f"is given more than once, and {command} takes one; compare takes several."
        check_parameter("measures", len(self.measures or ()) < 2, several)


@dataclass
class Splits:
    """How the data is cut into training and test rows."""

    heading: ClassVar[str] = SPLITTING
    cv: Annotated[int | None, option("Cross-validate with K folds. Default: 10.", metavar="K")] = (
        None
    )
    repeats: Annotated[int | None, option("Repeat with the next seeds.", metavar="R")] = None
    seed: Annotated[int | None, option("The seed of the splits. Default: 1.", metavar="S")] = None
    split: Annotated[
        float | None, option("Train on this share of the rows.", metavar="PERCENT")
    ] = None
    preserve_order: Annotated[bool, option("With --split: do not shuffle.", "--preserve-order")] = (
        False
    )
    holdout: Annotated[float | None, option("Like --split, but stratified.", metavar="PERCENT")] = (
        None
    )
    train: Annotated[bool, option("Test on the training set.", "--train")] = False
    test: Annotated[str | None, option("Test on this file.", metavar="FILE")] = None
    test_as_is: Annotated[
        bool, option("With --test: as in the Explorer, --filter passes it by.", "--test-as-is")
    ] = False
    loo: Annotated[bool, option("Leave one out.", "--loo")] = False
    bootstrap: Annotated[int | None, option("Draw B bootstrap samples.", metavar="B")] = None
    group: Annotated[
        str | None,
        option("Keep rows that share this value on one side of each split.", metavar="COLUMN"),
    ] = None
    time_ordered: Annotated[
        bool, option("Test each fold on a model of the rows before it.", "--time-ordered")
    ] = False
    time: Annotated[
        str | None, option("The same, in the order of this column.", metavar="COLUMN")
    ] = None

    def splitting(self) -> Splitting | None:
        """None if no flag was given."""
        splitting = Splitting(**asdict(self))
        return splitting if splitting.given else None
