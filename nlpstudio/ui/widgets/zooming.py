"""Zooming and panning a plot. The picture that is there is stretched at once, and redrawn after a pause."""

import numpy as np
from matplotlib.axes import Axes
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from nlpstudio.core.arrays import Floats
from nlpstudio.ui.widgets.charts import Limits

_MOST_MAGNIFIED = 2000


class Frame:
    """How a drawn chart's data map to the widget's pixels, and how far the user has moved it since."""

    def __init__(self, axes: Axes, height: int, scale: float, home: Limits | None) -> None:
        self._transform, self._flip, self._origin = axes.transData, np.array([scale, -scale]), np.array([0, height])
        self.limits: Limits = axes.get_xlim(), axes.get_ylim()
        self.home = home or self.limits
        self.area, self._home_area = self._rectangle(self.limits), self._rectangle(self.home)
        self.shown = QRectF(self.area)  # the part of the picture that now fills the area

    @property
    def moved(self) -> bool:
        return self.shown != self.area

    def pixels(self, x: Floats, y: Floats) -> Floats:
        points: Floats = self._transform.transform(np.column_stack([x, y])) / self._flip + self._origin
        return points

    def data(self, pixel: QPointF) -> tuple[float, float]:
        x, y = self._transform.inverted().transform((np.array([pixel.x(), pixel.y()]) - self._origin) * self._flip)
        return x, y

    def stretch(self) -> QTransform:
        """From the picture as drawn to the picture as now shown."""
        factor = self.area.width() / self.shown.width()
        shift = self.area.topLeft() - self.shown.topLeft() * factor
        return QTransform(factor, 0, 0, factor, shift.x(), shift.y())

    def zoom(self, factor: float, about: QPointF) -> None:
        widest = self._home_area.width()
        ratio = min(max(self.shown.width() / factor, widest / _MOST_MAGNIFIED), widest) / self.shown.width()
        fixed = self.stretch().inverted()[0].map(about)
        self._show(QRectF(fixed + (self.shown.topLeft() - fixed) * ratio, self.shown.size() * ratio))

    def pan(self, by: QPointF) -> None:
        self._show(self.shown.translated(-by * self.shown.width() / self.area.width()))

    def wanted_limits(self) -> Limits | None:
        """The limits of what is shown, or None if that is the whole chart."""
        if self.shown.width() > 0.999 * self._home_area.width():
            return None
        (left, bottom), (right, top) = self.data(self.shown.bottomLeft()), self.data(self.shown.topRight())
        return (left, right), (bottom, top)

    def _show(self, part: QRectF) -> None:
        home = self._home_area
        part.moveLeft(min(max(part.left(), home.left()), home.right() - part.width()))
        part.moveTop(min(max(part.top(), home.top()), home.bottom() - part.height()))
        self.shown = part

    def _rectangle(self, limits: Limits) -> QRectF:
        one, other = self.pixels(np.array(limits[0]), np.array(limits[1])).tolist()
        return QRectF(QPointF(*one), QPointF(*other)).normalized()
