"""Every job is failed, cancelled and superseded. What is then on show must match the settings, or be marked."""

import gc
import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLabel, QToolButton

from benchmarks.walk.clocks import counted_durations
from benchmarks.walk.fresh import stale_parts
from benchmarks.walk.sandbox import Sandbox, isolated
from nlpstudio.core import caching
from nlpstudio.core.caching import CACHE
from nlpstudio.core.errors import StudioError
from nlpstudio.core.sentiment.annotations import ME, load_annotations
from nlpstudio.model.tabs import TAB_KEYS
from nlpstudio.model.workspace import Opened
from nlpstudio.ui.preparation import Preparation
from nlpstudio.ui.runner import Task
from nlpstudio.ui.storage import autosave
from nlpstudio.ui.widgets.output import Output, Status
from tests.ui import homework_commands  # noqa: F401 (it adds its recipes)
from tests.ui.commands import COMMANDS, places
from tests.ui.held_window import HeldWindow

OF_OUTPUTS = "widgets.output:_run"
OF_STARTING = "window:__init__"
OF_PREPARING = "preparation:__init__", "preparation:_load_next"  # they draw nothing, and have no Cancel


@pytest.fixture(scope="module")
def studio(qapp, tmp_path_factory):
    """One window for all the tests, and its settings with two corpora open."""
    folder = tmp_path_factory.mktemp("sandbox")
    gc.disable()  # as in the application, only the GUI thread collects
    with isolated(folder), counted_durations(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(caching, "_POLL_SECONDS", 0)  # no use waiting for a job that is held
        patch.setattr(autosave, "_EXIT_SECONDS", 0)
        sandbox = Sandbox(folder)
        held = HeldWindow(sandbox, sandbox.file("farm.txt"))
        held.finish()
        held.page.opener.open_paths([sandbox.file("reviews.csv")])
        held.go_to("syntax", "Tagging")
        held.page.topic.train_button.read_files([sandbox.file("tagged.txt")])
        held.finish()
        yield held, held.settings
        held.close()
    gc.enable()


@pytest.fixture
def held(studio, transformers):
    held, settings = studio
    held.reset(settings)
    yield held
    held.close_questions()
    held.finish()


def test_no_job_is_left_out():
    """A new `task.start` needs a recipe in commands.py. A new output needs nothing."""
    of_commands = [place for place, _ in COMMANDS.values()]
    assert set(places().values()) == {OF_OUTPUTS, OF_STARTING, *OF_PREPARING, *of_commands}


def disturb(held, output, changed):
    """Fail, cancel and supersede the job that the `changed` settings give an output."""
    name = f"a job of {type(output.owner).__name__}"
    before, page, scheduler = held.settings, held.page, held.scheduler
    held.window.workspace.replace(changed)
    running = {each for each in page.outputs if each.status is Status.RUNNING}
    assert output in running, name

    for job in scheduler.jobs:
        job.failure = MemoryError()
    held.finish()
    assert {each.status for each in running} == {Status.STOPPED}
    held.check(f"after a failure of {name}")

    page.out_of_date.button.click()
    for job in scheduler.jobs:
        scheduler.run(job, 1)  # until it first reports, or to its end
    page.job_bar.cancel_button.click()
    held.finish()
    assert {each.status for each in running} == {Status.STOPPED}
    held.check(f"after a cancel of {name}")

    CACHE.clear()
    page.out_of_date.button.click()
    for job in scheduler.jobs:
        scheduler.run(job)  # its outcome is on the way when the settings change
    held.window.workspace.replace(before)
    held.finish()
    assert not page.out_of_date.isVisible()
    held.check(f"after superseding {name}")
    return running


@pytest.mark.parametrize("key", TAB_KEYS)
def test_every_output(held, key):
    covered = set()
    held.visit(key)
    for _ in held.each_view():
        on_arrival = held.settings  # before anything is trained unasked
        held.finish()
        for output in list(held.page.outputs):
            if output.owner.isVisible() and output not in covered:
                changed = held.settings_with_a_job_for(output, on_arrival)
                covered |= disturb(held, output, changed) if changed else set()
    assert [type(output.owner).__name__ for output in held.page.outputs if output not in covered] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command(held, name, monkeypatch):
    place, recipe = COMMANDS[name]
    give = recipe(held)
    held.finish()
    tasks, start = [], Task.start

    def noting_start(task, job, on_done):
        caller = sys._getframe(1)
        if places().get((caller.f_code.co_filename, caller.f_lineno)) == place and task.runner is held.window.runner:
            tasks.append(task)
        start(task, job, on_done)

    def given():
        tasks.clear()
        give()
        return held.scheduler.job_of(tasks[-1]), held.window.workspace, list(held.window.workspace.history.done)

    def conclude(when):
        held.finish()
        held.close_questions()
        held.finish()
        held.check(when)

    monkeypatch.setattr(Task, "start", noting_start)
    job, workspace, steps = given()
    job.failure = StudioError(f"It cannot be done ({name}).")
    held.finish()
    assert any(f"({name})" in each.text() for each in held.window.findChildren(QLabel) if each.isVisible())
    conclude("after a failure")
    assert (held.window.workspace, workspace.history.done) == (workspace, steps)

    job, workspace, steps = given()
    held.scheduler.run(job, 3)
    job.task.cancel()
    conclude("after a cancel")
    assert (held.window.workspace, workspace.history.done) == (workspace, steps)

    job, workspace, steps = given()
    held.scheduler.run(job)  # its outcome is on the way when the command is given again
    held.close_questions()
    give()
    conclude("after it was superseded")
    assert len(workspace.history.done) <= len(steps) + 1
    assert held.page.banner.property("tone") != "error" or "cannot be done" in held.page.banner.accessibleName()


def test_a_start_that_fails_says_so_and_shows_no_page(held):
    """This job has no Cancel, and nothing supersedes it."""
    starting = HeldWindow(held.sandbox)
    (job,) = starting.scheduler.jobs
    job.failure = ImportError("No module named numba")
    starting.finish()
    assert "No module named numba" in starting.window.banner.message
    assert starting.page is None
    starting.close()


def test_a_preparation_that_fails_is_reported_and_leaves_the_page_as_it_was(held):
    Preparation(held.window.frame)
    (job,) = held.scheduler.jobs
    job.failure = OSError("No process can be started")
    held.finish()
    assert "No process can be started" in held.bugs.pop()
    held.check("after the preparation failed")


@pytest.mark.parametrize("fails", [False, True])
def test_a_label_is_saved_though_its_page_has_gone_or_else_the_window_says_so(held, fails):
    held.go_to("sentiment")
    digest = ("a" if fails else "b") * 64
    held.page.notebook.change("labelling", ME, {digest: "positive"})
    job = held.scheduler.job_of(held.page.notebook._writer)
    held.window.keeper.show(Opened(held.settings, "corpus"))
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()  # in which the old page is emptied
    job.failure = StudioError("The disk is full") if fails else None
    held.finish()
    assert held.bugs == []
    assert load_annotations().get(ME, {}).get(digest) == (None if fails else "positive")
    assert not fails or "not saved. The disk is full" in held.window.banner.message


def stop_a_change_of_the_test_share(held):
    held.go_to("lm")
    perplexity = next(iter(held.page.tiles.tiles.values()))
    before = perplexity.text()
    CACHE.clear()
    held.page.test_share.setValue(40)
    held.window.escape()
    held.finish()
    return perplexity, before


def test_the_old_perplexity_stays_marked_after_dismissing_leaving_and_returning(held):
    perplexity, before = stop_a_change_of_the_test_share(held)
    page = held.page
    for button in page.findChildren(QToolButton):
        if button.accessibleName() == "Dismiss the message" and button.isVisible():
            button.click()
    held.go_to("corpus")
    held.go_to("lm")
    assert (page.test_share.value(), perplexity.text()) == (40, before)
    assert page.out_of_date.message.startswith("Out of date")
    held.check("on returning")
    page.out_of_date.button.click()
    held.finish()
    assert perplexity.text() != before
    held.check("after Run again")


def test_the_check_sees_a_stopped_result_that_is_not_dimmed(held, monkeypatch):
    monkeypatch.setattr(Output, "is_out_of_date", False)
    stop_a_change_of_the_test_share(held)
    assert any("Test perplexity" in fault for fault in stale_parts(held.page))


def test_the_check_sees_a_cache_that_overlooks_an_argument(held, monkeypatch):
    held.go_to("lm")
    old = held.page.scores.shown
    monkeypatch.setattr(CACHE, "find", lambda call: old if call.function is old.call.function else None)
    held.page.test_share.setValue(40)
    held.finish()
    assert held.page.scores.status is Status.READY
    assert any("Test perplexity" in fault for fault in stale_parts(held.page))


def test_the_check_sees_a_view_that_forgets_to_redraw_its_chart(held, monkeypatch):
    view = held.go_to("corpus", "N-grams")
    monkeypatch.setattr(view.plot, "show_chart", lambda *_, **__: None)
    held.page.form.edit(corpus=held.page.settings.corpus.switched_to(1))
    held.finish()
    assert [fault.partition(" ")[0] for fault in stale_parts(held.page)] == [f"{type(view).__name__}.plot"]


def test_the_check_sees_the_outcome_of_a_superseded_job(held, monkeypatch):
    held.go_to("lm")
    CACHE.clear()
    before = held.settings
    held.page.test_share.setValue(35)
    monkeypatch.setattr(Task, "drop", lambda task: None)
    held.window.workspace.replace(before)
    held.finish()
    assert any("Test perplexity" in fault for fault in stale_parts(held.page))
