import threading
import weakref

import numpy as np
import pytest

from nlpstudio.core import caching
from nlpstudio.core.caching import CACHE, Call, cached
from nlpstudio.core.progress import Cancelled


def zeros(megabytes, seed, progress):
    return np.zeros(megabytes * 1_000_000, np.uint8)


def test_unused_results_are_bounded_and_the_oldest_go_first(monkeypatch):
    monkeypatch.setattr(caching, "MOST_BYTES", 3_500_000)
    in_use = CACHE.compute(Call(zeros, 1, "kept"))
    arrays = [weakref.ref(Call(zeros, 1, seed).value()) for seed in range(8)]
    assert [array() is not None for array in arrays] == [False] * 4 + [True] * 4  # the newest is not counted
    assert CACHE.find(Call(zeros, 1, "kept")) is in_use


def test_tables_that_a_value_makes_when_it_is_used_are_counted(monkeypatch):
    monkeypatch.setattr(caching, "MOST_BYTES", 2_500_000)
    holder = cached(lambda seed, progress: [])

    def use(seed, progress):
        holder(seed, progress).append(zeros(1, seed, progress))
        return weakref.ref(holder(seed, progress)[0])

    arrays = [Call(use, seed).value() for seed in range(6)]
    assert [array() is not None for array in arrays] == [False] * 3 + [True] * 3


def test_what_a_result_in_use_was_made_from_stays(monkeypatch):
    step = cached(zeros)
    in_use = CACHE.compute(Call(lambda progress: step(1, "source", progress).sum()))
    CACHE.clear()
    assert CACHE.find(Call(step, 1, "source")) is in_use.sources[0]


def test_a_shared_step_runs_once_and_outlives_the_cancel_of_the_thread_that_began_it():
    began, is_wanted, runs, outcomes = threading.Event(), threading.Event(), [], []

    def slow(progress):
        runs.append(1)
        began.set()
        is_wanted.wait()
        progress(0.5, "Working")
        return "done"

    def cancelled(share, activity):
        raise Cancelled

    first = threading.Thread(target=lambda: outcomes.append(Call(slow).value(cancelled)))
    first.start()
    began.wait()
    assert Call(slow).value(lambda *_: is_wanted.set()) == "done"
    first.join()
    assert (runs, outcomes) == ([1], ["done"])


def test_a_cancelled_or_failed_result_is_not_kept():
    errors = [Cancelled, MemoryError]

    def fragile(progress):
        if errors:
            raise errors.pop(0)
        return 1

    for error in list(errors):
        with pytest.raises(error):
            Call(fragile).value()
    assert Call(fragile).value() == 1


def test_only_the_last_two_of_a_series_are_kept():
    calls = [Call(zeros, 0, (series, key)).in_series(series) for series in "ab" for key in range(3)]
    for call in calls:
        call.value()
    assert [CACHE.find(call) is not None for call in calls] == [False, True, True] * 2
