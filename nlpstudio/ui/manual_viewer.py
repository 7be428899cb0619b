"""The manual's window: contents and search on the left, and the page on the right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QFont, QKeySequence, QShortcut
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from nlpstudio.core.manual import CONTENTS, FOLDER, Page
from nlpstudio.ui.appearance import Appearance
from nlpstudio.ui.commands import Key
from nlpstudio.ui.manual_browser import Browser, address
from nlpstudio.ui.widgets.basics import button, card, column, row, split, text_field

_ADDRESS = Qt.ItemDataRole.UserRole


class Viewer(QWidget):
    """It has no parent, so that it can go behind the main window while the reader tries something there."""

    def __init__(self, contents: dict[str, dict[str, Page]], appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self.browser = Browser([page for part in contents.values() for page in part.values()])
        self.contents = Contents(contents)
        self.search_field = text_field("Search the manual", placeholder="Search the manual", style="")
        self.search_field.setClearButtonEnabled(True)
        self.back = button("‹ Back", self.browser.backward)
        self.forward = button("Forward ›", self.browser.forward)
        self._lay_out()
        self._bind_keys()

        self.search_field.textChanged.connect(self.browser.look_for)
        self.search_field.returnPressed.connect(self.browser.open_best_hit)
        self.contents.itemClicked.connect(self._go_to)
        self.contents.itemActivated.connect(self._go_to)
        self.browser.sourceChanged.connect(self.contents.point_at)
        self.browser.backwardAvailable.connect(self.back.setEnabled)
        self.browser.forwardAvailable.connect(self.forward.setEnabled)
        self.browser.highlighted.connect(self._name_link)
        appearance.changed.connect(self._restyle_if_shown)

    def open(self, name: str | None) -> None:
        """Come to the front, with the page of this file name or else the page that was last on show."""
        self._restyle()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        if name or self.browser.source().isEmpty():
            self.browser.follow(address(FOLDER / name if name else CONTENTS))
        self.raise_()
        self.activateWindow()
        self.browser.setFocus()

    def _lay_out(self) -> None:
        self.setWindowTitle("Manual — NLP Studio")
        side = QWidget()
        side.setLayout(column(row(self.back, self.forward), self.search_field, self.contents))
        halves = split(side, card(self.browser), (1, 3))
        self.setLayout(row(halves, margin=10))
        size = QSize(1100, 760) * self._appearance.preferences.zoom / 100
        self.resize(size.boundedTo(self.screen().availableSize() * 0.92))

    def _bind_keys(self) -> None:
        commands: dict[Key | str, Callable[[], object]] = {
            Key.Find: self._start_search,
            Key.Back: self.browser.backward,
            Key.Forward: self.browser.forward,
            Key.ZoomIn: partial(self._appearance.step_zoom, 1),
            "Ctrl+=": partial(self._appearance.step_zoom, 1),
            Key.ZoomOut: partial(self._appearance.step_zoom, -1),
            "Ctrl+0": partial(self._appearance.set_zoom, 100),
            Key.Close: self.close,
            Key.Cancel: self.close,
        }
        for key, run in commands.items():
            shortcut = QShortcut(key if isinstance(key, Key) else QKeySequence(key), self)
            shortcut.activated.connect(run)

    def _start_search(self) -> None:
        self.search_field.setFocus()
        self.search_field.selectAll()

    def _go_to(self, item: QTreeWidgetItem) -> None:
        if url := item.data(0, _ADDRESS):
            self.browser.follow(url)

    def _name_link(self, url: QUrl) -> None:
        """Say beforehand that a link leaves the manual."""
        is_outside = url.scheme() in ("http", "https")
        self.browser.setToolTip(f"Opens {url.host()} in your web browser" if is_outside else "")

    def _restyle_if_shown(self) -> None:
        if self.isVisible():
            self._restyle()

    def _restyle(self) -> None:
        with self.browser.keeping_place():
            self._appearance.apply_style(self)
            self.browser.restyle()


class Contents(QTreeWidget):
    """The parts of the manual and their pages. Only the page on show has its sections unfolded."""

    def __init__(self, contents: dict[str, dict[str, Page]]) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setExpandsOnDoubleClick(False)
        self.setIndentation(14)
        self.setAccessibleName("Contents")
        self._pages: dict[Path, QTreeWidgetItem] = {CONTENTS: _entry(self, "Contents", address(CONTENTS))}
        bold = QFont()
        bold.setBold(True)
        for heading, pages in contents.items():
            part = _entry(self, heading, None)
            part.setFlags(Qt.ItemFlag.ItemIsEnabled)
            part.setFont(0, bold)
            for name, page in pages.items():
                self._pages[page.path] = item = _entry(part, name, address(page.path))
                for section in page.sections:
                    if section.level == 2:
                        _entry(item, section.heading, address(page.path, section.anchor))
            part.setExpanded(True)

    def point_at(self, url: QUrl) -> None:
        """Select the entry for an address."""
        shown = self._pages.get(Path(url.toLocalFile()).resolve())
        for item in self._pages.values():
            item.setExpanded(item is shown)
        if shown is None:
            self.clearSelection()
            return
        sections = (shown.child(place) for place in range(shown.childCount()))
        matching = (each for each in sections if each and each.data(0, _ADDRESS).fragment() == url.fragment())
        self.setCurrentItem(next(matching, shown))


def _entry(parent: QTreeWidget | QTreeWidgetItem, text: str, url: QUrl | None) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [text])
    item.setData(0, _ADDRESS, url)
    item.setToolTip(0, text)
    return item
