"""Styling a page in parts, so that a change of theme or text size costs nothing for the views that are hidden."""

from PySide6.QtCore import QChildEvent, QEvent, QObject, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget

from nlpstudio.ui.widgets.lazy_tabs import LazyTabs
from nlpstudio.ui.widgets.title_fitter import style_titles


class PageStyle(QObject):
    """Qt restyles all that lies under a style sheet. So a widget that holds a row of views has none, only a font."""

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        self._sheet = ""
        self._font = QFont()
        self._holders: set[QWidget] = set()  # the widgets whose parts are styled one by one

    def apply(self, sheet: str, font: QFont) -> None:
        """Style what is on show now, and each other view when it is shown."""
        if sheet != self._sheet:
            self._sheet = sheet
            self._font = font
            self._style(self._page)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if isinstance(event, QChildEvent) and event.polished() and isinstance(child := event.child(), QWidget):
            self._style(child)  # such as a menu or a dialog
        return False

    def _style(self, widget: QWidget) -> None:
        if not isinstance(widget, LazyTabs) and not widget.findChild(LazyTabs):
            if widget.styleSheet() != self._sheet:
                widget.setStyleSheet(self._sheet)
            return
        self._watch(widget)
        widget.setFont(self._font)
        if isinstance(widget, LazyTabs):
            style_titles(widget, self._sheet)
            self._style(widget.current())
        else:
            for part in widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
                self._style(part)

    def _watch(self, holder: QWidget) -> None:
        if holder not in self._holders:
            self._holders.add(holder)
            if isinstance(holder, LazyTabs):
                holder.due.connect(self._style)
            else:
                holder.installEventFilter(self)
