import gc
import os
import shutil
from pathlib import Path

import pytest
from cpu_times import CpuTimes
from hypothesis import HealthCheck, settings

os.environ["MPLBACKEND"] = "Agg"
# The tests fill every core themselves, and the library's idle threads would spin beside them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Or each process that a test starts would compile the package anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# The tests see none of the user's WEKA packages, and cannot reach the real repository.
os.environ["CLASSEVAL_HOME"] = os.path.join(os.path.dirname(__file__), "fixtures", "no-such-home")
os.environ["CLASSEVAL_CACHE"] = str(Path(__file__).parents[1] / ".pytest_cache" / "classeval")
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
# Nearly all that the tests allocate is freed by its count, so searching often for cycles is waste.
gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption(
        "--cpu-times",
        type=Path,
        metavar="FILE",
        help="append each test's CPU seconds to FILE, those of its child processes included",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: run only by scripts/test --all")
    if path := config.getoption("--cpu-times"):
        config.pluginmanager.register(CpuTimes(path.resolve()))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="module", autouse=True)
def _survivors_left_unsearched():
    """JPype has Python search all its objects whenever Java collects, imported modules too."""
    gc.collect()
    gc.freeze()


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
