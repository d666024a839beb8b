import pytest
from driving import PATIENCE, Server
from playwright.sync_api import expect

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("workbench") / "workspace") as started:
        yield started
    assert "Traceback" not in started.log.read_text()


@pytest.fixture
def visit(server, browser):
    """Opens pages, and fails the test if one had an error or went to the network."""
    pages = []

    def opened(path="/", **options):
        pages.append(server.open(browser, path, **options))
        return pages[-1]

    yield opened
    for page in pages:
        page.context.close()
    assert [problem for page in pages for problem in page.problems] == []


@pytest.fixture(scope="session")
def iris_run(server):
    """The address of J48 on iris."""
    return server.run(activity="evaluate", data="iris", learners="1")
