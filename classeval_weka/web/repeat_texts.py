"""What repeats a run outside the workbench."""

from dataclasses import dataclass
from typing import Any

from classeval_weka.study.definition import Study
from classeval_weka.study.repeat_texts import flag_words
from classeval_weka.support.shell import shell_line
from classeval_weka.web.activities import OTHER_KINDS
from classeval_weka.web.entries import RunEntry

MODEL_FILE = "model.model"
_FLAGS = {"scheme": "classifier", "folds": "cv"}


@dataclass(frozen=True)
class Repetition:
    """The texts that repeat a run. Each works in a folder that has the run's input files."""

    command: str
    python: str
    study_file: str | None = None


def _program(call: str) -> str:
    return f"import classeval_weka as cw\n\n{call}\n"


def _reporting(call: str) -> str:
    return _program(f'result = {call}\ncw.write_report(result, "report.html")')


def _of_study(run: RunEntry) -> Repetition:
    study = Study.from_dict(run.request)
    limit = ["--timeout", str(run.timeout)] if run.timeout else []
    return Repetition(shell_line([*study.to_command(), *limit]), study.to_python(), study.to_toml())


def _with_settings(words: list[str], arguments: list[str], settings: dict[str, object]) -> None:
    for key, value in settings.items():
        words += flag_words(_FLAGS.get(key, key), value)
        arguments.append(f"{key}={value!r}")


def _of_prediction(run: RunEntry) -> Repetition:
    settings = dict(run.request)
    file = settings.pop("file")
    words = ["classeval", "predict", f"./{file}", "--model", MODEL_FILE, "--trust-model"]
    arguments = [repr(MODEL_FILE), repr(file), "trust=True"]
    _with_settings(words, arguments, settings)
    call = f"print(cw.predict({', '.join(arguments)}).to_frame())"
    return Repetition(shell_line(words), _program(call))


def checked_file(entry: str | dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The name and the reading settings of one of the data sets that a check asks for."""
    reading = {"path": entry} if isinstance(entry, str) else dict(entry)
    return reading.pop("path"), reading


def _source_code(path: str, reading: dict[str, Any]) -> str:
    return f"cw.Source({path!r}, reading={reading!r})" if reading else repr(path)


def _of_check(run: RunEntry) -> Repetition:
    settings = dict(run.request)
    buffers, files = settings.pop("buffers"), [*map(checked_file, settings.pop("data"))]
    sources = (_source_code(path, reading) for path, reading in files)
    test = checked_file(settings.pop("test")) if "test" in settings else None
    flags, arguments = list[str](), [repr(buffers), f"[{', '.join(sources)}]"]
    _with_settings(flags, arguments, settings)
    if test:
        flags += flag_words("test", test[0])
        arguments.append(f"test={_source_code(*test)}")
    # A command reads all its data in one way, so each way takes a command.
    groups: dict[tuple[str, ...], list[str]] = {}
    for path, reading in files:
        own = (word for key, value in reading.items() for word in flag_words(key, value))
        groups.setdefault(tuple(own), []).append(path)
    start = ["classeval", "verify", *(f"./{name}" for name in buffers)]
    lines = [
        shell_line([*start, *flag_words("data", paths), *own, *flags])
        for own, paths in groups.items()
    ]
    if test and any(reading != test[1] for _, reading in files):
        lines = ["# No command reads the test set in another way than the data. Use the Python."]
    return Repetition("\n".join(lines), _reporting(f"cw.verify_all({', '.join(arguments)})"))


def _of_thesis(run: RunEntry) -> Repetition:
    table, is_recorded = run.request["table"], run.request["recorded"]
    words = ["classeval", "reproduce", table, *(["--recorded"] if is_recorded else [])]
    call = f"cw.reproduce({table!r}{', recorded=True' if is_recorded else ''})"
    return Repetition(shell_line(words), _reporting(call))


def repetition(run: RunEntry) -> Repetition:
    """The command, the Python and, for a Study, its file."""
    if run.kind not in OTHER_KINDS:
        return _of_study(run)
    return {"predict": _of_prediction, "check": _of_check, "thesis": _of_thesis}[run.kind](run)
