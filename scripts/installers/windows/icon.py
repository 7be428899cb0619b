"""The studio's icon in the format of Windows."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QImageReader

SIZES = 256, 64, 48, 32, 24, 16


def write_icon(drawing: Path, target: Path) -> None:
    """Draw an SVG file afresh at each size, since a shrunken picture is blurred."""
    largest, *smaller = (_draw(drawing, size) for size in SIZES)
    largest.save(target, sizes=[(size, size) for size in SIZES], append_images=smaller)


def _draw(drawing: Path, size: int) -> Image.Image:
    reader = QImageReader(str(drawing))
    reader.setScaledSize(QSize(size, size))
    image = reader.read().convertToFormat(QImage.Format.Format_RGBA8888)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))
