"""A real workbench in a process of its own, and what a user does to its pages."""

import re
import subprocess
import time

import httpx
from helpers import COMMAND

PATIENCE = 120
"""Seconds. Only a test that fails waits so long."""
ENDLESS = "MultilayerPerceptron -N 2000000000"


class Server:
    """`classeval serve`, and a client that has its token."""

    def __init__(self, workspace, *flags):
        self.workspace, self.log = workspace, workspace.with_suffix(".log")
        words = [*COMMAND, "serve", "--workspace", workspace, "--no-browser", "--port", "0", *flags]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=log, text=True)
        self.address = self.process.stdout.readline().strip()
        self.base, _, self.token = self.address.partition("/?token=")
        assert self.token, self.log.read_text()
        self.client = httpx.Client(
            base_url=self.base,
            headers={"Authorization": f"token {self.token}"},
            timeout=PATIENCE,
            trust_env=False,
        )

    def __enter__(self):
        return self

    def __exit__(self, *raised):
        self.kill()

    def kill(self):
        """As kill -9 does."""
        self.process.kill()
        self.process.communicate()
        self.client.close()

    def send(self, path, files=None, **fields):
        """Posts a form as the pages' script does, and gives the answer."""
        headers = {"Accept": "application/json"}
        return self.client.post(path, data=fields, files=files, headers=headers).json()

    def add_data(self, name, content):
        """The number of a new data set."""
        return self.send("/data", files={"files": (name, content)})["address"].rpartition("/")[2]

    def add_learner(self, scheme, **fields):
        """The number of a new learner."""
        fields = self.learner_form(scheme) | fields
        return self.send("/learners/new", **fields)["address"].rpartition("-")[2]

    def learner_form(self, scheme):
        """The scheme, with those of its switches that its form would send."""
        page = self.client.get("/learners/new", params={"scheme": scheme}).text
        ticked = re.findall(r'type="checkbox" id="[^"]*" name="([^"]*)"[^>]* checked', page)
        return {"scheme": scheme} | dict.fromkeys(ticked, "on")

    def text_once(self, path, pattern):
        """The page, as soon as it matches."""
        deadline = time.monotonic() + PATIENCE
        while not re.search(pattern, text := self.client.get(path).text):
            assert time.monotonic() < deadline, text
            time.sleep(0.1)
        return text

    def run(self, **fields):
        """The address of a run that has its result."""
        answer = self.send("/new", **fields)
        assert "address" in answer, answer
        text = self.text_once(answer["address"], "Take it along|This run failed")
        assert "This run failed" not in text, text
        return answer["address"]

    def open(self, browser, path="/", **options):
        """A page with cookies of its own. Errors and foreign requests are kept in `problems`."""
        page = browser.new_context(base_url=self.base, **options).new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.problems = []

        def log(line):
            # A form that is refused shows its own message.
            if line.type == "error" and "status of 422" not in line.text:
                page.problems.append(line.text)

        page.on("console", log)
        page.on("pageerror", lambda error: page.problems.append(error))
        page.on("request", lambda r: r.url.startswith(self.base) or page.problems.append(r.url))
        page.goto(f"{path}{'&' if '?' in path else '?'}token={self.token}")
        return page


def settle(page):
    """Waits until a form that was sent has its answer, and the page is whole, scripts and all."""
    page.locator("form[aria-busy=true]").wait_for(state="detached")
    page.wait_for_load_state("domcontentloaded")


def arrived(part):
    """A part of a page, once all of that page is there. A part can show before the rest."""
    part.wait_for()
    settle(part.page)
    return part


def press(page, name):
    arrived(page.get_by_role("button", name=name, exact=True)).click()
    settle(page)


def follow(page, name):
    arrived(page.get_by_role("link", name=name, exact=True)).click()
    settle(page)


def tick(page, *names):
    """Chooses in the Run form, which is made anew after each choice."""
    for name in names:
        choice = page.locator(".pick").filter(has_text=re.compile(rf"^\s*{re.escape(name)}\s"))
        if not choice.first.locator("input").is_checked():
            choice.first.click()
            page.locator("form:not([data-stale])#study").wait_for()


def start(page):
    """Starts the run, and waits for its result."""
    press(page, "Start")
    arrived(page.get_by_role("link", name="Take it along"))


def cells(page, title):
    """The body of the table whose title begins so."""
    table = arrived(page.get_by_role("region", name=re.compile(f"^{re.escape(title)}")).first)
    return table.locator("tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))"
    )


def download(page, name):
    """The path of one of the files under "Take it along"."""
    with page.expect_download() as started:
        follow(page, name)
    return started.value.path()
