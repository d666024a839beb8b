"""MDMF has many parts, and one bar of progress."""

import classeval_weka as cw


def test_the_progress_never_starts_again():
    events = []
    with cw.Runner(on_event=events.append) as runner:
        cw.mdmf("weather", ["J48", "OneR"], runner=runner)
    told = [event for event in events if isinstance(event, cw.Progress)]
    done = [event.done for event in told]
    assert (done == sorted(done), done[0], done[-1], len(set(done)) > 4) == (True, 0, 100, True)
    assert [(event.total, event.ended) for event in told] == [(100, False)] * (len(told) - 1) + [
        (100, True)
    ]
