import gc
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from nlpstudio.ui import collector
from nlpstudio.ui.runner import Runner


class Loop:
    """Only a collection can free it."""

    def __init__(self):
        self.itself = self


class BusyRunner(Runner):
    idle = False


@pytest.fixture
def timer(qtbot):
    was_enabled = gc.isenabled()
    runner = BusyRunner()
    timer = collector.Collector(runner)
    timer.stop()
    timer.collect()
    yield timer
    gc.unfreeze()
    if was_enabled:
        gc.enable()


def test_what_a_job_piles_up_is_visited_again_only_when_it_ends(timer):
    pile = [Loop() for _ in range(60_000)]
    first = weakref.ref(pile[0])
    timer.collect()
    del pile
    timer.collect()
    assert first()
    timer.parent().idle = True
    timer.collect()
    assert not first()


def test_beside_a_large_result_old_garbage_waits_for_a_pause(timer):
    timer.parent().idle = True
    result = [Loop() for _ in range(60_000)]
    timer.collect()
    timer.collect()
    figure = [Loop() for _ in range(3000)]
    first = weakref.ref(figure[0])
    timer.collect()
    del figure
    timer.collect()
    assert first()
    for _ in range(20):
        timer.collect()
    assert not first()
    assert result


def test_what_the_compiler_drops_at_its_end_is_freed_and_the_rest_is_frozen(timer):
    runner = timer.parent()
    runner.compiling_changed.emit()
    kept = Loop()
    passing = Loop()
    dropped = weakref.ref(passing)
    timer.collect()
    del passing
    runner.idle = True
    timer.collect()
    assert not dropped()
    assert not any(each is kept for each in gc.get_objects())


def test_a_collection_does_not_break_a_tuple_that_a_job_is_filling(timer):
    stop = threading.Event()

    def fill_tuples():
        while not stop.is_set():
            assert len(tuple(str(number) for number in range(30))) == 30

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor() as pool:
        job = pool.submit(fill_tuples)
        for _ in range(600):
            garbage = [Loop() for _ in range(3000)]
            timer.collect()
            del garbage
        stop.set()
    sys.setswitchinterval(interval)
    job.result()
