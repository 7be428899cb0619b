"""The one plot widget. matplotlib draws the chart; Qt draws the hover and the selection on top."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from nlpstudio.core.arrays import Floats
from nlpstudio.ui import theme
from nlpstudio.ui.runner import Task
from nlpstudio.ui.widgets.charts import Chart, blank_axes, export
from nlpstudio.ui.widgets.saving import FIGURE_FORMATS, Writer, ask_and_save

_REACH_EMS = 2.5


class Plot(QWidget):
    chosen = Signal(int)
    activated = Signal(int)  # by double click
    drawn = Signal()

    def __init__(self, saver: Task, add_actions: Callable[[QMenu, int], None], message: str) -> None:
        """`add_actions` puts what a thing offers in its context menu. `message` shows until there is a chart."""
        super().__init__()
        self._saver, self._add_actions, self.message = saver, add_actions, message
        self.chart: Chart | None = None
        self.hovered: int | None = None
        self._selected: int | None = None
        self._image = QImage()
        self._points: Floats = np.empty((0, 2))  # where the chart's ids are, in pixels
        self._to_pixels: Callable[[Any], Floats] | None = None  # None while the image is out of date
        self._drawn_for: object = None
        self._steps: Iterator[None] = iter(())
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._step)
        self.setMouseTracking(True)
        self.setMinimumSize(160, 120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def up_to_date(self) -> bool:
        return self._to_pixels is not None

    def set_chart(self, chart: Chart) -> None:
        self.chart, self.hovered, self._selected, self._to_pixels = chart, None, None, None
        self.setAccessibleName(chart.name.capitalize())
        self.update()

    def set_message(self, message: str) -> None:
        """Show a sentence instead of a chart."""
        self.chart, self.message, self._image, self._to_pixels, self._drawn_for = (None, message, QImage(), None, None)
        self._timer.stop()
        self.update()

    def select(self, thing: int | None) -> None:
        self._selected = thing
        self.update()

    def position(self, thing: int) -> QPointF:
        assert self._to_pixels
        return QPointF(*self._to_pixels(np.array([thing]))[0].tolist())

    def save(self, task: Task) -> None:
        if chart := self.chart:

            def prepare(ending: str) -> Writer:
                size = max(self.width(), 640), max(self.height(), 480)
                data = export(chart, theme.current(), size, theme.em(self), ending)
                return lambda stream, _: stream.write(data)

            ask_and_save(self, task, chart.name, FIGURE_FORMATS, prepare)

    def paintEvent(self, _: QPaintEvent) -> None:
        conditions = self.chart, self.size(), self.devicePixelRatio(), theme.em(self), theme.current()
        if self.chart and conditions != self._drawn_for:
            self._drawn_for, self._to_pixels, self._steps = conditions, None, self._draw(self.chart)
            self._timer.start()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.chart:
                painter.setPen(QColor(theme.current().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(20, 0, -20, 0), flags, self.message)
                return
            painter.drawImage(QRectF(self.rect()), self._image)
            if self.up_to_date and self._selected is not None:
                self._paint_ring(painter, self._selected)
            if self.up_to_date and self.hovered is not None:
                self._paint_ring(painter, self.hovered)
                self._paint_label(painter, self.position(self.hovered), self.chart.describe(self.hovered))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (thing := self._thing_at(event.position())) != self.hovered:
            self.hovered = thing
            self.update()

    def leaveEvent(self, _: QEvent) -> None:
        self.hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (thing := self._thing_at(event.position())) is not None:
            self.chosen.emit(thing)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (thing := self._thing_at(event.position())) is not None:
            self.activated.emit(thing)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (thing := self._thing_at(QPointF(event.pos()))) is not None:
            self._add_actions(menu, thing)
            menu.addSeparator()
        menu.addAction("Save figure…", lambda: self.save(self._saver)).setEnabled(self.chart is not None)
        menu.popup(event.globalPos())

    def _step(self) -> None:
        try:
            next(self._steps)
        except StopIteration:
            self._timer.stop()

    def _draw(self, chart: Chart) -> Iterator[None]:
        """Draw in steps, so that the event loop runs in between."""
        colours, scale, height = theme.current(), self.devicePixelRatio(), self.height()
        axes = blank_axes(chart, colours, (self.width(), height), theme.em(self), scale)
        yield
        chart.draw(axes, colours)
        yield
        for axis in (axes.xaxis, axes.yaxis):
            axis.get_majorticklabels()  # makes the ticks, which is half the work of drawing
            yield
        canvas = axes.figure.canvas
        assert isinstance(canvas, FigureCanvasAgg)
        canvas.draw()  # type: ignore[no-untyped-call]
        pixels = np.asarray(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
        if chart is not self.chart:
            return
        image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBA8888)
        self._image = image.convertToFormat(QImage.Format.Format_RGB32)
        transform = axes.transData
        self._to_pixels = lambda ids: (
            transform.transform(np.column_stack(chart.locate(ids))) / [scale, -scale] + [0, height]
        )
        self._points = self._to_pixels(chart.ids)
        self.update()
        self.drawn.emit()

    def _thing_at(self, place: QPointF) -> int | None:
        if not self.chart or not self.up_to_date or not len(self._points):
            return None
        across, down = (self._points - [place.x(), place.y()]).T
        distances = np.abs(down) if self.chart.by_row else np.hypot(across, down)
        nearest = int(distances.argmin())
        return int(self.chart.ids[nearest]) if distances[nearest] < theme.em(self, _REACH_EMS) else None

    def _paint_ring(self, painter: QPainter, thing: int) -> None:
        painter.setPen(QPen(QColor(theme.current().text), 1.8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(self.position(thing), theme.em(self, 0.5), theme.em(self, 0.5))

    def _paint_label(self, painter: QPainter, at: QPointF, text: str) -> None:
        box = painter.boundingRect(QRectF(), Qt.AlignmentFlag.AlignLeft, text).adjusted(-8, -5, 8, 5)
        above = at.y() - box.height() - 10
        box.moveTo(max(min(at.x() + 10, self.width() - box.width() - 2), 2), above if above > 2 else at.y() + 12)
        painter.setPen(QColor(theme.current().accent))
        painter.setBrush(QColor(theme.current().surface))
        painter.drawRoundedRect(box, 5, 5)
        painter.setPen(QColor(theme.current().text))
        painter.drawText(box.adjusted(8, 5, 0, 0), Qt.AlignmentFlag.AlignLeft, text)
