"""The colours and text size of everything, plots included."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from nlpstudio.core.files import resource


@dataclass(frozen=True)
class Theme:
    name: str
    window: str
    surface: str
    border: str
    edge: str  # of controls
    text: str
    muted: str
    accent: str
    accent_soft: str
    on_accent: str
    warning: str
    warning_soft: str
    error: str
    error_soft: str
    series: tuple[str, ...]  # the accent, then Okabe and Ito's colour-blind-safe hues


LIGHT = Theme(
    name="light",
    window="#f3f5f8",
    surface="#ffffff",
    border="#dde2e9",
    edge="#bcc4d0",
    text="#1a2230",
    muted="#5b6677",
    accent="#1565c0",
    accent_soft="#e1edfb",
    on_accent="#ffffff",
    warning="#b26a00",
    warning_soft="#fff4dc",
    error="#c62828",
    error_soft="#fdeaea",
    series=("#1565c0", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"),
)
DARK = Theme(
    name="dark",
    window="#14181f",
    surface="#1d232d",
    border="#2e3643",
    edge="#485365",
    text="#e7ebf1",
    muted="#9ca8b9",
    accent="#6cb2ff",
    accent_soft="#213a58",
    on_accent="#0e1520",
    warning="#f0b44c",
    warning_soft="#3a2f17",
    error="#ff7b72",
    error_soft="#40211f",
    series=("#6cb2ff", "#e69f00", "#1fbf92", "#d98bb7", "#f0e442", "#f07a2e"),
)
_SMALLEST_POINT_SIZE = 10.0
_current = LIGHT


def current() -> Theme:
    """The theme in force. Widgets that paint themselves read it each time they do."""
    return _current


def apply(choice: str, zoom: int) -> None:
    """Put a theme in force, with its palette and font. `choice` is "light", "dark" or "system"."""
    global _current  # noqa: PLW0603
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _current = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.setFont(font_at(zoom))
    application.setPalette(_palette(_current))


def font_at(zoom: int) -> QFont:
    """The font of ordinary text."""
    font = QFont(_system_font())
    font.setPointSizeF(_point_size(zoom))
    return font


def sheet(zoom: int) -> str:
    """The style sheet for the theme in force."""
    size = _point_size(zoom)
    sizes = {"normal": size, "small": 0.9 * size, "large": 1.15 * size, "editor": 1.3 * size, "box": round(1.4 * size)}
    sizes["gap"] = round(max(0.75 * size, 10))
    template = Template(resource("theme/style.qss").read_text(encoding="utf-8"))
    rules = template.substitute(asdict(_current), folder=resource("theme").as_posix(), **sizes)
    return f"* {{ font-size: {size}pt; }}\n{rules}"


def em(widget: QWidget, count: float = 1) -> int:
    """A length in pixels that follows the text size."""
    return round(count * widget.fontInfo().pixelSize())


def resized(font: QFont, factor: float, *, bold: bool = False) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * factor)
    if bold:
        font.setWeight(QFont.Weight.DemiBold)
    return font


def tinted(colour: str, opacity: float) -> QColor:
    tint = QColor(colour)
    tint.setAlphaF(opacity)
    return tint


def _point_size(zoom: int) -> float:
    return max(_system_font().pointSizeF(), _SMALLEST_POINT_SIZE) * zoom / 100


@cache
def _system_font() -> QFont:
    return QApplication.font()


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(QColor(theme.surface), QColor(theme.window)), QPalette.ColorRole
    for colour, roles in (
        (theme.surface, [role.Base, role.ToolTipBase]),
        (theme.window, [role.AlternateBase]),
        (theme.text, [role.WindowText, role.Text, role.ButtonText, role.ToolTipText]),
        (theme.muted, [role.PlaceholderText]),
        (theme.accent, [role.Highlight, role.Accent, role.Link]),
        (theme.on_accent, [role.HighlightedText]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted))
    return palette
