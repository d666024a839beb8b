"""The public API. `classeval_weka` hands these out on first use, so that `--help` stays quick."""

from classeval_weka.analysis.calibration import Calibration
from classeval_weka.analysis.decision import Decision
from classeval_weka.analysis.net_benefit import NetBenefit
from classeval_weka.analysis.rows import Rows
from classeval_weka.analysis.subgroups import Subgroup
from classeval_weka.bridge.jvm import configure
from classeval_weka.bridge.references import Reference
from classeval_weka.data.arff_writer import save_arff
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document, Panel, Preformatted, Table
from classeval_weka.errors import (
    Cancelled,
    CapabilityError,
    ClassevalError,
    DataError,
    FitError,
    HeapError,
    Note,
    SchemeError,
    SetupError,
    StoreError,
    UsageError,
)
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.saved import load_model
from classeval_weka.learners.scikit import SklearnLearner
from classeval_weka.learners.weka import WekaLearner, WekaModel
from classeval_weka.measures.by_name import measure
from classeval_weka.measures.intervals import normal_interval, wilson_interval
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.measure_function.heuristics import Heuristic
from classeval_weka.measures.measure_function.settings import Weights
from classeval_weka.measures.predictions import Predictions
from classeval_weka.measures.thresholds import ThresholdTable
from classeval_weka.paper.export import export, export_text
from classeval_weka.paper.layout import write_paper
from classeval_weka.paper.report import write_report
from classeval_weka.questions.attributes.importance import Importance
from classeval_weka.questions.attributes.question import (
    AttributesQuestion,
    attribute_importance,
    select_attributes,
)
from classeval_weka.questions.attributes.selection import AttributeSelection
from classeval_weka.questions.choose.question import ChooseQuestion, choose
from classeval_weka.questions.choose.result import Choice
from classeval_weka.questions.compare.experimenter import read_experiment, save_experiment
from classeval_weka.questions.compare.imported import read_scores
from classeval_weka.questions.compare.question import CompareQuestion, compare
from classeval_weka.questions.compare.result import Comparison
from classeval_weka.questions.compare.stored import read_results
from classeval_weka.questions.criteria.question import CriteriaQuestion, criteria
from classeval_weka.questions.criteria.result import CriterionStudy
from classeval_weka.questions.curve.question import CurveQuestion, curve
from classeval_weka.questions.curve.result import Curves
from classeval_weka.questions.doctor.checkup import Checkup, doctor
from classeval_weka.questions.doctor.packages import (
    Packages,
    install_packages,
    list_packages,
    remove_packages,
)
from classeval_weka.questions.evaluate.question import EvaluateQuestion, evaluate
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.questions.inspect.result import ColumnSummary, Inspection, inspect_data
from classeval_weka.questions.mdmf.question import MdmfQuestion, mdmf
from classeval_weka.questions.mdmf.result import MdmfStudy
from classeval_weka.questions.predict.fit import fit
from classeval_weka.questions.predict.question import PredictQuestion, predict
from classeval_weka.questions.predict.result import Predicted
from classeval_weka.questions.schemes.question import (
    describe_scheme,
    references,
    schemes,
    with_properties,
)
from classeval_weka.questions.schemes.result import SchemeDescription, SchemeList
from classeval_weka.questions.show.question import ShowQuestion, show
from classeval_weka.questions.show.result import ModelView
from classeval_weka.questions.sweep.question import SweepQuestion, sweep
from classeval_weka.questions.sweep.result import Sweep
from classeval_weka.questions.theory.bounds import pac_sample_size, vc_confidence
from classeval_weka.questions.theory.mdl import DescriptionLength, DescriptionLengths
from classeval_weka.questions.theory.question import (
    MdlQuestion,
    SrmQuestion,
    VcQuestion,
    description_lengths,
    structural_risk,
    vc_bounds,
)
from classeval_weka.questions.theory.risk import RiskBounds
from classeval_weka.resampling.base import Resampling, Split
from classeval_weka.resampling.bootstrap import Bootstrap
from classeval_weka.resampling.cross_validation import CrossValidation, LeaveOneOut
from classeval_weka.resampling.dependent import GroupedFolds, TimeOrderedFolds
from classeval_weka.resampling.holdout import HoldOut, PercentageSplit, SuppliedTestSet, TrainingSet
from classeval_weka.resampling.scikit import SklearnSplits
from classeval_weka.running.about import Kept, RunRecord
from classeval_weka.running.forecast import Forecast
from classeval_weka.running.results import Results, Trial, open_results, open_studies
from classeval_weka.running.runner import Runner
from classeval_weka.study.conversion import convert
from classeval_weka.study.definition import Study
from classeval_weka.study.findings import Findings
from classeval_weka.study.mdmf_settings import MdmfSettings
from classeval_weka.study.preparing import load
from classeval_weka.study.question import Question, Work
from classeval_weka.study.registry import register_question
from classeval_weka.study.sources import Source
from classeval_weka.study.splitting import Splitting
from classeval_weka.study.stored import reopen
from classeval_weka.support.events import Noted, Progress
from classeval_weka.support.settings import setting
from classeval_weka.thesis.judged import Reproduction
from classeval_weka.thesis.method_table import MethodTable, methods
from classeval_weka.thesis.reproduction import reproduce
from classeval_weka.tuning.auto.learner import AutoLearner
from classeval_weka.tuning.calibrated import CalibratedLearner
from classeval_weka.tuning.grid import Grid
from classeval_weka.tuning.measure_based.learner import MeasureBased
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.tuning.thresholded import ThresholdLearner
from classeval_weka.tuning.tuned import TunedLearner
from classeval_weka.weka_gui.buffer import Buffer
from classeval_weka.weka_gui.buffer_parser import parse_buffers
from classeval_weka.weka_gui.checks import verify, verify_all
from classeval_weka.weka_gui.command_line import study_from_command
from classeval_weka.weka_gui.experiment_setup import study_from_experiment
from classeval_weka.weka_gui.explorer_text import explorer_text
from classeval_weka.weka_gui.verification import Verification, Verifications

__all__ = [
    "Answer",
    "Attribute",
    "AttributeSelection",
    "AttributesQuestion",
    "AutoLearner",
    "Bootstrap",
    "Buffer",
    "CalibratedLearner",
    "Calibration",
    "Cancelled",
    "CapabilityError",
    "Checkup",
    "Choice",
    "ChooseQuestion",
    "ClassevalError",
    "ColumnSummary",
    "CompareQuestion",
    "Comparison",
    "CriteriaQuestion",
    "CriterionStudy",
    "CrossValidation",
    "CurveQuestion",
    "Curves",
    "DataError",
    "Dataset",
    "Decision",
    "DescriptionLength",
    "DescriptionLengths",
    "Document",
    "EvaluateQuestion",
    "Evaluation",
    "Findings",
    "FitError",
    "Forecast",
    "Grid",
    "GroupedFolds",
    "HeapError",
    "Heuristic",
    "HoldOut",
    "Importance",
    "Inspection",
    "Kept",
    "Learner",
    "LeaveOneOut",
    "MdlQuestion",
    "MdmfQuestion",
    "MdmfSettings",
    "MdmfStudy",
    "Measure",
    "MeasureBased",
    "MethodTable",
    "Model",
    "ModelView",
    "NetBenefit",
    "Note",
    "Noted",
    "Packages",
    "Panel",
    "PercentageSplit",
    "PredictQuestion",
    "Predicted",
    "Predictions",
    "Preformatted",
    "Progress",
    "Question",
    "ReadOptions",
    "Recipe",
    "Reference",
    "Reproduction",
    "Resampling",
    "Results",
    "RiskBounds",
    "Rows",
    "RunRecord",
    "Runner",
    "SchemeDescription",
    "SchemeError",
    "SchemeList",
    "SetupError",
    "ShowQuestion",
    "SklearnLearner",
    "SklearnSplits",
    "Source",
    "Split",
    "Splitting",
    "SrmQuestion",
    "StoreError",
    "Study",
    "Subgroup",
    "SuppliedTestSet",
    "Sweep",
    "SweepQuestion",
    "Table",
    "ThresholdLearner",
    "ThresholdTable",
    "TimeOrderedFolds",
    "TrainingSet",
    "Trial",
    "TunedLearner",
    "UsageError",
    "VcQuestion",
    "Verification",
    "Verifications",
    "Weights",
    "WekaLearner",
    "WekaModel",
    "Work",
    "attribute_importance",
    "choose",
    "compare",
    "configure",
    "convert",
    "criteria",
    "curve",
    "describe_scheme",
    "description_lengths",
    "doctor",
    "evaluate",
    "explorer_text",
    "export",
    "export_text",
    "fit",
    "inspect_data",
    "install_packages",
    "list_packages",
    "load",
    "load_model",
    "mdmf",
    "measure",
    "methods",
    "normal_interval",
    "open_results",
    "open_studies",
    "pac_sample_size",
    "parse_buffers",
    "predict",
    "read_experiment",
    "read_results",
    "read_scores",
    "references",
    "register_question",
    "remove_packages",
    "reopen",
    "reproduce",
    "save_arff",
    "save_experiment",
    "schemes",
    "select_attributes",
    "setting",
    "show",
    "structural_risk",
    "study_from_command",
    "study_from_experiment",
    "sweep",
    "vc_bounds",
    "vc_confidence",
    "verify",
    "verify_all",
    "wilson_interval",
    "with_properties",
    "write_paper",
    "write_report",
]
