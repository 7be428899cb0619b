"""The two strings, one over the other, with the edit at each place."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from nlpstudio.core.alignment.table import GAP, MARKS, Edit
from nlpstudio.ui import theme
from nlpstudio.ui.alignment.symbols import visible

HEIGHT_EMS = 5.6
_STEP_EMS = 2.5
_HUES = {"substitute": 1, "delete": 5, "insert": 2, "transpose": 3}


class Strip(QWidget):
    cell_chosen = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.edits: Sequence[Edit] = ()
        self._selected = (0, 0)
        self.setAccessibleName("Alignment")

    def set_edits(self, edits: Sequence[Edit]) -> None:
        self.edits = edits
        self.setAccessibleDescription(", ".join(f"{edit.kind} {edit.source} {edit.target}" for edit in edits[:100]))
        self.updateGeometry()
        self.update()

    def select(self, cell: tuple[int, int]) -> None:
        self._selected = cell
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(len(self.edits) * theme.em(self, _STEP_EMS), theme.em(self, HEIGHT_EMS))

    def edit_rect(self, place: int) -> QRectF:
        step = theme.em(self, _STEP_EMS)
        left = (self.width() - step * len(self.edits)) / 2
        return QRectF(left + place * step, 0, step, theme.em(self, HEIGHT_EMS)).adjusted(1.5, 1.5, -1.5, -1.5)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter, event.rect(), with_selection=True)

    def paint(self, painter: QPainter, area: QRect, *, with_selection: bool = False) -> None:
        colours, letters = theme.current(), theme.resized(self.font(), 1.3, bold=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for place in range(max(self._place_at(area.left()), 0), min(self._place_at(area.right()) + 1, len(self.edits))):
            edit, box = self.edits[place], self.edit_rect(place)
            selected = with_selection and edit.cell == self._selected
            painter.setPen(QPen(QColor(colours.text if selected else colours.border), 1.5 if selected else 1))
            hue = _HUES.get(edit.kind)
            painter.setBrush(theme.tinted(colours.series[hue], 0.3) if hue else QColor(colours.surface))
            painter.drawRoundedRect(box, 5, 5)
            painter.setPen(QColor(colours.text))
            for line, text in enumerate((visible(edit.source) or GAP, MARKS[edit.kind], visible(edit.target) or GAP)):
                painter.setFont(theme.resized(self.font(), 0.85) if line == 1 else letters)
                third = QRectF(box.x(), box.y() + line * box.height() / 3, box.width(), box.height() / 3)
                painter.drawText(third, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if 0 <= (place := self._place_at(event.position().x())) < len(self.edits):
            self.cell_chosen.emit(*self.edits[place].cell)

    def _place_at(self, x: float) -> int:
        return int((x - self.edit_rect(0).x()) // theme.em(self, _STEP_EMS))
