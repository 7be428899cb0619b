"""Presenting: large type, and only the picture and its working."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from nlpstudio.ui.preferences import ZOOM_STEPS
from nlpstudio.ui.widgets.basics import button, row

if TYPE_CHECKING:
    from nlpstudio.ui.window import MainWindow

KEY = "F5"
_ROOM = 1280 / 135, 660 / 135  # the pixels that each per cent of zoom needs, across and down
_LEAST_GAIN = 1.25


class Presenter:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.zoom: int | None = None  # None unless presenting; it is not remembered
        self.leave_button = button(f"Stop presenting ({KEY})", self.toggle, "compact")
        self._corner = QWidget()
        self._corner.setLayout(layout := row(self.leave_button))
        layout.setContentsMargins(0, 0, 10, 5)
        window.tabs.setCornerWidget(self._corner, Qt.Corner.TopRightCorner)
        self._corner.hide()

    @property
    def active(self) -> bool:
        return self.zoom is not None

    def toggle(self) -> None:
        window = self._window
        self.zoom = None if self.active else self._largest_zoom()
        if self.active:
            self._arrange()  # first, or the window would grow to fit the controls in large type
        window.restyle()
        self._arrange()

    def _arrange(self) -> None:
        window = self._window
        self._corner.setVisible(self.active)
        window.menuBar().setVisible(not self.active)
        window.statusBar().setVisible(not self.active)
        window.arrange_pages()

    def _largest_zoom(self) -> int:
        """What the window has room for, but always larger than usual if it can be."""
        fitting = min(self._window.width() / _ROOM[0], self._window.height() / _ROOM[1])
        return round(min(max(fitting, self._window.preferences.zoom * _LEAST_GAIN), ZOOM_STEPS[-1]))
