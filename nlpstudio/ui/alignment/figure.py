"""The table and the alignment as one picture."""

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from nlpstudio.ui import theme
from nlpstudio.ui.alignment.grid import Grid
from nlpstudio.ui.alignment.strip import Strip
from nlpstudio.ui.widgets.saving import FIGURE_FORMATS, Saver, Writer

_MOST_SYMBOLS = 100
_MARGIN = 12


class AlignmentFigure:
    def __init__(self, grid: Grid, strip: Strip, saver: Saver) -> None:
        self._grid, self._strip, self._saver = grid, strip, saver

    def save(self) -> None:
        alignment = self._grid.alignment
        if alignment and max(len(alignment.source), len(alignment.target)) > _MOST_SYMBOLS:
            self._saver.complain(f"A figure holds at most {_MOST_SYMBOLS} symbols a side. Shorten the strings.")
        else:
            self._saver.ask("alignment", FIGURE_FORMATS, self._render)

    def _render(self, ending: str) -> Writer:
        grid, strip, resolution = self._grid, self._strip, self._grid.logicalDpiY()
        size = QSize(max(grid.width(), strip.width()), grid.height() + strip.height() + 3 * _MARGIN)
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        device: QPaintDevice
        if ending == "png":
            device = QImage(size * 2, QImage.Format.Format_RGB32)
            device.setDevicePixelRatio(2)
        elif ending == "svg":
            device = QSvgGenerator()
            device.setOutputDevice(buffer)
            device.setResolution(resolution)
            device.setSize(size)
            device.setViewBox(QRect(0, 0, size.width(), size.height()))
        else:
            device = QPdfWriter(buffer)
            device.setResolution(resolution)
            device.setPageSize(QPageSize(QSizeF(size) / resolution, QPageSize.Unit.Inch))
            device.setPageMargins(QMarginsF())
        with QPainter(device) as painter:
            painter.fillRect(0, 0, size.width(), size.height(), QColor(theme.current().surface))
            for view, top in ((grid, _MARGIN), (strip, grid.height() + 2 * _MARGIN)):
                painter.save()
                painter.translate((size.width() - view.width()) / 2, top)
                view.paint(painter, view.rect())
                painter.restore()
        if isinstance(device, QImage):
            device.save(buffer, "PNG")  # type: ignore[call-overload]
        data = bytes(buffer.data().data())
        return lambda stream, _: stream.write(data)
