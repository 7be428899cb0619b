"""A row of headline numbers. Choosing one shows its working."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from nlpstudio.ui import theme
from nlpstudio.ui.widgets.basics import row

_NO_VALUE = "–"


class Tile(QAbstractButton):
    def __init__(self, caption: str) -> None:
        super().__init__(text=_NO_VALUE)
        self._caption = caption
        self.setCheckable(True)
        self.setAccessibleDescription(caption)
        self.setToolTip(f"{caption}: click for the working")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(self, 8), theme.em(self, 4.4))

    def paintEvent(self, _: QPaintEvent) -> None:
        colours, frame = theme.current(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        lit = self.isChecked() or self.hasFocus() or self.underMouse()
        inside = frame.adjusted(10, 6, -6, -6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.accent if lit else colours.border), 1))
            painter.setBrush(QColor(colours.accent_soft if self.isChecked() else colours.surface))
            painter.drawRoundedRect(frame, 8, 8)
            for text, font, colour, side in (
                (self._caption, theme.resized(self.font(), 0.9), colours.muted, Qt.AlignmentFlag.AlignTop),
                (self.text(), theme.resized(self.font(), 1.55, bold=True), colours.text, Qt.AlignmentFlag.AlignBottom),
            ):
                fit = 0.97 * inside.width() / QFontMetricsF(font).horizontalAdvance(text)
                painter.setFont(theme.resized(font, min(max(fit, 0.3), 1)))
                painter.setPen(QColor(colour))
                painter.drawText(inside, side, text)


class Tiles(QWidget):
    chosen = Signal(str)

    def __init__(self, captions: Mapping[str, str]) -> None:
        super().__init__()
        self.tiles = {key: Tile(caption) for key, caption in captions.items()}
        self.current: str | None = None
        for key, tile in self.tiles.items():
            tile.clicked.connect(lambda _=False, key=key: self.choose(key))
        self.setLayout(row(*self.tiles.values()))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_values(self, **values: str) -> None:
        for key, value in values.items():
            self.tiles[key].setText(value)

    def clear(self) -> None:
        self.set_values(**dict.fromkeys(self.tiles, _NO_VALUE))
        self.choose(None)

    def choose(self, key: str | None) -> None:
        """Light one tile, or none."""
        self.current = key
        for each, tile in self.tiles.items():
            tile.setChecked(each == key)
        if key:
            self.chosen.emit(key)
