import gzip
import re
import struct

import pytest
from helpers import FIXTURES, ROOT, cli
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.bridge.classes import CLASSIFIER, FILTER, class_index, is_a
from classeval_weka.bridge.construction import build
from classeval_weka.bridge.guard.admission import admit, guarded
from classeval_weka.bridge.guard.objects import check_objects
from classeval_weka.bridge.guard.refusal import UnsafeError
from classeval_weka.bridge.guard.words import check_words
from classeval_weka.bridge.jvm import java, start
from classeval_weka.bridge.resolution import expand, with_properties
from classeval_weka.bridge.scheme import Scheme, split_options

STRANGERS = FIXTURES / "strangers"
META = "weka.classifiers.meta."
TEXT = "weka.filters.unsupervised.attribute."
EVALUATOR, SEARCH = (f"weka.attributeSelection.AS{kind}" for kind in ("Evaluation", "Search"))


@pytest.fixture(autouse=True)
def nothing_is_written():
    """Java's working folder is that of the moment it started."""
    yield
    assert not java("java.io.File")("written.txt").getAbsoluteFile().exists()


def test_the_buffer_that_hides_an_option_behind_an_escape():
    plants = ROOT / "docs" / "examples" / "plants.csv"
    ran = cli("verify", STRANGERS / "buffer-writes-file.txt", "--data", plants)
    assert (ran.code, "StringToWordVector -dictionary" in ran.err) == (2, True)


@pytest.mark.parametrize("command", ["evaluate", "predict"])
def test_the_model_that_writes_a_file(command):
    model = ["--model", STRANGERS / "model-writes-file.model", "--trust-model"]
    ran = cli(command, STRANGERS / "notes.arff", *model)
    assert (ran.code, "StringToWordVector would read or write a file" in ran.err) == (2, True)


@given(st.lists(st.sampled_from([*" \"\\'%tn-a\t\x1e\x85\xa0\u2003", "\\u001E"])).map("".join))
def test_options_are_split_as_weka_splits_them(text):
    try:
        theirs = tuple(java("weka.core.Utils").splitOptions(text))
    except start().JException:
        with pytest.raises(cw.SchemeError):
            split_options(text)
    else:
        assert split_options(text) == theirs


def _quoted(text, escapes):
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    if escapes:
        text = text.replace("\x1e", "\\u001E").replace("\t", "\\t").replace("\n", "\\n")
    return f'"{text}"'


@st.composite
def hidden_options(draw):
    """A classifier with an option that reaches outside, somewhere in it."""

    def joined(words):
        blank = draw(st.sampled_from([" ", "\t", "\n", "\x1e", "\u2003", " \x1c"]))
        needs_quotes = [len(word.split()) > 1 or draw(st.booleans()) for word in words]
        spelled = (
            _quoted(word, draw(st.booleans())) if needed else word
            for word, needed in zip(words, needs_quotes, strict=True)
        )
        return blank.join(spelled)

    def filtering(*words):
        words = list(words)
        if draw(st.booleans()):
            words = ["weka.filters.MultiFilter", "-F", joined(words)]
        return [META + "FilteredClassifier", "-F", joined(words)]

    words = draw(
        st.sampled_from(
            [
                filtering(TEXT + "StringToWordVector", "-C", "-dictionary", "written.txt"),
                filtering(TEXT + "KernelFilter", "-F", "absent.arff"),
                filtering(TEXT + "NumericTransform", "-C", "java.lang.Double"),
                filtering(TEXT + "MathExpression", "-E", "java('a.B','double c(double)',A)"),
                ["weka.classifiers.functions.MultilayerPerceptron", "-G"],
                ["weka.classifiers.misc.InputMappedClassifier", "-L", "absent.model"],
                [META + "Vote", "-P", "absent.model"],
            ]
        )
    )
    for wrapper in draw(st.lists(st.sampled_from(["-W", "-B", "-E"]), max_size=3)):
        if wrapper == "-W":
            words = [META + "Bagging", "-W", words[0], "--", *words[1:]]
        elif wrapper == "-B":
            words = [META + "Stacking", "-B", joined(words)]
        else:
            evaluator = ["weka.attributeSelection.WrapperSubsetEval", "-B", words[0], "--"]
            words = [META + "AttributeSelectedClassifier", "-E", joined(evaluator + words[1:])]
    return Scheme(words[0], tuple(words[1:]))


@given(hidden_options())
def test_each_guard_alone_finds_a_hidden_option(scheme):
    with pytest.raises(UnsafeError):
        check_words(scheme)
    with pytest.raises(UnsafeError):
        check_objects(build(scheme))
    with pytest.raises(UnsafeError):
        admit(scheme)


@pytest.mark.parametrize(
    ("scheme", "base"),
    [
        ('CVParameterSelection -P "L 1 2 2" -W InputMappedClassifier', CLASSIFIER),
        ("InputMappedClassifier -batch-size -- -L absent.model", CLASSIFIER),
        ("CostSensitiveClassifier -cost-matrix \"[0 java('a.B','double c()'); 1 0]\"", CLASSIFIER),
        ("StringToWordVector dictionaryFileToSaveTo=written.txt", FILTER),
        ("NumericTransform className=java.lang.Double", FILTER),
        ("SubsetByExpression -E \"java('a.B','boolean c()')\"", FILTER),
        ("StringToWordVector -P -dictionary written.txt", FILTER),
        ("StringToWordVector -P x -stopwords-handler WordsFromFile", FILTER),
        ("WrapperSubsetEval -IRclass -B SerializedClassifier", EVALUATOR),
        ("ClassifierSubsetEval -H absent.arff", EVALUATOR),
        ("WrapperSubsetEval -B MultilayerPerceptron -- -G", EVALUATOR),
    ],
)
def test_other_ways_out(scheme, base):
    with pytest.raises(UnsafeError, match="The scheme was not run"):
        admit(scheme, base)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: cw.evaluate("iris", "SerializedClassifier"),
        lambda: cw.evaluate("iris", "J48", filters=["StringToWordVector -dictionary written.txt"]),
        lambda: cw.sweep(
            "iris", cw.Grid.over("InputMappedClassifier", {"L": ["absent.model", "b"]})
        ),
        lambda: with_properties(Scheme("BayesNet"), {"BIFFile": "absent.xml"}),
        lambda: with_properties(Scheme("Bagging"), {"classifier": "BayesNet -B absent.xml"}),
        lambda: cw.evaluate("weather", "CostSensitiveClassifier classifier=J48"),
        lambda: with_properties(Scheme("CostSensitiveClassifier"), {"seed": 2}),
        lambda: build(Scheme(META + "Vote", ("-P", "absent.model"))),
    ],
)
def test_within_a_guarded_block_no_scheme_gets_past(attempt):
    refusal = pytest.raises(UnsafeError, match=r"^The study was not run: .* Ask first\.$")
    with refusal, guarded("The study", "Ask first."):
        attempt()


def test_within_a_guarded_block_ordinary_work_is_the_same():
    costs = 'CostSensitiveClassifier costMatrix="[0 1; 5 0]" classifier=J48'
    for scheme in (costs, "SMO kernel=RBFKernel gamma=0.1", "Bagging -W J48 -- -R"):
        with guarded():
            inside = cw.evaluate("weather", scheme, filters=["Normalize"]).to_dict()
        outside = cw.evaluate("weather", scheme, filters=["Normalize"]).to_dict()
        assert (inside["scheme"], inside["rmse"]) == (outside["scheme"], outside["rmse"])
    with guarded(), pytest.raises(cw.SchemeError, match="J48 does not take -Z"):
        cw.WekaLearner("J48 -Z")


def test_every_default_that_touches_no_file_is_admitted():
    refused, count = set(), 0
    for name in (name for names in class_index().values() for name in names):
        base = next((b for b in (CLASSIFIER, FILTER, EVALUATOR, SEARCH) if is_a(name, b)), None)
        try:
            # The parts of some trees, and of imported models, cannot be made alone.
            if base and not re.search(r"\.(pmml|lmt|m5)\.", name):
                admit(name, base)
                count += 1
        except UnsafeError:
            refused.add(name.rpartition(".")[2])
    assert count > 150
    assert refused == {
        "BIFReader",
        "BayesNetGenerator",
        "CostSensitiveClassifier",
        "FixedDictionaryStringToWordVector",
        "SerializedClassifier",
    }


@pytest.mark.parametrize(
    "scheme",
    [
        "AddID -N ID",
        "AddID -N my.Key",
        "AddID -N FromFile",
        "AddID -N java.io.File",
        "AddID -N profile=1",
        'AddID -N "from BIFReader"',
        "Add -C first -T NOM -N SerializedClassifier -L FromFile",
        "RenameAttribute -find sepallength -replace WordsFromFile",
        "RemoveByName -E FromFile",
        "StringToWordVector -P FromFile",
        "NumericTransform -C java.lang.Math -M log",
    ],
)
def test_a_value_is_not_taken_for_a_class(scheme):
    assert admit(scheme, FILTER) == expand(Scheme.parse(scheme), FILTER)
    assert cw.evaluate("iris", "ZeroR", filters=[scheme]).to_dict()["correct"] == 50


def test_a_trained_model_loads_without_the_file_that_it_once_used(tmp_path):
    words, data = tmp_path / "words.txt", cw.load(STRANGERS / "notes.arff")
    scheme = f'FilteredClassifier -F "StringToWordVector -dictionary {words.as_posix()}"'
    model = cw.fit(data, scheme)
    model.save(tmp_path / "m.model")
    words.unlink()
    loaded = cw.load_model(tmp_path / "m.model", trust=True)
    assert loaded.probabilities(data).tolist() == model.probabilities(data).tolist()
    assert (words.exists(), "-dictionary" in loaded.name) == (False, False)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (lambda: gzip.compress(b"\xac\xed\x00\x05" + bytes(40 << 20)), "out of all proportion"),
        (lambda: gzip.compress(b"\xac\xed\x00\x05" * 99)[:-9], "damaged or unfinished gzip"),
        (lambda: _array_of(150_000_000), "claims to hold more"),
        (lambda: _array_of(1), "damaged or unfinished"),
    ],
)
def test_a_small_model_file_cannot_take_the_memory(content, complaint, write):
    with pytest.raises(cw.DataError, match=complaint):
        cw.load_model(write("m.model", content()), trust=True)


def _array_of(length):
    """The start of a serialised double[]."""
    return bytes.fromhex("aced0005757200025b443ea68c14ab635a1e0200007870") + struct.pack(
        ">i", length
    )
