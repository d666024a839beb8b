"""Has WEKA score kept predictions as its Experimenter does, and test them as its Analyse tab."""

from collections.abc import Iterable, Sequence

import numpy as np

from classeval_weka.bridge import jvm
from classeval_weka.bridge.construction import quietly
from classeval_weka.bridge.instances import to_instances
from classeval_weka.data.attribute import Attribute
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError
from classeval_weka.support.arrays import Floats, Ints, floats

TESTERS = ("PairedCorrectedTTester", "PairedTTester")
_OF_ALL_ROWS = {
    "Number_correct": "correct",
    "Number_incorrect": "incorrect",
    "Number_unclassified": "unclassified",
    "Percent_correct": "pctCorrect",
    "Percent_incorrect": "pctIncorrect",
    "Percent_unclassified": "pctUnclassified",
    "Number_of_testing_instances": "numInstances",
    "Kappa_statistic": "kappa",
    "Correlation_coefficient": "correlationCoefficient",
    "Mean_absolute_error": "meanAbsoluteError",
    "Root_mean_squared_error": "rootMeanSquaredError",
    "Relative_absolute_error": "relativeAbsoluteError",
    "Root_relative_squared_error": "rootRelativeSquaredError",
    "SF_prior_entropy": "SFPriorEntropy",
    "SF_scheme_entropy": "SFSchemeEntropy",
    "SF_entropy_gain": "SFEntropyGain",
    "SF_mean_prior_entropy": "SFMeanPriorEntropy",
    "SF_mean_scheme_entropy": "SFMeanSchemeEntropy",
    "SF_mean_entropy_gain": "SFMeanEntropyGain",
    "KB_information": "KBInformation",
    "KB_mean_information": "KBMeanInformation",
    "KB_relative_information": "KBRelativeInformation",
    "Weighted_avg_true_positive_rate": "weightedTruePositiveRate",
    "Weighted_avg_false_positive_rate": "weightedFalsePositiveRate",
    "Weighted_avg_true_negative_rate": "weightedTrueNegativeRate",
    "Weighted_avg_false_negative_rate": "weightedFalseNegativeRate",
    "Weighted_avg_IR_precision": "weightedPrecision",
    "Weighted_avg_IR_recall": "weightedRecall",
    "Weighted_avg_F_measure": "weightedFMeasure",
    "Weighted_avg_matthews_correlation": "weightedMatthewsCorrelation",
    "Weighted_avg_area_under_ROC": "weightedAreaUnderROC",
    "Weighted_avg_area_under_PRC": "weightedAreaUnderPRC",
    "Unweighted_macro_avg_F_measure": "unweightedMacroFmeasure",
    "Unweighted_micro_avg_F_measure": "unweightedMicroFmeasure",
    "Coverage_of_Test_Cases_By_Regions": "coverageOfTestCasesByPredictedRegions",
    "Size_of_Predicted_Regions": "sizeOfPredictedRegions",
}
_OF_THE_FIRST_LABEL = {
    "True_positive_rate": "truePositiveRate",
    "Num_true_positives": "numTruePositives",
    "False_positive_rate": "falsePositiveRate",
    "Num_false_positives": "numFalsePositives",
    "True_negative_rate": "trueNegativeRate",
    "Num_true_negatives": "numTrueNegatives",
    "False_negative_rate": "falseNegativeRate",
    "Num_false_negatives": "numFalseNegatives",
    "IR_precision": "precision",
    "IR_recall": "recall",
    "F_measure": "fMeasure",
    "Matthews_correlation": "matthewsCorrelationCoefficient",
    "Area_under_ROC": "areaUnderROC",
    "Area_under_PRC": "areaUnderPRC",
}
COLUMNS = (*_OF_ALL_ROWS, *_OF_THE_FIRST_LABEL)
"""The Experimenter's columns that follow from the predictions alone."""
_NAMES = ("Number_of_training_instances", "Number_of_testing_instances", "Score")


def fold_scores(data: Dataset, folds: Iterable[tuple[Ints, Ints, Floats]], column: str) -> Floats:
    """One of `COLUMNS` for each fold, from its training rows, test rows and output."""
    scores = []
    with jvm.java_errors(FitError):
        for train, test, probabilities in folds:
            evaluation = jvm.java("weka.classifiers.Evaluation")(to_instances(data, train))
            tested = to_instances(data, test)
            jvm.java("classeval.Testing").replay(evaluation, tested, jvm.doubles(probabilities))
            if column in _OF_ALL_ROWS:
                scores.append(getattr(evaluation, _OF_ALL_ROWS[column])())
            else:
                scores.append(getattr(evaluation, _OF_THE_FIRST_LABEL[column])(0))
    return floats(scores)


def _results(cells: Sequence[Sequence[Floats]]) -> Dataset:
    blocks = [
        np.column_stack([np.tile((row, scheme, 0), (len(cell), 1)), np.arange(len(cell)), cell])
        for row, of_one_set in enumerate(cells)
        for scheme, cell in enumerate(of_one_set)
    ]
    keys = (
        Attribute("Key_Dataset", "nominal", tuple(f"d{n}" for n in range(len(cells)))),
        Attribute("Key_Scheme", "nominal", tuple(f"s{n}" for n in range(len(cells[0])))),
        Attribute("Key_Scheme_options", "nominal", ("",)),
    )
    return Dataset((*keys, *map(Attribute, ("Key_Run", *_NAMES))), np.vstack(blocks))


def analysis_text(cells: Sequence[Sequence[Floats]], tester: str, alpha: float, layout: str) -> str:
    """The table of "means" against the first scheme, the "ranking" or the "summary", unrounded.

    `cells[data set][scheme]` has a row for each fold: the sizes of training and test set, and the
    score. The data sets are called d0, d1, ... and the schemes s0, s1, ...
    """
    assert tester in TESTERS
    with jvm.java_errors(FitError), quietly():
        made = jvm.java(f"weka.experiment.{tester}")()
        made.setOptions(jvm.strings(["-D", "1", "-G", "2,3", "-R", "4", "-S", str(alpha), "-V"]))
        matrix = made.getResultMatrix()
        matrix.setMeanPrec(12)
        matrix.setStdDevPrec(12)
        matrix.setShowAverage(True)
        results = to_instances(_results(cells))
        made.setInstances(results)
        score = results.numAttributes() - 1
        if layout == "ranking":
            return str(made.multiResultsetRanking(score))
        if layout == "summary":
            return str(made.multiResultsetSummary(score))
        return str(made.multiResultsetFull(0, score))
