"""A line of text above a row of views, which moves beside the row to save height."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QGridLayout, QTabWidget, QWidget

from nlpstudio.ui.theme import em

_ROOMY_EMS = 42


def is_low(page: QWidget) -> bool:
    """As it is over a lesson, or in large type."""
    return page.height() <= em(page, _ROOMY_EMS)


class HeadedTabs(QWidget):
    def __init__(
        self, page: QWidget, line: QWidget, tabs: QTabWidget, needs: Callable[[], int], between: QWidget | None = None
    ) -> None:
        """`needs` gives the width without which the line stays above."""
        super().__init__()
        self._page, self._line, self._tabs, self._needs = page, line, tabs, needs
        self._grid = grid = QGridLayout(self)
        self._place = 0, 0  # the line's indent and height while it is beside the row
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(7)
        for place, each in enumerate((line, between, tabs)):
            if each:
                grid.addWidget(each, place, 0, 2 if each is tabs else 1, 2)
        grid.setRowStretch(3, 1)
        grid.setColumnStretch(1, 1)
        line.raise_()

    def minimumSizeHint(self) -> QSize:
        """The line goes back above the row, rather than make the window grow."""
        return QSize(self._tabs.minimumSizeHint().width(), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        bar, grid = self._tabs.tabBar().sizeHint(), self._grid
        indent = bar.width() + em(self)
        is_beside = is_low(self._page) and indent + self._needs() <= self.width()
        if (place := (indent, bar.height()) if is_beside else (0, 0)) != self._place:
            self._place = place
            grid.removeWidget(self._line)
            grid.addWidget(self._line, *((2, 1, 1, 1) if is_beside else (0, 0, 1, 2)))
            grid.setColumnMinimumWidth(0, place[0])
            grid.setRowMinimumHeight(2, place[1])
