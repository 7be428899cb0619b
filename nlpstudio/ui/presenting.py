"""Presenting: large type, and only the picture and its working."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from nlpstudio.ui.preferences import ZOOM_STEPS
from nlpstudio.ui.widgets.basics import button

if TYPE_CHECKING:
    from nlpstudio.ui.window import MainWindow

KEY = "F5"
_ROOM = 1280 / 150, 720 / 150  # the pixels that each per cent of zoom needs, across and down
_LEAST_GAIN = 1.25


class Presenter:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.zoom: int | None = None  # None unless presenting; it is not remembered
        self.leave_button = button(f"Leave ({KEY})", self.toggle, "compact")
        self.leave_button.setAccessibleName("Leave the presentation")
        self.leave_button.setToolTip("Stop presenting, and show the controls again")
        window.tabs.setCornerWidget(self.leave_button, Qt.Corner.TopRightCorner)
        self.leave_button.hide()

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
        self.leave_button.setVisible(self.active)
        window.menuBar().setVisible(not self.active)
        window.statusBar().setVisible(not self.active)
        window.arrange_pages()

    def _largest_zoom(self) -> int:
        """What the window has room for, but always larger than usual if it can be."""
        fitting = min(self._window.width() / _ROOM[0], self._window.height() / _ROOM[1]) * 1.08
        wanted = max(fitting, self._window.preferences.zoom * _LEAST_GAIN)
        return max(step for step in ZOOM_STEPS if step <= wanted)
