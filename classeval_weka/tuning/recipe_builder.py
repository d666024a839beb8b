"""Builds the learner that a Recipe describes."""

import re

from classeval_weka.bridge.assignments import split_assignments
from classeval_weka.bridge.classes import CLASSIFIER, FILTER, full_name
from classeval_weka.bridge.construction import quietly
from classeval_weka.bridge.parameters import with_parameters
from classeval_weka.bridge.resolution import resolve
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import SchemeError
from classeval_weka.learners.base import Learner
from classeval_weka.learners.steps import step_keys
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.measures.cost_matrix import CostLike
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.thresholds import Rule
from classeval_weka.support.settings import made
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.auto import text as auto
from classeval_weka.tuning.calibrated import CalibratedLearner
from classeval_weka.tuning.measure_based import text as measure_based
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.tuning.thresholded import ThresholdLearner

_RANGE = re.compile(r"[-+.\deE]+:[-+.\deEx*:]+")


def _settings(scheme: Scheme, base: str) -> tuple[Scheme, dict[str, str]]:
    """The scheme's flags, and apart from them its NAME=VALUES words, those after `--` too."""
    bare, found = split_assignments(Scheme(full_name(scheme.name, base), scheme.options))
    if bare.get("W") and any("=" in word for word in bare.passed_on):
        part, inside = _settings(bare.part("W"), base)
        bare = bare.with_part("W", part)
        found |= {f"W.{name}": values for name, values in inside.items()}
    return bare, found


def _is_list(text: str) -> bool:
    has_range = any(_RANGE.fullmatch(item.strip()) for item in text.split(","))
    return has_range or (";" in text and not text.startswith("["))


def _set(scheme: Scheme, settings: dict[str, str], base: str) -> Scheme:
    switches = {"true": True, "false": False}
    values = {name: switches.get(text.lower(), text) for name, text in settings.items()}
    return with_parameters(scheme, values, base) if values else scheme


def _is_one_value(scheme: Scheme, fixed: dict[str, str], name: str, text: str, base: str) -> bool:
    """Whether WEKA keeps the commas. It does not always complain of a number that has one."""
    try:
        with quietly():
            before = resolve(_set(scheme, fixed, base), base)
            after = resolve(_set(scheme, fixed | {name: text}, base), base)
    except SchemeError:
        return False
    return not after.problem and str(after.scheme).count(",") > str(before.scheme).count(",")


def _without_choices(text: str, base: str) -> tuple[Scheme, dict[str, str]]:
    """The scheme, and apart from it those of its NAME=VALUES words that give several values.

    Commas part values, unless WEKA takes the whole for one, as `hiddenLayers=5,5` for two layers.
    """
    if "=" not in text:
        return Scheme.parse(text), {}
    bare, settings = _settings(Scheme.parse(text), base)
    choices = {name: text for name, text in settings.items() if "," in text or _is_list(text)}
    fixed = {name: text for name, text in settings.items() if name not in choices}
    for name, values in list(choices.items()):
        if not _is_list(values) and _is_one_value(bare, fixed, name, values, base):
            fixed[name] = choices.pop(name)
    return _set(bare, fixed, base), choices


def _bare_learner(
    text: str, lenient: bool, measure: str | Measure | None
) -> tuple[Learner, dict[str, str]]:
    """The learner without steps, and the settings of it that are to be tuned."""
    if auto.is_auto(text):
        from classeval_weka.tuning.auto.learner import AutoLearner

        return AutoLearner(**made(auto.AutoSettings.parse(text)), measure=measure), {}
    if measure_based.is_measure_based(text):
        # Every command reads this module, and few need the search.
        from classeval_weka.tuning.measure_based.learner import parsed

        return parsed(text, lenient)
    if ours := re.search(rf"-[WB] \"?({measure_based.NAME}|{auto.NAME})\b", text):
        raise SchemeError(f"{ours[1]} is not WEKA's, so no WEKA scheme can hold it.")
    scheme, choices = _without_choices(text, CLASSIFIER)
    return WekaLearner(scheme, lenient=lenient), choices


def _tuning_measure(recipe: Recipe, measure: str | Measure | None) -> str | Measure | None:
    """The study's own measure of that name comes with its settings, such as a cost matrix."""
    is_same = recipe.tune_by in (None, getattr(measure, "name", measure))
    return measure if is_same else recipe.tune_by


def _tuned(recipe: Recipe, measure: str | Measure | None, lenient: bool) -> Learner:
    """The scheme, behind its steps, tuned if any parameter has several values."""
    bare, choices = _bare_learner(recipe.scheme, lenient, _tuning_measure(recipe, measure))
    read = [_without_choices(step, FILTER) for step in recipe.steps]
    steps = [step for step, _ in read]
    for key, (_, own) in zip(step_keys(steps), read, strict=True):
        choices |= {f"{key}.{name}": values for name, values in own.items()}
    for name in recipe.tune:
        check_parameter("tune", name not in choices, f"sets {name}, which the scheme tunes too.")
    tune = choices | dict(recipe.tune)
    learner = bare.with_steps(steps)
    is_timed_auto = recipe.budget is not None and auto.is_auto(recipe.scheme)
    check_parameter("budget", not is_timed_auto, 'goes into the scheme, as in "Auto budget=10".')
    if not tune and not recipe.cases:
        has_rule = recipe.threshold is not None and not Rule.parse(recipe.threshold).is_fixed
        splits_again = has_rule or recipe.calibrate is not None
        for name in ("sample", "tune_by", "budget", *([] if splits_again else ["inner_cv"])):
            is_unset = name not in recipe.to_dict()
            is_unset |= name == "tune_by" and auto.is_auto(recipe.scheme)
            check_parameter(name, is_unset, f"has no effect without {spell('tune')}.")
        return learner
    from classeval_weka.tuning.grid import Grid
    from classeval_weka.tuning.tuned import TunedLearner

    grid = Grid.over(learner, tune, cases=recipe.cases)
    if recipe.sample:
        grid = grid.sampled(recipe.sample, recipe.sample_seed)
    measure = _tuning_measure(recipe, measure)
    return TunedLearner(grid, folds=recipe.inner_cv, measure=measure, budget=recipe.budget)


def build(
    recipe: Recipe, measure: str | Measure | None, lenient: bool, cost: CostLike | None
) -> Learner:
    """The recipe's learner: tuned, calibrated, at its threshold, and under its name."""
    learner = _tuned(recipe, measure, lenient)
    if recipe.calibrate is not None:
        learner = CalibratedLearner(learner, recipe.calibrate, folds=recipe.inner_cv)
    if recipe.threshold is not None:
        learner = ThresholdLearner(learner, recipe.threshold, cost=cost, folds=recipe.inner_cv)
    return learner.named(recipe.name)
