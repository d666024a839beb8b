"""Given probabilities, subgroups and recalibration in the workbench."""

import io
import zipfile

from driving import cells, follow, press, start, tick
from playwright.sync_api import expect

RISKS = "risk,sex,died\n" + "".join(
    f"{(n % 10 + 0.5) / 10},{'fm'[n % 3 == 0]},{int(n * 7 % 11 < n % 10)}\n" for n in range(120)
)


def test_a_column_of_risks_is_judged_without_a_learner(server, visit):
    page = visit(f"/new?data={server.add_data('risks.csv', RISKS)}")
    tick(page, "Judge risks")
    expect(page.get_by_role("group", name="Test options").get_by_role("radio")).to_have_count(1)
    expect(page.locator(".measures")).to_contain_text("brier")
    expect(page.locator(".measures")).not_to_contain_text("leaves")
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("Column of probabilities")
    page.get_by_label("Column of probabilities").select_option("risk")
    start(page)
    events = RISKS.count(",1\n")
    assert cells(page, "The risks of the label 1")[1][1] == f"{events / 60:.4f}"
    expect(page.locator(".headline")).to_contain_text(f"Observed/expected{events / 60:.2f}")
    follow(page, "Take it along")
    expect(page.locator("#command")).to_have_text("classeval evaluate risks.csv --probability risk")


def test_a_calibrated_run_with_subgroups_gives_a_model_card(server):
    data = server.add_data("sexes.csv", RISKS)
    asked = {"calibrate": "logistic", "by": "sex", "cv": "2"}
    run = server.run(activity="evaluate", data=data, learners="1", **asked)
    assert "By sex: the risks" in server.client.get(run).text
    assert "Logistic recalibration" in server.client.get(f"{run}/model").text
    card = zipfile.ZipFile(io.BytesIO(server.client.get(f"{run}/files/paper.zip").content))
    assert "TRIPOD+AI" in card.read("report.html").decode()
