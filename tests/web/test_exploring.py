"""What can be done with a result: explore it, take it along, and check other people's."""

import csv
import io
import zipfile

import pytest
from driving import cells, download, follow, press
from helpers import EXPLORER, ROOT, cli, data_path, opened, python
from playwright.sync_api import expect

import classeval_weka as cw
from classeval_weka.support.rounding import fixed

VERSICOLOR, VIRGINICA = "Iris-versicolor", "Iris-virginica"


def test_a_cell_lists_its_rows(visit, iris_run):
    page = visit(iris_run)
    page.get_by_title(f"of {VERSICOLOR} that were called {VIRGINICA}").press("Enter")
    listed = cells(page, f"3 rows of {VERSICOLOR}, called {VIRGINICA}")
    wanted = cw.evaluate("iris", "J48").cell(VERSICOLOR, VIRGINICA, keep="petalwidth")
    assert [int(row[0]) for row in listed] == wanted.columns["row"]
    assert [float(row[-1]) for row in listed] == wanted.columns["petalwidth"]


def test_the_slider_moves_the_matrix_and_the_point(server, visit):
    page = visit(server.run(data="iris", learners="2") + "/threshold")
    page.get_by_label("Positive class").select_option(label=VIRGINICA)
    page.wait_for_url("**positive=2**")
    for x in (30, 380):
        page.get_by_role("slider").click(position={"x": x, "y": 8})
        shown = page.get_by_role("spinbutton").input_value()
        flags = ["--positive", VIRGINICA, "--threshold", shown, "--json"]
        decision = cli("evaluate", "iris", "-c", "NaiveBayes", *flags).json["decision"]
        counts = [f"{decision[key]:g}" for key in ("tp", "fn", "fp", "tn")]
        expect(page.locator("[data-cell]")).to_have_text(counts)
        found, cleared = (decision[key]["value"] for key in ("sensitivity", "specificity"))
        expect(page.locator(".rates dd").first).to_have_text(fixed(found))
        point = [float(page.get_attribute("circle", name)) for name in ("cx", "cy")]
        assert point == pytest.approx([100 - 100 * cleared, 100 - 100 * found], abs=0.01)
    page.locator("[data-figure=tn]").click()
    expect(page.locator(".cell h2")).to_contain_text(f"{counts[3]} rows of any other class")
    follow(page, "Next")
    expect(page.locator(".pager")).to_contain_text("Page 2 of 2")
    page.wait_for_url(f"**threshold={shown}")
    page.reload()
    expect(page.locator("[data-cell]")).to_have_text(counts)


def test_the_tree_zooms_and_the_explorers_text_is_one_click_away(visit, iris_run):
    page = visit(iris_run)
    follow(page, "Explorer's text")
    printed = cli("evaluate", "iris", "-c", "J48", "--format", "weka").out
    shown, printed = (
        [line for line in text.splitlines() if not line.startswith("Time taken")]
        for text in (page.text_content("#buffer"), printed)
    )
    assert shown == printed
    follow(page, "Model")
    page.wait_for_load_state()
    tree = page.locator("zoom-view img").first
    fitted = tree.bounding_box()["width"]
    press(page, "Zoom in")
    assert tree.bounding_box()["width"] == pytest.approx(1.4 * fitted, abs=2)


def test_what_is_taken_along_repeats_the_run(server, visit, browser, tmp_path, monkeypatch):
    data = server.add_data("my plants.csv", (ROOT / "docs/examples/plants.csv").read_bytes())
    page = visit(server.run(data=data, learners="1", cv=5, seed=3) + "/along")
    figures = page.request.get(page.url.replace("along", "files/figures.json")).json()
    zipfile.ZipFile(download(page, "Input files")).extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert download(page, "Study file").read_text() == (tmp_path / "study.toml").read_text()
    (again,) = cli("run", "study.toml", "--json").json["evaluations"]
    assert again["confusion"] == figures["confusion"]
    program = page.text_content("#python").replace("cw.write_report(", "print(result.accuracy)  #")
    assert float(python(program).out) == figures["accuracy"]

    cli("evaluate", "my plants.csv", "-c", "J48", "--cv", 5, "--seed", 3, "--predictions", "p.csv")
    assert download(page, "Predictions").read_text() == (tmp_path / "p.csv").read_text()
    model = page.locator(".download", has_text="Trained on all rows").get_by_role("link")
    (tmp_path / "m.model").write_bytes(page.request.get(model.evaluate("a => a.href")).body())
    assert str(cw.load_model("m.model", trust=True)) == str(cw.fit("my plants.csv", "J48"))
    assert {"main.tex", "methods.tex"} <= set(
        zipfile.ZipFile(download(page, "Paper folder")).namelist()
    )

    report = opened(browser, download(page, "Report").replace(tmp_path / "report.html"))
    assert f"{100 * figures['accuracy']:.2f} %" in report.inner_text(".conclusion")
    widths = report.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert widths and all(widths)
    assert str(server.workspace) not in report.content()
    assert not report.problems


def test_a_new_file_is_predicted_and_read_as_the_training_file_was(server, visit, write):
    rows = "".join(f"{n % 9}.5,{'low' if n % 9 < 3 else 'high'}\n" for n in range(36))
    data = server.add_data("levels.csv", f"level,class\n{rows}")
    server.send(f"/data/{data}/reading", missing="-999")
    page = visit(server.run(data=data, learners="1") + "/predict")
    page.set_input_files("[type=file]", write("new.csv", "name,level\nA,0.5\nB,8.5\nC,-999\n"))
    page.get_by_label("Columns to copy").fill("name")
    press(page, "Predict")
    assert [row[1:3] for row in cells(page, "3 predictions")] == [
        ["A", "low"],
        ["B", "high"],
        ["C", "high"],
    ]
    saved = csv.DictReader(io.StringIO(download(page, "Download all predictions").read_text()))
    assert [float(row["p(low)"]) for row in saved] == pytest.approx([1, 0, 1 / 3])


def test_a_model_of_filtered_data_predicts_a_file_as_it_comes(server, visit):
    page = visit(server.run(data="weather", learners="3", filters="Normalize") + "/predict")
    page.set_input_files("[type=file]", data_path("weather"))
    press(page, "Predict")
    saved = csv.DictReader(io.StringIO(download(page, "Download all predictions").read_text()))
    model = cw.fit("weather", "IBk", filters=["Normalize"])
    assert [row["predicted"] for row in saved] == cw.predict(model, "weather").values


def test_a_stored_run_whose_model_lacks_its_filters_predicts_nothing(server):
    run = server.run(data="weather", learners="8", filters="Normalize", mode="train")
    (path,) = (server.workspace / run.strip("/")).rglob("model.model")
    cw.load_model(path, trust=True).model.save(path)
    files = {"files": ("new.csv", b"outlook,temperature,humidity,windy\nsunny,85,85,FALSE\n")}
    assert "without its filters" in server.send(f"{run}/predict", files=files)["problem"]


def test_pasted_output_is_checked_against_the_data_that_it_names(visit):
    page = visit("/check")
    page.get_by_role("textbox").first.fill((EXPLORER / "01_iris_j48_cv10.txt").read_text())
    press(page, "Check it")
    expect(page.locator(".headline")).to_contain_text("It reproduces")
    follow(page, "Change and run again")
    text = page.get_by_role("textbox").first
    expect(text).not_to_have_value("")
    text.fill(text.input_value().replace("0.1586", "0.1234"))
    press(page, "Check it")
    assert cells(page, "Differences") == [["Root mean squared error", "0.1234", "0.1586"]]


def test_dropped_buffers_get_a_line_each(visit):
    page, names = visit("/check"), ["02_weather_j48U_train.txt", "04_iris_ibk1_split66.txt"]
    page.set_input_files("[type=file]", [EXPLORER / name for name in names])
    press(page, "Check it")
    assert [row[:2] for row in cells(page, "Files")] == [[name, "match"] for name in names]


def test_a_table_of_the_thesis_has_the_command_lines_verdicts(visit):
    page = visit("/thesis")
    press(page, "Table 4.5")
    marks = {"✓": "exact", "≈": "close", "✗": "differs"}
    shown = [marks[ours[-1]] for row in cells(page, "Table 4.5") for ours in row[2:-1:2]]
    assert shown == [cell["verdict"] for cell in cli("reproduce", "4.5", "--json").json["cells"]]
    run = page.url
    follow(page, "Thesis")
    expect(page.locator("li", has_text="Table 4.5")).to_contain_text(
        f"{shown.count('exact')} exact"
    )
    follow(page, "Table 4.5")
    page.wait_for_url(run)


def test_the_threshold_tab_opens_at_the_runs_own_threshold(server):
    run = server.run(data="weather", learners="2", positive="no", threshold="0.3")
    own = server.client.get(f"{run}/threshold").text
    other = server.client.get(f"{run}/threshold?positive=0").text
    assert 'required value="0.3"' in own
    assert 'required value="0.5"' in other
