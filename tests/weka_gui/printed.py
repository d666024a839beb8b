"""What WEKA's GUI would print, put together from WEKA's own classes with none of our code."""

import oracle

from classeval_weka.bridge.jvm import java


def opened(path, encoding="utf-8", separator=","):
    """A CSV file as the GUI opens it in a Java with that default encoding."""
    copy = path.with_name(f".{path.name}")
    copy.write_text(path.read_bytes().decode(encoding, "replace"), encoding="utf-8")
    loader = java("weka.core.converters.CSVLoader")()
    loader.setFieldSeparator(separator)
    loader.setSource(java("java.io.File")(str(copy)))
    table = loader.getDataSet()
    table.setRelationName(path.stem)
    table.setClassIndex(table.numAttributes() - 1)
    return table


def preprocessed(table, *filters, has_class=True):
    for text in filters:
        name, *options = java("weka.core.Utils").splitOptions(text)
        kind = java("weka.filters.Filter")
        made = java("weka.core.Utils").forName(kind.class_, f"weka.filters.{name}", options)
        table = java("weka.core.Instances")(table)
        table.setClassIndex(table.numAttributes() - 1 if has_class else -1)
        made.setInputFormat(table)
        table = kind.useFilter(table, made)
    table.setClassIndex(table.numAttributes() - 1)
    return table


def saved(table, path):
    saver = java(f"weka.core.converters.{'CSV' if path.suffix == '.csv' else 'Arff'}Saver")()
    saver.setMaxDecimalPlaces(17)
    saver.setInstances(table)
    saver.setFile(java("java.io.File")(str(path)))
    saver.writeBatch()
    return path


def _figures(evaluation):
    parts = [evaluation.toSummaryString("=== Summary ===\n", False)]
    if evaluation.getHeader().classAttribute().isNominal():
        parts += [evaluation.toClassDetailsString(), evaluation.toMatrixString()]
    return "".join(f"{part}\n" for part in parts)


def _trained(table, scheme):
    model = oracle.classifier(scheme)
    model.buildClassifier(table)
    return model


def run(table, scheme="weka.classifiers.trees.J48", *, test=None, seed=1):
    model = _trained(table, scheme)
    if test is None:
        mode, heading = "10-fold cross-validation", "Stratified cross-validation"
        evaluation = oracle.cross_validate(table, scheme, seed)
    else:
        mode, heading = "user supplied test set:  size unknown", "Evaluation on test set"
        evaluation = java("weka.classifiers.Evaluation")(table)
        evaluation.evaluateModel(model, test)
    names = "".join(f"{'':14}{table.attribute(i).name()}\n" for i in range(table.numAttributes()))
    return (
        f"=== Run information ===\n\nScheme:       {java('weka.core.Utils').toCommandLine(model)}\n"
        f"Relation:     {table.relationName()}\nInstances:    {table.numInstances()}\n"
        f"Attributes:   {table.numAttributes()}\n{names}Test mode:    {mode}\n\n"
        f"=== Classifier model (full training set) ===\n\n{model}\n\n"
        f"Time taken to build model: 0.01 seconds\n\n=== {heading} ===\n{_figures(evaluation)}"
    )


def reevaluation(table, test, scheme="weka.classifiers.trees.J48", predictions=""):
    evaluation = java("weka.classifiers.Evaluation")(test)
    evaluation.useNoPriors()
    evaluation.evaluateModel(_trained(table, scheme), test)
    return (
        "\n=== Re-evaluation on test set ===\n\nUser supplied test set\n"
        f"Relation:     {test.relationName()}\nInstances:     unknown (yet)\n"
        f"Attributes:   {test.numAttributes()}\n\n{predictions}{_figures(evaluation)}"
    )


def experiment(tables, schemes, *, runs=2, folds=3, percent=None):
    """The results of the Experimenter's own producers."""
    is_nominal = tables[0].classAttribute().isNominal()
    kind = "Classifier" if is_nominal else "Regression"
    evaluator = java(f"weka.experiment.{kind}SplitEvaluator")()
    if percent:
        producer = java("weka.experiment.RandomSplitResultProducer")()
        producer.setTrainPercent(percent)
    else:
        producer = java("weka.experiment.CrossValidationResultProducer")()
        producer.setNumFolds(folds)
    listener = java("weka.experiment.InstancesResultListener")()
    file = java("java.io.File").createTempFile("results", ".arff")
    listener.setOutputFile(file)
    producer.setSplitEvaluator(evaluator)
    producer.setAdditionalMeasures(["measureNumLeaves"])
    producer.setResultListener(listener)
    producer.preProcess()
    for scheme in schemes:
        evaluator.setClassifier(oracle.classifier(scheme))
        evaluator.setAdditionalMeasures(["measureNumLeaves"])
        for table in tables:
            producer.setInstances(table)
            for number in range(1, runs + 1):
                producer.doRun(number)
    producer.postProcess()
    results = oracle.read(file.getPath())
    file.delete()
    return results


def analysis(results, column, *, base=0, tester="PairedCorrectedTTester", options="-S 0.05"):
    made = java(f"weka.experiment.{tester}")()
    keys = "-G 4,5,6 -F 3" if results.attribute("Key_Fold") else "-G 3,4,5"
    made.setOptions(f"{keys} -D 1 -R 2 {options}".split())
    made.getResultMatrix().setShowAverage("-V" in options)
    made.setInstances(results)
    index = results.attribute(column).index()
    if base in ("Ranking", "Summary"):
        return f"{made.header(index)}\n{getattr(made, f'multiResultset{base}')(index)}\n"
    return f"{made.header(index)}\n{made.multiResultsetFull(base, index)}\n"
