"""The conclusion and the command follow MDMF's weights."""

import shlex

from driving import arrived, press
from helpers import cli
from playwright.sync_api import expect


def test_the_conclusion_is_that_of_the_command_that_is_shown(server, visit):
    detail = {"square_size": 0.1, "radius_step": 0.01, "a2": 0.01}
    page = visit(server.run(activity="mdmf", data="iris", learners=["1", "8"], **detail))
    first, command = arrived(page.locator(".conclusion p").first), page.locator("[data-command]")
    before = first.inner_text(), command.inner_text()
    assert before[0].startswith("J48 has the highest")
    page.get_by_role("spinbutton", name="a2").fill("50")
    expect(first).to_contain_text("With your weights (a2 = 50), ZeroR has the highest")
    words = shlex.split(command.inner_text())
    assert (words[-2:], words.count("--a2")) == (["--a2", "50"], 1)
    assert first.inner_text().partition("), ")[2] in " ".join(cli(*words[1:]).out.split())
    press(page, "Reset the weights")
    expect(first).to_have_text(before[0])
    expect(command).to_have_text(before[1])
