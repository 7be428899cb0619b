"""A window whose jobs and timers wait for the test, and the changes of settings that give an output a new job."""

from itertools import chain

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from benchmarks.walk.clocks import Timers, is_pause
from benchmarks.walk.fresh import stale_parts
from benchmarks.walk.moves import choose_file
from benchmarks.walk.scheduling import Stepped
from nlpstudio.core.caching import CACHE, Call
from nlpstudio.core.embeddings.reading import read_vectors
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import silent
from nlpstudio.model.embeddings.sets import VectorSet
from nlpstudio.model.kinds import Choice, Flag, Maybe, Real, Text, Whole
from nlpstudio.model.settings import Role
from nlpstudio.model.studio import edited, shared_by, value_at
from nlpstudio.model.workspace import Opened
from nlpstudio.ui.widgets.lazy_tabs import LazyTabs
from nlpstudio.ui.window import MainWindow


class HeldWindow:
    """It never waits for the event loop, so nothing is painted."""

    def __init__(self, sandbox, *paths):
        self.sandbox = sandbox
        self.bugs = []
        self.window = MainWindow(paths)
        self.scheduler = self.window.runner.scheduler = Stepped()
        self.window.runner.closed.connect(self.scheduler.release)
        self.window.runner.bug_found.connect(self.bugs.append)
        self._timers = Timers(self.window)
        self.window.show()
        QApplication.processEvents()

    @property
    def page(self):
        return self.window.frame.page

    @property
    def settings(self):
        return self.window.workspace.settings

    def reset(self, settings):
        """With new pages."""
        if self.window.guide:
            self.window.guide.leave()
        if panel := self.window.homework.panel:
            panel.host.job_bar.retire()
            panel.close()
            self.window.homework.panel = None
        self.window.keeper.show(Opened(settings, "corpus"))
        self.finish()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def finish(self):
        """Let every job end, and all that follows."""
        while True:
            assert self.scheduler.finish()
            QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)
            if not self._timers.fire(is_pause) and not self.scheduler.jobs:
                return

    def visit(self, key):
        """Put a tab on screen. Its jobs have not run yet."""
        self.window.visit(key)
        self.window.frame.showing.finish()

    def go_to(self, key, *titles):
        """Open a view, and return it once it has its result."""
        self.visit(key)
        owner = self.page
        for title in titles:
            owner = getattr(owner, "views", owner).visit(title)
        self.finish()
        return self.page.view

    def each_view(self, views=None):
        """Open every view of the tab in turn, however deep. Its jobs have not run yet."""
        views = views or self.page.views
        for title in views.titles:
            view = views.visit(title)
            if isinstance(inner := getattr(view, "views", view), LazyTabs):
                yield from self.each_view(inner)
            else:
                yield view

    def answer(self, name):
        """Choose a file of the sandbox in the dialog that is open, or else a file to save."""
        dialog = QApplication.activeModalWidget()
        is_saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        choose_file(dialog, self.sandbox.folder / name if is_saving else self.sandbox.file(name))

    def close_questions(self):
        while question := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            question.close()

    def check(self, when):
        """Whatever is on show is what the settings give, or is marked."""
        faults = stale_parts(self.page) + self.bugs
        assert not faults, "\n".join([when, *faults])

    def close(self):
        self.window.runner.close()
        assert self.window.runner.join()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settings_with_a_job_for(self, output, *also):
        """Some that differ in one thing from those in force, or else one of `also`; None if none gives it a job."""
        CACHE.clear()
        workspace = self.window.workspace
        call_in_force = _call_of(output)
        in_force = workspace.settings, workspace.shared
        candidates = chain(_variations(self.settings, self.page.view.form.path), also, [self._with_other_vectors()])
        try:
            for settings in candidates:
                workspace.settings, workspace.shared = settings, shared_by(settings)
                call = _call_of(output)
                if isinstance(call, Call) and call != call_in_force and not CACHE.find(call):
                    return settings
            return None
        finally:
            workspace.settings, workspace.shared = in_force

    def _with_other_vectors(self):
        vectors = VectorSet.of_file(read_vectors(self.sandbox.file("small.vec"), None, silent))
        return edited(self.settings, ("embeddings",), self.settings["embeddings"].exploring(vectors))


def _call_of(output):
    try:
        return output.ask()
    except StudioError:
        return None


def _variations(studio, path):
    """Of the view's own settings, then of those around it, and last of the corpus."""
    for depth in range(len(path), 0, -1):
        for described, value in value_at(studio, path[:depth]).own_settings():
            if described.role in (Role.INPUT, Role.POINTER):
                for other in _other_values(described.kind, value):
                    yield edited(studio, path[:depth], {described.attribute: other})
    yield edited(studio, ("corpus",), {"corpus": studio["corpus"].corpus.switched_to(1)})


def _other_values(kind, value):
    match kind:
        case Maybe():
            return _other_values(kind.kind, value)
        case Flag():
            return [not value]
        case Whole() | Real():
            near = [0, 1] if value is None else [value - 1, value + 1]
            return [each for each in near if kind.low <= each <= kind.high]
        case Choice():
            return [key for key in kind.titles if key != value][:1]
    return ["dog" if value == "cat" else "cat"] if type(kind) is Text else []
