"""Presenting: large type, and only the picture and its working."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from nlpstudio.ui import theme
from nlpstudio.ui.preferences import ZOOM_STEPS
from nlpstudio.ui.widgets.basics import button, row

if TYPE_CHECKING:
    from nlpstudio.ui.widgets.page import Page
    from nlpstudio.ui.window import MainWindow

KEY = "F5"
_ROOM = 1280 / 135, 660 / 135  # the pixels that each per cent of zoom needs, across and down
_LEAST_GAIN = 1.25


class Presenter:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.zoom: int | None = None  # None unless presenting; it is not remembered
        self._sheet = ""
        self._taken = 0.0  # of the window's height by a dock, for each per cent of zoom
        self.leave_button = button(f"Stop ({KEY})", self.toggle, "compact")
        self.leave_button.setAccessibleName("Stop presenting")
        self.controls_box = QCheckBox("Controls")
        self.controls_box.toggled.connect(window.arrange_page)
        self.controls_box.setToolTip("Show the column of controls in place of the working")
        self._corner = QWidget()
        self._corner.setLayout(layout := row(self.controls_box, self.leave_button))
        layout.setContentsMargins(0, 0, 10, 5)
        window.tabs.setCornerWidget(self._corner, Qt.Corner.TopRightCorner)
        self._corner.hide()
        self.enlarged: list[QWidget] = [window.tabs.tabBar(), window.banner, self._corner]  # besides the pages

    @property
    def active(self) -> bool:
        return self.zoom is not None

    def toggle(self) -> None:
        self.set_zoom(None if self.active else self._largest_zoom())

    def set_zoom(self, zoom: int | None) -> None:
        window, self.zoom = self._window, zoom
        self._sheet = theme.type_sizes(zoom) if zoom else ""
        self._corner.setVisible(self.active)
        for bar in (window.menuBar(), window.statusBar()):
            bar.setVisible(not self.active)
        for widget in self.enlarged:
            widget.setStyleSheet(self._sheet)
        window.arrange_page()

    def enlarge(self, widget: QWidget) -> None:
        self.enlarged.append(widget)
        widget.setStyleSheet(self._sheet)

    def leave_room(self, height: float) -> None:
        """For a dock that is this high at 100%. A zoom that the user chose stays."""
        was_largest, self._taken = self.zoom == self._largest_zoom(), height / 100
        if was_largest and self.zoom != self._largest_zoom():
            self.set_zoom(self._largest_zoom())

    def arrange(self, page: "Page") -> None:
        """Each page is restyled only when it is shown: all at once would stall the window for too long."""
        swapped = self.active and self.controls_box.isChecked()
        if page.styleSheet() != self._sheet or page.controls_replace_working != swapped:
            page.show_controls(False)  # first, or the window would grow to fit them in large type
            if page.styleSheet() != self._sheet:
                page.setStyleSheet(self._sheet)
            page.controls_replace_working = swapped
            page.show_controls(swapped or not self.active)

    def _largest_zoom(self) -> int:
        """What the window has room for, but always larger than usual if it can be."""
        fitting = min(self._window.width() / _ROOM[0], self._window.height() / (_ROOM[1] + self._taken))
        least = self._window.preferences.zoom * (1 if self._taken else _LEAST_GAIN)
        return round(min(max(fitting, least), ZOOM_STEPS[-1]))
