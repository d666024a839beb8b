"""Wherever a study or a pasted result can name a scheme, that scheme meets both guards."""

import pytest
from helpers import EXPLORER, FIXTURES, cli

import classeval_weka as cw
from classeval_weka.bridge.guard import admission
from classeval_weka.bridge.scheme import join_options
from classeval_weka.study.file_writer import study_text

NOTES = FIXTURES / "strangers" / "notes.arff"
IRIS = (EXPLORER / "01_iris_j48_cv10.txt").read_text()
TESTER = (FIXTURES / "reported" / "tester.txt").read_text()
J48 = "weka.classifiers.trees.J48 -C 0.25 -M 2"
TO_WORDS = "weka.filters.unsupervised.attribute.StringToWordVector"


def holding(owner, flag, part):
    return f"{owner} {join_options((flag, part))}"


def writer(file):
    return holding(
        "weka.classifiers.meta.FilteredClassifier", "-F", f"{TO_WORDS} -dictionary {file}"
    )


def studies(file):
    step, scheme = f"{TO_WORDS} -dictionary {file}", writer(file)
    plain = {"scheme": "ZeroR", "steps": ["StringToWordVector"]}
    wrapper = holding("WrapperSubsetEval", "-B", scheme)
    calibrated = holding("SMO -M", "-calibrator", scheme)
    matrix = f"PrecomputedKernelMatrixKernel -M {file}"
    return {
        "scheme": {"learners": [scheme]},
        "nested scheme": {"learners": [holding("Vote", "-B", calibrated)]},
        "steps": {"learners": ["ZeroR"], "steps": [step]},
        "own steps": {"learners": [{"scheme": "ZeroR", "steps": [step]}]},
        "filters": {"learners": ["ZeroR"], "data": [{"path": str(NOTES), "filters": [step]}]},
        "tuned flag": {
            "learners": [{**plain, "tune": {"StringToWordVector.dictionary": [file, f"{file}2"]}}]
        },
        "tuned part": {"learners": [{"scheme": "Bagging", "tune": {"W": ["ZeroR", scheme]}}]},
        "kernel": {"learners": [holding("SMO", "-K", matrix)]},
        "tuned kernel": {"learners": [{"scheme": "SMO", "tune": {"K": ["RBFKernel", matrix]}}]},
        "section's learners": {"evaluate": {"learners": [scheme]}},
        "curve": {"curve": {"learners": [scheme]}},
        "show": {"show": {"learners": [scheme]}},
        "grid": {"sweep": {"grid": {"case": [{"scheme": "ZeroR"}, {"scheme": scheme}]}}},
        "swept part": {
            "sweep": {"learners": ["FilteredClassifier"], "parameters": {"F": ["AllFilter", step]}}
        },
        "evaluator": {"attributes": {"evaluator": wrapper}},
        "srm": {"srm": {"learners": [scheme], "parameters": {"S": [1, 2]}}},
        "evaluator in a step": {
            "learners": ["ZeroR"],
            "steps": [holding("AttributeSelection", "-E", wrapper)],
        },
    }


@pytest.fixture(params=["words", "objects"])
def one_guard(request, monkeypatch):
    """Takes the other guard away, so that each is seen to hold alone."""
    other = "check_objects" if request.param == "words" else "check_words"
    monkeypatch.setattr(admission, other, lambda *given, **options: None)
    admission._check_every_spelling.cache_clear()
    yield
    admission._check_every_spelling.cache_clear()


@pytest.mark.parametrize("place", studies(""))
def test_a_study_file(place, one_guard, write, tmp_path):
    table = {"data": [str(NOTES)], **studies((tmp_path / "written").as_posix())[place]}
    ran = cli("run", write("study.toml", study_text(table)))
    assert (ran.code, "The study was not run" in ran.err) == (2, True), ran.err
    assert list(tmp_path.glob("written*")) == []


def test_a_scheme_that_the_user_has_run_before_is_no_less_guarded(tmp_path):
    file = tmp_path / "written"
    table = {"data": [str(NOTES)], "learners": [writer(file.as_posix())], "resampling": {"cv": 2}}
    cw.evaluate(NOTES, table["learners"][0], 2)
    file.unlink()
    with pytest.raises(cw.SchemeError, match="The study was not run"):
        cw.Study(data=NOTES, learners=table["learners"], resampling=2, guarded=True).run()
    assert not file.exists()


def texts(file):
    scheme = writer(file)
    name, options = scheme.split(" ", 1)
    run = cw.explorer_text(cw.evaluate(NOTES, 'FilteredClassifier -F "StringToWordVector"', 2))
    own_line, relation = run.split("\n")[2:4]
    filtered = run.replace(relation, f"{relation}-{TO_WORDS}-dictionary{file}")
    figures = run[run.index("=== Summary") :]
    return {
        "scheme": run.replace(own_line, f"Scheme: {scheme}"),
        "options": f"Options: {options}\n\n" + run[run.index("=== Classifier model") :],
        "relation": filtered,
        "test relation": f"{run}=== Re-evaluation on test set ===\n"
        f"Relation: t-{TO_WORDS}-dictionary{file}\nInstances: 1\n{figures}",
        "key": TESTER.replace("iris ", "notes").replace(
            "trees.J48 '-C 0.25 -M 2'", f"{name} '{options}'"
        ),
    }


@pytest.mark.parametrize("place", ["scheme", "options", "relation", "test relation", "key"])
def test_a_pasted_result(place, one_guard, tmp_path):
    text = texts((tmp_path / "written").as_posix())[place]
    found = cw.verify_all([text, IRIS], [NOTES, "iris"], test=NOTES, seeds=[1]).results
    assert (found[-2].match, found[-1].match) == (False, True)
    assert place == "test relation" or "was not run" in " ".join(found[-2].explanations)
    assert list(tmp_path.iterdir()) == []
