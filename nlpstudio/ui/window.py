"""The main window: tabs, menus and status bar. It appears before the engine is imported."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QTabWidget, QWidget

from nlpstudio.core.errors import StudioError
from nlpstudio.ui import theme
from nlpstudio.ui.about import show_log
from nlpstudio.ui.actions import install_menus
from nlpstudio.ui.overrides import guard_overrides
from nlpstudio.ui.preferences import ZOOM_STEPS, Preferences
from nlpstudio.ui.runner import Runner, Task
from nlpstudio.ui.tabs import TABS, import_pages
from nlpstudio.ui.widgets.banner import Banner
from nlpstudio.ui.widgets.basics import ElidedLabel, column, label
from nlpstudio.ui.wording import counted
from nlpstudio.ui.workspace import Workspace

if TYPE_CHECKING:
    from nlpstudio.ui.widgets.page import Page

_KEYS = [tab.key for tab in TABS]


class MainWindow(QMainWindow):
    def __init__(self, paths: Sequence[Path] = ()) -> None:
        super().__init__()
        self.preferences = Preferences.load()
        self._restyle()
        self.runner = Runner(self)
        self.workspace = Workspace(self.runner, self)
        self.pages: dict[str, Page] = {}
        self._page_classes: dict[str, type[Page]] = {}
        self._waiting: list[Callable[[], object]] = [lambda: self._page("corpus").opener.open_paths(paths)]
        self._working_visible = True

        self.setWindowTitle("NLP Studio")
        self.setAcceptDrops(True)
        wanted, room = QSize(1440, 860) * self.preferences.zoom / 100, self.screen().availableSize()
        self.resize(wanted.boundedTo(room))
        if self.height() == room.height():  # there is no room left for the title bar
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.banner, self.tabs, self._summary = Banner(), QTabWidget(), ElidedLabel("note")
        self.tabs.setAccessibleName("Topics")
        self._holders = {tab.key: QStackedWidget() for tab in TABS}
        for tab in TABS:
            starting = label("Starting the engine…", "note")
            starting.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._holders[tab.key].addWidget(starting)
            self.tabs.addTab(self._holders[tab.key], tab.title)
        self.setCentralWidget(centre := QWidget())
        centre.setLayout(column(self.banner, self.tabs, spacing=0))
        self.statusBar().addWidget(self._summary, 1)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(10, 0, 10, 0)
        install_menus(self)

        self.tabs.currentChanged.connect(lambda _: self.on_current_page(self._focus))
        self.runner.bug_found.connect(self._show_bug)
        self.workspace.corpus_changed.connect(self._describe_corpus)
        self.workspace.words_requested.connect(lambda key, words: self.visit(key, lambda page: page.show_words(*words)))
        self.workspace.state_requested.connect(lambda key, state: self.visit(key, lambda page: page.restore(state)))
        self.workspace.opening_requested.connect(
            lambda how: self.visit("corpus", lambda page: getattr(page.opener, how)())
        )
        QApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        QTimer.singleShot(0, self, lambda: Task(self.runner).start(import_pages, self._engine_ready))

    def visit(self, key: str, then: Callable[[Any], object] = lambda page: None) -> None:
        """Go to a tab, and do something with its page as soon as there is one."""
        self.tabs.setCurrentIndex(_KEYS.index(key))
        self.on_current_page(then)

    def on_current_page(self, action: Callable[[Any], object]) -> None:
        key = _KEYS[self.tabs.currentIndex()]
        if self._page_classes:
            action(self._page(key))
        else:
            self._waiting.append(lambda: action(self._page(key)))

    def toggle_working(self) -> None:
        self._working_visible = not self._working_visible
        for page in self.pages.values():
            page.working.setVisible(self._working_visible)

    def set_theme(self, choice: str) -> None:
        self.preferences.theme = choice
        self._preferences_changed()

    def set_zoom(self, zoom: int) -> None:
        self.preferences.zoom = zoom
        self._preferences_changed()

    def step_zoom(self, steps: int) -> None:
        place = ZOOM_STEPS.index(self.preferences.zoom) + steps
        self.set_zoom(ZOOM_STEPS[min(max(place, 0), len(ZOOM_STEPS) - 1)])

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if any(url.isLocalFile() for url in data.urls()) or (data.hasText() and event.source() is None):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        paths, text = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()], data.text()
        event.setDropAction(Qt.DropAction.CopyAction)  # on a move, the source would delete what was dragged
        event.accept()
        self.visit("corpus", lambda page: page.opener.open_paths(paths) if paths else page.opener.open_text(text))

    def closeEvent(self, event: QCloseEvent) -> None:
        if unready := next((key for key, page in self.pages.items() if not page.may_close()), None):
            self.visit(unready)
            event.ignore()
        else:
            self.runner.close()

    def _engine_ready(self, page_classes: dict[str, type["Page"]]) -> None:
        from nlpstudio.core.kernels import watch_compiler

        stop_watching = watch_compiler(self.runner.note_compiling)
        self.runner.closed.connect(stop_watching)
        guard_overrides()
        self._page_classes = page_classes
        while self._waiting:
            self._waiting.pop(0)()

    def _page(self, key: str) -> Any:
        """A tab's page, which is built on first use."""
        if key not in self.pages:
            page = self.pages[key] = self._page_classes[key](self.workspace)
            page.working.setVisible(self._working_visible)
            page.stale_changed.connect(partial(self._mark_stale, _KEYS.index(key)))
            self._holders[key].setCurrentIndex(self._holders[key].addWidget(page))
        return self.pages[key]

    def _focus(self, page: "Page") -> None:
        if page.focusProxy() and not self.tabs.tabBar().hasFocus():  # else the arrow keys are walking the tabs
            page.setFocus()

    def _mark_stale(self, index: int, stale: bool) -> None:
        self.tabs.setTabText(index, TABS[index].title + " (stale)" * stale)

    def _describe_corpus(self) -> None:
        corpus = self.workspace.corpus
        assert corpus
        self.setWindowTitle(f"{corpus.source.name.replace('[*]', '[*][*]')} — NLP Studio")
        documents = counted(len(corpus.source.document_names), "document")
        self._summary.setText(f"Corpus: {corpus.source.name}  ·  {documents}  ·  {counted(corpus.size, 'token')}")

    def _show_bug(self, description: str) -> None:
        message = f"Something went wrong inside NLP Studio ({description}). The log has the details; you can go on."
        self.banner.show_message(message, "error", ("Open the log", show_log))

    def _preferences_changed(self) -> None:
        self._restyle()
        try:
            self.preferences.save()
        except StudioError as error:
            self.banner.show_message(f"This setting will not be remembered. {error}.", "warning")

    def _restyle(self) -> None:
        theme.apply(self.preferences.theme, self.preferences.zoom)
