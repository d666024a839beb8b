"""The store and the executors, under the failures that they promise to survive."""

import os
import re
import resource
import shlex
import signal
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing, contextmanager, suppress

import psutil
import pytest
from helpers import COMMAND, cli, spawn

import classeval_weka as cw
from classeval_weka.bridge import settings
from classeval_weka.bridge.arithmetic import PORTABLE, PORTABLE_OPTIONS, arithmetic

SMALL = [
    "sweep",
    "labor",
    "-c",
    "J48",
    "-c",
    "IBk",
    "-c",
    "IBk -K 3",
    "-c",
    "SMO",
    "-c",
    "MultilayerPerceptron -N 9",
    "--json",
]
LONGER = [
    "sweep",
    "iris",
    "-c",
    "MultilayerPerceptron -N 50",
    "-p",
    "S=1:24",
    "--plain-weka",
    "--json",
]
ONE_AT_A_TIME = [*LONGER, "--jobs", 1]
"""A run that lasts long enough to be stopped half way, however many cores there are."""
ENDLESS = "MultilayerPerceptron -N 2000000000"


@pytest.fixture(scope="module")
def unbroken():
    return cli(*LONGER).json["rows"]


def count_records(store):
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"file:{store}?mode=ro", uri=True)) as db:
        return db.execute("SELECT count(*) FROM records").fetchone()[0]
    return 0


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def started(*arguments, **options):
    return subprocess.Popen(
        [*COMMAND, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


def test_serial_threaded_and_isolated_runs_agree():
    serial, *others = (
        cli(*SMALL, *how).json["rows"] for how in (["--jobs", 1], ["--jobs", 3], ["--isolate"])
    )
    assert others == [serial, serial]


def test_a_killed_run_resumes(tmp_path, unbroken):
    store = tmp_path / "s"
    with started(*ONE_AT_A_TIME, "--store", store) as process:
        wait_until(lambda: count_records(store) > 40)
        process.kill()
    kept = count_records(store)
    assert cli(*LONGER, "--store", store, "--dry-run").json["stored"] == kept < 240
    resumed = cli(*LONGER, "--store", store).json
    assert (resumed["rows"], resumed["computed"] + resumed["reused"]) == (unbroken, 24)
    assert 3 <= resumed["reused"] < 24


def test_without_a_store_ctrl_c_prints_how_to_continue(tmp_path, unbroken):
    with started(*ONE_AT_A_TIME, env=os.environ | {"TMPDIR": str(tmp_path)}) as process:
        wait_until(
            lambda: any(count_records(store) > 40 for store in tmp_path.glob("*/run.sqlite"))
        )
        process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
    resumed = cli(*shlex.split(said.splitlines()[-1])[1:]).json
    assert resumed["rows"] == unbroken
    assert resumed["reused"] >= 3


def test_a_full_disk_loses_nothing(tmp_path, unbroken):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    full = spawn(*LONGER, "--store", tmp_path / "s", preexec_fn=limit_files)
    assert full.code == 2
    assert "disk may be full" in full.err
    assert count_records(tmp_path / "s") > 0
    assert cli(*LONGER, "--store", tmp_path / "s").json["rows"] == unbroken


def test_failures_and_timeouts_become_records(tmp_path, write):
    grid = write(
        "g.txt", f"J48\nJ48 -C 7\nLinearRegression\nMultilayerPerceptron -N 5\n{ENDLESS}\n"
    )
    words = [
        "sweep",
        "iris",
        "--grid",
        grid,
        "--cv",
        2,
        "--timeout",
        4,
        "--store",
        tmp_path / "s",
        "--json",
    ]
    ran = cli(*words)
    (row,) = ran.json["rows"]
    assert [entry["status"] for entry in row["configurations"]] == [
        "ok",
        "failed",
        "failed",
        "ok",
        "timeout",
    ]
    assert (ran.code, row["failed"], row["timed_out"], row["configurations"][1]["accuracy"]) == (
        1,
        2,
        1,
        None,
    )
    assert "out of range" in row["configurations"][1]["error"]
    assert cli(*words).json["computed"] == 0
    grid.write_text("J48\nJ48 -C 7\n")
    assert cli(*words, "--retry-failed").json["computed"] == 1


class Crashing(cw.Learner):
    name = "crashing"

    def fit(self, data, rows=None):
        from classeval_weka.bridge.jvm import java

        java("java.lang.Runtime").getRuntime().halt(7)


def test_a_fit_that_kills_its_jvm_costs_only_itself():
    results = cw.compare("iris", [Crashing(), "J48"], cw.CrossValidation(2), isolate=True).results
    assert [trial.status for trial in results] == ["failed", "ok"]
    assert "died (exit status 7)" in results.trials[0].error


def test_workers_do_not_outlive_a_killed_parent():
    with started("sweep", "iris", "-c", ENDLESS, "--isolate", "--jobs", 1) as process:
        (child,) = wait_until(lambda: psutil.Process(process.pid).children())
        wait_until(lambda: child.num_threads() > 10)
        process.kill()
    assert wait_until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)


@contextmanager
def cluster(folder, environments):
    dask = [sys.executable, "-m", "distributed.cli.dask_scheduler"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    place = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        folder / "scheduler.json",
    ]
    processes = [subprocess.Popen([*dask, "--port", "0", *place], **quiet)]
    try:
        dask[-1] = "distributed.cli.dask_worker"
        worker = [*dask, "--nthreads", "1", "--no-nanny", *place]
        processes += [
            subprocess.Popen(worker, env=os.environ | extra, **quiet) for extra in environments
        ]
        address = wait_until(
            lambda: place[-1].exists() and re.search(r"tcp://[\d.:]+", place[-1].read_text())
        )[0]
        from distributed import Client

        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(len(environments), timeout=120)

        def add_worker(extra):
            processes.append(subprocess.Popen(worker, env=os.environ | extra, **quiet))

        yield address, processes[1:], add_worker
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker_agrees(tmp_path, unbroken):
    with cluster(tmp_path, [{}, {}]) as (address, workers, _):
        with started(*LONGER, "--scheduler", address, "--store", tmp_path / "s") as process:
            wait_until(lambda: count_records(tmp_path / "s") > 20)
            workers[0].kill()
            assert count_records(tmp_path / "s") < 240
            said = process.communicate()[1]
        assert process.returncode == 0, said
    stored = cli(*LONGER, "--store", tmp_path / "s").json
    assert (stored["rows"], stored["computed"]) == (unbroken, 0)


@pytest.mark.parametrize(
    ("entry", "text", "said"),
    [("weka/core/version.txt", "3-8-6", "WEKA 3.8.6"), ("patch.txt", "mine", "WEKA 3.9.6 #")],
)
def test_a_dask_worker_with_another_weka_is_refused(tmp_path, entry, text, said):
    with (
        zipfile.ZipFile(settings.weka_jar()) as ours,
        zipfile.ZipFile(tmp_path / "weka.jar", "w") as other,
    ):
        for name in set(ours.namelist()) - {entry}:
            other.writestr(name, ours.read(name))
        other.writestr(entry, text)
    with cluster(tmp_path, [{"CLASSEVAL_WEKA_JAR": str(tmp_path / "weka.jar")}]) as (address, *_):
        ran = cli(*SMALL, "--scheduler", address, "--store", tmp_path / "s")
    assert (ran.code, count_records(tmp_path / "s")) == (2, 0)
    assert f"A worker has {said}" in ran.err


def fitting_child(worker):
    """The worker's process with a JVM, once that is well past starting."""
    (child,) = wait_until(lambda: psutil.Process(worker.pid).children())
    wait_until(lambda: child.cpu_times().user > 2)
    return child


@pytest.mark.slow
def test_a_late_dask_worker_with_other_arithmetic_is_refused(tmp_path):
    if arithmetic() == PORTABLE:
        pytest.skip("this processor has one arithmetic only")
    words = ["sweep", "iris", "-c", ENDLESS, "--store", tmp_path / "s"]
    with (
        cluster(tmp_path, [{}]) as (address, (first,), add_worker),
        started(*words, "--scheduler", address) as process,
    ):
        try:
            fitting_child(first)
            add_worker({"JAVA_TOOL_OPTIONS": PORTABLE_OPTIONS})
            said = process.communicate(timeout=120)[1]
        finally:
            process.kill()
    assert (process.returncode, count_records(tmp_path / "s")) == (2, 0)
    assert re.search(r"tcp://127.0.0.1:\d+: A worker has arithmetic portable", said)


@pytest.mark.slow
def test_ctrl_c_ends_the_fits_on_a_dask_worker_which_then_takes_another_run(tmp_path):
    with cluster(tmp_path, [{}]) as (address, (worker,), _):
        with started("evaluate", "iris", "-c", ENDLESS, "--scheduler", address) as process:
            child = fitting_child(worker)
            process.send_signal(signal.SIGINT)
        wait_until(lambda: not child.is_running())
        again = cli("evaluate", "iris", "-c", "J48", "--scheduler", address, "--json")
    assert again.json["correct"] == 144


def test_a_dry_run_counts_and_keeps_nothing(tmp_path):
    found = cli(
        "sweep",
        "weather",
        "-c",
        "J48",
        "-p",
        "M=1:3",
        "--dry-run",
        "--store",
        tmp_path / "s",
        "--json",
    ).json
    assert (found["configurations"], found["fits"], found["stored"]) == (3, 30, 0)
    assert not list(tmp_path.iterdir())
