"""The Runner lives across studies, speaks in events, and can be cancelled."""

import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import classeval_weka as cw

ENDLESS = "MultilayerPerceptron -N 100000000"


def children():
    return {child.pid for child in psutil.Process().children()}


def test_progress_counts_up_to_every_fit_and_ends():
    events = []
    with cw.Runner(on_event=events.append) as runner:
        runner.run(cw.Study(data="iris", learners=["J48", "OneR"], resampling=4))
    steps = [event for event in events if isinstance(event, cw.Progress)]
    assert [step.done for step in steps] == sorted(step.done for step in steps)
    assert (steps[0].done, steps[-1].done, steps[-1].total) == (0, 8, 8)
    assert [step for step in steps if step.ended] == steps[-1:]


def test_two_threads_hear_only_their_own_notes():
    meeting = threading.Barrier(2, timeout=60)

    def run(data):
        heard = []

        def listen(event):
            if isinstance(event, cw.Noted):
                heard.append(event.text)
            elif event.done == 0:
                meeting.wait()

        study = cw.Study(data=data, learners="ZeroR", questions=cw.EvaluateQuestion())
        return heard, cw.Runner(on_event=listen).run(study).notes

    with warnings.catch_warnings(record=True) as warned, ThreadPoolExecutor(2) as pool:
        warnings.simplefilter("always")
        (iris, iris_kept), (labor, labor_kept) = pool.map(run, ["iris", "labor"])
    assert (iris, labor) == (iris_kept, labor_kept)
    assert ["Iris-versicolor" in text for text in iris] == [True]
    assert not any("Iris" in text for text in labor)
    assert any("never predicts bad" in text for text in labor)
    assert not [warning for warning in warned if warning.category is cw.Note]


def test_cancelling_keeps_what_finished_and_the_runner_usable():
    def cancel_once(event):
        if isinstance(event, cw.Progress) and event.done and not cancelled:
            cancelled.append(event.done)
            runner.cancel()

    cancelled = []
    study = cw.Study(data="iris", learners=["J48", "OneR"], resampling=cw.LeaveOneOut())
    with cw.Runner(jobs=1, on_event=cancel_once) as runner:
        with pytest.raises(cw.Cancelled):
            runner.run(study)
        assert runner.store.has_records()
        resumed = runner.run(study).comparisons[0]
    assert resumed.to_frame().equals(study.run().comparisons[0].to_frame())


def test_workers_stay_warm_until_a_fit_is_cancelled_or_the_runner_closed():
    before = children()
    with cw.Runner(jobs=1, isolate=True) as runner:
        assert cw.evaluate("iris", "J48", runner=runner).accuracy == 0.96
        warm = children() - before
        assert cw.fit("iris", "OneR", runner=runner).labels
        assert children() - before == warm != set()

        threading.Timer(1, runner.cancel).start()
        with pytest.raises(cw.Cancelled):
            cw.evaluate("iris", ENDLESS, runner=runner)
        assert not children() & warm
    assert children() <= before


def test_a_setting_goes_to_the_runner_not_beside_it():
    with pytest.raises(cw.UsageError, match="jobs to the Runner"):
        cw.compare("iris", ["J48"], runner=cw.Runner(), jobs=2)
