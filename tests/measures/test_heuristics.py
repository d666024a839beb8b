"""Components of the user's own."""

import json
import pickle

import pytest
from helpers import opened

import classeval_weka as cw

SCHEMES = ["J48", "OneR", "NaiveBayes"]
HOSTILE = "<b>text</b> & 'size' $_"


def confidence(model, data):
    return model.probabilities(data).max(axis=1).mean()


def text_length(model, data):
    return len(str(model))


OWN = [
    cw.Heuristic("confidence", confidence, 0.5),
    cw.Heuristic(HOSTILE, text_length, 0.001, higher_is_better=False),
]


def added(model, data):
    return 0.5 * confidence(model, data) - 0.001 * text_length(model, data)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    store = tmp_path_factory.mktemp("heuristics") / "s.sqlite"
    return cw.mdmf("weather", SCHEMES, heuristics=OWN, rough=True, store=store)


def test_they_add_to_the_sum_and_stand_in_the_tables(study):
    plain = cw.mdmf("weather", SCHEMES, rough=True)
    expected = [
        s + added(m.model, m.data) for s, m in zip(plain.scores, plain.measured, strict=True)
    ]
    assert study.scores == pytest.approx(expected)
    assert study.reweighted(**{"confidence": 0, HOSTILE: 0}).scores == plain.scores
    found = json.loads(json.dumps(pickle.loads(pickle.dumps(study)).to_dict(), allow_nan=False))
    assert found["weights"]["confidence"] == 0.5
    assert found["results"][0][HOSTILE] == len(str(study.measured[0].model))
    assert list(study.to_frame()["confidence"]) == [row["confidence"] for row in found["results"]]
    assert cw.reopen(cw.open_results(study.results.trials[0].store.path))[0].scores == study.scores
    low = study.stable_range(HOSTILE)[0]
    for weight, is_same in ((1.01 * low, True), (0.99 * low, False)):
        assert (study.reweighted(**{HOSTILE: weight}).ranking == study.ranking) == is_same


def test_each_gets_a_slider(browser, study, tmp_path):
    cw.write_report(study, tmp_path / "r.html")
    page = opened(browser, tmp_path / "r.html")
    assert page.get_by_role("columnheader", name=HOSTILE).count() == 1
    page.get_by_role("slider", name="confidence").press("End")
    page.get_by_role("spinbutton", name=HOSTILE).fill("0.01")
    expected = study.reweighted(**{"confidence": 2, HOSTILE: 0.01})
    scores = [f"{score:.3f}" for score in sorted(expected.scores, reverse=True)]
    assert page.locator(".ranking .score").all_inner_texts() == scores
    assert HOSTILE in page.locator(".ranking .parts").first.inner_text()
    assert page.problems == []


def test_as_a_measure_it_is_stored_and_only_declared_code_is_reused(study, tmp_path):
    def compared(heuristics):
        mdmf = cw.measure("mdmf", rough=True, heuristics=heuristics)
        store = tmp_path / "s.sqlite"
        return cw.compare("weather", SCHEMES, cw.TrainingSet(), measure=mdmf, store=store)

    first = compared(OWN)
    assert [row["mean"] for row in first.to_dict()["scores"]] == pytest.approx(study.scores)
    assert cw.reopen(first.results)[0].to_dict()["scores"] == first.to_dict()["scores"]
    cw.write_report(first, tmp_path / "r.html")
    assert "h1 × confidence" in (tmp_path / "r.html").read_text()
    assert compared(OWN).results.computed == 3

    class Declared:
        def __call__(self, model, data):
            return confidence(model, data)

        def ingredients(self):
            return ()

    weighted = [[cw.Heuristic("confidence", Declared(), weight)] for weight in (1, 3)]
    assert [compared(heuristics).results.computed for heuristics in weighted] == [3, 0]


def test_the_learner_and_the_criteria_follow_them():
    few = cw.Heuristic("rules", lambda model, data: len(model.rules), 9, higher_is_better=False)
    sizes = [
        len(cw.fit("iris", cw.MeasureBased(heuristics=own, iterations=40)).rules)
        for own in ([], [few])
    ]
    assert sizes[0] > sizes[1] == 1
    short = cw.Heuristic("length", text_length, 9, higher_is_better=False)
    found = cw.criteria("iris", ["J48", "ZeroR"], 2, criterion="mdmf", rough=True, heuristics=short)
    for name in ("mdmf", "mdmf_other_splits"):
        assert [choice.picked for choice in found.choices[name]] == [["ZeroR"]] * 2


def test_bad_input():
    with pytest.raises(cw.UsageError, match="has a simplicity already"):
        cw.Heuristic("simplicity", confidence)
    with pytest.raises(cw.UsageError, match="one name"):
        cw.mdmf("weather", "J48", heuristics=[OWN[0], OWN[0]])
    with pytest.raises(cw.UsageError, match="heuristics` has no effect"):
        cw.compare("weather", SCHEMES, heuristics=OWN)
    with pytest.raises(cw.UsageError, match="Python function"):
        cw.Study(data="iris", learners="J48", measures="mdmf", heuristics=OWN).to_toml()
    for function, cause in ((lambda m, d: 1 / 0, "ZeroDivisionError"), (lambda m, d: None, "None")):
        with pytest.raises(cw.FitError, match=f"heuristic mine failed on J48: .*{cause}"):
            cw.mdmf("weather", "J48", heuristics=cw.Heuristic("mine", function))
