"""The invariant: whatever a page displays is what its settings give afresh, or is marked as out of date.

A new page is built from the settings alone, and its results are computed without the cache. Each part of the page on
show must then equal that of the new page, or be dimmed. Under a progress bar or *Run again*, a part may also be as it
is in the new page before the missing results have come. While a progress bar is up, a view may draw the run of
training that the bar measures. While a lesson asks for a cell of a board, the new page hides that cell too.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any
from unittest.mock import patch

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QWidget

from benchmarks.walk.clocks import Timers, is_pause, is_work
from benchmarks.walk.display import Part, content, is_bound, parts_of
from benchmarks.walk.scheduling import Stepped
from nlpstudio.core.caching import CACHE, Call, Computed
from nlpstudio.core.errors import StudioError
from nlpstudio.core.lessons.questions import cell_at
from nlpstudio.core.progress import Progress, silent
from nlpstudio.model.lesson_screen import Asking
from nlpstudio.ui.lessons.hiding import Hiding
from nlpstudio.ui.runner import Runner, Task
from nlpstudio.ui.widgets.board.board import Board
from nlpstudio.ui.widgets.controls import Fold
from nlpstudio.ui.widgets.output import Output, Status
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.plot import Plot
from nlpstudio.ui.widgets.table import Table
from nlpstudio.ui.widgets.tiles import Tile
from nlpstudio.ui.workspace import Workspace

_THREAD = "fresh job"
_RESULTS = Table | Plot | Tile | Board  # which may not be missing either
_EXCERPT = 150
_MOST_ROUNDS = 1000


def stale_parts(page: Page[Any]) -> list[str]:
    """How the page breaks the invariant, if it does. The pause before a slow job is marked is cut short first."""
    timers = Timers(page)
    for _ in range(3):  # one pause may start a job, and so another pause
        timers.fire(is_pause)
    parts = parts_of(page)
    shown = {name: text for name, part in parts.items() if not part.is_dimmed and (text := content(part.widget))}
    is_incomplete = page.out_of_date.isVisible() or page.job_bar.isVisible()
    if page.job_bar.isVisible() and getattr(page.view, "shows_progress", False):
        of_the_run = {page.working, *page.view.findChildren(QWidget)}
        shown = {name: text for name, text in shown.items() if parts[name].widget not in of_the_run}
    with _without_cache(), _new_page(page) as (fresh, finish):
        _arrange_alike(parts, fresh)
        if is_incomplete:
            shown = _unlike(shown, parts_of(fresh))
            fresh.cancel()
            shown = _unlike(shown, parts_of(fresh))
            fresh.run_again()
            if shown:
                finish(_tasks_of_missing_results(page, fresh))
                shown = _unlike(shown, parts_of(fresh))
            if not shown:
                return []
        finish([])
        expected = parts_of(fresh)
        faults = [_difference(name, text, expected.get(name)) for name, text in _unlike(shown, expected).items()]
        missing = [name for name, part in expected.items() if name not in parts and isinstance(part.widget, _RESULTS)]
        return faults if is_incomplete else faults + [f"{name} is missing" for name in missing]


@contextmanager
def _without_cache() -> Iterator[None]:
    """For the new page and its jobs. Those of the window, which may be running meanwhile, keep the cache."""
    made: dict[Call[Any], Computed[Any]] = {}
    compute_with_cache = CACHE.compute

    def compute(call: Call[Any], progress: Progress = silent) -> Computed[Any]:
        thread = threading.current_thread()
        if thread.name != _THREAD and thread is not threading.main_thread():
            return compute_with_cache(call, progress)
        if call not in made:
            made[call] = Computed(call, call.function(*call.arguments, silent), (), {})
        return made[call]

    with patch.object(CACHE, "compute", compute), patch.object(CACHE, "find", made.get):
        yield
    made.clear()


@contextmanager
def _new_page(page: Page[Any]) -> Iterator[tuple[Page[Any], Callable[[list[Task]], None]]]:
    """It comes with a function that finishes all its jobs but those of some tasks."""
    runner = Runner()
    scheduler = runner.scheduler = Stepped(_THREAD)
    workspace = Workspace(runner, page.workspace.settings, runner)
    workspace.replace = lambda settings: None  # type: ignore[method-assign]  # it must show these very settings
    fresh = type(page)(workspace)
    timers = Timers(fresh)
    cell = _cell_asked_for(page)

    def finish(held: list[Task]) -> None:
        for _ in range(_MOST_ROUNDS):
            scheduler.finish(lambda task: task not in held)
            if not timers.fire(lambda timer: is_work(timer) and not timer.isSingleShot()):
                break
        timers.fire(is_pause)
        scheduler.finish(lambda task: task not in held)
        if cell:
            _hide(cell, fresh)

    try:
        fresh.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        fresh.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        fresh.resize(page.size())
        fresh.show_controls(not page._controls.isHidden())
        fresh.working.setVisible(page.working.isVisible())
        fresh.show()
        yield fresh, finish
    finally:
        fresh.job_bar.retire()
        for job in scheduler.jobs:
            job.failure = MemoryError()  # which ends it before it begins
        scheduler.finish()
        fresh.hide()
        for each in (fresh, runner):
            each.deleteLater()
            QCoreApplication.sendPostedEvents(each, QEvent.Type.DeferredDelete)


def _cell_asked_for(page: Page[Any]) -> Sequence[int | str] | None:
    """By a lesson's question that is still open, and that leaves the board on show."""
    for hiding in page.workspace.runner.findChildren(Hiding):
        is_of_page = not hiding._is_over and hiding._page_set.pages.get(hiding._tab) is page
        if not is_of_page:
            continue
        still_asks = any(isinstance(board.sheet, Asking) for board in hiding._boards)  # though all is now covered
        if "picture" in hiding._shown() or still_asks:
            return hiding._cell
    return None


def _hide(cell: Sequence[int | str], fresh: Page[Any]) -> None:
    for board in fresh.findChildren(Board):
        if board.sheet and not isinstance(board.sheet, Asking):
            with suppress(StudioError):  # the learner has changed the board, which now has no such cell
                board.set_sheet(Asking(board.sheet, cell_at(board.sheet, *cell)))
    fresh.redraw()


def _tasks_of_missing_results(page: Page[Any], fresh: Page[Any]) -> list[Task]:
    def on_show(each: Page[Any]) -> list[Output[Any]]:
        outputs = [output for output in each.outputs if output.owner.isVisible()]
        return sorted(outputs, key=lambda output: type(output.owner).__name__)

    pairs = zip(on_show(page), on_show(fresh), strict=True)
    return [new.task for old, new in pairs if old.status in (Status.RUNNING, Status.STOPPED)]


def _arrange_alike(parts: dict[str, Part], fresh: Page[Any]) -> None:
    """The order of a table's rows is the user's choice, but no setting. Nor are some filters and folds."""
    for name, copy in parts_of(fresh).items():
        match parts[name].widget if name in parts else None, copy.widget:
            case Table() as model, Table() as table:
                header = model.view.horizontalHeader()
                order = header.sortIndicatorSection(), header.sortIndicatorOrder()
                table.view.horizontalHeader().setSortIndicator(*order)
                table.filter.setVisible(model.filter.isVisible())
                if not is_bound(table.filter):
                    table.filter.setText(model.filter.text())
            case Fold() as model, Fold() as fold:
                fold.toggle.setChecked(model.toggle.isChecked())


def _unlike(shown: dict[str, str], fresh: dict[str, Part]) -> dict[str, str]:
    return {name: text for name, text in shown.items() if name not in fresh or content(fresh[name].widget) != text}


def _difference(name: str, shown: str, part: Part | None) -> str:
    expected = (content(part.widget) if part else None) or "nothing"
    first = next((place for place, pair in enumerate(zip(shown, expected, strict=False)) if len(set(pair)) > 1), 0)
    start = max(first - _EXCERPT // 3, 0)
    return f"{name} shows {shown[start : start + _EXCERPT]} but the settings give {expected[start : start + _EXCERPT]}"
