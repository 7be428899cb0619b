"""A step's example: a workspace of its own, on show while the user's waits untouched."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from nlpstudio.core.errors import StudioError
from nlpstudio.core.lessons.lesson import Step
from nlpstudio.core.lessons.marking import Answer
from nlpstudio.core.progress import Progress
from nlpstudio.model.lesson_screen import answer_to
from nlpstudio.model.lessons import Changes, changes_by_learner, holds_work, open_example, parts_on_show
from nlpstudio.model.studio import Studio
from nlpstudio.model.workspace import Opened
from nlpstudio.ui.frame import Frame
from nlpstudio.ui.lessons.hiding import Hiding
from nlpstudio.ui.lessons.screen import is_stopped, screen_of
from nlpstudio.ui.page_set import PageSet
from nlpstudio.ui.runner import Task
from nlpstudio.ui.storage.earlier import EARLIER
from nlpstudio.ui.storage.loader import Request
from nlpstudio.ui.storage.workspaces import Workspaces

KEPT = f"What you made in the lesson's example is kept under {EARLIER}."


@dataclass(frozen=True)
class _OnShow:
    step: Step
    start: Studio  # the settings that the step gave
    page_set: PageSet

    def changes(self) -> Changes:
        return changes_by_learner(self.start, self.page_set.settings(), self.page_set.workspace.history)


class Example(QObject):
    """Every step gets new pages, so nothing is left over from another. Its results come from the cache if they can."""

    shown = Signal()  # the example, whose results may still be on their way
    answered = Signal(object)  # an Answer; None if there is no question, or if it takes the step's `then` to show it
    failed = Signal(str)  # with no message if the learner got in the way

    def __init__(self, frame: Frame, workspaces: Workspaces) -> None:
        super().__init__(frame)
        self._frame = frame
        self._workspaces = workspaces
        self._wanted: Step | None = None  # until its answer is read
        self._on_show: _OnShow | None = None
        self._hiding: Hiding | None = None
        self._reader = Task(frame.runner)
        self._reader.failed.connect(self._blame_step)
        self._soon = QTimer(self, singleShot=True, interval=0)  # since the end of one job may start the next
        self._soon.timeout.connect(self._read_answer)
        frame.runner.closed.connect(self._stop)
        workspaces.job_bar.ended.connect(self._soon.start)
        frame.showing.ended.connect(self._soon.start)

    @property
    def busy(self) -> bool:
        """Whether an answer is on its way."""
        return self._wanted is not None

    @property
    def is_changed(self) -> bool:
        """Whether the learner has changed what the question is about."""
        return bool(self._on_show and self._on_show.changes())

    def play(self, step: Step) -> None:
        """Show a step's example, and read its answer once the results are in."""
        self._stop()
        self._wanted = step
        self._workspaces.loader.load(Request(partial(open_example, step), partial(self._show, step), self._fail))

    def uncover(self) -> None:
        """Show the results that the step has hidden."""
        if self._hiding:
            self._hiding.end()
            self._hiding = None

    def leave(self) -> None:
        """Put the user's own work back."""
        self._stop()
        if self._frame.parked:
            self._keep_work()
            self._frame.show_pages(self._frame.parked)

    def _show(self, step: Step, opened: Opened) -> None:
        if step is not self._wanted:
            return
        if self._frame.parked:
            self._keep_work()
        else:
            self._frame.park()
        self._workspaces.show(opened)
        assert self._frame.page_set
        self._on_show = _OnShow(step, opened.settings, self._frame.page_set)
        if step.hides:
            on_show = self._on_show
            self._hiding = Hiding(on_show.page_set, step.cell, lambda: parts_on_show(step, on_show.changes()))
        self._frame.pages[step.tab].job_bar.ended.connect(self._soon.start)
        self.shown.emit()
        self._soon.start()

    def _read_answer(self) -> None:
        step = self._wanted
        if not step or self._workspaces.busy or self._frame.showing.busy or self._reader.busy:
            return
        if not self._on_show or self._on_show.step is not step or self._frame.tabs.key != step.tab:
            self._fail("")
            return
        page = self._frame.pages[step.tab]
        page.flush()  # which may start a job
        if page.job_bar.busy:
            return
        if self.is_changed or is_stopped(page):
            self._fail("")
        elif not step.question or (step.then and not step.hides):
            self._answer(None)
        else:
            question = step.question
            screen = screen_of(page)
            complaint = page.banner.message or page.remarks.message or page.view.output.message

            def read(progress: Progress) -> Answer:
                try:
                    return answer_to(step, progress) if step.then else question(screen)
                except StudioError as error:
                    raise StudioError(f"{error} {complaint}".strip()) from error

            self._reader.start(read, self._answer)

    def _answer(self, answer: Answer | None) -> None:
        self._wanted = None
        self.answered.emit(answer)

    def _blame_step(self, reason: str) -> None:
        assert self._wanted
        self._fail(f"{self._wanted.source}: {reason}")

    def _fail(self, message: str) -> None:
        if self._wanted:
            self._stop()
            self.failed.emit(message)

    def _stop(self) -> None:
        self._wanted = None
        self._reader.drop()

    def _keep_work(self) -> None:
        example = self._on_show
        self._on_show = None
        self._hiding = None
        if example and holds_work(example.changes()):
            title = f"In a lesson: {example.step.title}"
            self._workspaces.autosave.set_aside({**example.page_set.state(), "title": title, "lesson": True})
            self._workspaces.offer_earlier(KEPT)
