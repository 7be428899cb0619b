"""Saving what is drawn with Qt's painter as a figure."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from nlpstudio.core.progress import Progress
from nlpstudio.ui import theme
from nlpstudio.ui.widgets.saving import FIGURE_FORMATS, Saver

_MARGIN = 12
_DOTS_AN_INCH = 96
_MOST_PIXELS = 30_000_000


@dataclass(frozen=True)
class Scene:
    """`paint` may run on a worker, so it must touch no widget."""

    width: float
    height: float
    paint: Callable[[QPainter], None]


def stacked(*scenes: Scene) -> Scene:
    """One under another, centred."""
    width = max(scene.width for scene in scenes)

    def paint(painter: QPainter) -> None:
        top = 0.0
        for scene in scenes:
            painter.save()
            painter.translate((width - scene.width) // 2, top)
            scene.paint(painter)
            painter.restore()
            top += scene.height + _MARGIN

    return Scene(width, sum(scene.height + _MARGIN for scene in scenes) - _MARGIN, paint)


class Drawing:
    """A page's picture. `scene` gives None while there is nothing to draw."""

    def __init__(self, name: str, saver: Saver, scene: Callable[[], Scene | None]) -> None:
        self._name, self._saver, self._scene = name, saver, scene

    def save(self) -> None:
        if scene := self._scene():
            self._saver.ask(self._name, FIGURE_FORMATS, lambda ending: partial(_write, scene, ending))
        else:
            self._saver.complain("There is no figure to save yet.")

    def image(self) -> QImage:
        return _image(scene) if (scene := self._scene()) else QImage()


def _size(scene: Scene) -> QSize:
    return QSize(round(scene.width) + 2 * _MARGIN, round(scene.height) + 2 * _MARGIN)


def _paint(scene: Scene, device: QPaintDevice, scale: float = 1) -> None:
    with QPainter(device) as painter:
        painter.scale(scale, scale)
        painter.fillRect(
            QRectF(0, 0, _size(scene).width() + 1, _size(scene).height() + 1), QColor(theme.current().surface)
        )
        painter.translate(_MARGIN, _MARGIN)
        scene.paint(painter)


def _image(scene: Scene) -> QImage:
    size = _size(scene)
    scale = min(2, (_MOST_PIXELS / (size.width() * size.height())) ** 0.5)
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    _paint(scene, image, scale)
    return image


def _write(scene: Scene, ending: str, stream: BinaryIO, _: Progress) -> None:
    size, buffer = _size(scene), QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if ending == "png":
        _image(scene).save(buffer, "PNG")  # type: ignore[call-overload]
    elif ending == "svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setResolution(_DOTS_AN_INCH)
        drawing.setSize(size)
        drawing.setViewBox(QRectF(0, 0, size.width(), size.height()))
        _paint(scene, drawing)
    else:
        document = QPdfWriter(buffer)
        document.setResolution(_DOTS_AN_INCH)
        inches, exact = QSizeF(size) / _DOTS_AN_INCH, QPageSize.SizeMatchPolicy.ExactMatch
        document.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", exact))
        document.setPageMargins(QMarginsF())
        _paint(scene, document)
    stream.write(buffer.data().data())
