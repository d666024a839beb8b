"""Each of import-linter's contracts breaks when the code does what it forbids."""

import shutil
import sys
from graphlib import TopologicalSorter

import grimp
from helpers import ROOT, spawn

FAULTS = {
    "support/arrays.py": "from classeval_weka.data import attribute",
    "resampling/folds.py": "from classeval_weka.resampling import holdout, cross_validation",
    "measures/counts.py": "import jpype",
}
LINT = "from importlinter.cli import lint_imports_command as lint; lint(['--no-cache'])"


def test_an_upward_import_a_circle_and_java_outside_the_bridge_are_found(tmp_path):
    package = tmp_path / "classeval_weka"
    shutil.copytree(ROOT / "classeval_weka", package, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for file, line in FAULTS.items():
        with (package / file).open("a", encoding="utf-8") as source:
            source.write(f"\n\ndef hidden():\n    {line}\n")
    ran = spawn("-c", LINT, command=[sys.executable], cwd=tmp_path)
    said = " ".join(ran.out.split())
    assert "Contracts: 0 kept, 3 broken." in said
    assert "No cycles are allowed in classeval_weka.resampling." in said


def test_no_modules_form_a_circle_even_through_the_imports_that_the_contracts_let_pass():
    graph = grimp.build_graph("classeval_weka", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100
