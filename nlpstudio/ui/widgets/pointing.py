"""The marks on a chart's thing that is chosen or pointed at."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from nlpstudio.ui import theme
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.zooming import Frame


def paint_ring(painter: QPainter, frame: Frame, chart: Chart, thing: int, radius: int) -> None:
    x, y = chart.locate(np.array([thing]))
    centre = QPointF(*frame.pixels(x, y)[0].tolist())
    if np.isnan(centre.y()) or not frame.area.adjusted(-1, -1, 1, 1).contains(centre):
        return
    painter.setPen(QPen(QColor(theme.current().text), 1.8))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if chart.picking == "cell":  # a ring would hide a digit of the cell's number
        sides = np.array([-0.5, 0.5])
        corners = frame.pixels(x + sides, y + sides).tolist()
        painter.drawRect(QRectF(QPointF(*corners[0]), QPointF(*corners[1])).normalized())
    else:
        painter.drawEllipse(centre, radius, radius)


def paint_label(painter: QPainter, at: QPointF, text: str, width: int) -> None:
    """Beside the point, and within the widget's `width`."""
    box = painter.boundingRect(QRectF(), Qt.AlignmentFlag.AlignLeft, text).adjusted(-8, -5, 8, 5)
    above = at.y() - box.height() - 10
    box.moveTo(max(min(at.x() + 10, width - box.width() - 2), 2), above if above > 2 else at.y() + 12)
    painter.setPen(QColor(theme.current().accent))
    painter.setBrush(QColor(theme.current().surface))
    painter.drawRoundedRect(box, 5, 5)
    painter.setPen(QColor(theme.current().text))
    painter.drawText(box.adjusted(8, 5, 0, 0), Qt.AlignmentFlag.AlignLeft, text)
