"""A learner that cannot take text gets its words, inside each training set."""

import shlex

import numpy as np
import pytest
from helpers import FIXTURES, cli
from sklearn.naive_bayes import MultinomialNB

import classeval_weka as cw

pytestmark = pytest.mark.filterwarnings("ignore::classeval_weka.Note")
REVIEWS = FIXTURES / "faults" / "reviews.arff"
FOLDS = cw.CrossValidation(3)
WORDS = "StringToWordVector"


def posts(count=24, word="prize", names=None):
    """Sentences that give the class, beside a number that does not, and perhaps names."""
    y = np.arange(count) % 2
    texts = [f"we have a {word if spam else 'lunch'} for you {n}" for n, spam in enumerate(y)]
    columns = [cw.Attribute("size"), cw.Attribute("body", "string", tuple(texts))]
    values = [np.arange(count) // 2 % 3, np.arange(count)]
    if names:
        distinct = tuple(dict.fromkeys(names))
        columns.append(cw.Attribute("who", "string", distinct))
        values.append([distinct.index(name) for name in names])
    columns.append(cw.Attribute("class", "nominal", ("ham", "spam")))
    return cw.Dataset(tuple(columns), np.column_stack([*values, y]).astype(float), name="posts")


@pytest.mark.parametrize("scheme", ["SMO", "Bagging -I 2", MultinomialNB()])
def test_the_result_is_that_of_the_step_given_by_hand(scheme):
    with pytest.warns(cw.Note, match="StringToWordVector turns 'text' into words"):
        found = cw.evaluate(REVIEWS, scheme, FOLDS)
    by_hand = cw.evaluate(REVIEWS, scheme, FOLDS, steps=[WORDS])
    assert found.learner.name == by_hand.learner.name
    assert found.accuracy == by_hand.accuracy > 0.6


def test_a_scheme_for_text_and_a_step_of_ones_own_stay_as_they_are():
    for learner in (cw.WekaLearner("SGDText"), cw.WekaLearner("J48").with_steps([f"{WORDS} -L"])):
        assert cw.evaluate(posts(), learner, FOLDS).learner.name == learner.name


@pytest.mark.parametrize("word", ["class", "size", "(size)"])
def test_a_word_may_be_the_name_of_a_column(word):
    assert cw.evaluate(posts(word=word), "J48", FOLDS).accuracy == 1


def test_a_step_of_ones_own_that_clashes_is_not_replaced():
    with pytest.warns(cw.Note, match="-P word_"), pytest.raises(cw.FitError, match="not unique"):
        cw.evaluate(posts(word="class"), "J48", FOLDS, steps=[f"{WORDS} -L"])


@pytest.mark.parametrize(
    "names", [[f"Ann Lee{'e' * n}" for n in range(24)], [f"P{n % 6:03}" for n in range(24)]]
)
@pytest.mark.parametrize("filters", [[], ["supervised.instance.SpreadSubsample"]])
def test_names_and_codes_never_become_words(names, filters):
    with pytest.warns(cw.Note, match="'who' looks like an ID or a name"):
        found = cw.evaluate(posts(names=names), "J48", FOLDS, filters=filters)
    assert (found.judged.data.names, found.score("accuracy")) == (("size", "body", "class"), 1)


def test_a_few_sentences_are_text_too():
    assert "lunch" in str(cw.fit(posts(6), "NaiveBayes"))


def test_words_come_before_other_steps_unless_one_names_a_column_by_its_place():
    assert cw.evaluate(posts(), "SMO", FOLDS, steps=["Standardize"]).accuracy == 1
    with pytest.warns(cw.Note, match="cannot take the text in 'body', so it was left out"):
        model = cw.fit(posts(), "J48", steps=["NumericToNominal -R 1"])
    assert "body" not in model.header.names


def test_tuning_and_a_threshold_see_the_words():
    recipe = cw.Recipe("Logistic", tune={"R": [0.1, 1]}, threshold=0.4)
    assert cw.evaluate(posts(), recipe, FOLDS).score("accuracy") == 1


def test_a_saved_model_reads_new_sentences(tmp_path):
    cw.fit(posts(), "J48").save(tmp_path / "posts.model")
    (tmp_path / "new.csv").write_text("size,body\n1,what a prize\n1,lunch is ready\n")
    found = cw.predict(tmp_path / "posts.model", tmp_path / "new.csv", trust=True)
    assert list(found.to_frame()["predicted"]) == ["spam", "ham"]


def test_the_model_of_a_folder_predicts_rows_that_have_no_file_names(tmp_path):
    for number, text in enumerate(posts().cells("body")):
        folder = tmp_path / "mail" / ("ham", "spam")[number % 2]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.txt").write_text(f"{text} in class")
    cw.fit(tmp_path / "mail", "J48").save(tmp_path / "mail.model")
    (tmp_path / "new.csv").write_text("text,sender\nwhat a prize,x\nlunch is ready,y\n")
    found = cw.predict(tmp_path / "mail.model", tmp_path / "new.csv", trust=True)
    assert found.values == ["spam", "ham"]
    assert len(cw.predict(tmp_path / "mail.model", tmp_path / "mail", trust=True).values) == 24
    assert cli("curve", tmp_path / "mail", "-c", "J48", "--points", "0.5,1", "--cv", 2).printed


def test_a_learner_has_one_column_over_data_with_and_without_text():
    found = cw.compare([posts(), "weather"], ["ZeroR", "J48"], FOLDS)
    assert [trial.label for trial in found.results] == ["ZeroR", "J48"] * 2
    assert [WORDS in trial.scheme for trial in found.results] == [False, True, False, False]


@pytest.mark.parametrize(
    "command",
    ["mdl -c J48", "attributes", "curve -c NaiveBayesUpdateable --kind incremental --repeats 1"],
)
def test_what_takes_no_step_says_how_to_get_the_words(command):
    words = [*command.split(), REVIEWS]
    advice = cli(*words).err.partition("To use its words, pass ")[2].strip().rstrip(".")
    assert cli(*words, *shlex.split(advice)).printed


def test_options_of_the_classifier_are_not_taken_for_a_steps_columns(tmp_path):
    rows = [f"r{n},{n % 2 + n / 99},{n / 7},{'ab'[n % 2]}" for n in range(20)]
    (tmp_path / "ids.csv").write_text("\n".join(["id,x,z,y", *rows]))
    assert cw.evaluate(tmp_path / "ids.csv", "SMO", FOLDS, steps=["Center"]).accuracy == 1
    tuned = cw.Recipe("Logistic", steps=["Remove -R 1"], tune={"R": [0.01, 0.1]})
    assert cw.evaluate(tmp_path / "ids.csv", tuned, FOLDS).accuracy == 1
