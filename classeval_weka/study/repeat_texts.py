"""A Study as the command, and as the Python, that repeats it."""

from __future__ import annotations

import pprint
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from classeval_weka.data.readers.option_words import reading_words
from classeval_weka.measures.cost_matrix import matrix_text
from classeval_weka.study.contents import StudyContents
from classeval_weka.study.file_writer import recipe_of, study_table
from classeval_weka.study.sources import Source
from classeval_weka.support.lists import as_list
from classeval_weka.support.settings import settings_of
from classeval_weka.tuning.recipe import Recipe

_RUN_THE_FILE = ["classeval", "run", "study.toml"]
_FLAGS = {
    each.key: each.flag for owner in (StudyContents, Source) for each in settings_of(owner).values()
}
_FUNCTIONS = {"evaluate": "evaluate", "compare": "compare", "curve": "curve", "show": "show"}
"""The questions whose function takes data, learners, a resampling, and their fields by name."""


class _NoFlag(Exception):
    """The study has something that only a file can say."""


def flag_words(key: str, value: Any) -> list[str]:
    """The words of a command that say what a key of a study file says."""
    flag = _FLAGS.get(key, "--" + key.replace("_", "-"))
    if isinstance(value, bool):
        return [flag if value else f"--no-{key}"]
    if key == "cost":
        return [flag, matrix_text(value)]
    if key == "parameters":
        return [word for name, v in value.items() for word in ("-p", f"{name}={values_text(v)}")]
    if key == "test_reading":
        return [word for option in reading_words(value) for word in (flag, option)]
    if key in ("points", "axes"):
        return [flag, values_text(value)]
    if any(isinstance(item, Mapping) for item in as_list(value)):
        raise _NoFlag
    return [word for item in as_list(value) for word in (flag, str(item))]


def values_text(values: Any) -> str:
    """A parameter's values as they would be typed."""
    texts = [str(v).lower() if isinstance(v, bool) else str(v) for v in as_list(values)]
    return (";" if len(texts) > 1 and any("," in text for text in texts) else ",").join(texts)


def _learner_text(recipe: Recipe) -> str:
    tuned = [f"{name}={values_text(values)}" for name, values in recipe.tune.items()]
    is_simple = set(recipe.to_dict()) <= {"scheme", "name", "tune"}
    if not is_simple or any(" " in word or not set(word) & set(",;:") for word in tuned):
        raise _NoFlag
    scheme = " ".join([recipe.scheme, *tuned])
    text = f"{recipe.name}: {scheme}" if recipe.name else scheme
    if Recipe.parse(text).name != recipe.name:
        raise _NoFlag
    return text


def learner_words(recipe: Recipe) -> list[str] | None:
    """The flags that say a learner with its steps, or None if only a file can."""
    try:
        return ["-c", _learner_text(replace(recipe, steps=())), *flag_words("steps", recipe.steps)]
    except _NoFlag:
        return None


def _command(study: StudyContents) -> list[str]:
    table, question = study_table(study, None), study.questions[0]
    sources = [{"path": entry} if isinstance(entry, str) else entry for entry in table.pop("data")]
    paths = [source.pop("path") for source in sources]
    section = table.pop(question.key, {})
    if (
        len(study.questions) > 1
        or any(source != sources[0] or "name" in source for source in sources)
        or (len(paths) > 1 and not question.takes_several_data_sets)
        or (question.key == "evaluate" and len(study.learners) > 1)
        or (study.learners and "learners" in section)
        or (study.learners and question.key == "sweep" and "grid" in section)
        or (study.learners and question.key == "predict")
        or "new_data" in section
        or "data" in section
    ):
        raise _NoFlag
    words = ["classeval", question.key, *(f"./{p}" if p.startswith("-") else p for p in paths)]
    recipes = [recipe_of(entry) for entry in study.learners]
    if len(recipes) == 1 and not study.steps:
        table["steps"] = list(recipes[0].steps)
        recipes = [replace(recipes[0], steps=())]
    for text in section.pop("learners", None) or map(_learner_text, recipes):
        words += ["-c", text]
    shared = {k: v for k, v in table.items() if k not in ("title", "learners", "compare")}
    settings = {**sources[0], **shared, **section}
    resampling = settings.pop("resampling", {})
    if not question.resamples:
        resampling, settings["measures"] = {}, []
    for key, value in {**resampling, **settings}.items():
        words += flag_words(key, value)
    return [*words, "--trust-model"] if study.model else words


def command_words(study: StudyContents) -> list[str]:
    """What `Study.to_command` gives."""
    try:
        return _command(study)
    except _NoFlag:
        return list(_RUN_THE_FILE)


def _call(function: str, arguments: list[str]) -> str:
    line = f"{function}({', '.join(arguments)})"
    return (
        line
        if len(line) <= 80
        else "".join([f"{function}(\n", *(f"    {a},\n" for a in arguments), ")"])
    )


def _keywords(table: Mapping[str, Any]) -> list[str]:
    return [f"{key}={value!r}" for key, value in table.items()]


def _learner_code(recipe: Recipe) -> str:
    try:
        return repr(_learner_text(recipe))
    except _NoFlag:
        return f"cw.Recipe({', '.join(_keywords(recipe.to_dict()))})"


def _function_call(study: StudyContents) -> str | None:
    """The call of `evaluate` or its kin, if one can say all that the study does."""
    table, question = study_table(study, None), study.questions[0]
    section, measures = table.pop(question.key, {}), table.pop("measures", [])
    is_one = question.key in ("evaluate", "show")
    sources = [{"path": entry} if isinstance(entry, str) else entry for entry in table.pop("data")]
    paths = [source.pop("path") for source in sources]
    shared = ("steps", "positive", "threshold", "calibrate", "cost")
    settings: dict[str, Any] = {key: table.pop(key) for key in shared if key in table}
    resampling = table.pop("resampling", None)
    if not question.resamples:
        resampling, measures = None, []
    if (
        len(study.questions) > 1
        or question.key not in _FUNCTIONS
        or not table.keys() <= {"title", "learners", "compare"}
        or section.keys() & {"data", "learners", "measures", "resampling"}
        or any(source != sources[0] for source in sources)
        or (len(paths) > 1 and not question.takes_several_data_sets)
        or len(study.learners if is_one else measures) > 1
    ):
        return None
    reading = {"class_attribute" if k == "class" else k: v for k, v in sources[0].items()}
    data = paths[0] if len(paths) == 1 else paths
    if name := reading.pop("name", None):
        data = {name: paths[0]}
    learners = [_learner_code(recipe_of(entry)) for entry in study.learners]
    arguments = [repr(data), *(learners if is_one else [f"[{', '.join(learners)}]"])]
    if measures:
        settings |= {"measures": measures} if is_one else {"measure": measures[0]}
    return _call(
        f"cw.{_FUNCTIONS[question.key]}",
        [*arguments, *_keywords((resampling or {}) | reading | settings | section)],
    )


def python_text(study: StudyContents) -> str:
    """What `Study.to_python` gives."""
    if call := _function_call(study):
        lines = [f"result = {call}"]
    else:
        table = pprint.pformat(study_table(study, None), sort_dicts=False)
        lines = [f"table = {table}", "result = cw.Study.from_dict(table).run()"]
    return "\n".join(
        ["import classeval_weka as cw", "", *lines, 'cw.write_report(result, "report.html")', ""]
    )
