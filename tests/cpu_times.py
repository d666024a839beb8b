"""A pytest plugin that writes down what each test costs. CPU time holds on a busy machine too."""

from contextlib import suppress

import psutil
import pytest


def cpu_seconds():
    """The CPU time of this process, and that of all below it, such as servers and browsers."""
    process = psutil.Process()
    own = process.cpu_times()
    below = own.children_user + own.children_system
    for child in process.children(recursive=True):
        with suppress(psutil.Error):
            times = child.cpu_times()
            below += times.user + times.system + times.children_user + times.children_system
    return own.user + own.system, below


class CpuTimes:
    """Appends a line for each test: all seconds, those of child processes, its mark, its name."""

    def __init__(self, path):
        self.path = path
        self.before = 0.0, 0.0

    def write(self, mark, name):
        now = cpu_seconds()
        # The workers of a killed server leave the tree, and take their time with them.
        own, below = (max(0.0, late - early) for early, late in zip(self.before, now, strict=True))
        self.before = now
        with self.path.open("a", encoding="utf-8") as file:
            file.write(f"{own + below:.2f}\t{below:.2f}\t{mark}\t{name}\n")

    def pytest_collection_finish(self):
        self.write("quick", "collection")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        outcome = yield
        self.write("slow" if item.get_closest_marker("slow") else "quick", item.nodeid)
        return outcome
