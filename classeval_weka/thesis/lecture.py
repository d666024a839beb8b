"""The figures of Stefanowski's lecture "Data Mining: Evaluation of Classifiers" (2010)."""

from functools import partial

import numpy as np

from classeval_weka.analysis.significance.paired import corrected_t
from classeval_weka.display.document import Panel
from classeval_weka.questions.evaluate import prediction_plots
from classeval_weka.questions.evaluate.question import evaluate
from classeval_weka.running.runner import Runner
from classeval_weka.support.rounding import fixed
from classeval_weka.thesis.cells import Section, published_rows

_SUMMARY = published_rows("""
    correct 216
    incorrect 70
    accuracy_percent 75.5245
    error_percent 24.4755
    kappa 0.2826
    mae 0.3676
    rmse 0.4324
    rae 87.8635
    rrse 94.6093
    total 286
    leaves 4
    nodes 6
""")
_CLASS_COLUMNS = ("tp_rate", "fp_rate", "precision", "recall", "f_measure", "roc_area")
_BY_CLASS = published_rows("""
    no-recurrence-events 0.960 0.729 0.757 0.960 0.846 0.584
    recurrence-events    0.271 0.040 0.742 0.271 0.397 0.584
""")
_CONFUSION = published_rows("K1 50 0 0\nK2 0 48 2\nK3 0 4 46")
_FOLDS = {
    "Kl_1": (87.45, 86.5, 86.4, 86.8, 87.8, 86.6, 87.3, 87.2, 88, 85.8),
    "Kl_2": (88.4, 88.1, 87.2, 86, 87.6, 86.4, 87, 87.4, 89, 87.2),
}
_FOLD_SUMMARY = published_rows("Kl_1 86.98 0.65\nKl_2 87.43 0.85")


def _explorer_run(runner: Runner) -> Section:
    section = Section("lecture", "The lecture's run of J48 on breast-cancer")
    evaluation = evaluate("breast-cancer", "J48", runner=runner)
    figures = evaluation.to_dict()
    figures |= evaluation.model.size()
    figures |= {
        "accuracy_percent": 100 * evaluation.accuracy,
        "error_percent": 100 * evaluation.score("error"),
    }
    for name, (published,) in _SUMMARY.items():
        section.judge("J48/breast-cancer", name, published, figures[name])
    for entry in figures["per_class"]:
        for column, published in zip(_CLASS_COLUMNS, _BY_CLASS[entry["label"]], strict=True):
            section.judge(entry["label"], column, published, entry[column])
    return section


def _confusion(runner: Runner) -> Section:
    section = Section("lecture", "The lecture's confusion matrix")
    evaluation = evaluate("iris", "NaiveBayes", runner=runner)
    for (actual, row), counts in zip(
        _CONFUSION.items(), evaluation.confusion.tolist(), strict=True
    ):
        for predicted, published, count in zip(_CONFUSION, row, counts, strict=True):
            section.judge(actual, f"predicted {predicted}", published, count)
    section.remarks.append(
        "The lecture names no classifier or data. NaiveBayes on iris (10-fold, seed 1) was chosen "
        f"because it gives this matrix; its accuracy is {fixed(evaluation.accuracy, 2)} and its "
        f"kappa {fixed(evaluation.score('kappa'), 2)}."
    )
    section.panels.append(
        Panel("lecture confusion matrix", partial(prediction_plots.confusion, evaluation))
    )
    return section


def _two_classifiers() -> Section:
    section = Section("lecture", "The lecture's two classifiers over ten folds")
    for name, (mean, deviation) in _FOLD_SUMMARY.items():
        section.judge(name, "mean", mean, float(np.mean(_FOLDS[name])))
        section.judge(name, "deviation", deviation, float(np.std(_FOLDS[name])))
    gaps = np.subtract(_FOLDS["Kl_1"], _FOLDS["Kl_2"])
    plain, corrected = corrected_t(gaps, 0), corrected_t(gaps, 1 / 9)
    section.remarks.append(
        "The published deviations divide by n, not n - 1. For Kl_1 less Kl_2, the plain paired "
        f"t-test gives t = {fixed(plain.statistic, 3)}, p = {fixed(plain.p, 3)}, and the corrected "
        f"one t = {fixed(corrected.statistic, 3)}, p = {fixed(corrected.p, 3)}."
    )
    return section


def lecture(runner: Runner) -> list[Section]:
    """The lecture's three worked examples."""
    return [_explorer_run(runner), _confusion(runner), _two_classifiers()]
