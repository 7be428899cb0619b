"""The edit-distance table, with the best path drawn through it."""

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from nlpstudio.core.alignment.table import Alignment, Edit
from nlpstudio.ui import theme
from nlpstudio.ui.alignment.symbols import visible
from nlpstudio.ui.wording import number

Cell = tuple[int, int]
_SMALLEST_EMS, _LARGEST_EMS = 2.0, 5.2  # of a cell
_CENTRE = Qt.AlignmentFlag.AlignCenter
_MOVES = {Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0), Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1)}


class Grid(QWidget):
    """Source symbols go down the side and target symbols along the top. Only what shows is painted."""

    cell_chosen = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.alignment: Alignment | None = None
        self.selected: Cell = (0, 0)
        self._path: dict[Cell, Edit] = {}
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Edit-distance table")

    def set_alignment(self, alignment: Alignment) -> None:
        self.alignment = alignment
        self._path = {edit.cell: edit for edit in alignment.edits}
        self.updateGeometry()
        self.update()

    def select(self, cell: Cell) -> None:
        self.selected = cell
        self.update()

    def minimumSizeHint(self) -> QSize:
        rows, columns = self._shape()
        return QSize(columns + 1, rows + 1) * theme.em(self, _SMALLEST_EMS)

    def cell_rect(self, row: int, column: int) -> QRectF:
        """Row or column -1 holds the symbols."""
        rows, columns = self._shape()
        side = min(self.width() // (columns + 1), self.height() // (rows + 1), theme.em(self, _LARGEST_EMS))
        left, top = (self.width() - side * (columns + 1)) // 2, (self.height() - side * (rows + 1)) // 2
        return QRectF(left + (column + 1) * side, top + (row + 1) * side, side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter, event.rect(), with_selection=True)

    def paint(self, painter: QPainter, area: QRect, *, with_selection: bool = False) -> None:
        if not (alignment := self.alignment):
            return
        colours, origin = theme.current(), self.cell_rect(0, 0)
        side = origin.width()
        (top, left), (bottom, right) = (
            self._cell_at(QPointF(area.topLeft())),
            self._cell_at(QPointF(area.bottomRight())),
        )
        rows, columns = range(top, bottom + 1), range(left, right + 1)
        plain, bold = QFont(self.font()), theme.resized(self.font(), 1, bold=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

        bold.setPixelSize(max(round(0.48 * side), 1))
        painter.setFont(bold)
        painter.setPen(QColor(colours.text))
        for row in rows:
            painter.drawText(self.cell_rect(row, -1), _CENTRE, visible(alignment.source[row - 1]) if row else "#")
        for column in columns:
            painter.drawText(
                self.cell_rect(-1, column), _CENTRE, visible(alignment.target[column - 1]) if column else "#"
            )

        block = alignment.distances[top : bottom + 1, left : right + 1]
        highest = max(alignment.distances[-1, 0], alignment.distances[0, -1], alignment.distance, 1e-9)
        texts = {value: number(value, 3) for value in set(block.ravel().tolist())}
        size = max(round(side * min(0.42, 1.2 / max(map(len, texts.values())))), 1)
        plain.setPixelSize(size)
        bold.setPixelSize(size)
        painter.setFont(plain)
        on_path = []
        for row, values in zip(rows, block.tolist(), strict=True):
            for column, value in zip(columns, values, strict=True):
                box = QRectF(origin.x() + column * side + 1, origin.y() + row * side + 1, side - 2, side - 2)
                if (row, column) in self._path or row == column == 0:
                    on_path.append((box, texts[value]))
                else:
                    painter.fillRect(box, theme.tinted(colours.muted, 0.05 + 0.25 * min(value / highest, 1)))
                    painter.drawText(box, _CENTRE, texts[value])
        painter.setFont(bold)
        painter.setPen(QColor(colours.on_accent))
        for box, text in on_path:
            painter.fillRect(box, QColor(colours.accent))
            painter.drawText(box, _CENTRE, text)
        for (row, column), edit in self._path.items():
            if top <= row <= bottom + 2 and left <= column <= right + 2:
                _paint_arrow(painter, self.cell_rect(*edit.origin).center(), self.cell_rect(row, column).center(), side)
        if with_selection:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(colours.text), 1.5, Qt.PenStyle.DashLine))
            for edit in alignment.ways_into(*self.selected):
                painter.drawRect(self.cell_rect(*edit.origin).adjusted(2, 2, -2, -2))
            painter.setPen(QPen(QColor(colours.text), 3 if self.hasFocus() else 2))
            painter.drawRect(self.cell_rect(*self.selected).adjusted(1, 1, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.cell_chosen.emit(*self._cell_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := _MOVES.get(Qt.Key(event.key())):
            self.cell_chosen.emit(*self._within(self.selected[0] + move[0], self.selected[1] + move[1]))
        else:
            super().keyPressEvent(event)

    def _shape(self) -> tuple[int, int]:
        return (len(self.alignment.source) + 1, len(self.alignment.target) + 1) if self.alignment else (1, 1)

    def _cell_at(self, place: QPointF) -> Cell:
        origin = self.cell_rect(0, 0)
        side = max(origin.width(), 1)
        return self._within(int((place.y() - origin.y()) // side), int((place.x() - origin.x()) // side))

    def _within(self, row: int, column: int) -> Cell:
        rows, columns = self._shape()
        return min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)


def _paint_arrow(painter: QPainter, start: QPointF, end: QPointF, side: float) -> None:
    """An arrow in the gap between two cells' numbers."""
    line = QLineF(start, end)
    along = (end - start) / line.length()
    across = QPointF(-along.y(), along.x()) * 0.11 * side
    clearance = side * (0.4 if along.x() and along.y() else 0.28)
    tip = end - along * clearance
    neck = tip - along * 0.2 * side
    colour = QColor(theme.current().series[1])
    painter.setPen(QPen(colour, max(0.07 * side, 1.5)))
    painter.drawLine(start + along * clearance, neck)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([tip, neck + across, neck - across]))
