"""Turns a set-up of WEKA's Experimenter into the Study that gives the same numbers."""

import os
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from classeval_weka.bridge.experiments import Experiment, read_serialised
from classeval_weka.bridge.guard.admission import admit
from classeval_weka.bridge.guard.refusal import UnsafeError
from classeval_weka.bridge.resolution import resolve
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.readers.formats import bare_name
from classeval_weka.data.readers.text import read_text, reading
from classeval_weka.errors import DataError, SchemeError, require, shorten
from classeval_weka.questions.compare.question import CompareQuestion
from classeval_weka.study.definition import Study
from classeval_weka.study.sources import Source
from classeval_weka.study.splitting import Splitting
from classeval_weka.support.events import note
from classeval_weka.support.spelling import spell, spell_command
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.weka_gui.experiment_xml import read_xml

_Number = TypeVar("_Number", int, float)
_SERIALISED = b"\xac\xed\x00\x05"
_EVALUATORS = (
    "ClassifierSplitEvaluator",
    "CostSensitiveClassifierSplitEvaluator",
    "RegressionSplitEvaluator",
)


def _read(path: Path, trust: bool) -> Experiment:
    with reading(path), path.open("rb") as stream:
        if stream.read(4) != _SERIALISED:
            return read_xml(read_text(path), str(path))
        require(
            trust,
            f"{path} is a serialised Java object, like a .model file, and loading one can run "
            f"code. If you trust its source, pass {spell('trust', True)}. A set-up that is saved "
            "as .xml needs no trust.",
            parameter="trust",
        )
        return read_serialised(_SERIALISED + stream.read(), str(path))


def _number(producer: Scheme, flag: str, kind: Callable[[str], _Number], default: str) -> _Number:
    text = producer.get(flag) or default
    try:
        return kind(text)
    except ValueError:
        raise DataError(f"{producer.simple_name} has -{flag} {shorten(text)}.") from None


def _inner(scheme: Scheme) -> Scheme:
    if not scheme.get("W"):
        raise DataError(f"{scheme.simple_name} lacks its -W option, which says what it runs.")
    return scheme.part("W")


def _without_averaging(producer: Scheme) -> Scheme:
    if producer.simple_name != "AveragingResultProducer":
        return producer
    note(
        "The set-up averages the folds of each run before it tests. The study keeps every fold, "
        "so its means are the same, and its standard deviations and tests are not."
    )
    return _inner(producer)


def _splitting(producer: Scheme, first: int, last: int) -> Splitting:
    """The splits of a result producer's runs. The Experimenter's run number r is the seed r."""
    runs, kind = last - first + 1, producer.simple_name
    if runs < 1:
        raise DataError(f"Its runs go from {first} to {last}, so there are none.")
    if kind == "RandomSplitResultProducer":
        percent = _number(producer, "P", float, "66")
        if "R" not in producer.flags:
            return Splitting(holdout=percent, repeats=runs, seed=first)
        if runs > 1:
            note(f"With the order preserved, the {runs} runs are the same, so the study has one.")
        return Splitting(split=percent, preserve_order=True)
    if kind == "CrossValidationResultProducer":
        return Splitting(cv=_number(producer, "X", int, "10"), repeats=runs, seed=first)
    if kind == "CrossValidationSplitResultProducer":
        # Here a run is a single fold.
        folds = _number(producer, "X", int, "10")
        if folds < 2 or runs % folds or (first - 1) % folds:
            raise DataError(f"Its runs {first} to {last} are not whole sets of {folds} folds.")
        return Splitting(cv=folds, repeats=runs // folds, seed=(first - 1) // folds + 1)
    way_out = {
        "LearningRateResultProducer": f" {spell_command('curve')} draws learning curves.",
        "ExplicitTestsetResultProducer": f" For a test file, use {spell('test')}.",
    }
    raise DataError(
        f"Its result generator is {kind or 'missing'}; only cross-validation and percentage splits "
        f"can be converted.{way_out.get(kind, '')}"
    )


def _evaluator(producer: Scheme) -> Scheme:
    evaluator = _inner(producer)
    if evaluator.simple_name not in _EVALUATORS:
        raise DataError(f"It uses {evaluator.simple_name}, which does not evaluate classifiers.")
    if evaluator.simple_name.startswith("CostSensitive"):
        note(
            "The set-up reads a cost matrix for each data set from a folder. The study has none: "
            'to score costs, add its `cost`, and "cost" to its `measures`.'
        )
    return evaluator


def _schemes(experiment: Experiment, evaluator: Scheme) -> list[str]:
    varied = [name for name in experiment.varied if name != "resultProducer"]
    if not varied:
        return [str(_inner(evaluator))]
    if varied[:2] != ["splitEvaluator", "classifier"]:
        raise DataError(
            f"It varies {shorten('.'.join(varied))}, and a study can vary only the classifier."
        )
    if len(varied) == 2:
        return list(experiment.values)
    base, name = _inner(evaluator), ".".join(varied[2:])
    return [str(Scheme(base.name, (f"{name}={v}", *base.options))) for v in experiment.values]


def _note_obstacles(scheme: str) -> None:
    """Notes why a scheme may not run.

    The study is made all the same, since a package or an edit may be all that it lacks.
    """
    try:
        resolve(admit(scheme))
    except UnsafeError as error:
        name = Scheme.parse(scheme).simple_name
        note(f"{name} will run only if you trust the study: {error.reason}.")
    except SchemeError as error:
        note(f"The study cannot run yet. {str(error).partition(' Its options:')[0]}")


def _once(entries: list[str], kind: str) -> list[str]:
    if not entries:
        raise DataError(f"It has no {kind}s.")
    distinct = list(dict.fromkeys(entries))
    if len(distinct) < len(entries):
        note(f"The set-up lists a {kind} more than once, and the study has it once.")
    return distinct


def _found(written: str, folder: Path) -> str:
    """The path of a set-up's data on this machine.

    A set-up has the paths of the machine that saved it, so its data is sought beside it too.
    """
    foreign = PureWindowsPath(written)
    if written.startswith(("\\\\", "//")):
        # On Windows, only asking whether such a file exists would call its server.
        as_written = []
    else:
        as_written = [folder / written.replace("\\", "/"), Path(written)]
    for place in as_written:
        if os.path.isfile(place):
            return str(place)
    parts = [part for part in foreign.parts if part != foreign.anchor][-20:]
    for start in range(len(parts)):
        if os.path.isfile(place := folder.joinpath(*parts[start:])):
            note(f"{place} stands in for {written}, which is not on this machine.")
            return str(place)
    place = folder / foreign.name
    note(f"{written} was not found. Copy it to {place}, or correct `data` in the study.")
    return str(place)


def weka_source(path: str, class_attribute: int | None = None) -> Source:
    """A data file that is to be read as WEKA reads it."""
    is_table = bare_name(Path(path)).suffix.lower() == ".csv"
    reading = {"reader": "weka"} if is_table else {}
    return Source(path, class_attribute=class_attribute, reading=reading)


def _source(path: str, class_is_first: bool) -> Source:
    # WEKA's other formats say themselves which attribute is the class.
    is_open = bare_name(Path(path)).suffix.lower() in (".arff", ".csv")
    return weka_source(path, 1 if class_is_first and is_open else None)


def _has_several_splits(splitting: Splitting) -> bool:
    """Whether there is more than one split, as the Experimenter's test needs."""
    return bool(splitting.cv) or (splitting.repeats or 1) > 1


def _study(experiment: Experiment, path: Path) -> Study:
    producer = _without_averaging(experiment.producer)
    splitting = _splitting(producer, experiment.first_run, experiment.last_run)
    evaluator = _evaluator(producer)
    schemes = _once(_schemes(experiment, evaluator), "classifier")
    for scheme in schemes:
        _note_obstacles(scheme)
    files = _once([_found(written, path.parent) for written in experiment.datasets], "data set")
    is_regression = evaluator.simple_name == "RegressionSplitEvaluator"
    return Study(
        title=shorten(experiment.notes.strip().partition("\n")[0].strip()) or path.stem,
        data=[_source(file, experiment.class_is_first) for file in files],
        learners=[Recipe(scheme) for scheme in schemes],
        resampling=splitting,
        measures=["rmse", "correlation"] if is_regression else ["accuracy"],
        guarded=True,
        questions=CompareQuestion(stat="corrected-t" if _has_several_splits(splitting) else None),
    )


def study_from_experiment(path: Path | str, *, trust: bool = False) -> Study:
    """The Study that gives the numbers of a set-up that WEKA's Experimenter saved.

    It is `guarded`, like a study file: its schemes may touch no file of yours.

    Parameters
    ----------
    path
        The .xml or .exp file of the Setup tab's Save button. A data set that is not where the
        set-up says is sought beside this file.
    trust
        Must be True for a .exp file. Like a .model file, it can run code when it is loaded.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> study = cw.study_from_experiment("experiment.xml")
    >>> study.resampling.cv, study.resampling.repeats
    (10, 10)
    >>> study.save("experiment.toml")
    """
    file = Path(path).expanduser()
    experiment = _read(file, trust)
    try:
        return _study(experiment, file)
    except DataError as error:
        raise DataError(f"{path} cannot be converted. {error}") from None
