"""Which columns of a page are on show, and presenting: large type, and only the picture and its working."""

from functools import partial
from weakref import WeakSet

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QMainWindow, QWidget

from nlpstudio.ui.appearance import Appearance
from nlpstudio.ui.frame import Frame
from nlpstudio.ui.preferences import WIDEST_COLUMN, ZOOM_STEPS
from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.basics import button, row

KEY = "F5"
_ROOM = 1280 / 135, 660 / 135  # the pixels that each per cent of zoom needs, across and down
_LEAST_GAIN = 1.25


class Presenter:
    """It arranges each page as that is shown."""

    def __init__(self, window: QMainWindow, frame: Frame, appearance: Appearance) -> None:
        self._window = window
        self._frame = frame
        self._appearance = appearance
        self._preferences = appearance.preferences
        self._heard: WeakSet[QWidget] = WeakSet()  # the pages whose dividers are connected
        self._taken = 0.0  # of the window's height by a dock, for each per cent of zoom
        self.leave_button = button(f"Stop ({KEY})", self.toggle, "compact")
        self.leave_button.setAccessibleName("Stop presenting")
        self.controls_box = QCheckBox("Controls")
        self.controls_box.setToolTip("Show the column of controls in place of the working")
        self._corner = QWidget()
        self._corner.setLayout(layout := row(self.controls_box, self.leave_button))
        layout.setContentsMargins(0, 0, 10, 5)
        frame.tabs.setCornerWidget(self._corner, Qt.Corner.TopRightCorner)
        self._corner.hide()
        appearance.keep_styled(self._corner)
        for signal in (self.controls_box.toggled, frame.page_due):
            signal.connect(lambda *_: self._arrange())
        appearance.changed.connect(frame.arrange)

    @property
    def zoom(self) -> int | None:
        """In per cent, while presenting."""
        return self._appearance.passing_zoom

    @property
    def active(self) -> bool:
        """Whether the user is presenting."""
        return self.zoom is not None

    def toggle(self) -> None:
        """Start or stop presenting."""
        zoom = None if self.active else self._largest_zoom()
        self._corner.setVisible(bool(zoom))
        for bar in (self._window.menuBar(), self._window.statusBar()):
            bar.setVisible(not zoom)
        self._appearance.set_passing_zoom(zoom)

    def shows(self, side: str) -> bool:
        """Whether the column `controls` or `working` is on show. In large type there is no room for both."""
        swapped = self.active and self.controls_box.isChecked()
        if side == "controls":
            return swapped if self.active else self._preferences.controls
        return self._preferences.working and not swapped

    def toggle_column(self, side: str) -> None:
        """Hide or show a column in every tab."""
        self._show_column(side, not self.shows(side))
        self._appearance.save_preferences()

    def reset_columns(self) -> None:
        """Show both columns in every tab, at their usual widths."""
        self._preferences.controls = self._preferences.working = True
        self._preferences.shares = {}
        self._arrange()
        self._appearance.save_preferences()

    def toggle_full_screen(self) -> None:
        """Fill the screen, or stop doing so."""
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def leave_room(self, ems: float) -> None:
        """For a dock of this height. A zoom that the user chose stays."""
        was_largest = self.zoom == self._largest_zoom()
        self._taken = em(self._window, ems) / self._appearance.preferences.zoom
        if was_largest and self.zoom != self._largest_zoom():
            self._appearance.set_passing_zoom(self._largest_zoom())

    def _show_column(self, side: str, shown: bool) -> None:
        if side == "working":
            self._preferences.working = shown
            if shown and self.active:
                self.controls_box.setChecked(False)
        elif self.active:
            self.controls_box.setChecked(shown)
        else:
            self._preferences.controls = shown
        self._arrange()

    def _resize_column(self, side: str, width: int | None) -> None:
        if page := self._frame.page:
            shares = self._preferences.shares.setdefault(page.key, {})
            if width is None:
                shares.pop(side, None)
            else:
                shares[side] = min(width / page.width(), WIDEST_COLUMN)
            page.set_shares(shares)

    def _arrange(self) -> None:
        page = self._frame.page
        if not page or not page.layout():
            return
        if page not in self._heard:
            self._heard.add(page)
            for side, divider in page.dividers.items():
                divider.resized.connect(partial(self._resize_column, side))
                divider.toggled.connect(partial(self._show_column, side))
                divider.settled.connect(self._appearance.save_preferences)
        # What goes must go before the type grows, or the window would grow to fit it.
        if not self.shows("working"):
            page.working.hide()
        if not self.shows("controls"):
            page.show_controls(False)
        self._appearance.style_page(page)
        page.working.setVisible(self.shows("working"))
        page.show_controls(self.shows("controls"))
        page.set_shares(self._preferences.shares.get(page.key, {}))
        for divider in page.dividers.values():
            divider.update()

    def _largest_zoom(self) -> int:
        """What the window has room for, but always larger than usual if it can be."""
        fitting = min(self._window.width() / _ROOM[0], self._window.height() / (_ROOM[1] + self._taken))
        least = self._appearance.preferences.zoom * (1 if self._taken else _LEAST_GAIN)
        return round(min(max(fitting, least), ZOOM_STEPS[-1]))
