"""`choose` and the learner Auto, on real WEKA."""

import json
import pickle
import signal
import subprocess
import time
from dataclasses import replace

import choosing_simulation as simulation
import numpy as np
import pytest
from helpers import COMMAND, FIXTURES, cli, data_path, labelled

import classeval_weka as cw
from classeval_weka.questions.choose.standings import Standings
from classeval_weka.support.wrapping_up import ask_to_wrap_up
from classeval_weka.tuning.auto.algorithms import FOR_LABELS, FOR_NUMBERS
from classeval_weka.tuning.auto.candidates import Batch, Candidate, batches_around
from classeval_weka.tuning.auto.clock import Clock
from classeval_weka.tuning.auto.entrants import Pick
from classeval_weka.tuning.auto.last_fit import Winner, run_to_its_winner, winner_of
from classeval_weka.tuning.auto.lineup import NamedLineup, SearchingLineup, portfolio_for
from classeval_weka.tuning.auto.race import Race
from classeval_weka.tuning.auto.shape import Shape

FEW = ["J48", "NaiveBayes", "OneR", "IBk -K 3", "SMO -M", "IBk"]
DIABETES = data_path("diabetes")


def noise(rows=150, seed=0):
    random = np.random.default_rng(seed)
    return labelled(random.normal(size=(rows, 5)), random.integers(2, size=rows))


def stopping_after(finished):
    """A Runner that asks for the best so far once so many candidates have finished."""

    def hear(event):
        if getattr(event, "so_far", None):
            statuses = [row[3] for row in event.so_far().tables[0].rows]
            if statuses.count("ok") >= finished:
                ask_to_wrap_up()

    return hear


def searched(data, finished=5, store=None, **options):
    """A search of the portfolio that ends by a count, and not by the clock."""
    with cw.Runner(jobs=1, store=store, on_event=stopping_after(finished)) as runner:
        return cw.choose(data, budget=600, runner=runner, **options)


@pytest.fixture(scope="module")
def on_glass():
    return cw.choose(data_path("glass"), 5, candidates=FEW)


def raced(data, schemes):
    splits = list(cw.CrossValidation(3).splits(data))
    course = cw.AutoLearner().course(data, splits, np.arange(len(data)))
    named = [Candidate(cw.WekaLearner(text)) for text in schemes]
    race = Race(NamedLineup(course, named), cw.Runner(), Clock(None, 1), drops=False)
    race.run(lambda: True)
    return race


@pytest.mark.parametrize("costs", [None, ((0, 1), (3, 0))])
def test_members_that_shortcuts_trained_make_the_model_that_weka_trains(costs, tmp_path):
    data = cw.load(DIABETES).take(np.arange(250))
    stepped = "FilteredClassifier -F Standardize -W RandomTree"
    others = ["MultilayerPerceptron -N 20", "SMO -M -K RBFKernel", "RandomForest -I 5", stepped]
    race = raced(data, [*FEW[:4], *others])
    pick = Pick(tuple(race.finalists), costs)
    members = race.runner.train([(each.learner, data) for each in pick.members]).models
    model, plain = Winner(pick, members).model(), cw.fit(data, pick.learner().name)
    model.save(tmp_path / "best.model")
    assert b"classeval." not in (tmp_path / "best.model").read_bytes()
    saved = cw.load_model(tmp_path / "best.model", trust=True)
    assert np.array_equal(saved.probabilities(data), plain.probabilities(data))


def test_the_winners_line_trains_the_very_model(on_glass):
    data = cw.load(data_path("glass"))
    plain = cw.fit(data, on_glass.winner.scheme)
    assert len(on_glass.record.members) > 1
    assert np.array_equal(plain.probabilities(data), on_glass.model.probabilities(data))


def test_each_score_of_the_leaderboard_is_that_of_evaluate(on_glass):
    for row in on_glass.leaderboard:
        assert row.score == pytest.approx(cw.evaluate(data_path("glass"), row.scheme, 5).accuracy)


def test_the_gains_add_up_to_the_estimate(on_glass):
    steps = on_glass.steps
    default = cw.evaluate(data_path("glass"), "J48", 5).over_splits()["mean"]
    assert steps["start"] == pytest.approx(default)
    total = sum(gain.value for gain in on_glass.gains.values())
    assert steps["start"] + total == pytest.approx(steps["whole"])


def test_a_choice_is_pickled_reported_and_drawn(on_glass, tmp_path):
    again = pickle.loads(pickle.dumps(on_glass))
    assert again.to_dict() == on_glass.to_dict()
    assert again.model.name == on_glass.winner.scheme
    cw.write_report(on_glass, tmp_path / "report.html")
    assert "What each step gained" in (tmp_path / "report.html").read_text()
    cw.write_paper(on_glass, tmp_path / "paper")
    assert "caruana2004ensemble" in (tmp_path / "paper" / "references.bib").read_text()


def test_on_noise_the_estimate_holds_chance_where_the_best_score_does_not():
    many = [f"RandomTree -S {seed} -depth 3" for seed in range(40)]
    found = cw.choose(noise(), candidates=many)
    low, high = found.estimate.interval
    assert low < 0.5 < high
    assert found.estimate.value < found.leaderboard[0].score - 0.04
    assert found.beats_guessing is False
    assert found.document().conclusion[0].startswith("Nothing that was tried is shown to beat")


def test_a_simple_model_wins_where_it_is_as_good():
    found = cw.choose("iris", candidates=["J48", "NaiveBayes", "IBk -K 5"])
    assert found.winner.label == "J48"


def test_the_test_file_is_reported_and_never_chosen_by(tmp_path):
    data = cw.load(DIABETES)
    train, test = data.take(np.arange(200)), data.take(np.arange(200, 400))
    flipped = test.with_column(test.class_index, test.class_attribute, 1 - test.y)
    found = []
    for name, rows in (("train", train), ("test", test), ("flipped", flipped)):
        cw.save_arff(rows, tmp_path / f"{name}.arff")
    for name in ("test", "flipped"):
        options = {"test": tmp_path / f"{name}.arff", "cv": 3, "candidates": FEW[:4]}
        found.append(cw.choose(tmp_path / "train.arff", **options))
    assert found[0].winner.scheme == found[1].winner.scheme
    assert found[0].estimate == found[1].estimate
    right = cw.evaluate(train, found[0].winner.scheme, cw.SuppliedTestSet(test)).accuracy
    assert [each.test["accuracy"] for each in found] == pytest.approx([right, 1 - right])


def test_other_questions_still_refuse_folds_beside_a_test_file():
    ran = cli("evaluate", "iris", "-c", "J48", "--test", data_path("iris"), "--cv", 3)
    assert (ran.code, "cannot be used together" in ran.err) == (2, True)


@pytest.mark.parametrize(
    "asked", [{"cost": "[0 1; 5 0]"}, {"measure": "balanced_accuracy"}], ids=["cost", "balanced"]
)
def test_a_measure_of_labels_gets_the_decisions_that_suit_it(asked):
    found = cw.choose(DIABETES, 5, candidates=["Logistic", "NaiveBayes"], **asked)
    assert found.winner.scheme.startswith("weka.classifiers.meta.CostSensitiveClassifier")
    scored = {"cost": asked.get("cost"), "measures": [found.measure.name]}
    own, plain = (cw.evaluate(DIABETES, s, 5, **scored) for s in (found.winner.scheme, "Logistic"))
    measure, data = found.measure, cw.load(DIABETES)
    assert own.score(measure.name) == pytest.approx(found.winner.score)
    assert measure.better(own.score(measure.name) - plain.score(measure.name)) > 0.015
    assert np.array_equal(own.model.predict(data), found.model.predict(data))


def test_a_measure_of_the_model_chooses_one_model():
    found = cw.choose("iris", 3, measure="leaves", candidates=["J48 -U -M 1", "J48 -M 20"])
    assert (found.winner.label, found.estimate.value) == ("J48 -M 20", 3)


def test_a_failed_or_unsuited_candidate_is_a_row_and_no_error():
    ran = cli("choose", "iris", "-c", "J48", "-c", "M5P", "-c", "SMO -M -V 500", "--json")
    statuses = {row["label"].split()[0]: row["status"] for row in ran.json["leaderboard"]}
    assert ran.code == 0
    assert (statuses["J48"], statuses["M5P"]) == ("ok", "skipped")
    broken = 'FilteredClassifier -F "RemovePercentage -P 100" -W Logistic'
    found = cw.choose("iris", 3, candidates=["J48", broken])
    assert [row.status for row in found.leaderboard] == ["ok", "ok", "failed"]


def test_rows_of_one_subject_stay_together():
    random = np.random.default_rng(1)
    group = np.repeat(np.arange(30), 6)
    points = random.normal(size=(30, 3))[group] + 0.01 * random.normal(size=(180, 3))
    data = labelled(np.column_stack([group, points]), random.integers(2, size=30)[group])
    found = cw.choose(data, group="x0", candidates=["IBk", "J48"])
    assert found.beats_guessing is False
    assert "x0" not in found.model.header.names
    nested = cw.fit(data.without("x0"), "Auto batches=4").chosen["inner_score"]
    within = cw.evaluate(data, "Auto batches=4", group="x0", cv=2).trial.chosen
    assert nested > 0.95 > max(each["inner_score"] for each in within)


@pytest.mark.parametrize("flag", ["--group", "--time"])
def test_a_test_file_need_not_have_the_column_that_splits_the_rows(flag, tmp_path):
    rows = cw.load("iris").to_frame().sample(frac=1, random_state=1)
    rows.to_csv(without := tmp_path / "without.csv", index=False)
    rows.insert(0, "site", np.arange(150) // 10)
    rows.to_csv(whole := tmp_path / "whole.csv", index=False)
    words = ("choose", whole, flag, "site", "-c", "J48", "--json", "--test")
    assert cli(*words, without).json["test"] == cli(*words, whole).json["test"]


def test_a_filter_that_learns_from_the_class_goes_into_the_folds():
    random = np.random.default_rng(2)
    wide = labelled(random.normal(size=(60, 400)), np.arange(60) % 2)
    select = 'supervised.attribute.AttributeSelection -E CorrelationAttributeEval -S "Ranker -N 8"'
    found = cw.choose(wide, 5, filters=[select], candidates=["NaiveBayes", "Logistic"])
    assert found.estimate.value < 0.7
    assert found.model.predict(wide).shape == (60,)


@pytest.mark.parametrize(
    ("data", "options"),
    [
        ("labor", {}),
        (data_path("cpu"), {}),
        (data_path("cpu"), {"time_ordered": True}),
        (FIXTURES / "faults" / "messages.csv", {"measure": "auc"}),
    ],
    ids=["missing values", "a number", "time order", "text"],
)
def test_the_portfolio_takes_all_kinds_of_data(data, options):
    found = searched(data, cv=3, **options)
    assert found.record.ending == "stopped"
    assert "failed" not in [row.status for row in found.leaderboard]
    assert found.measure.better(found.estimate.value - found.guess.score) > 0


def test_the_saved_study_repeats_the_answer_without_a_clock(tmp_path):
    study = cw.Study(data=DIABETES, resampling=5, questions=cw.ChooseQuestion(budget=600))
    with cw.Runner(jobs=1, on_event=stopping_after(8)) as runner:
        findings = runner.run(study)
    (first,) = findings
    assert "dropped" in [row.status for row in first.leaderboard]
    findings.study.save(tmp_path / "again.toml")
    assert "budget" not in (tmp_path / "again.toml").read_text()
    assert "candidates" in first.results.about.study
    (second,) = cw.Study.from_file(tmp_path / "again.toml").run()
    assert (second.winner.scheme, second.estimate) == (first.winner.scheme, first.estimate)
    assert second.gains == first.gains
    (reopened,) = cw.reopen(cw.open_results(tmp_path / "again.sqlite"))
    assert reopened.document().conclusion == second.document().conclusion
    with pytest.raises(cw.StoreError, match="keeps no model"):
        _ = reopened.model


def test_with_a_store_a_longer_search_goes_on_from_the_shorter(tmp_path):
    short = searched("labor", 3, tmp_path / "fits.sqlite")
    longer = searched("labor", 9, tmp_path / "fits.sqlite")
    assert longer.results.reused >= len(short.record.finalists) - 1
    assert longer.results.computed > 0


def test_every_line_of_the_portfolio_and_its_neighbours_is_a_scheme():
    for labels, algorithms in ((3, FOR_LABELS), (0, FOR_NUMBERS)):
        shape = Shape(rows=100, attributes=50, columns=60, labels=labels, is_sparse=True)
        batches = portfolio_for(shape)
        assert batches[5 if labels else 0].candidates(shape)[-1].is_anchor
        for batch in batches:
            assert set(batch.values) == set(batch.algorithm.axes)
            for candidate in batch.candidates(shape):
                list(batches_around(candidate))
        for algorithm in algorithms:
            ends = {name: [axis[0], axis[-1]] for name, axis in algorithm.axes.items()}
            for candidate in Batch(algorithm, ends).candidates(shape):
                assert cw.WekaLearner(candidate.line).name == candidate.learner.name


def test_auto_is_a_learner_whose_fits_can_be_repeated_and_stored(tmp_path):
    def compared():
        store = tmp_path / "fits.sqlite"
        return cw.compare("iris", ["OneR", "Auto batches=3 folds=3"], 2, store=store)

    first, second = compared(), compared()
    auto = first.results.trials[1]
    assert all(each["scheme"].startswith("weka.") for each in auto.chosen)
    assert (first.results.computed, second.results.reused) == (2, 2)
    again = cw.evaluate("iris", "Auto batches=3 folds=3", 2)
    assert again.trial.chosen == auto.chosen


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["choose", "iris", "--budget", 1], "--budget must be a number from 5"),
        (["choose", "iris", "--train"], "held out"),
        (["choose", "iris", "-c", "IBk K=1:3"], "each at one setting"),
        (["choose", "iris", "--measure", "correlation"], "needs a numeric class"),
        (["evaluate", "iris", "-c", "Auto depth=3"], "It has: batches, folds"),
        (["evaluate", "iris", "-c", "Bagging -W Auto"], "no WEKA scheme can hold it"),
    ],
)
def test_bad_input_is_refused_before_any_search(words, said):
    ran = cli(*words)
    assert (ran.code, said in ran.err) == (2, True), ran.err


@pytest.mark.slow
def test_a_fit_that_would_eat_the_budget_is_stopped():
    endless = "MultilayerPerceptron -N 2000000000"
    data = replace(noise(400), name="large")
    found = cw.choose(data, 3, candidates=["J48", endless], budget=12)
    statuses = {row.label.split()[0]: row.status for row in found.leaderboard}
    assert statuses["MultilayerPerceptron"] == "timeout"


@pytest.mark.slow
def test_ctrl_c_gives_the_best_so_far(tmp_path):
    store, model = tmp_path / "fits.sqlite", tmp_path / "best.model"
    words = [
        "choose",
        DIABETES,
        "--budget",
        3000,
        "--json",
        "--store",
        store,
        "--save-model",
        model,
    ]
    process = subprocess.Popen([*COMMAND, *map(str, words)], stdout=subprocess.PIPE)
    while not store.exists():
        assert process.poll() is None
        time.sleep(0.1)
    time.sleep(3)
    process.send_signal(signal.SIGINT)
    found = json.loads(process.communicate(timeout=300)[0])
    assert (process.returncode, found["ending"]) == (0, "stopped")
    assert cw.load_model(model, trust=True).name == found["winner"]["scheme"]


def test_a_spent_budget_still_gives_the_best_quick_model():
    data = cw.load("iris")
    race = raced(data, ["OneR", "J48", "Logistic"])
    for entrant, seconds in zip(race.finalists, (0, 0.001, 0.002, 50), strict=True):
        entrant.last_fit_seconds = seconds
    race.pace.clock = Clock(10, 1, spent=20)
    winner = winner_of(race)
    assert {member.learner.label for member in winner.pick.members} <= {"OneR", "J48"}
    assert winner.model().predict(data).shape == (150,)


def test_a_vote_that_there_is_no_time_for_keeps_its_best_member():
    race = raced(cw.load(data_path("glass")), FEW)
    best, *others = race.pick.members
    assert others
    for member in race.pick.members:
        member.last_fit_seconds = 40.0 if member is best else 30.0
    race.pace.clock = Clock(80, 1)
    assert best in winner_of(race).pick.members
    assert others[-1].status == "timeout"


def test_a_forest_that_is_too_slow_goes_on_with_fewer_trees():
    data = noise(200)
    course = cw.AutoLearner().course(data, list(cw.CrossValidation(2).splits(data)), np.arange(200))
    entry = {"algorithm": "forest", "trees": 100, "share": "log", "leaf": 1}
    batch = Batch.read(entry, course.shape).with_shorter_ones()
    with cw.Runner(jobs=1) as runner:
        race = Race(SearchingLineup(course, [batch], refines=False), runner, Clock(1000, 1))
        # As if a tree took a minute in the end.
        race.pace.last_fit = lambda entrant, *_: 60.0 * entrant.candidate.length
        race.run(lambda: True)
    statuses = {each.candidate.length: each.status for each in race.lineup.entrants[1:]}
    assert statuses == {10: "ok", 30: "timeout", 100: "timeout"}


def test_from_half_time_the_leader_is_trained_while_the_race_goes_on():
    race, seen = raced(cw.load("iris"), ["J48"]), []
    race.pace.clock, race.in_processes = Clock(1000, 1, spent=600), True
    run_to_its_winner(race, lambda: seen.append(len(race.pick.members[0].models)))
    assert seen == [1]


def test_many_rows_are_split_once():
    found = cw.choose(noise(50_001), candidates=["DecisionStump"])
    assert (found.trial.kind, found.winner.splits) == ("holdout", 1)


def test_a_classifier_that_got_no_time_is_named(on_glass):
    found = searched("labor", 2, cv=3)
    assert {"RandomForest", "SMO", "MultilayerPerceptron"} <= set(found.record.unjudged)
    assert not {"J48", "NaiveBayesMultinomial"} & set(found.record.unjudged)
    assert "stopped before it could judge" in " ".join(found.document().conclusion)
    record = found.record.model_copy(update={"ending": "budget"})
    late = replace(found, results=replace(found.results, about=found.results.about.changed(record)))
    assert "other classifiers, so a larger" in " ".join(late.document().conclusion)
    assert "too short" not in " ".join(on_glass.document().conclusion)


@pytest.mark.slow
def test_the_estimate_of_a_search_keeps_its_promise_on_noise():
    found = simulation.simulate(simulation.SCENARIOS["Pure noise"], 20)
    assert found["holds"] >= 0.85
    assert found["beats guessing"] <= 0.15
    assert abs(found["estimate"] - 0.5) < 0.04 < found["best of the leaderboard"] - 0.55


def test_an_algorithm_whose_default_never_ran_is_no_gain_of_tuning():
    points = np.random.default_rng(3).normal(size=(200, 8))
    data = labelled(points, (points.sum(axis=1) > 0).astype(int))
    few = ["J48", "J48 -M 9", "OneR", "Logistic -R 1e-7"]
    assert cw.choose(data, 5, candidates=few).gains == {}
    found = cw.choose(data, 5, candidates=[*few, "Logistic"])
    assert found.what_mattered_more == "algorithm"
    untuned = cw.choose(data, 5, candidates=[*few[:3], "Logistic"])
    assert untuned.what_mattered_more is None
    assert "Logistic was judged only at its defaults" in untuned.document().conclusion[-1]


def test_what_was_not_tested_against_guessing_is_not_said_to_fail():
    found = cw.choose("iris", holdout=66, measure="kappa", candidates=["J48", "NaiveBayes"])
    assert found.beats_guessing is None
    assert found.document().conclusion[0].startswith("Use ")


def test_a_test_file_is_checked_before_the_search_and_for_copies(tmp_path):
    iris = cw.load("iris")
    found = cw.choose("iris", test=data_path("iris"), cv=3, candidates=["J48"])
    said = " ".join(found.document().conclusion)
    assert "Do not trust" in said
    assert "played no part" not in said
    blank = iris.with_column(iris.class_index, iris.class_attribute, np.full(150, np.nan))
    cw.save_arff(blank, tmp_path / "blank.arff")
    heard = []
    with cw.Runner(on_event=heard.append) as runner, pytest.raises(cw.ClassevalError):
        cw.choose("iris", test=tmp_path / "blank.arff", runner=runner)
    assert not any(isinstance(event, cw.Progress) for event in heard)


def test_rows_without_a_class_leave_a_vote_as_weka_trains_it():
    data = cw.load(data_path("glass"))
    gaps = np.where(np.arange(len(data)) % 7, data.y, np.nan)
    data = data.with_column(data.class_index, data.class_attribute, gaps)
    found = cw.choose(data, 3, candidates=[f"RandomForest -I 3 -S {seed}" for seed in range(4)])
    assert len(found.record.members) > 1
    plain = cw.fit(data, found.winner.scheme)
    assert np.array_equal(plain.probabilities(data), found.model.probabilities(data))


def test_auto_keeps_its_probabilities_for_a_threshold_and_says_when_it_has_none():
    asked = {"cv": 2, "measures": ["balanced_accuracy", "auc"]}
    data = cw.load(DIABETES).take(np.arange(200))
    behind = cw.evaluate(data, "Auto batches=3 folds=2", threshold=0.3, **asked)
    assert len(np.unique(behind.predictions.probabilities)) > 10
    alone = cw.evaluate(data, "Auto batches=3 folds=2", **asked)
    assert "CostSensitiveClassifier" in alone.trial.bare_labels.advice


def test_settings_are_scaled_to_what_the_steps_leave():
    wide = labelled(np.random.default_rng(4).normal(size=(30, 500)), np.arange(30) % 2)
    auto, splits = cw.AutoLearner().with_steps(["Remove -R 5-500"]), cw.CrossValidation(2)
    assert auto.course(wide, list(splits.splits(wide)), np.arange(30)).shape.columns == 4


def test_odd_requests_get_a_true_answer_or_a_clear_refusal():
    assert cw.choose("iris", 2, measure="train_seconds", candidates=["J48"]).winner.label == "J48"
    undefined = cw.choose("iris", 2, measure="leaves", candidates=["NaiveBayes"])
    assert undefined.document().conclusion[0].startswith("Nothing can be chosen by leaves")
    eight = labelled(np.arange(48)[:, None] // [6, 1], np.arange(48) % 2)
    assert cw.choose(eight, group="x0", candidates=["J48"]).trial.resampling.startswith("8-fold")
    filtered = cw.choose("iris", 2, filters=["Remove -R 3,4"], candidates=["J48"])
    assert "Remove -R 3,4" in filtered.document().blocks[1].title
    twice = cw.Study(data=["iris", data_path("iris")], questions=cw.ChooseQuestion())
    with pytest.raises(cw.UsageError, match="two data sets of one name"):
        twice.run()


@pytest.mark.parametrize(("rows", "apart"), [(300, set()), (3000, {"SMO"})])
def test_a_kernel_on_many_narrow_rows_runs_where_it_can_be_stopped(rows, apart):
    data = noise(rows)
    splits = list(cw.CrossValidation(2).splits(data))
    course = cw.AutoLearner().course(data, splits, np.arange(rows))
    lineup = SearchingLineup(course, portfolio_for(course.shape))
    with cw.Runner(jobs=1) as runner:
        race = Race(lineup, runner, Clock(1000, 1))
    while lineup.next_heat([], can_gain=True):
        pass
    found = {each.candidate.classifier for each in lineup.entrants if race.needs_a_process(each)}
    assert found == apart


def test_a_score_on_some_splits_does_not_pass_for_one_on_all():
    race = raced(cw.load("iris"), ["J48", "OneR"])
    _, late, broken = race.finalists
    late.status, late.reason, broken.status = "timeout", "the budget ran out", "failed"
    del late.records[2], broken.records[2]
    assert Standings(race).of(late).reason == "the budget ran out; scored on 2 of 3 splits"
    assert Standings(race).of(broken).score is None


def test_rare_labels_are_pointed_out_among_several_too():
    data = cw.load("iris").take(np.r_[:53, 100:103])
    said = " ".join(cw.choose(data, 2, candidates=["J48"]).document().conclusion)
    assert "Few rows have any label but the commonest" in said


def test_a_figure_without_an_interval_does_not_pass_for_certain():
    data = cw.load("iris").take(np.arange(100))
    found = cw.choose(data, 10, cost="[0 1 1; 5 0 1; 1 1 0]", candidates=["NaiveBayes"])
    assert found.estimate.value == 0
    assert "no interval" in found.document().conclusion[1]


def test_only_true_reasons_and_remedies_are_given():
    smallest = cw.choose("iris", 2, measure="train_seconds", candidates=["J48"])
    assert "probabilities" not in smallest.document().tables[0].caption
    unsuited = cw.choose("iris", 2, candidates=["M5P"], budget=600)
    assert unsuited.document().conclusion[0].endswith("See the leaderboard for why.")


def test_one_cold_fit_does_not_pass_for_a_slow_machine():
    clock = Clock(10, 2)
    clock.learn(0.2, 2.0)
    assert clock.wall_afterwards(1) == 3
    clock.learn(0.2, 2.0)
    clock.learn(0.2, 2.0)
    assert clock.wall_afterwards(1) == 10
