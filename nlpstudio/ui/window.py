"""The main window, which puts its parts together. It appears before the engine is imported."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QChildEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMainWindow

from nlpstudio.core.wording import counted
from nlpstudio.ui import editing, menus
from nlpstudio.ui.about import show_log
from nlpstudio.ui.appearance import Appearance
from nlpstudio.ui.commands import install_menus
from nlpstudio.ui.engine import import_engine
from nlpstudio.ui.exercises.menu import HomeworkMenu
from nlpstudio.ui.frame import Frame
from nlpstudio.ui.manual import ManualOpener
from nlpstudio.ui.overrides import guard_overrides
from nlpstudio.ui.presenting import Presenter
from nlpstudio.ui.runner import Runner, Task
from nlpstudio.ui.widgets.basics import ElidedLabel
from nlpstudio.ui.widgets.keys import move_focus

if TYPE_CHECKING:
    from nlpstudio.ui.lessons.controller import Lessons
    from nlpstudio.ui.lessons.maker import Maker
    from nlpstudio.ui.page_set import PageClasses, PageSet
    from nlpstudio.ui.storage.workspaces import Workspaces
    from nlpstudio.ui.workspace import Workspace

_TOUR = "New here? A short tour visits every tab. F1 opens the lesson for any view."
_NOTE_MILLISECONDS = 5000


class MainWindow(QMainWindow):
    """Only `app.py` imports this. Its parts get the `Frame`, and whatever else they need."""

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        super().__init__()
        self.appearance = Appearance(self)
        self.runner = Runner(self)
        self.frame = Frame(self.runner)
        self.banner = self.frame.banner
        self.tabs = self.frame.tabs
        self.keeper: Workspaces | None = None  # once the engine is imported
        self.guide: Lessons | None = None  # once a lesson is asked for
        self.maker: Maker | None = None  # likewise
        self._summary = ElidedLabel("note")
        self._lay_out()
        self.presenter = Presenter(self, self.frame, self.appearance)
        self.homework = HomeworkMenu(self.frame, self.appearance)
        self.manual = ManualOpener(self.frame, self.appearance)
        install_menus(
            self,
            {
                "&File": menus.file_menu(self.frame, self.on_keeper),
                "&Edit": menus.edit_menu(self.frame, self.escape),
                "&View": menus.view_menu(self.frame, self.presenter, self.appearance),
                "Home&work": self.homework.commands(),
                "&Help": menus.help_menu(self.frame, self.on_guide, self.on_maker, self.manual),
            },
        )
        self.appearance.keep_styled(self.menuBar(), self.statusBar(), self.banner, self.tabs.tabBar(), *self.tabs.notes)

        self.frame.added.connect(self._listen_to)
        self.frame.changed.connect(self._describe)
        self.frame.noted.connect(lambda note: self.statusBar().showMessage(note, _NOTE_MILLISECONDS))
        self.runner.bug_found.connect(self._show_bug)
        self.runner.noted.connect(lambda note: self.banner.show_message(note, "note"))
        self.appearance.unremembered.connect(lambda message: self.banner.show_message(message, "warning"))
        QTimer.singleShot(0, self, lambda: Task(self.runner).start(import_engine, partial(self._start, paths)))

    @property
    def desk(self) -> "PageSet | None":
        """The workspace on show, with its pages."""
        return self.frame.page_set

    @property
    def pages(self) -> dict[str, Any]:
        """Those that are built."""
        return self.frame.pages

    @property
    def workspace(self) -> "Workspace":
        """That of the pages on show, once there are any."""
        assert self.frame.page_set
        return self.frame.page_set.workspace

    @property
    def current_key(self) -> str:
        """That of the tab on show."""
        return self.tabs.key

    def visit(self, key: str, then: Callable[[Any], object] | None = None) -> None:
        """Go to a tab, and do something with its page as soon as there is one."""
        self.frame.visit(key, then)

    def on_keeper(self, action: Callable[["Workspaces"], object]) -> None:
        """Open or save something, as soon as there is a workspace."""
        self.frame.when_ready(lambda: self.keeper and action(self.keeper))

    def on_guide(self, action: Callable[["Lessons"], object]) -> None:
        """Do something with the lessons, as soon as there is a workspace."""

        def act(storage: "Workspaces") -> None:
            from nlpstudio.ui.lessons.controller import Lessons
            from nlpstudio.ui.lessons.maker import Maker

            if self.banner.message == _TOUR:
                self.banner.hide()
            if not self.guide:
                self.guide = Lessons(self.frame, storage, self.presenter)
                self.maker = Maker(self.frame, storage, self.guide)
                for dock in (self.guide.dock, self.maker.dock):
                    self.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, dock)
                    self.appearance.keep_styled(dock)
            action(self.guide)

        self.on_keeper(act)

    def on_maker(self, action: Callable[["Maker"], object]) -> None:
        """Do something with the lesson that is being made, as soon as there is a workspace."""
        self.on_guide(lambda _: self.maker and action(self.maker))

    def offer_tour(self) -> None:
        """For a first start."""
        start_tour = partial(self.on_guide, lambda lessons: lessons.start_tour())
        self.banner.show_message(_TOUR, "note", ("Take the tour", start_tour))

    def step_back(self, verb: str) -> None:
        """`Undo` or `Redo`."""
        editing.step(self.frame, verb)

    def describe_step(self, verb: str) -> str | None:
        """What `step_back` would undo or redo, if anything."""
        return editing.describe_step(self.frame, verb)

    def escape(self) -> None:
        """Cancel a job, or if there is none, stop presenting."""
        page = self.frame.page
        if self.keeper and self.keeper.job_bar.busy:
            self.keeper.job_bar.cancel()
        elif page and (page.job_bar.busy or not self.presenter.active):
            page.cancel()
        elif self.presenter.active:
            self.presenter.toggle()

    def childEvent(self, event: QChildEvent) -> None:
        if event.polished() and isinstance(dialog := event.child(), QDialog):
            self.appearance.apply_style(dialog)
        super().childEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards) or super().focusNextPrevChild(forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if any(url.isLocalFile() for url in data.urls()) or (data.hasText() and event.source() is None):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        text = data.text()
        event.setDropAction(Qt.DropAction.CopyAction)  # on a move, the source would delete what was dragged
        event.accept()
        if paths:
            self._open_paths(paths)
        else:
            self.visit("corpus", lambda page: page.opener.open_text(text))

    def closeEvent(self, event: QCloseEvent) -> None:
        unready = self._unready_tab()
        if not unready and self.frame.parked and self.guide:
            self.guide.close()
            unready = self._unready_tab()
        if unready:
            self.visit(unready)
            event.ignore()
        elif self.keeper and not self.keeper.closing.is_allowed():
            event.ignore()
        else:
            self.runner.close()

    def _lay_out(self) -> None:
        self.setWindowTitle("NLP Studio")
        self.setAcceptDrops(True)
        room = self.screen().availableSize()
        self.resize((QSize(1440, 860) * self.appearance.preferences.zoom / 100).boundedTo(room))
        if self.height() == room.height():  # there is no room left for the title bar
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.setCentralWidget(self.frame)
        self.statusBar().addWidget(self._summary, 1)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(10, 0, 10, 0)

    def _start(self, paths: Sequence[Path], page_classes: "PageClasses") -> None:
        from nlpstudio.core.kernels import watch_compiler
        from nlpstudio.ui.storage.startup import Startup
        from nlpstudio.ui.storage.workspaces import Workspaces

        stop_watching = watch_compiler(self.runner.note_compiling)
        self.runner.closed.connect(stop_watching)
        guard_overrides()
        self.keeper = Workspaces(self.frame, page_classes)
        self.statusBar().addPermanentWidget(self.keeper.job_bar)
        self.keeper.job_bar.hide()
        Startup(self.frame, self.keeper).start(() if self.homework.takes(paths) else paths)

    def _listen_to(self, page_set: "PageSet") -> None:
        workspace = page_set.workspace
        workspace.python_requested.connect(lambda: editing.copy_as_python(self.frame))
        workspace.saving_requested.connect(lambda: self.on_keeper(lambda storage: storage.saver.save()))
        workspace.files_chosen.connect(self._open_paths)

    def _open_paths(self, paths: Sequence[Path]) -> None:
        if not self.homework.takes(paths):
            self.on_keeper(lambda storage: storage.open_paths(paths))

    def _describe(self) -> None:
        """Name the workspace in the title, and its corpus in the status bar."""
        if page_set := self.frame.page_set:
            corpus = page_set.workspace.shared.whole.opened
            self.setWindowTitle(f"{page_set.title.replace('[*]', '[*][*]')} — NLP Studio")
            self._summary.setText(f"Corpus: {corpus.source.name}  ·  {counted(len(corpus.documents), 'document')}")

    def _unready_tab(self) -> str | None:
        return next((key for key, page in self.pages.items() if not page.may_close()), None)

    def _show_bug(self, description: str) -> None:
        message = f"Something went wrong inside NLP Studio ({description}). The log has the details; you can go on."
        self.banner.show_message(message, "error", ("Open the log", show_log))
