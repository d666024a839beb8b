"""Tables 2.1 and 2.2, and Figures 2.2 and 2.3."""

from functools import partial
from typing import TYPE_CHECKING

from classeval_weka.display.document import Panel
from classeval_weka.display.plots import style
from classeval_weka.measures.intervals import normal_interval
from classeval_weka.questions.evaluate import prediction_plots
from classeval_weka.questions.evaluate.question import evaluate
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.resampling.holdout import TrainingSet
from classeval_weka.running.runner import Runner
from classeval_weka.thesis.cells import Section, published_rows
from classeval_weka.thesis.method_table import METHODS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TABLE_2_1 = published_rows("""
    1 0.0333 0.0621 0.0333
    3 0.0133 0.0317 0.0267
    5 0.0133 0.0317 0.0333
    7 0.0133 0.0317 0.0400
""")
_TABLE_2_2 = published_rows("""
    SE    T,E C   A
    CV/JK E   A   A
    BS    E   A   A
    MF    T   C   A,C,S
    SRM   T   A_n A,C
    VCB   T   C_n A,C
    ROC   T,E A,C M
    AUC   T,E A,C M
    MDL   T   C_n C
""")
_ROC_FIGURES = {
    "2.2": {"k = 1": "IBk -K 1", "k = 10": "IBk -K 10"},
    "2.3": {"Pruned": "J48 -R", "Unpruned": "J48 -U"},
}
_POSITIVE = "Iris-versicolor"


def table_2_1(runner: Runner) -> Section:
    """Trains the four networks on iris, and scores each on its training data and by folds."""
    section = Section(
        "2.1", "Sample error and cross-validation of a network on iris", "one instance in 150"
    )
    for units, published in _TABLE_2_1.items():
        scheme = f"MultilayerPerceptron -H {units}"
        on_training = evaluate("iris", scheme, TrainingSet(), runner=runner)
        error = on_training.score("error")
        upper = normal_interval(error, len(on_training.data))[1]
        values = (error, upper, evaluate("iris", scheme, runner=runner).score("error"))
        for column, figure, value in zip(("SE", "C+", "CV"), published, values, strict=True):
            section.judge(f"k={units}", column, figure, value, within=1 / 150)
    section.remarks.append(
        "Read as MultilayerPerceptron -H k, with the Explorer's folds for seed 1."
    )
    return section


def _roc_figure(figure: str, runs: dict[str, Evaluation], *, ax: "Axes") -> "Axes":
    ax = prediction_plots.roc(runs, label=_POSITIVE, ax=ax)
    return style.titled(ax, f"Figure {figure}: ROC (and area) of {_POSITIVE}")


def table_2_2(runner: Runner) -> Section:
    """Compares what each method declares about itself with the thesis, and draws its ROC curves."""
    section = Section("2.2", "Categorisation of evaluation methods", is_measured=False)
    declared = {method.abbreviation: method for method in METHODS}
    for name, published in _TABLE_2_2.items():
        for column, text in zip(("type", "target", "metric"), published, strict=True):
            section.judge(name, column, text.replace(",", ", "), getattr(declared[name], column))
    section.remarks.append(
        "Here nothing is measured: the values are what each method declares about itself. The ROC "
        "figures use 10-fold cross-validation and Iris-versicolor; the thesis states neither. Nor "
        "does it say how Figure 2.3's tree is pruned. This takes the reduced-error pruning of its "
        "chapter 3, since J48's default pruning leaves the curve of the unpruned tree unchanged."
    )
    for figure, schemes in _ROC_FIGURES.items():
        runs = {
            f"{name}, {scheme}": evaluate("iris", scheme, runner=runner)
            for name, scheme in schemes.items()
        }
        section.panels.append(Panel(f"figure {figure}", partial(_roc_figure, figure, runs)))
    return section
