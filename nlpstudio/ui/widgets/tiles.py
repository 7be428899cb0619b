"""A row of headline numbers. Choosing one shows its working."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QSizePolicy, QWidget

from nlpstudio.ui import theme
from nlpstudio.ui.widgets.basics import row

_NO_VALUE = "–"
_SHARED_SHRINKING = 0.75  # a row's values keep one size down to this; a longer one shrinks alone


class Tile(QAbstractButton):
    def __init__(self, caption: str) -> None:
        super().__init__(text=_NO_VALUE)
        self.set_caption(caption)
        self.peers: Sequence[Tile] = ()
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_caption(self, caption: str) -> None:
        self._caption = caption
        self.setAccessibleDescription(caption)
        self.setToolTip(f"{caption}: click for the working")

    def sizeHint(self) -> QSize:
        return QSize(theme.em(self, 8), theme.em(self, 4.1))

    def paintEvent(self, _: QPaintEvent) -> None:
        colours, frame = theme.current(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        lit = self.isChecked() or self.underMouse()
        inside = frame.adjusted(10, 6, -6, -6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(
                QPen(QColor(colours.text if self.hasFocus() else colours.accent if lit else colours.border), 1)
            )
            painter.setBrush(QColor(colours.accent_soft if self.isChecked() else colours.surface))
            painter.drawRoundedRect(frame, 8, 8)
            small, large = theme.resized(self.font(), 0.9), theme.resized(self.font(), 1.55, bold=True)
            shared = max(_fit(large, [each.text() for each in self.peers], inside), _SHARED_SHRINKING)
            for text, font, most, colour, side in (
                (self._caption, small, 1, colours.muted, Qt.AlignmentFlag.AlignTop),
                (self.text(), large, shared, colours.text, Qt.AlignmentFlag.AlignBottom),
            ):
                painter.setFont(theme.resized(font, min(max(_fit(font, [text], inside), 0.3), most)))
                painter.setPen(QColor(colour))
                painter.drawText(inside, side, text)


def _fit(font: QFont, texts: Sequence[str], room: QRectF) -> float:
    """The share of its size at which the font fits them all."""
    return min(0.97 * room.width() / max([1, *map(QFontMetricsF(font).horizontalAdvance, texts)]), 1)


class Tiles(QWidget):
    chosen = Signal(str)

    def __init__(self, captions: Mapping[str, str]) -> None:
        super().__init__()
        self.tiles = {key: Tile(caption) for key, caption in captions.items()}
        self.current: str | None = None
        for key, tile in self.tiles.items():
            tile.peers = list(self.tiles.values())
            tile.clicked.connect(lambda _=False, key=key: self.choose(key))
        self.setLayout(row(*self.tiles.values()))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def move_into(self, view: QWidget) -> None:
        """Stand at the top of a view, so that the row of views stays where it is."""
        layout = view.layout()
        assert isinstance(layout, QBoxLayout)
        if self.parent() is not view:
            layout.insertWidget(0, self)
        self.show()

    def show_values(self, values: Mapping[str, str]) -> None:
        """A tile that has no value shows a dash."""
        for key, tile in self.tiles.items():
            tile.setText(values.get(key, _NO_VALUE))
        self.update()

    def clear(self, _: str = "") -> None:
        """Show no values. It takes a message, so that it can be an output's `clear`."""
        self.show_values({})

    def choose(self, key: str | None) -> None:
        """Light one tile, or none."""
        self.current = key
        for each, tile in self.tiles.items():
            tile.setChecked(each == key)
        if key:
            self.chosen.emit(key)
