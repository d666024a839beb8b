"""The controls that a page has beside those of a question and of reading a file."""

from dataclasses import replace

from classeval_weka.measures.by_name import NAMES
from classeval_weka.questions.predict.question import PredictQuestion
from classeval_weka.running.options import Options
from classeval_weka.study.sources import Source
from classeval_weka.study.splitting import Splitting
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.web.controls import Control
from classeval_weka.web.fields import controls_of

RUN_NAME = Control("name", "Name of the run", usual="After its learner and data")
(TIMEOUT,) = controls_of(Options, ["timeout"])
(FILTERS,) = controls_of(Source, ["filters"])
OF_EVERY_RUN = [TIMEOUT, FILTERS]
CLASS = replace(controls_of(Source, ["class_attribute"])[0], kind="verbatim")
KEEP, EXPLAIN = controls_of(PredictQuestion, ["keep", "explain"])

_INNER_FOLDS, _MEASURE, _SAMPLE = controls_of(Recipe, ["inner_cv", "tune_by", "sample"])
TUNING = [
    _INNER_FOLDS,
    replace(_MEASURE, kind="choice", choices={name: name for name in NAMES}),
    replace(_SAMPLE, usual="All"),
]
"""The controls of a learner that count only if it tunes."""

CHECKING = [
    replace(controls_of(Splitting, ["test"])[0], usual="None"),
    Control("scheme", "Scheme", hint="If the text does not name it.", usual="The text's"),
    Control("folds", "Folds", "integer", "If the text does not say.", "The text's"),
    Control("seeds", "Seed", "integer", "WEKA does not print it.", "Try 1 to 100"),
]
"""The controls that say what a text from WEKA may leave out."""
