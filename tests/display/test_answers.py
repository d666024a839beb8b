"""What every result gets from its base class."""

import json
from dataclasses import dataclass, replace

import pytest
from helpers import python

import classeval_weka as cw
from classeval_weka.display.writers.pages import document_html
from classeval_weka.display.writers.terminal import terminal_text


@dataclass
class Census(cw.Answer):
    """A result from outside the package."""

    counts: dict

    def to_dict(self):
        return {"counts": self.counts}

    def document(self):
        rows = [[label, str(count)] for label, count in self.counts.items()]
        table = cw.Table("Rows by class", ["Class", "Rows"], rows)
        return cw.Document("Census", conclusion=["Cats lead."], blocks=[table])

    def method_sentences(self):
        yield ("We counted the rows by hand.",)


CENSUS = Census({"cat": 3, "<b>dog</b>": 2})
RESULTS = {
    "evaluate": lambda: cw.evaluate("weather", "OneR", 2),
    "compare": lambda: cw.compare("weather", ["OneR", "ZeroR"], 2),
    "inspect": lambda: cw.inspect_data("weather"),
    "tree": lambda: cw.show("weather", "J48"),
    "rules": lambda: cw.show("weather", "OneR"),
    "predict": lambda: cw.predict(cw.fit("weather", "OneR"), "weather"),
    "bounds": lambda: cw.vc_bounds("weather", "J48"),
    "lengths": lambda: cw.description_lengths("weather", "J48"),
    "schemes": lambda: cw.schemes("C4.5", kind="classifier"),
    "scheme": lambda: cw.describe_scheme("OneR"),
    "methods": cw.methods,
    "thesis": lambda: cw.reproduce(["2.2"]),
    "study": lambda: cw.Study(
        data="weather", learners="J48", questions=[cw.VcQuestion(), cw.MdlQuestion()]
    ).run(),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_every_result_has_json_a_frame_and_a_notebook_view(kind):
    found = RESULTS[kind]()
    assert isinstance(found, cw.Answer)
    assert json.dumps(found.to_dict(), allow_nan=False)
    assert len(found.to_frame()) > 0
    view = found._repr_html_()
    assert view.count("<article") == len(found.documents())
    assert "<table" in view or "<pre" in view
    assert "<img" not in view


def test_a_result_from_outside_is_shown_everywhere(tmp_path):
    assert "Cats lead." in terminal_text(CENSUS.document())
    assert CENSUS.to_frame().to_numpy().tolist() == [["cat", "3"], ["<b>dog</b>", "2"]]
    assert "&lt;b&gt;dog" in CENSUS._repr_html_()
    assert cw.export_text(CENSUS, "csv") == "Class,Rows\ncat,3\n<b>dog</b>,2\n"
    cw.write_report(CENSUS, tmp_path / "report.html")
    assert "Rows by class" in (tmp_path / "report.html").read_text()
    cw.write_paper(CENSUS, tmp_path / "paper")
    assert "Cats lead." in (tmp_path / "paper" / "main.tex").read_text()
    assert "We counted the rows by hand." in (tmp_path / "paper" / "methods.md").read_text()


def test_showing_an_evaluation_imports_no_other_question():
    code = (
        "import sys, classeval_weka.questions.answers, classeval_weka.questions.evaluate.question;"
        "print(*sys.modules)"
    )
    loaded = python(code).out.split()
    folders = {
        name.split(".")[2] for name in loaded if name.startswith("classeval_weka.questions.")
    }
    assert folders <= {"answers", "registry", "evaluate"}
    assert not {"jinja2", "matplotlib", "pandas"} & set(loaded)


def test_a_report_folds_the_textbooks_intervals_away():
    page = document_html(replace(RESULTS["evaluate"]().document(), panels=[]))
    assert "<summary>As in the textbook</summary>" in page
    assert "<details open" not in page
