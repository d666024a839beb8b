"""No command destroys a user's file, and wildcards work without a shell."""

import os
import shlex
import shutil
import signal
import stat
import sys
from pathlib import Path
from typing import get_args

import pytest
from helpers import EXPERIMENTER, ROOT, cli, python, spawn

import classeval_weka as cw
from classeval_weka.cli import launch
from classeval_weka.cli.files import Writes
from classeval_weka.support.output_files import write_text

ROWS = "".join(f"{n},{n % 3},{'yes' if n > 9 else 'no'}\n" for n in range(20))
FILES = {
    "d.csv": "x,y,class\n" + ROWS,
    "t.csv": "x,y,class\n" + ROWS,
    "d.html": "x,y,class\n" + ROWS,
    "c.csv": "0,1\n5,0\n",
    "g.toml": 'scheme = "J48"\n[parameters]\nM = [1, 2]\n',
    "c.names": "no, yes.\nx: continuous.\ny: continuous.\n",
    "c.data": ROWS,
    "words.txt": "the\n",
    "s-wal": "x,y,class\n" + ROWS,
    "mine.toml": '# By hand.\ndata = ["d.csv"]\nlearners = ["OneR", "J48"]\nresampling.cv = 2\n',
}
STOP_WORDS = 'StringToWordVector -stopwords-handler "WordsFromFile -stopwords words.txt"'
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX rights and signals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    shutil.copy(ROOT / "docs" / "examples" / "scores.csv", tmp_path)
    shutil.copy(EXPERIMENTER / "iris_j48.model", "m")
    Path("soft.csv").symlink_to("d.csv")
    Path("here").symlink_to(".")
    os.link("d.csv", "hard.csv")


def held():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def refusal(line):
    before, ran = held(), cli(*shlex.split(line))
    assert (ran.code, ran.out) == (2, "")
    assert held() == before
    return ran.err


@pytest.mark.parametrize(
    "line",
    [
        "sweep d.csv -c J48 -p M=1:2 --test t.csv --export t.csv",
        "compare d.csv -c J48 -c OneR --cost c.csv --export c.csv",
        "compare d.csv -c J48 -c OneR --cost c.csv --save-errors c.csv",
        "compare scores.csv --export scores.csv",
        "sweep d.csv --grid g.toml --save-study g.toml",
        "criteria d.csv --grid g.toml --save-study g.toml",
        "run mine.toml --save-study mine.toml",
        "evaluate c.names -c J48 --predictions c.data",
        "evaluate c.data -c J48 --save-model c.names",
        "evaluate d.csv -c J48 --predictions soft.csv",
        "evaluate soft.csv -c J48 --predictions hard.csv",
        "evaluate d.csv -c J48 --predictions here/./d.csv",
        "evaluate s-wal -c J48 --store s",
        f"evaluate d.csv -c J48 --step '{STOP_WORDS}' --predictions words.txt",
        "evaluate iris --model m --trust-model --train --predictions m",
        "predict c.names --model m --trust-model -o c.data",
        "predict iris --model m --trust-model -o m",
        "inspect d.html --report d.html",
        "show d.html -c J48 --report d.html",
        "convert d.csv --like t.csv t.csv",
        "report d.html -o d.html",
        "verify words.txt --data . --export t.csv",
    ],
)
def test_an_output_that_is_an_input_is_refused(line):
    assert "is an input" in refusal(line)


@pytest.mark.parametrize(
    "line",
    [
        "evaluate d.csv -c J48 --store new --predictions new",
        "evaluate d.csv -c J48 --store new --predictions new-wal",
        "evaluate d.csv -c J48 --predictions out --save-model here/OUT",
        "evaluate d.csv -c J48 --predictions out --plot out/plots",
        "compare d.csv -c J48 -c OneR --export a.csv --save-errors a.csv",
        "compare d.csv -c J48 -c OneR --export a.csv --export a.csv",
        "compare d.csv -c J48 -c OneR --report report.html -o .",
        "compare d.csv -c J48 -c OneR --store paper -o paper",
        "run mine.toml --plot mine.sqlite/plots",
        "reproduce 4.6 --data weather --algorithm KNN --record new --store new",
    ],
)
def test_two_outputs_with_one_name_are_refused(line):
    assert "a name of its own" in refusal(line)


@pytest.mark.parametrize(
    "line",
    [
        "sweep d.csv -c J48 -p M=1:2 --export s.xlsx",
        "evaluate d.csv -c J48 --predictions p.xlsx",
        "evaluate d.csv -c J48 --save-model t.csv",
        "compare d.csv -c J48 -c OneR --save-errors e.arff",
        "predict iris --model m --trust-model -o p.csv.gz",
    ],
)
def test_a_name_that_promises_another_format_is_refused(line):
    assert "would hold" in refusal(line)


def test_a_sweep_is_exported_in_the_format_of_its_ending():
    for name, start in {"s.md": "| ", "s.json": "{", "s.txt": "M,data,"}.items():
        assert cli("sweep", "d.csv", "--grid", "g.toml", "--cv", 2, "--export", name).code == 0
        assert Path(name).read_text().startswith(start)


def test_every_option_that_takes_a_path_is_an_output_or_a_known_input():
    unmarked = set()
    for name in launch.commands():
        for parameter in launch.parts_of(name)[0].parameters:
            kind, *marks = get_args(parameter.annotation)
            is_path = "Path" in str(kind) or "FILE" in (marks[0].metavar or "").split(".")
            if is_path and not any(isinstance(mark, Writes) for mark in marks):
                unmarked.add(parameter.name)
    of_java = {"java_home", "weka_jar", "jars", "packages"}
    assert unmarked == of_java | {"data", "model", "path", "store", "test", "workspace"}


def test_a_table_of_a_paper_is_not_replaced_by_its_own_comparison():
    assert cli("compare", "scores.csv", "-o", ".").code == 0
    table = next(Path("tables").glob("*unrounded.csv"))
    assert "is an input" in refusal(f"compare {table} -o .")


def test_a_dry_run_writes_a_new_study_file_and_replaces_none():
    line = "evaluate d.csv -c J48 --dry-run --save-study"
    assert "replaces nothing" in refusal(f"{line} mine.toml")
    assert [cli(*line.split(), "new.toml").code for _ in range(2)] == [0, 0]
    assert cw.Study.from_file("new.toml").learners == (cw.Recipe("J48"),)


def test_a_study_lists_what_it_reads():
    study = cw.Study(
        data="c.names",
        cost="c.csv",
        steps=[STOP_WORDS],
        resampling=cw.Splitting(test="t.csv"),
        questions=cw.SweepQuestion(grid=("g.toml", "knn")),
    )
    names = [file.path.name for file in study.inputs]
    assert names == ["c.names", "c.data", "t.csv", "c.csv", "g.toml", "words.txt"]


def test_python_refuses_too_even_from_another_folder(tmp_path, monkeypatch):
    compared = cw.compare(["d.csv", "d.html"], ["J48", "OneR"], 2, cost="c.csv")
    swept = cw.sweep("d.csv", "g.toml", resampling=2, store="runs")
    study = cw.Study.from_file("mine.toml")
    before = held()
    with pytest.raises(cw.UsageError, match="is an input"):
        study.save("mine.toml")
    with pytest.raises(cw.UsageError, match="is an input"):
        cw.evaluate("s-wal", "J48", store="s")
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(ROOT)
        for write, result, name in [
            (cw.export, compared, "c.csv"),
            (cw.export, [cw.compare(compared.results, measure="kappa")], "hard.csv"),
            (cw.export, swept, "runs"),
            (cw.export, cw.open_results(tmp_path / "runs"), "runs"),
            (cw.write_report, compared, "d.html"),
        ]:
            with pytest.raises(cw.UsageError, match="is an input"):
                write(result, tmp_path / name)
    with pytest.raises(cw.UsageError, match="would hold CSV"):
        cw.export(swept, "s.xlsx")
    assert held() == before


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_a_replaced_file_keeps_its_rights_and_its_link(mode):
    Path("d.csv").chmod(mode)
    write_text("soft.csv", "new")
    assert Path("d.csv").read_text() == "new"
    assert stat.S_IMODE(Path("d.csv").stat().st_mode) == mode


@posix_only
def test_an_interrupt_leaves_no_temporary_file(tmp_path):
    before = held()
    program = """
import os, signal, threading
from classeval_weka.cli import console, launch
from classeval_weka.support.scratch import scratch_folder
from classeval_weka.support.output_files import writing

def half_way(arguments):
    with console.resumable(None), scratch_folder(), writing("d.csv") as new:
        new.write_text("half")
        os.kill(os.getpid(), signal.SIGINT)
        threading.Event().wait()

launch.main = half_way
launch.run()
"""
    ran = python(program, env=os.environ | {"TMPDIR": str(tmp_path)})
    assert (ran.code, ran.err) == (128 + signal.SIGINT, "Interrupted.\n")
    assert held() == before


@posix_only
def test_stdout_as_an_output_is_added_to_the_file_that_it_is_sent_to():
    program = (
        "from classeval_weka.support.output_files import write_text as w; w('/dev/stdout', 'b')"
    )
    line = f"{shlex.join([sys.executable, '-c', program])} >> words.txt"
    assert spawn("-c", line, command=["sh"]).code == 0
    assert Path("words.txt").read_text() == "the\nb"


@pytest.mark.parametrize(
    "line",
    [
        *(f"compare e.csv -c '\x1b[2J: J48' -c OneR --format {f}" for f in ("csv", "markdown")),
        "evaluate e.csv -c J48 --format weka",
        "evaluate e.csv -c J48 --errors",
        "inspect e.csv",
    ],
)
def test_no_escape_code_reaches_the_terminal(line):
    Path("e.csv").write_text(FILES["d.csv"].replace("yes", "\x1b[2Jyes"))
    ran = cli(*shlex.split(line))
    assert "x1b" in ran.printed
    assert "\x1b" not in ran.out + ran.err


def test_wildcards_are_filled_in_where_files_are_named():
    Path("sets [1]").mkdir()
    for name in "ba":
        Path("sets [1]", f"{name}.csv").write_text(FILES["d.csv"].replace("\n5,2", "\n5,?"))
    # As a wildcard, the ? would stand for the file m.
    words = ["sets [1]/*.csv", "-c", "J48", "-c", "OneR", "--cv", 2, "--missing", "?"]
    assert cli("compare", *words, "--dry-run", "--save-study", "s.toml").code == 0
    data = cw.Study.from_file("s.toml").data
    assert [(source.title, *source.reading["missing"]) for source in data] == [
        ("a", "?"),
        ("b", "?"),
    ]
    assert "takes one file" in refusal("inspect 'sets [1]/?.csv'")
    assert "no such file" in refusal("inspect *.arff")


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_a_temporary_folder_whose_name_is_not_ascii(locale, tmp_path):
    (scratch := tmp_path / "Zoë 数据").mkdir()
    environment = os.environ | {"TMPDIR": str(scratch), "LC_ALL": locale}
    ran = spawn("evaluate", "c.names", "-c", "OneR", "--cv", 2, "--json", env=environment)
    assert (ran.json["total"], "Unable" in ran.err) == (20, False)
    assert not list(scratch.iterdir())
