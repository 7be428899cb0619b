"""The window's row of tabs. Each holds a note until it has a page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from nlpstudio.model.tabs import TAB_KEYS, TABS
from nlpstudio.ui import theme
from nlpstudio.ui.widgets.basics import label
from nlpstudio.ui.widgets.lazy_tabs import SteadyTabs


class Topics(SteadyTabs):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("topics")
        self.setAccessibleName("Topics")
        # It has no colours or sizes, since to change this sheet would restyle every page.
        self.setStyleSheet("#topics::pane { border: none; } #topics::tab-bar { left: 8px; }")
        self._holders = {key: QStackedWidget() for key in TAB_KEYS}
        self.notes = [label("Starting the engine…", "note") for _ in TABS]
        for tab, note in zip(TABS, self.notes, strict=True):
            note.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._holders[tab.key].addWidget(note)
            self.addTab(self._holders[tab.key], tab.title)

    @property
    def key(self) -> str:
        return TAB_KEYS[self.currentIndex()]

    def choose(self, key: str) -> None:
        self.setCurrentIndex(TAB_KEYS.index(key))

    def mount(self, key: str, page: QWidget) -> None:
        """It stays hidden until `reveal`."""
        self._holders[key].addWidget(page)

    def reveal(self, page: QWidget) -> None:
        """Show the current tab's page."""
        self._holders[self.key].setCurrentWidget(page)

    def unmount(self, key: str, page: QWidget) -> None:
        """The tab's note takes its place."""
        self._holders[key].removeWidget(page)

    def show_waiting(self, message: str) -> None:
        for note in self.notes:
            note.setText(message)

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self.tabBar().geometry().bottom(), self.width(), 1, QColor(theme.current().border))
