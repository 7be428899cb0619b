"""Labels, buttons and layouts, made the way the whole studio wants them."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from nlpstudio.ui import theme

STRETCH = None
"""Empty space that grows, as an item of `row` or `column`."""
Item = QWidget | QLayout | None


def label(text: str = "", style: str = "", *, wrap: bool = True) -> QLabel:
    """A label that shows `<s>` as it is. `style` is a name in the style sheet."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap, indent=0)
    made.setObjectName(style)
    return made


class ElidedLabel(QLabel):
    """One line of plain text that ends in an ellipsis when it is short of room."""

    def __init__(self, style: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(style)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            is_cut = self.fontMetrics().horizontalAdvance(self.text()) > self.width()
            self.setToolTip(f"<p>{html.escape(self.text())}</p>" if is_cut else "")
        return super().event(event)

    def paintEvent(self, _: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class TextBox(QPlainTextEdit):
    """Text that wraps. A space that overhangs its line would make Qt show and hide a sideways scroll bar for ever."""

    def __init__(self, name: str, text: str = "", placeholder: str = "", *, read_only: bool = False) -> None:
        super().__init__(text, tabChangesFocus=True, placeholderText=placeholder, readOnly=read_only)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


def button(text: str, on_click: Callable[[], object], style: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setObjectName(style)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: on_click())
    return made


def text_field(name: str, text: str = "", placeholder: str = "", style: str = "large") -> QLineEdit:
    field = QLineEdit(text, placeholderText=placeholder)
    field.setObjectName(style)
    field.setAccessibleName(name)
    return field


def row(*items: Item, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def card(*items: Item, margin: int = 6) -> QFrame:
    frame = QFrame()
    frame.setObjectName("card")
    frame.setLayout(column(*items, spacing=4, margin=margin))
    return frame


def scrolling(widget: QWidget, *, sideways: bool = False) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(widget)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if not sideways:
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def split(first: QWidget, second: QWidget, shares: tuple[int, int], *, stacked: bool = False) -> QSplitter:
    splitter = QSplitter(Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal)
    splitter.setHandleWidth(8)
    splitter.setChildrenCollapsible(False)
    splitter.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
    splitter.addWidget(first)
    splitter.addWidget(second)
    splitter.setSizes([1000 * share for share in shares])
    return splitter


def paint_message(painter: QPainter, area: QRect, message: str) -> None:
    """In place of a picture or a table that is not there."""
    painter.setPen(QColor(theme.current().muted))
    painter.drawText(area.adjusted(20, 0, -20, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, message)


def _filled(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
