"""The form that changes a run has all that the run had, or says what it lacks."""

from driving import follow, press
from playwright.sync_api import expect

ROWS = "size;class\n" + "".join(f"{n % 9}.5;{'ab'[n % 2]}\n" for n in range(30))


def test_deleted_data_and_a_deleted_baseline_are_named_and_come_back(server, visit):
    data = server.add_data("sizes.csv", ROWS.encode())
    server.send(f"/data/{data}/reading", missing="0.5")
    baseline = server.add_learner("OneR -B 2", name="Rule")
    form = {"activity": "compare", "data": [data, "weather"], "cv": 2, "repeats": 1}
    form |= {"learners": ["1", "2", baseline], "baseline": baseline}
    page = visit(server.run(**form))
    follow(page, "Change and run again")
    command = page.get_by_label("Command").inner_text()
    expect(page.locator(".notice")).to_have_count(0)
    for deleted in (f"/learners/{baseline}", f"/data/{data}"):
        server.send(f"{deleted}/delete")
        assert "have been deleted" in server.send("/new", **form)["problem"]
    page.reload()
    expect(page.locator(".notice")).to_contain_text("the data set sizes, the learner Rule.")
    press(page, "Bring it back")
    expect(page.locator(".notice")).to_have_count(0)
    expect(page.get_by_label("Command")).to_have_text(command)
    expect(page.locator("#baseline-control option:checked")).to_have_text("Rule")
    assert "4 missing values" in server.client.get(f"/data/{data}").text
    for deleted in (f"/learners/{baseline}", f"/data/{data}"):
        server.send(f"{deleted}/delete")
