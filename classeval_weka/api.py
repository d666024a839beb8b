"""The public API. `classeval_weka` hands these out on first use, so that `--help` stays quick."""

from classeval_weka.analysis.comparison.experimenter import read_experiment, save_experiment
from classeval_weka.analysis.comparison.imported import read_scores
from classeval_weka.analysis.comparison.summary import Comparison
from classeval_weka.analysis.curves import Curves
from classeval_weka.analysis.evaluation import Evaluation
from classeval_weka.analysis.mdmf_ranking import MdmfStudy
from classeval_weka.analysis.sweeps.summary import Sweep
from classeval_weka.analysis.theory.bounds import pac_sample_size, vc_confidence
from classeval_weka.bridge.catalogue import SchemeList
from classeval_weka.bridge.description import SchemeDescription
from classeval_weka.bridge.jvm import configure
from classeval_weka.bridge.packages import (
    Packages,
    install_packages,
    list_packages,
    remove_packages,
)
from classeval_weka.data.arff_writer import save_arff
from classeval_weka.data.conversion import convert
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.inspection import ColumnSummary, Inspection, inspect_data
from classeval_weka.data.loading import load
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.display.writers.report import write_report
from classeval_weka.errors import (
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
from classeval_weka.measures.measure_function.settings import Weights
from classeval_weka.measures.predictions import Predictions
from classeval_weka.resampling.base import Resampling, Split
from classeval_weka.resampling.bootstrap import Bootstrap
from classeval_weka.resampling.cross_validation import CrossValidation, LeaveOneOut
from classeval_weka.resampling.dependent import GroupedFolds, TimeOrderedFolds
from classeval_weka.resampling.holdout import HoldOut, PercentageSplit, SuppliedTestSet, TrainingSet
from classeval_weka.resampling.scikit import SklearnSplits
from classeval_weka.running.results import Results, open_results
from classeval_weka.study.bounding import description_lengths, vc_bounds
from classeval_weka.study.checkup import Checkup, doctor
from classeval_weka.study.comparing import compare
from classeval_weka.study.curve_tracing import curve
from classeval_weka.study.describing import describe_scheme, references, schemes, with_properties
from classeval_weka.study.evaluating import evaluate
from classeval_weka.study.measuring import mdmf
from classeval_weka.study.sweeping import sweep
from classeval_weka.study.training import fit
from classeval_weka.thesis.judged import Reproduction
from classeval_weka.thesis.method_table import MethodTable, methods
from classeval_weka.thesis.reproduction import reproduce
from classeval_weka.tuning.grid import Grid
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.tuning.tuned import TunedLearner
from classeval_weka.weka_gui.buffer import Buffer
from classeval_weka.weka_gui.explorer_text import explorer_text
from classeval_weka.weka_gui.parsing import parse_buffers
from classeval_weka.weka_gui.verification import Verification, verify

__all__ = [
    "Attribute",
    "Bootstrap",
    "Buffer",
    "CapabilityError",
    "Checkup",
    "ClassevalError",
    "ColumnSummary",
    "Comparison",
    "CrossValidation",
    "Curves",
    "DataError",
    "Dataset",
    "Evaluation",
    "FitError",
    "Grid",
    "GroupedFolds",
    "HeapError",
    "HoldOut",
    "Inspection",
    "Learner",
    "LeaveOneOut",
    "MdmfStudy",
    "Measure",
    "MethodTable",
    "Model",
    "Note",
    "Packages",
    "PercentageSplit",
    "Predictions",
    "ReadOptions",
    "Recipe",
    "Reproduction",
    "Resampling",
    "Results",
    "SchemeDescription",
    "SchemeError",
    "SchemeList",
    "SetupError",
    "SklearnLearner",
    "SklearnSplits",
    "Split",
    "StoreError",
    "SuppliedTestSet",
    "Sweep",
    "TimeOrderedFolds",
    "TrainingSet",
    "TunedLearner",
    "UsageError",
    "Verification",
    "Weights",
    "WekaLearner",
    "WekaModel",
    "compare",
    "configure",
    "convert",
    "curve",
    "describe_scheme",
    "description_lengths",
    "doctor",
    "evaluate",
    "explorer_text",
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
    "pac_sample_size",
    "parse_buffers",
    "read_experiment",
    "read_scores",
    "references",
    "remove_packages",
    "reproduce",
    "save_arff",
    "save_experiment",
    "schemes",
    "sweep",
    "vc_bounds",
    "vc_confidence",
    "verify",
    "wilson_interval",
    "with_properties",
    "write_report",
]
