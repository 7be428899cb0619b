import threading
import time

import pytest

from benchmarks.stalls import measure
from nlpstudio.core.errors import StudioError
from nlpstudio.ui.runner import Runner, Task


@pytest.fixture
def runner(qtbot):
    yield (runner := Runner())
    assert runner.join()


def endless(progress):
    while True:
        progress(0.5, "Spinning")
        time.sleep(0.001)


def test_a_job_runs_on_a_worker_and_answers_on_the_gui_thread(runner, qtbot):
    threads = []
    Task(runner).start(
        lambda _: threading.current_thread(), lambda worker: threads.extend([worker, threading.current_thread()])
    )
    qtbot.waitUntil(lambda: runner.idle)
    assert [thread is threading.main_thread() for thread in threads] == [False, True]


def test_only_the_newest_request_is_answered(runner, qtbot):
    task, results, release = Task(runner), [], threading.Event()
    task.start(lambda _: release.wait(), results.append)
    task.start(lambda _: results.append("never run"), results.append)
    task.start(lambda _: {1: 2**70}, results.append)
    release.set()
    qtbot.waitUntil(lambda: runner.idle)
    assert results == [{1: 2**70}]


def test_progress_and_cancel(runner, qtbot):
    task = Task(runner)
    with qtbot.waitSignal(task.progressed) as progressed:
        task.start(endless, pytest.fail)
    assert progressed.args == [0.5, "Spinning"]
    with qtbot.waitSignal(task.stopped):
        task.cancel()
    qtbot.waitUntil(lambda: runner.idle)


def test_bad_input_is_the_tasks_failure_and_anything_else_is_a_bug(runner, qtbot, caplog):
    def refuse(_):
        raise StudioError("No good")

    task = Task(runner)
    with qtbot.waitSignal(task.failed) as failed:
        task.start(refuse, pytest.fail)
    with qtbot.waitSignal(runner.bug_found) as found:
        task.start(lambda _: 1 / 0, pytest.fail)
    assert (failed.args, found.args) == (["No good"], ["ZeroDivisionError: division by zero"])
    assert "Traceback" in caplog.text


def test_closing_joins_a_running_job(runner):
    before = threading.active_count()
    Task(runner).start(endless, pytest.fail)
    assert runner.join()
    assert threading.active_count() == before


def test_the_stall_meter_sees_a_blocked_loop(qapp):
    assert measure(lambda: time.sleep(0.06), lambda: True).longest_stall >= 0.05


def test_what_a_job_posts_is_dropped_once_its_task_has_retired(qtbot):
    runner, heard = Runner(), []
    kept, retired = Task(runner), Task(runner)
    retired.post(lambda: heard.append("retired"))
    kept.post(lambda: heard.append("kept"))
    retired.retire()
    qtbot.waitUntil(lambda: bool(heard))
    assert heard == ["kept"]


def test_a_job_that_outlives_its_page_may_fail_in_silence(qtbot, caplog):
    runner, gone = Runner(), threading.Event()
    (task := Task(runner)).start(lambda _: gone.wait() / 0, print)
    task.retire()
    gone.set()
    qtbot.waitUntil(lambda: runner.idle)
    assert caplog.text == ""


def test_cancel_lets_brief_work_finish(runner, qtbot):
    task, results = Task(runner, brief=True), []
    task.start(lambda _: "done", results.append)
    task.cancel()
    qtbot.waitUntil(lambda: runner.idle)
    assert results == ["done"]
