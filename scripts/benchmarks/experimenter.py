"""The headline: six default schemes on six data sets, against WEKA's own Experimenter."""

import tempfile
from contextlib import nullcontext
from functools import partial

import numpy as np

import classeval_weka as cw
from benchmarks.timing import Row, check, one_core, path_of, report, timed, wall_timed
from classeval_weka.bridge import jvm
from classeval_weka.bridge.construction import build

SCHEMES = ("J48", "NaiveBayes", "IBk", "SMO", "RandomForest", "MultilayerPerceptron")
DATA_SETS = ("iris", "labor", "glass", "diabetes", "lymph", "breast-cancer")


def experiment(names: tuple[str, ...], folds: int) -> list[float]:
    """One run of the Experimenter's engine, as its Simple panel sets it up: percent correct."""
    java = jvm.java
    evaluator = java("weka.experiment.ClassifierSplitEvaluator")()
    producer = java("weka.experiment.CrossValidationResultProducer")()
    producer.setSplitEvaluator(evaluator)
    producer.setNumFolds(folds)
    steps = [(evaluator, "splitEvaluator", producer), (None, "classifier", evaluator)]
    nodes = [
        java("weka.experiment.PropertyNode")(
            value, java("java.beans.PropertyDescriptor")(name, owner.getClass()), owner.getClass()
        )
        for value, name, owner in steps
    ]
    classifiers = [build(cw.WekaLearner(scheme).scheme) for scheme in SCHEMES]
    plan = java("weka.experiment.Experiment")()
    plan.setResultProducer(producer)
    plan.setRunUpper(1)
    plan.setPropertyPath(nodes)
    plan.setPropertyArray(java("weka.classifiers.Classifier")[:](classifiers))
    plan.setUsePropertyIterator(True)
    for name in names:
        plan.getDatasets().addElement(java("java.io.File")(str(path_of(name))))
    with tempfile.TemporaryDirectory() as folder:
        listener = java("weka.experiment.InstancesResultListener")()
        listener.setOutputFile(java("java.io.File")(folder, "results.arff"))
        plan.setResultListener(listener)
        plan.initialize()
        plan.runExperiment(False)
        plan.postProcess()
        table = java("weka.core.Instances")(java("java.io.FileReader")(listener.getOutputFile()))
    return list(table.attributeToDoubleArray(table.attribute("Percent_correct").index()))


def study(names: tuple[str, ...], folds: int, jobs: int) -> list[float]:
    """The same from the files on, in the Experimenter's order: scheme, data set, fold."""
    found = cw.compare([path_of(name) for name in names], SCHEMES, folds, jobs=jobs)
    scores = np.array([trial.fold_scores("accuracy") for trial in found.results])
    return (100 * scores.reshape(len(names), -1, folds).swapaxes(0, 1)).ravel().tolist()


def headline(cores: int) -> None:
    """The Experimenter has one thread, however many cores there are."""
    experiment(DATA_SETS[:3], 3)
    study(DATA_SETS[:3], 3, cores)
    clock = timed if cores == 1 else wall_timed
    with one_core() if cores == 1 else nullcontext():
        slow, expected = clock(partial(experiment, DATA_SETS, 10))
        fast, found = clock(partial(study, DATA_SETS, 10, cores))
    # The Experimenter's file has six decimals.
    check(np.allclose(found, expected, rtol=0, atol=1e-5), "the Experimenter's study")
    work = f"Six schemes on six data sets, {'one core' if cores == 1 else 'two cores'}"
    report(work, f"{slow / fast:.1f} x", f"the Experimenter {slow:.1f} s against {fast:.1f} s")


ROWS: dict[str, Row] = {
    "experimenter/one-core": partial(headline, 1),
    "experimenter/two-cores": partial(headline, 2),
}
