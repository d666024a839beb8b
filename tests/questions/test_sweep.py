import numpy as np
import oracle
import pytest
from helpers import cli, data_path

import classeval_weka as cw
from classeval_weka.questions.sweep import ahp, metrics
from classeval_weka.questions.sweep.variance import variance_explained
from classeval_weka.tuning.grid_files import as_grid


def schemes_of(*words):
    return [
        entry["label"]
        for entry in cli("sweep", "weather", "--train", "--json", *words).json["rows"][0][
            "configurations"
        ]
    ]


@pytest.mark.parametrize("grid", ["knn", "svm", "c45", "c45-rep", "bp"])
@pytest.mark.parametrize("seeds", [[], ["--vary-seeds"]])
def test_each_accuracy_is_wekas_own_for_its_seed(grid, seeds):
    data = "weather" if grid == "bp" else "labor"
    (row,) = cli(
        "sweep", data, "--grid", grid, "--sample", 2 if grid == "bp" else 12, "--json", *seeds
    ).json["rows"]
    table = oracle.read(data_path(data))
    theirs = [
        oracle.cross_validate(table, c["scheme"], c["seed"]).correct() / table.size()
        for c in row["configurations"]
    ]
    assert [c["accuracy"] for c in row["configurations"]] == theirs
    assert len({c["seed"] for c in row["configurations"]}) == (len(theirs) if seeds else 1)
    assert [row[key] for key in ("p1", "p2", "s1", "s2")] == pytest.approx(
        [np.mean(theirs), max(theirs), np.var(theirs, ddof=1), np.ptp(theirs)]
    )


@pytest.mark.parametrize(
    ("grid", "data", "size", "distinct"),
    [
        ("knn", "iris", 120, 120),
        ("svm", "iris", 220, 220),
        ("c45", "iris", 220, 220),
        ("c45-rep", "iris", 400, 16),
        ("bp", "iris", 300, 300),
        ("bp", "soybean", 400, 400),
    ],
)
def test_the_thesiss_grids(grid, data, size, distinct):
    learners = [cw.WekaLearner(c.scheme) for c in as_grid(grid).configurations(cw.load(data))]
    assert (len(learners), len(set(learners))) == (size, distinct)


def test_networks_that_differ_only_in_epochs_share_a_seed():
    found = cw.sweep(
        "weather", cw.Grid.over("MultilayerPerceptron", {"H": "1;2,2", "N": "1:2"}), vary_seeds=True
    )
    assert [trial.seed for trial in found.results] == [1, 1, 2, 2]


def test_parameters_reach_nested_schemes(write):
    radial = ['SMO -K "RBFKernel -G 0.1"', 'SMO -K "RBFKernel -G 1.0"']
    for name in ("K.G", "G"):
        assert schemes_of("-c", "SMO -K RBFKernel", "-p", f"{name}=0.1:1:x10") == radial
    assert schemes_of("-c", "Bagging -W J48", "-p", "W.U=false,true") == [
        "Bagging -W J48",
        "Bagging -W J48 -- -U",
    ]
    assert schemes_of("-c", "J48", "-p", "C=0.1:0.3:0.1") == [
        "J48 -C 0.1",
        "J48 -C 0.2",
        "J48 -C 0.3",
    ]
    toml = (
        'scheme = "SMO"\n[[case]]\nparameters.C = [2]\n[[case]]\nscheme = "SMO -K '
        'RBFKernel"\nparameters.K.G = [0.1, 1]\n'
    )
    assert schemes_of("--grid", write("g.toml", toml)) == ["SMO -C 2.0", *radial]
    assert schemes_of(
        "--grid", write("g.txt", "\ufeff# mine\r\nOneR\r\n\r\nJ48\r\nOneR".encode())
    ) == ["OneR", "J48", "OneR"]


def test_a_huge_grid_is_refused_or_sampled_without_being_built():
    huge = ["-c", "J48 -R", "-p", "M=1:50000", "-p", "Q=1:50000"]
    ran = cli("sweep", "weather", *huge)
    assert ran.code == 2
    assert "2,500,000,000" in ran.err
    first, again, other = (
        schemes_of(*huge, "--sample", 3, "--sample-seed", seed) for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize(
    ("words", "mentions"),
    [
        ("--grid kmn", "knn"),
        ("-c J48 -p Z=1:3", "-Z"),
        ("-c J48 -p C=2:4", "out of range"),
        ("-c J48 -p M=5:1", "never reaches"),
        ("-p M=1", "-c"),
        ("-c J48 --train --vary-seeds", "no effect"),
        ("-c J48 --a2 1", "--measure mdmf"),
    ],
)
def test_bad_grids(words, mentions):
    ran = cli("sweep", "weather", *words.split())
    assert ran.code == 2
    assert mentions in ran.err


def test_main_effects_and_adjacent_differences():
    settings = [{"a": a, "b": b} for a in (1, 2, 4) for b in "xy"]
    scores = np.array([0, 1, 2, 3, 4, 5.0])
    assert variance_explained(settings, scores) == pytest.approx({"a": 32 / 35, "b": 3 / 35})
    assert metrics.adjacent_difference(settings, scores) == pytest.approx((4 * 2 + 3 * 1) / 7)


def test_the_bias_correction_sees_through_coin_flips():
    right = (np.random.default_rng(1).random((200, 100)) < 0.5).astype(float)
    assert right.mean(axis=1).max() > 0.6
    assert metrics.corrected_best_accuracy(right, np.ones_like(right)) == pytest.approx(
        0.5, abs=0.04
    )
    right[7] = 1
    assert metrics.corrected_best_accuracy(right, np.ones_like(right)) == 1


def test_ahp():
    options = {
        "strong": metrics.Metrics(0.9, 0.9, 0.1, 0.5),
        "steady": metrics.Metrics(0.8, 0.8, 0.0, 0.1),
    }
    usual = ahp.choose(options, ahp.DEFAULT_JUDGEMENTS, higher_is_better=True)
    assert (usual.priorities["strong"], usual.consistency_ratio) == pytest.approx(
        (0.75 * 0.9 + 0.25 * 0.1, 0), abs=1e-9
    )
    circular = "p1/p2=9,p2/s1=9,s1/p1=9,p1/s2=1,p2/s2=1,s1/s2=1"
    assert ahp.choose(options, circular, higher_is_better=True).consistency_ratio > 1


def test_analysis_fits_more_but_does_not_count_it():
    found = cli("sweep", "labor", "-c", "IBk", "-p", "K=3,9", "--analyse", "--json").json
    (row,) = found["rows"]
    variances = [
        np.var(
            [
                cw.evaluate("labor", f"IBk -K {k}", cw.CrossValidation(seed=s)).accuracy
                for s in range(1, 11)
            ],
            ddof=1,
        )
        for k in (3, 9)
    ]
    assert (found["computed"], row["noise_floor"]) == (2, pytest.approx(np.mean(variances)))
    assert row["gain_over_default"] == row["p2"] - cw.evaluate("labor", "IBk").accuracy
    assert (
        row["nested_score"]
        == cw.evaluate("labor", cw.TunedLearner(["IBk -K 3", "IBk -K 9"])).accuracy
    )
    assert cw.evaluate("iris", cw.TunedLearner(["ZeroR", "J48"])).accuracy == 0.96


def test_a_loss_is_best_when_lowest():
    (row,) = cw.sweep("iris", cw.Grid.of(["ZeroR", "J48"]), measure="brier", analyse=True).rows
    assert row.metrics.p2 == row.scores[1] == pytest.approx(row.p2_corrected, abs=0.02)


def swept_labels(scheme, parameter):
    sweep = cw.sweep("iris", cw.Grid.over(scheme, parameter), cw.CrossValidation(2))
    return [trial.label for trial in sweep.rows[0].trials]


def test_a_parameter_changes_only_the_member_that_has_it():
    assert swept_labels("Vote -B OneR -B J48", {"C": [0.1]}) == ['Vote -B OneR -B "J48 -C 0.1"']
    assert swept_labels("Vote -B J48 -B OneR", {"B2": ["IBk"]}) == ["Vote -B J48 -B IBk"]
    for name in ("M", "B.M"):
        with pytest.raises(cw.SchemeError, match=r"B1\.M.*B2\.M"):
            swept_labels("Vote -B J48 -B REPTree", {name: [30]})


def test_the_parts_of_bayesnet():
    assert cw.WekaLearner("BayesNet").label == "BayesNet"
    for parameter, expected in (({"Q.P": [2]}, "K2 -- -P 2 -S"), ({"E.A": [5]}, "-- -A 5.0")):
        (label,) = swept_labels("BayesNet", parameter)
        assert expected in cw.WekaLearner(label).name
    typed = "Bagging -W BayesNet -- -D -Q local.K2 -- -P 2 -E SimpleEstimator -- -A 0.75"
    assert "-P 2 -S BAYES -E weka" in cw.WekaLearner(typed).name
    assert cw.WekaLearner(cw.WekaLearner(typed).label).name == cw.WekaLearner(typed).name
    assert cw.WekaLearner(typed).name.endswith("SimpleEstimator -- -A 0.75")


@pytest.mark.parametrize("drawn", [8, 20, 60])
def test_a_samples_shares_of_variance_estimate_the_whole_grids(drawn):
    random = np.random.default_rng(1)
    grid = [{"K": k, "I": i, "idle": n} for k in range(20) for i in "ab" for n in range(10)]
    scores = np.array([own["K"] / 10 + (own["I"] == "a") for own in grid])
    scores += random.normal(0, 0.3, len(grid))
    whole, found = variance_explained(grid, scores), []
    for _ in range(60):
        rows = random.choice(len(grid), drawn, replace=False)
        shares = variance_explained([grid[row] for row in rows], scores[rows], 1 - drawn / 400)
        assert all(share >= 0 for share in shares.values()) and sum(shares.values()) <= 1
        found.append([shares.get(name, 0) for name in whole])
    margin = 0.15 if drawn < 20 else 0.06
    assert np.mean(found, axis=0) == pytest.approx(list(whole.values()), abs=margin)


def test_a_sweep_shows_no_ranking_and_few_plots_unasked():
    grids = [
        cw.Grid.over("IBk", {"K": [1, 5], "I": [True, False]}),
        cw.Grid.over("J48", {"M": [2, 9], "U": [True, False]}),
    ]
    usual = cw.sweep(["iris", "labor"], grids, 3, measure="kappa").document()
    assert "Choosing an algorithm" not in [table.title for table in usual.tables]
    assert len(usual.panels) == 6
    assert "flatters, as the best of 8" in usual.conclusion[0]
    asked = cw.sweep("iris", grids, 3, judgements=ahp.DEFAULT_JUDGEMENTS).document()
    assert "Choosing an algorithm" in [table.title for table in asked.tables]


def test_a_single_configuration_is_not_called_the_best_of_many():
    alone, several = (cli("sweep", "iris", "-c", "IBk", "-p", k).out for k in ("K=3", "K=1:3"))
    assert "selection bias" in several
    assert "selection bias" not in alone
