"""WEKA on its own, with none of our code between it and the file."""

from classeval_weka.bridge.jvm import java


def read(path, class_index=-1):
    stream = java("java.io.FileInputStream")(str(path))
    table = java("weka.core.Instances")(java("java.io.InputStreamReader")(stream, "UTF-8"))
    table.setClassIndex(class_index % table.numAttributes())
    return table


def classifier(scheme):
    name, *options = java("weka.core.Utils").splitOptions(scheme)
    return java("weka.classifiers.AbstractClassifier").forName(name, options)


def cross_validate(table, scheme, seed=1, folds=10):
    evaluation = java("weka.classifiers.Evaluation")(table)
    evaluation.crossValidateModel(classifier(scheme), table, folds, java("java.util.Random")(seed))
    return evaluation


def command_line(name, *options):
    instance = classifier(name)
    return str(java("weka.classifiers.Evaluation").evaluateModel(instance, list(map(str, options))))
