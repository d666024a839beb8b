"""Options under the names that WEKA's GUI shows."""

import pytest

import classeval_weka as cw
from classeval_weka.bridge import resolution
from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.guard.admission import admit
from classeval_weka.bridge.scheme import Scheme

RIDGE = "weka.classifiers.functions.Logistic -R 2"


@pytest.mark.parametrize(
    ("by_name", "by_flag"),
    [
        ("J48 minNumObj=5", "J48 -M 5"),
        ("J48 -U minNumObj=5 useLaplace=true", "J48 -U -M 5 -A"),
        ("J48 numFolds=5 reducedErrorPruning=True", "J48 -R -N 5"),
        ("J48 subtreeRaising=false confidencefactor=0.1", "J48 -S -C 0.1"),
        ("IBk KNN=3 distanceWeighting=1/distance", "IBk -K 3 -I"),
        ("SMO gamma=0.5 kernel=RBFKernel", 'SMO -K "RBFKernel -G 0.5"'),
        ('SMO kernel="RBFKernel -G 0.5" c=2', 'SMO -C 2 -K "RBFKernel -G 0.5"'),
        ('SMO -K "RBFKernel gamma=0.5"', 'SMO -K "RBFKernel -G 0.5"'),
        ("SMO calibrator.ridge=2", f'SMO -calibrator "{RIDGE}"'),
        ("Bagging classifier=J48 minNumObj=7", "Bagging -W J48 -- -M 7"),
        ("Bagging -W J48 -- minNumObj=7", "Bagging -W J48 -- -M 7"),
        ("Bagging numIterations=3 -W J48 -- -M 7", "Bagging -I 3 -W J48 -- -M 7"),
        ("MultilayerPerceptron hiddenLayers=5,5", "MultilayerPerceptron -H 5,5"),
        ("Vote -B J48 -B IBk combinationRule=MAJ KNN=3", 'Vote -R MAJ -B J48 -B "IBk -K 3"'),
        ("BayesNet maxNrOfParents=2", "BayesNet -D -Q local.K2 -- -P 2 -E SimpleEstimator"),
    ],
)
def test_a_name_gives_the_same_scheme_as_its_flag(by_name, by_flag):
    assert cw.WekaLearner(by_name).name == cw.WekaLearner(by_flag).name


def test_values_can_be_plain_data_and_lists():
    values = {"classifiers": ["J48 -M 3", "OneR"], "seed": 4, "doNotPrintModels": True}
    changed = resolution.with_properties(Scheme("Vote"), values)
    assert str(changed) == cw.WekaLearner('Vote -S 4 -B "J48 -M 3" -B OneR -do-not-print').name


def test_an_expression_is_not_taken_for_a_property():
    scheme = resolution.resolve(Scheme.parse("SubsetByExpression -E ATT1=2"), FILTER).scheme
    assert scheme.get("E") == "ATT1=2"
    admit(scheme, FILTER)


def test_an_option_that_weka_forgets_to_print_is_kept():
    learner = cw.WekaLearner("AttributeSelectedClassifier lookupCacheSize=3")
    assert learner.scheme.part("S").get("S") == "3"


@pytest.mark.parametrize(
    ("scheme", "said"),
    [
        ("J48 minNumObjs=5", "Did you mean minNumObj"),
        ("J48 minNumObj=2.5", "needs a whole number.*minimum number of instances per leaf"),
        ("J48 minNumObj=1e20", "needs a whole number within"),
        ("J48 minNumObj=2 minNumObj=3", "more than once"),
        ("J48 unpruned=maybe", "true or false"),
        ("J48 confidenceFactor=7", "out of range.*confidence threshold"),
        ("J48 numFolds=5", "reduced.error pruning"),
        ("J48 -minNumObj 5", "Write minNumObj=5"),
        ("J48 -Z", "-M +Set minimum number of instances per leaf"),
        ("J48 -M two", "needs a number.*instances per leaf"),
        ("J48 -M", "-M needs a value"),
        ("MultilayerPerceptron learningRate=2", "WEKA would use 0.3"),
        ("MultilayerPerceptron -L 2 seed=3", "WEKA would use 0.3"),
        ("IBk distanceWeighting=odd", "one of 'No distance weighting'"),
        ("SMO kernel=J48", "no Kernel called J48"),
        ("Vote -B J48 -B J48 minNumObj=3", "classifiers.1.minNumObj or classifiers.2.minNumObj"),
    ],
)
def test_a_wrong_option_is_explained_in_weka_s_words(scheme, said):
    with pytest.raises(cw.SchemeError, match=said):
        cw.WekaLearner(scheme)


@pytest.mark.parametrize(
    "scheme",
    [
        "weka.classifiers.bayes.BayesNet BIFFile=net.xml",
        "weka.classifiers.meta.Bagging -O classifier=SerializedClassifier",
        "weka.classifiers.meta.IterativeClassifierOptimizer -- classifier=SerializedClassifier",
        'weka.classifiers.meta.Vote -B "weka.classifiers.functions.MultilayerPerceptron GUI=true"',
    ],
)
def test_someone_else_s_scheme_cannot_reach_outside_by_properties(scheme):
    with pytest.raises(cw.SchemeError, match="The scheme was not run"):
        admit(scheme)
