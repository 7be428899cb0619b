"""The one way that work leaves the GUI thread."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from nlpstudio.core.errors import StudioError
from nlpstudio.core.notes import collecting_notes
from nlpstudio.core.progress import Cancelled, Progress

Result = TypeVar("Result")

_REPORT_SECONDS = 0.04
_JOIN_SECONDS = 0.4
_log = logging.getLogger(__name__)


class Scheduler:
    """Decides when a job runs, and when what it says is heard: here, at once. The random walk decides by its seed."""

    def start(self, task: "Task", work: Callable[[], None]) -> threading.Thread:
        """Give a job its thread."""
        thread = threading.Thread(target=work, name="job", daemon=True)
        thread.start()
        return thread

    def checkpoint(self, task: "Task") -> None:
        """A job's thread calls this before the job begins, and before each report of progress."""

    def deliver(self, task: "Task", action: Callable[[], object]) -> None:
        """Have the GUI thread act on a job's progress or outcome. The order within a task must be kept."""
        task.runner.post(action)


class Runner(QObject):
    """Runs the jobs of all tasks on plain threads, and brings what they say back to the GUI thread."""

    bug_found = Signal(object)  # an unexpected exception, from any thread
    noted = Signal(str)  # what the user should know about a job that went well
    compiling_changed = Signal()
    closed = Signal()
    _posted = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.compiling = False
        self.scheduler = Scheduler()
        self._runs: dict[_Run, threading.Thread] = {}
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._runs

    def post(self, action: Callable[[], object]) -> None:
        """Have the GUI thread do something soon. Any thread may ask."""
        if not self._closed:
            self._posted.emit(action)

    def report_bug(self, error: BaseException) -> None:
        _log.error("Unexpected exception", exc_info=error)
        self.post(partial(self.bug_found.emit, f"{type(error).__name__}: {error}"))

    def note_compiling(self, compiling: bool) -> None:
        self.compiling = compiling
        self.post(self.compiling_changed.emit)

    def close(self) -> None:
        """Cancel every job and take no more."""
        if not self._closed:
            self._closed = True
            for run in self._runs:
                run.cancelled.set()
            self.closed.emit()

    def join(self) -> bool:
        """Close, and wait a moment. Returns whether every thread has ended."""
        self.close()
        deadline = time.monotonic() + _JOIN_SECONDS
        for thread in self._runs.values():
            thread.join(max(deadline - time.monotonic(), 0))
        return not any(thread.is_alive() for thread in self._runs.values())

    def launch(self, task: "Task", run: "_Run") -> None:
        if not self._closed:
            self._runs[run] = self.scheduler.start(task, partial(self._work, task, run))

    @Slot(object)
    def _call(self, action: Callable[[], object]) -> None:
        if not self._closed:
            action()

    def _work(self, task: "Task", run: "_Run") -> None:
        scheduler = self.scheduler
        reported = 0.0

        def progress(share: float, activity: str) -> None:
            nonlocal reported
            scheduler.checkpoint(task)
            if run.cancelled.is_set():
                raise Cancelled
            if time.monotonic() - reported > _REPORT_SECONDS:
                reported = time.monotonic()
                scheduler.deliver(task, partial(task.advance, run, share, activity))

        outcome: Callable[[], object] = task.stopped.emit
        try:
            scheduler.checkpoint(task)
            with collecting_notes() as notes:
                outcome = partial(run.on_done, run.job(progress))
            if notes:
                scheduler.deliver(task, partial(self.noted.emit, " ".join(notes)))
        except Cancelled:
            pass
        except StudioError as error:
            outcome = partial(task.failed.emit, str(error))
        except MemoryError:
            outcome = partial(task.failed.emit, "There is not enough memory. Use less text or lower settings.")
        except Exception as error:
            if not task.retired:  # else the job may have met its page being taken apart
                self.report_bug(error)
        scheduler.deliver(task, partial(self._finish, task, run, outcome))

    def _finish(self, task: "Task", run: "_Run", outcome: Callable[[], object]) -> None:
        self._runs.pop(run).join()
        task.finish(run, outcome)


@dataclass(eq=False)
class _Run:
    job: Callable[[Progress], Any]
    on_done: Callable[[Any], object]
    cancelled: threading.Event = field(default_factory=threading.Event)


class Task(QObject):
    """One kind of work. A newer request supersedes an older one, whose result is dropped."""

    busy_changed = Signal(bool)
    progressed = Signal(float, str)
    failed = Signal(str)
    stopped = Signal()  # it ended with neither a result nor a message for the user

    def __init__(self, runner: Runner, *, brief: bool = False) -> None:
        """`brief` work is not cancelled: that would gain the user nothing, and leave the last result on show."""
        super().__init__(runner)
        self.runner = runner
        self._is_brief = brief
        self._wanted: _Run | None = None
        self._running = self.retired = False

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def start(self, job: Callable[[Progress], Result], on_done: Callable[[Result], object]) -> None:
        """Run `job` on a worker, then give its result to `on_done` on the GUI thread."""
        if self.retired:
            return
        self._want(run := _Run(job, on_done))
        if not self._running:  # else it waits its turn, so that two large jobs never share the memory
            self._running = True
            self.runner.launch(self, run)

    def post(self, action: Callable[[], object]) -> None:
        """For a job with something to show on its way: as `Runner.post`, unless the page has gone by then."""
        self.runner.scheduler.deliver(self, lambda: self.retired or action())

    def cancel(self) -> None:
        """Stop at the user's request."""
        if self.busy and not self._is_brief:
            self.drop()
            self.stopped.emit()

    def drop(self) -> None:
        """Stop without a word: the result no longer applies."""
        self._want(None)

    def retire(self) -> None:
        """Stop for good, since whoever wanted the results is going."""
        self.blockSignals(True)
        self.drop()
        self.retired = True
        if not self._running:
            self.deleteLater()

    def retire_when_done(self) -> None:
        """The job runs to its end, and its outcome is still announced."""
        if self.busy:
            self.busy_changed.connect(self.retire, Qt.ConnectionType.QueuedConnection)
        else:
            self.retire()

    def advance(self, run: _Run, share: float, activity: str) -> None:
        if run is self._wanted:
            self.progressed.emit(share, activity)

    def finish(self, run: _Run, outcome: Callable[[], object]) -> None:
        self._running = False
        if self.retired:
            self.deleteLater()
        elif run is self._wanted:
            self._want(None)
            outcome()
        elif self._wanted:
            self._running = True
            self.runner.launch(self, self._wanted)

    def _want(self, run: _Run | None) -> None:
        previous, self._wanted = self._wanted, run
        if previous:
            previous.cancelled.set()
        if (previous is None) != (run is None):
            self.busy_changed.emit(run is not None)
