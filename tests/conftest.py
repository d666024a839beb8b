import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

os.environ["MPLBACKEND"] = "Agg"
# The tests fill every core themselves, and the library's idle threads would spin beside them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The tests see none of the user's WEKA packages, and cannot reach the real repository.
os.environ["CLASSEVAL_HOME"] = os.path.join(os.path.dirname(__file__), "fixtures", "no-such-home")
os.environ["CLASSEVAL_REPOSITORY"] = "not an address"
settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=int(os.environ.get("CLASSEVAL_EXAMPLES", 30)),
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return written


@pytest.fixture(scope="module")
def browser():
    program = (
        shutil.which("chromium")
        or shutil.which("chromium-browser")
        or shutil.which("google-chrome")
    )
    if program is None:
        assert not os.environ.get("CI"), ".ci/run installs Chromium"
        pytest.skip("no Chromium on PATH, so the report is not tested in a browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
