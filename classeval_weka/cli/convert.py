from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from classeval_weka.bridge.settings import declared_version
from classeval_weka.cli import console
from classeval_weka.cli.files import a_file
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Filters, Java, Reading
from classeval_weka.cli.output import Printing
from classeval_weka.data.files import data_inputs
from classeval_weka.data.readers.formats import is_experiment_setup
from classeval_weka.display.document import Document, plural
from classeval_weka.display.escaping import visible
from classeval_weka.errors import UsageError, listing, require
from classeval_weka.study.conversion import convert
from classeval_weka.study.definition import Study
from classeval_weka.support.spelling import spell
from classeval_weka.weka_gui.command_line import WekaCommand, is_weka_command
from classeval_weka.weka_gui.experiment_setup import study_from_experiment


def _show(printing: Printing, text: str, **content: Any) -> None:
    content["weka_version"] = declared_version()
    printing.show(lambda: content, lambda: Document(""), visible(text) + "\n")


def _save_study(study: Study, path: Path, printing: Printing) -> None:
    study.save(path)
    words = ["classeval", "run", str(path), *(["--trust"] if study.model else [])]
    text = f"Wrote {path}. To run it: {console.shell_line(words)}"
    _show(printing, text, output=str(path), study=study.to_dict(path.parent))


def _show_command(words: Sequence[str], printing: Printing) -> None:
    line = console.shell_line(words)
    _show(printing, line, command=line, words=list(words))


def convert_command(
    source: Annotated[
        str,
        argument(
            "Data; an Experimenter set-up (.xml or .exp); or a WEKA command line, in quotes.",
            "SOURCE",
        ),
    ],
    target: Annotated[
        Path | None,
        argument("The .arff or .csv file, or the .toml study file, to write.", "[OUTPUT]"),
        a_file(),
    ] = None,
    *,
    output: Annotated[
        Path | None, option("The same, as an option.", "-o", "--output", metavar="FILE"), a_file()
    ] = None,
    like: Annotated[
        str | None,
        option("Give the data this training file's attributes and labels.", metavar="DATA"),
    ] = None,
    trust: Annotated[
        bool,
        option("Needed for a .exp file: loading one can run code.", "--trust-model"),
    ] = False,
    filters: Filters = None,
    printing: Printing,
    reading: Reading,
    java: Java,
) -> None:
    """Move between WEKA and classeval, keeping the numbers.

    Data becomes an ARFF file for the WEKA GUI, or a CSV file. An Experimenter set-up becomes a
    study file. A command line of WEKA's becomes ours.

    Examples:
      classeval convert plants.csv plants.arff
      classeval convert labor filled.csv --filter ReplaceMissingValues
      classeval convert experiment.xml experiment.toml
      classeval convert "java weka.classifiers.trees.J48 -C 0.1 -t plants.csv -x 5"
    """
    require(not (target and output), "Name the file to write once: as OUTPUT, or with -o.")
    console.check_overwriting(*data_inputs(source), *data_inputs(like, "the training data"))
    path, is_command = target or output, is_weka_command(source)
    if not is_command and not is_experiment_setup(Path(source).expanduser()):
        if path is None:
            raise UsageError("Name one file to write: classeval convert data.csv data.arff")
        rows = len(convert(source, path, like=like, filters=filters or (), **reading.settings()))
        _show(printing, f"Wrote {plural(rows, 'row')} to {path}.", output=str(path), rows=rows)
        return
    idle = [*reading.settings(), *(["like"] if like else []), *(["filters"] if filters else [])]
    require(not idle, f"{listing(map(spell, idle))} is for converting data only.")
    if is_command and path is None:
        _show_command(WekaCommand.parse(source).words(), printing)
        return
    if path is None or path.suffix.lower() != ".toml":
        raise UsageError("This becomes a study file, so name one to write, such as study.toml.")
    if is_command:
        _save_study(WekaCommand.parse(source).study(), path, printing)
    else:
        _save_study(study_from_experiment(source, trust=trust), path, printing)
