"""From a dropped file to predictions, by way of `choose`."""

import re
import tomllib

from driving import arrived, press
from playwright.sync_api import expect

import classeval_weka as cw

IS_BESIDE = """() => {
    const box = part => document.querySelector(`.so-far ${part}`).getBoundingClientRect();
    return box(".scroll").right < box(".plots").left;
}"""


def test_a_newcomer_gets_from_a_file_to_predictions(visit, server, tmp_path):
    frame = cw.load("iris").to_frame()
    frame.to_csv(tmp_path / "flowers.csv", index=False)
    frame.iloc[[0, 149], :-1].to_csv(tmp_path / "new.csv", index=False)
    page = visit()
    page.locator("input[type=file]").first.set_input_files(tmp_path / "flowers.csv")
    press(page, "Choose the best classifier")
    live = page.locator(".so-far")
    expect(live.get_by_role("cell", name="ok", exact=True).nth(3)).to_be_visible()
    page.wait_for_function("document.querySelector('.so-far img')?.naturalWidth > 0")
    assert page.evaluate(IS_BESIDE)
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    run = page.url
    press(page, "Stop, and take the best so far")
    expect(arrived(page.locator(".conclusion"))).to_contain_text("on new rows; always guessing")
    finished = page.locator(".headline dd").last.inner_text()
    expect(page.locator(".caption").first).to_have_text(re.compile(f"^{finished} finished"))
    page.locator("input[type=file]").set_input_files(tmp_path / "new.csv")
    arrived(page.get_by_role("link", name="Download all predictions"))
    lines = server.client.get(f"{page.url}/files/predictions.csv").text.splitlines()
    assert ("Iris-setosa" in lines[1], "Iris-virginica" in lines[2]) == (True, True)
    study = tomllib.loads(server.client.get(f"{run}/files/study.toml").text)
    assert "J48" in study["choose"]["candidates"]
    assert study["data"] == ["flowers.csv"]
