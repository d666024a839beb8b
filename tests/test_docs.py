"""Runs every command and Python example of the README and the manual."""

import re
import runpy
import shlex
import shutil
import sys
import tomllib

import api_reference
import nbformat
import pytest
from helpers import ROOT, cli, python, spawn
from nbclient import NotebookClient

import classeval_weka as cw
from classeval_weka.study.registry import BUILT_IN

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = ROOT / "docs" / "examples"
SHORT_FORMS = {
    "classeval run study.toml -o paper": "classeval run study.toml --dry-run",
    "classeval choose loans.csv --save-model best.model": (
        "classeval choose loans.csv --save-model best.model --budget 6"
    ),
    "classeval reproduce": "classeval reproduce 4.5",
    "classeval reproduce 3.4 --exact": "classeval reproduce 3.3",
    "classeval reproduce 4.6 --store table-4.6.sqlite": (
        "classeval reproduce 4.6 --algorithm KNN --data weather --store t"
    ),
    "scripts/test": "scripts/test -n 0 --collect-only -q tests/test_docs.py",
    ".venv/bin/python scripts/benchmark.py": ".venv/bin/python scripts/benchmark.py steps/diabetes",
    "python scripts/reproduce_paper3.py paper3": (
        "python scripts/reproduce_paper3.py paper3 --data iris --algorithm KNN"
    ),
}
# These change the checkout, need a cluster or take long, so tests of their own run them.
RUN_ELSEWHERE = {
    "classeval serve": "test_the_printed_address_sets_a_cookie_that_scripts_cannot_read",
    "pip install": "test_an_installed_copy_has_its_data_and_its_jar",
    "api_reference.py": "test_the_api_reference_is_current",
    "build_jar.py": "test_the_jar_is_built_from_its_source",
    "simulation.py": "test_every_default_keeps_its_promise",
    "dask ": "test_a_dask_cluster_that_loses_a_worker_agrees",
    "--scheduler": "test_a_dask_cluster_that_loses_a_worker_agrees",
}


def blocks(page):
    return re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text())


def shortened(line):
    return SHORT_FORMS.get(line.removeprefix("scripts/") if "classeval" in line else line, line)


def run_command(line):
    program, *words = shlex.split(shortened(line))
    if program.endswith("classeval"):
        return cli(*words)
    if program.endswith("python"):
        return spawn(ROOT / words[0], *words[1:], command=[sys.executable])
    return spawn(*words, command=[ROOT / program])


def stop_at_the_first_fit(event):
    """By then, the whole study has been checked."""
    if isinstance(event, cw.Progress):
        raise cw.Cancelled("Sound.")


@pytest.fixture
def in_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page(page, in_examples):
    tests = "".join(path.read_text() for path in (ROOT / "tests").rglob("test_*.py"))
    printed = ""
    for language, text in blocks(page):
        assert language in ("sh", "text", "python", "pycon", "toml", "none")
        # Only the reference's sessions run, as the docstrings that they come from.
        assert language != "pycon" or page == api_reference.PAGE
        if language == "text":
            assert set(text.splitlines()) <= set(printed.splitlines())
        if language == "toml" and text != (EXAMPLES / "svm.toml").read_text():
            table = {"data": ["iris"], "learners": ["J48"], **tomllib.loads(text)}
            with cw.Runner(on_event=stop_at_the_first_fit) as runner, pytest.raises(cw.Cancelled):
                runner.run(cw.Study.from_dict(table))
        for line in text.splitlines() if language == "sh" else ():
            if other := next((name for part, name in RUN_ELSEWHERE.items() if part in line), None):
                assert f"def {other}(" in tests
                continue
            ran = run_command(line.partition(" #")[0].strip())
            assert ran.code == 0, (line, ran.err)
            printed = ran.out
    if code := "\n".join(text for language, text in blocks(page) if language == "python"):
        ran = python(code)
        assert ran.code == 0, ran.err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_manual_names_the_whole_public_api():
    """The reference is made from the names, and prose may use a word such as "lift" by chance."""
    manual = "".join(page.read_text() for page in PAGES if page != api_reference.PAGE)
    code = " ".join(re.findall(r"(?s)```.*?```|`[^`]+`", manual))
    names = [*cw.__all__, *(f"plots.{name}" for name in cw.plots.__all__)]
    assert [name for name in names if not re.search(rf"\b{re.escape(name)}\b", code)] == []


def first_cells(page, heading):
    """The names in the first column of each table under the heading."""
    section = (
        (ROOT / "docs" / page).read_text().partition(f"## {heading}\n")[2].partition("\n## ")[0]
    )
    tables = re.findall(r"(?m)(?:^\|.*\n)+", section)
    return [re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^\|[^|]*", table))) for table in tables]


def commands():
    return re.findall(r"(?m)^  ([a-z]+)  ", cli("--help").out)


def test_the_python_page_accounts_for_every_command():
    questions, others = first_cells("python.md", "The function for each command")
    assert sorted(questions) == sorted(BUILT_IN)
    assert sorted(questions + others) == sorted(commands())


def test_the_flags_of_a_long_run_go_with_the_commands_that_its_page_names():
    flags = {"jobs", "store", "timeout", "isolate", "scheduler", "retry-failed", "plain-weka"}
    every = flags | {"dry-run"}
    taken = {
        command: every & set(re.findall(r"(?m)^  (?:-\w, )?--([\w-]+)", cli(command, "--help").out))
        for command in commands()
    }
    trains = [key for key in BUILT_IN if key != "predict"]
    expected = dict.fromkeys([*trains, "run"], every) | {"reproduce": flags, "verify": {"jobs"}}
    assert {command: found for command, found in taken.items() if found} == expected


def test_the_table_of_packages_is_in_the_order_of_the_layers():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    layers = project["tool"]["importlinter"]["contracts"][0]["layers"]
    height = {name: -place for place, layer in enumerate(layers) for name in layer.split(" | ")}
    packages = [path.parent.name for path in ROOT.glob("classeval_weka/*/__init__.py")]
    listed = first_cells("contributing.md", "Architecture")[1]
    assert sorted(listed) == sorted(packages)
    assert listed == sorted(listed, key=height.get)


def test_the_api_reference_is_current():
    assert api_reference.PAGE.read_text() == api_reference.reference()


def test_the_readme_leads_to_every_page():
    assert [
        page.name for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text()
    ] == []


def test_the_bagging_example(capsys):
    runpy.run_path(str(EXAMPLES / "bagging.py"))
    assert capsys.readouterr().out.count("94.73 ± 5.30") == 2


@pytest.mark.slow
def test_the_notebook(in_examples):
    executed = NotebookClient(nbformat.read("tour.ipynb", as_version=4), timeout=200).execute()
    shown = [
        kind
        for cell in executed.cells
        for output in cell.get("outputs", ())
        for kind in output.get("data", ())
    ]
    assert shown.count("text/html") == 4
