"""Set-ups are saved, and run, by WEKA's own Experiment."""

import shutil
import tomllib

import numpy as np
import oracle
import pytest
from helpers import FIXTURES, cli, data_path

import classeval_weka as cw
from classeval_weka.bridge.jvm import java

TREE, BAYES = "weka.classifiers.trees.J48", "weka.classifiers.bayes.NaiveBayes"
NESTED = (
    "weka.classifiers.meta.FilteredClassifier "
    '-F "weka.filters.unsupervised.attribute.AddExpression -E \\"ifelse(a2<3 & a2>1, 1, 0)\\" '
    f"-N it's\" -W {TREE} -- -R"
)
LINEAR, TREE_OF_MEANS = (
    "weka.classifiers.functions.LinearRegression",
    "weka.classifiers.trees.REPTree",
)
CLASSIFYING = f"-W weka.experiment.ClassifierSplitEvaluator -- -W {TREE}"
REGRESSING = f"-W weka.experiment.RegressionSplitEvaluator -- -W {LINEAR}"
FOLDS = f"CrossValidationResultProducer -X 3 {CLASSIFYING}"
COLUMNS = {
    "accuracy": ("Percent_correct", 100),
    "rmse": ("Root_mean_squared_error", 1),
    "correlation": ("Correlation_coefficient", 1),
}


def experiment(producer, data, values, runs=(1, 2), varied=("splitEvaluator", "classifier")):
    """As the Setup tab builds one."""
    built = java("weka.experiment.Experiment")()
    name, *options = java("weka.core.Utils").splitOptions(f"weka.experiment.{producer}")
    owner = java("weka.core.Utils").forName(java("weka.experiment.ResultProducer"), name, options)
    built.setResultProducer(owner)
    nodes = []
    for step in varied:
        about = java("java.beans.PropertyDescriptor")(step, owner.getClass())
        value = about.getReadMethod().invoke(owner, [])
        nodes.append(java("weka.experiment.PropertyNode")(value, about, owner.getClass()))
        owner = value
    built.setPropertyPath(nodes)
    built.setUsePropertyIterator(bool(varied))
    if isinstance(values, list):
        values = java("weka.classifiers.Classifier")[:]([oracle.classifier(s) for s in values])
    built.setPropertyArray(values)
    built.setRunLower(runs[0])
    built.setRunUpper(runs[1])
    for path in data:
        built.getDatasets().addElement(java("java.io.File")(str(path)))
    return built


def saved(built, path):
    built.getResultListener().setOutputFile(java("java.io.File")(str(path.with_suffix(".arff"))))
    java("weka.experiment.Experiment").write(str(path), built)
    return path


def assert_same_numbers(built, path, pairs):
    """Converts and runs as a user would. WEKA's rows come by scheme, then data set, then split."""
    converted = cli("convert", saved(built, path), path.with_suffix(".toml"), "--trust-model")
    assert converted.code == 0, converted.err
    comparisons = cli("run", path.with_suffix(".toml"), "--json").json["comparisons"]
    built.initialize()
    built.runExperiment()
    built.postProcess()
    table = oracle.read(path.with_suffix(".arff"))
    data_sets = built.getDatasets().size()
    assert comparisons
    has_test = 'stat = "corrected-t"' in path.with_suffix(".toml").read_text()
    assert has_test == (table.numInstances() > pairs)
    for comparison in comparisons:
        column, scale = COLUMNS[comparison["measure"]]
        theirs = np.array(table.attributeToDoubleArray(table.attribute(column).index())) / scale
        theirs = theirs.reshape(pairs // data_sets, data_sets, -1).swapaxes(0, 1).reshape(pairs, -1)
        ours = comparison["scores"]
        assert [s["mean"] for s in ours] == pytest.approx(theirs.mean(axis=1), abs=2e-6)
        if theirs.shape[1] > 1:
            assert [s["sd"] for s in ours] == pytest.approx(theirs.std(axis=1, ddof=1), abs=2e-6)


@pytest.mark.parametrize(
    ("producer", "runs", "ending"),
    [
        ("CrossValidationResultProducer -X 4", (3, 5), ".xml"),
        ("CrossValidationResultProducer -X 4", (1, 2), ".exp"),
        ("CrossValidationSplitResultProducer -X 3", (4, 9), ".xml"),
        ("RandomSplitResultProducer -P 71.5", (2, 6), ".xml"),
        ("RandomSplitResultProducer -P 75 -R", (1, 1), ".exp"),
    ],
)
@pytest.mark.parametrize("task", ["classes", "numbers"])
def test_a_converted_set_up_gives_the_experimenter_s_numbers(
    producer, runs, ending, task, tmp_path
):
    if task == "classes":
        data = [data_path("labor"), data_path("iris")]
        built = experiment(f"{producer} {CLASSIFYING}", data, [NESTED, BAYES], runs)
    else:
        data = [data_path("cpu")]
        built = experiment(f"{producer} {REGRESSING}", data, [LINEAR, TREE_OF_MEANS], runs)
    assert_same_numbers(built, tmp_path / f"setup{ending}", 2 * len(data))


@pytest.mark.parametrize("ending", [".xml", ".exp"])
def test_a_set_up_that_varies_one_property_or_nothing(ending, tmp_path):
    varied = ("splitEvaluator", "classifier", "minNumObj")
    values = java("java.lang.reflect.Array").newInstance(java("java.lang.Integer").TYPE, 2)
    values[0], values[1] = 1, 15
    built = experiment(FOLDS, [data_path("labor")], values, varied=varied)
    assert_same_numbers(built, tmp_path / f"one{ending}", 2)
    built = experiment(f"{FOLDS} -- -U", [data_path("labor")], None, varied=())
    assert_same_numbers(built, tmp_path / f"none{ending}", 1)


def test_the_class_first_and_a_table_as_weka_reads_it(tmp_path):
    built = experiment(FOLDS, [data_path("contact-lenses")], [TREE, BAYES])
    built.classFirst(True)
    assert_same_numbers(built, tmp_path / "first.exp", 2)
    built = experiment(FOLDS, [FIXTURES / "reported" / "gui-na-label.csv"], [TREE, BAYES])
    assert_same_numbers(built, tmp_path / "table.xml", 2)


def test_data_of_another_machine_is_sought_beside_the_set_up(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(data_path("iris"), tmp_path / "data")
    shutil.copy(data_path("labor"), tmp_path)
    written = [r"C:\Users\me\data\iris.arff", "/home/me/labor.arff", r"..\gone.arff"]
    path = saved(experiment(FOLDS, written, [TREE, TREE]), tmp_path / "setup.xml")
    ran = cli("convert", path, tmp_path / "study.toml")
    study = tomllib.loads((tmp_path / "study.toml").read_text())
    assert study["data"] == ["data/iris.arff", "labor.arff", "gone.arff"]
    assert len(study["learners"]) == 1
    assert ran.err.count("stands in for") == 2
    assert "gone.arff was not found" in ran.err


@pytest.fixture
def xml(tmp_path):
    return saved(experiment(FOLDS, [data_path("iris")], [TREE, BAYES]), tmp_path / "setup.xml")


def test_xml_reaches_no_other_file(xml, tmp_path):
    (tmp_path / "private.txt").write_text("private words")
    address, text = (tmp_path / "private.txt").as_uri(), xml.read_text()
    entity = text.replace("<!ELEMENT", f'<!ENTITY e SYSTEM "{address}"><!ELEMENT')
    xml.write_text(entity.replace('name="notes"/>', 'name="notes">&e;</object>'))
    with pytest.raises(cw.DataError, match="entities"):
        cw.study_from_experiment(xml)
    # Were this definition read, it would not be well-formed.
    xml.write_text(text.replace("<!DOCTYPE object", f'<!DOCTYPE object SYSTEM "{address}"'))
    assert len(cw.study_from_experiment(xml).learners) == 2


def test_a_scheme_that_writes_a_file_is_converted_and_not_run(tmp_path):
    log = tmp_path / "written.txt"
    scheme = (
        "weka.classifiers.meta.FilteredClassifier -F "
        f'"weka.filters.unsupervised.attribute.StringToWordVector -dictionary {log}"'
    )
    notes = FIXTURES / "strangers" / "notes.arff"
    path = saved(experiment(FOLDS, [notes], [scheme]), tmp_path / "setup.xml")
    assert "only if you trust" in cli("convert", path, tmp_path / "study.toml").err
    assert cli("run", tmp_path / "study.toml").code == 2
    with pytest.raises(cw.SchemeError, match="was not run"):
        cw.study_from_experiment(path).run()
    assert not log.exists()


def test_a_scheme_of_a_package_names_the_package(xml, tmp_path):
    xml.write_text(xml.read_text().replace(BAYES, "weka.classifiers.trees.Id3"))
    ran = cli("convert", xml, tmp_path / "study.toml")
    assert ran.code == 0
    assert "simpleEducationalLearningSchemes" in ran.err


def test_a_set_up_that_another_java_saved():
    study = cw.study_from_experiment(FIXTURES / "faults" / "other-java-a.exp", trust=True)
    assert ([source.title for source in study.data], study.resampling.cv) == (["iris"], 10)


def test_a_binary_set_up_is_under_the_rule_for_models(tmp_path):
    built = experiment(FOLDS, [data_path("iris")], [TREE])
    path = saved(built, tmp_path / "setup.exp")
    ran = cli("convert", path, tmp_path / "study.toml")
    assert ran.code == 2
    assert "--trust-model" in ran.err
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(cw.DataError, match="damaged or unfinished"):
        cw.study_from_experiment(path, trust=True)
    built.getDatasets().addElement(java("java.util.PriorityQueue")())
    with pytest.raises(cw.DataError, match="PriorityQueue, which is not on the allow-list"):
        cw.study_from_experiment(saved(built, path), trust=True)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("CrossValidationResultProducer", "LearningRateResultProducer", "classeval curve"),
        ("ClassifierSplitEvaluator", "DensityBasedClustererSplitEvaluator", "not evaluate class"),
        ('name="1">3<', 'name="1">three<', "-X three"),
        ('"runLower" primitive="yes">1', '"runLower" primitive="yes">7', "from 7 to 2"),
        ('name="datasets"', 'name="other"', "no data sets"),
        (">classifier<", ">attributeID<", "varies splitEvaluator.attributeID"),
        ("</object>", "", "not well-formed"),
    ],
)
def test_what_cannot_be_converted_says_why(xml, tmp_path, old, new, said):
    xml.write_text(xml.read_text().replace(old, new))
    ran = cli("convert", xml, tmp_path / "study.toml")
    assert ran.code == 2
    assert said in ran.err
    assert not (tmp_path / "study.toml").exists()


@pytest.mark.parametrize("command", ["inspect", "compare", "run"])
def test_other_commands_point_to_convert(xml, command):
    ran = cli(command, xml)
    assert ran.code == 2
    assert "classeval convert" in ran.err
