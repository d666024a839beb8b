"""Classes from outside weka.jar. They need a JVM of their own, so one process does all the work."""

import json
import shutil
import subprocess
import zipfile

import pytest
from helpers import FIXTURES, python

import classeval_weka as cw
from classeval_weka.bridge import settings

PROGRAM = """
import json, sys, warnings
from concurrent.futures import ThreadPoolExecutor
import classeval_weka as cw
from classeval_weka.support.events import keeping_notes

cw.configure(packages="home")
data, found = cw.load("labor"), {}
for scheme in ("Guesser", "Bagging -I 2 -W Guesser", "Vote -B Guesser -B ZeroR"):
    runs = [cw.evaluate(data, scheme, jobs=jobs) for jobs in (1, 4)]
    found[scheme] = [run.predictions.probabilities.tolist() for run in runs]

learner = cw.WekaLearner("Guesser")
with ThreadPoolExecutor(4) as pool:
    found["own threads"] = sorted(set(pool.map(lambda _: str(learner.fit(data)), range(12))))

cw.fit(data, "Guesser").save("own.model")
found["loaded"] = [str(cw.load_model("own.model", trust=True))]

text = cw.explorer_text(cw.evaluate(data, "Vote -B Guesser -B ZeroR"))
scheme_line = next(line for line in text.splitlines() if line.startswith("Scheme"))
elsewhere = 'Scheme: weka.classifiers.meta.Vote -B "own.scheme.Guesser -model written.txt" -B ZeroR'
with keeping_notes(aloud=False) as notes:
    checked = cw.verify(text.replace(scheme_line, elsewhere), data, seeds=[1])
found["figures"] = [d.figure for d in checked.differences if "Model" not in d.figure]
found["compared"], found["notes"] = checked.compared, notes + checked.warnings
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not shutil.which("javac"):
        pytest.skip("no javac to build a package with")
    folder = tmp_path_factory.mktemp("own")
    sources = sorted((FIXTURES / "own-classes").glob("*.java"))
    compiler = ["javac", "--release", "11", "-cp", settings.weka_jar(), "-d", "classes"]
    subprocess.run([*compiler, *sources], cwd=folder, check=True)
    package = folder / "home" / "packages" / "guesser"
    (package / "lib").mkdir(parents=True)
    (package / "Description.props").write_text(
        "PackageName=guesser\nVersion=1.0.0\nDepends=weka (>=3.7.1)\nPackageURL=file:guesser.zip\n"
    )
    for jar, entry in (("guesser", "own/scheme/Guesser"), ("lib/dice", "own/library/Dice")):
        with zipfile.ZipFile(package / f"{jar}.jar", "w") as archive:
            archive.write(folder / "classes" / f"{entry}.class", f"{entry}.class")
    return folder


@pytest.fixture(scope="module")
def found(folder):
    ran = python(PROGRAM, cwd=folder)
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


@pytest.mark.parametrize(
    "scheme", ["Guesser", "Bagging -I 2 -W Guesser", "Vote -B Guesser -B ZeroR"]
)
def test_static_state_does_not_make_results_depend_on_jobs(found, scheme):
    alone, together = found[scheme]
    assert alone == together


def test_the_users_own_threads_take_turns_too(found):
    assert len(found["own threads"]) == 1


def test_a_model_with_the_classes_of_a_package_and_its_library_loads_again(found):
    assert found["loaded"] == found["own threads"]


def test_without_the_package_the_model_names_what_it_needs(found, folder):
    with pytest.raises(cw.DataError, match=r"needs the class own\.scheme\.Guesser"):
        cw.load_model(folder / "own.model", trust=True)


def test_an_option_that_only_names_a_file_is_dropped_with_a_note(found, folder):
    assert (found["figures"], found["compared"] > 0) == ([], True)
    assert "runs without -model written.txt" in " ".join(found["notes"])
    assert not (folder / "written.txt").exists()
