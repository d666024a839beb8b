"""Installing, starting Java, and stopping."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
import zipfile

import build_jar
import pytest
from helpers import COMMAND, ROOT, cli, data_path, python, spawn

import classeval_weka as cw
from classeval_weka.bridge import jvm, settings
from classeval_weka.errors import SchemeError
from classeval_weka.shortcuts import selection


def test_the_jar_is_built_from_its_source(tmp_path):
    assert build_jar.is_current(), "run scripts/build_jar.py"
    edited = shutil.copytree(ROOT / "jars" / "src", tmp_path / "src")
    (edited / "classeval" / "Rows.java").write_text("changed")
    assert not build_jar.is_current(sources=edited)
    with zipfile.ZipFile(build_jar.JAR) as jar:
        assert {jar.read(n)[7] for n in jar.namelist() if n.endswith(".class")} == {55}  # Java 11


@pytest.mark.parametrize("route", ["wheel", "git"])
@pytest.mark.slow
def test_an_installed_copy_has_its_data_and_its_jar(route, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "tests", "__pycache__"))
    if route == "wheel":
        subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "--no-isolation"],
            cwd=source,
            check=True,
            capture_output=True,
        )
        target = next((source / "dist").glob("*.whl"))
    else:
        for words in (
            "init -q",
            "add -A",
            "-c user.name=test -c user.email=test@example.org commit -qm test",
        ):
            subprocess.run(["git", *words.split()], cwd=source, check=True)
        target = f"git+{source.as_uri()}"
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        site,
        target,
    ]
    subprocess.run(install, check=True, capture_output=True)
    shutil.rmtree(source)
    # -S leaves the checkout's editable install out; the dependencies come by path.
    path = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    command = [sys.executable, "-S", site / "bin" / "classeval"]
    options = {"command": command, "cwd": tmp_path, "env": os.environ | {"PYTHONPATH": path}}
    assert (
        spawn("evaluate", "iris", "-c", "J48", "--json", "--report", "r.html", **options).json[
            "correct"
        ]
        == 144
    )
    assert (site / "classeval_weka" / "py.typed").exists()
    assert (site / "classeval_weka" / "files" / "data" / "table-4.6.jsonl.gz").exists()


def test_the_launcher_works_from_any_folder_and_writes_nothing_home(tmp_path):
    if not (ROOT / ".venv" / "dev.stamp").exists():
        pytest.skip("scripts/test has not made .venv")
    home, scratch = tmp_path / "home", tmp_path / "tmp"
    home.mkdir(), scratch.mkdir()
    shutil.copy(ROOT / "data" / "iris.arff", tmp_path / "flowers.arff")
    environment = os.environ | {
        "HOME": str(home),
        "TMPDIR": str(scratch),
        "JAVA_TOOL_OPTIONS": f"-Duser.home={home}",
    }
    launcher = [ROOT / "scripts" / "classeval"]
    ran = spawn(
        "evaluate",
        "flowers.arff",
        "-c",
        "LinearRegression",
        "--class",
        1,
        "--json",
        command=launcher,
        cwd=tmp_path,
        env=environment,
    )
    assert ran.json["total"] == 150
    assert [line for line in ran.err.splitlines() if "JAVA_TOOL_OPTIONS" not in line] == []
    assert not [*home.iterdir(), *scratch.iterdir()]


def test_help_and_reading_start_no_jvm():
    ran = python(
        "import sys, classeval_weka as cw\n"
        "from classeval_weka.cli.launch import main\n"
        "codes = [main(['--help']), main(['evaluate', '--help']), main(['inspect', 'zoo'])]\n"
        "cw.load('iris'); print(codes, 'jpype' in sys.modules)"
    )
    assert ran.out.endswith("[0, 0, 0] False\n")


def test_it_joins_a_jvm_that_the_wrapper_started(tmp_path):
    ran = python(
        "import weka.core.jvm as jvm; jvm.start()\n"
        "import classeval_weka as cw\n"
        "print(cw.evaluate('iris', 'J48').accuracy, cw.sweep('iris', "
        "cw.Grid.of(['IBk'])).results.shortcuts)",
        env=os.environ
        | {"JAVA_HOME": str(settings.java_library().parents[2]), "WEKA_HOME": str(tmp_path)},
    )
    assert ran.out == "0.96 ('shared neighbours',)\n", ran.err


def test_the_wrapper_can_use_our_jvm_and_logging_is_left_alone():
    ran = python(
        "import logging, classeval_weka as cw; cw.evaluate('iris', 'J48')\n"
        "print(logging.root.handlers)\n"
        "import weka.core.jvm as jvm; jvm.start()\n"
        "from weka.classifiers import Classifier\n"
        "print(Classifier(classname='weka.classifiers.trees.J48').options)"
    )
    assert ran.out == "[]\n['-C', '0.25', '-M', '2']\n", ran.err


def test_the_wrapper_s_loaders_short_names_and_experiments_work_on_our_jvm(tmp_path):
    ran = python(
        f"""
import classeval_weka as cw; cw.evaluate('iris', 'J48')
import weka.core.jvm as jvm; jvm.start()
from weka.classifiers import Classifier
from weka.core.converters import load_any_file
from weka.experiments import SimpleCrossValidationExperiment as Experiment
iris = {data_path("iris")!r}
print(load_any_file(iris).num_instances)
bagging = Classifier(classname='.Bagging', options=['-W', '.J48'])
print('weka.classifiers.trees.J48' in bagging.options)
experiment = Experiment([iris], [bagging], runs=1, folds=3, result='results.arff')
experiment.setup(); experiment.run()
print(load_any_file('results.arff').num_instances, cw.evaluate('iris', 'J48').accuracy)
""",
        cwd=tmp_path,
    )
    assert ran.out == "150\nTrue\n3 0.96\n", ran.err


def test_weka_takes_our_class_names_as_given_while_other_threads_come_and_go():
    def visit():
        with jvm.java_errors(SchemeError):
            pass

    with pytest.raises(SchemeError, match="Can't find class"), jvm.java_errors(SchemeError):
        visitor = threading.Thread(target=visit)
        visitor.start(), visitor.join()
        jvm.java("weka.classifiers.AbstractClassifier").forName(".J48", None)


def test_doctor_shows_the_settings_in_use(tmp_path):
    jar = shutil.copy(settings.weka_jar(), tmp_path / "my weka.jar")
    java_home = settings.java_library().parents[2]
    found = spawn(
        "doctor", "--json", "--heap", "300m", "--weka-jar", jar, "--java-home", java_home
    ).json
    assert (found["ok"], found["heap_mb"], found["weka_jar"]) == (True, 300, str(jar))
    assert "J48 -R" in [check["name"] for check in found["checks"]]
    for flag, value, cause in (
        ("--weka-jar", __file__, "not a weka.jar"),
        ("--heap", "much", "heap"),
        ("--java-home", tmp_path, "Java"),
    ):
        ran = spawn("doctor", flag, value)
        assert ran.code == 2
        assert cause in ran.err


def test_doctor_fails_when_a_shortcut_steps_aside(monkeypatch):
    assert cw.doctor().to_dict() == cli("doctor", "--json").json
    monkeypatch.setattr(selection, "SHORTCUTS", selection.SHORTCUTS[1:])
    ran = cli("doctor")
    assert (ran.code, "took no shortcut" in ran.out) == (1, True)


@pytest.mark.slow
def test_extra_jars_and_installed_packages_provide_schemes(tmp_path):
    if not shutil.which("javac"):
        pytest.skip("no javac to build a scheme with")
    (tmp_path / "Mine.java").write_text(
        "package weka.classifiers.rules; public class Mine extends OneR {}"
    )
    subprocess.run(
        ["javac", "--release", "11", "-cp", settings.weka_jar(), "-d", ".", "Mine.java"],
        cwd=tmp_path,
        check=True,
    )
    package = tmp_path / "wekafiles" / "packages" / "mine"
    package.mkdir(parents=True)
    with zipfile.ZipFile(package / "mine.jar", "w") as jar:
        jar.write(
            tmp_path / "weka/classifiers/rules/Mine.class", "weka/classifiers/rules/Mine.class"
        )
    (package / "Description.props").write_text(
        "PackageName=mine\nVersion=1.0.0\nDepends=weka (>=3.7.1)\n"
    )
    before = sorted((tmp_path / "wekafiles").rglob("*"))
    for option in (["--jar", package / "mine.jar"], ["--packages", tmp_path / "wekafiles"]):
        assert spawn("evaluate", "iris", "-c", "Mine", "--json", *option).json["correct"] == 138
    assert sorted((tmp_path / "wekafiles").rglob("*")) == before


def test_running_out_of_heap_names_the_limit():
    scheme = 'SMO -K "RBFKernel -C 90000000"'
    ran = spawn("evaluate", "soybean", "-c", scheme, "--heap", "64m", "--plain-weka")
    assert ran.code == 2
    assert "64 MB" in ran.err
    assert "--heap" in ran.err


def test_ctrl_c_stops_a_fit_that_would_never_end():
    words = [
        *COMMAND,
        "evaluate",
        ROOT / "tests/fixtures/user-files/14-weights.arff",
        "-c",
        "MultilayerPerceptron -N 2000000000",
    ]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        assert "weight" in process.stderr.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1.5)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "Interrupted.\n")
