"""A row of views within a tab, each built when it is first shown."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QSize, Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabWidget, QWidget

from nlpstudio.ui.widgets.keys import move_focus


class SteadyTabs(QTabWidget):
    """Qt's own repaints all that it holds whenever any label in it changes, which doubles the cost of a keystroke."""

    _needs: tuple[QSize, QSize] | None = None

    def __init__(self) -> None:
        super().__init__()
        self.currentChanged.connect(self._fit_current)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            before, self._needs = self._needs, (self.minimumSizeHint(), self.tabBar().sizeHint())
            if before == self._needs:
                return True
        return super().event(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self.window(), forwards) or super().focusNextPrevChild(forwards)

    def _fit_current(self, current: int) -> None:
        """What is hidden may still be in a larger type, and must not keep the window from shrinking."""
        for index in range(self.count()):
            policy = QSizePolicy.Policy.Preferred if index == current else QSizePolicy.Policy.Ignored
            if holder := self.widget(index):
                holder.setSizePolicy(policy, policy)


class LazyTabs(SteadyTabs):
    due = Signal(object)  # a view that is new, or is about to be painted again
    visited = Signal(object)  # the view

    def __init__(self, name: str, titles: Sequence[str], make: Callable[[str], QWidget]) -> None:
        super().__init__()
        self.setObjectName("views")
        self.setAccessibleName(name)
        self.setStyleSheet("#views::pane { border: none; padding-top: 8px; top: 0; } #views::tab-bar { left: 0; }")
        self.titles = titles
        self._make = make
        self._holders = {title: QStackedWidget() for title in titles}
        self.made: dict[str, Any] = {}
        for title, holder in self._holders.items():
            self.addTab(holder, title)
        self.currentChanged.connect(lambda: self._announce(self.current()))

    def current(self) -> Any:
        return self.view(self.titles[self.currentIndex()])

    def view(self, title: str) -> Any:
        if title not in self.made:
            self.made[title] = self._make(title)
            self.due.emit(self.made[title])
            self._holders[title].addWidget(self.made[title])
            self.made[title].show()
        return self.made[title]

    def visit(self, title: str) -> Any:
        self.setCurrentIndex(self.titles.index(title))
        view = self.current()
        self._announce(view)
        return view

    def _announce(self, view: QWidget) -> None:
        self.due.emit(view)
        self.visited.emit(view)
