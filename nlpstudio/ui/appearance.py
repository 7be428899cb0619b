"""Putting the chosen colours and text size on the window.

Qt restyles all that lies under a style sheet, hidden or not, and for the whole application that takes over a second.
So each part of the window has a sheet of its own, and a page or a view gets the latest only when it is shown.
"""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from nlpstudio.core.errors import StudioError
from nlpstudio.ui import theme
from nlpstudio.ui.page_style import PageStyle
from nlpstudio.ui.preferences import ZOOM_STEPS, Preferences


class Appearance(QObject):
    changed = Signal()
    unremembered = Signal(str)  # why a preference could not be saved

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.preferences = Preferences.load()
        self.passing_zoom: int | None = None  # while presenting; it is not remembered
        self._parts: list[QWidget] = []
        self._sheet = ""
        self._restyle()
        QApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    def keep_styled(self, *parts: QWidget) -> None:
        self._parts += parts
        for part in parts:
            self.apply_style(part)

    def apply_style(self, part: QWidget) -> None:
        if part.styleSheet() != self._sheet:
            part.setStyleSheet(self._sheet)

    def style_page(self, page: QWidget) -> None:
        """Bring a page that is on show, or is about to be, up to date."""
        style = page.findChild(PageStyle) or PageStyle(page)
        style.apply(self._sheet, theme.font_at(self.passing_zoom or self.preferences.zoom))

    def set_theme(self, choice: str) -> None:
        self.preferences.theme = choice
        self._remember()

    def set_zoom(self, zoom: int) -> None:
        if self.passing_zoom:
            self.set_passing_zoom(zoom)
        else:
            self.preferences.zoom = zoom
            self._remember()

    def step_zoom(self, direction: int) -> None:
        now = self.passing_zoom or self.preferences.zoom
        onward = (zoom for zoom in ZOOM_STEPS[::direction] if (zoom - now) * direction > 0)
        self.set_zoom(next(onward, now))

    def set_passing_zoom(self, zoom: int | None) -> None:
        self.passing_zoom = zoom
        self._restyle()

    def _restyle(self) -> None:
        theme.apply(self.preferences.theme, self.preferences.zoom)
        self._sheet = theme.sheet(self.passing_zoom or self.preferences.zoom)
        for part in self._parts:
            self.apply_style(part)
        self.changed.emit()

    def _remember(self) -> None:
        self._restyle()
        self.save_preferences()

    def save_preferences(self) -> None:
        """Keep them for the next start."""
        try:
            self.preferences.save()
        except StudioError as error:
            self.unremembered.emit(f"This setting will not be remembered. {error}.")
