"""The parts of a tab's column of controls."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QButtonGroup,
    QComboBox,
    QLabel,
    QLayout,
    QPushButton,
    QSpinBox,
    QToolButton,
    QWidget,
)

from nlpstudio.ui.widgets.basics import Item, column, label, row


def heading(text: str) -> QLabel:
    return label(text.upper(), "heading")


def labelled(text: str, control: QWidget) -> QLayout:
    """A control with its name beside it."""
    name = label(text, wrap=False)
    name.setBuddy(control)
    control.setAccessibleName(text)
    layout = row(name, control)
    layout.setStretch(0, 3)
    layout.setStretch(1, 2)
    return layout


def spin_box(limits: tuple[int, int], value: int, suffix: str = "") -> QSpinBox:
    box = QSpinBox(minimum=limits[0], maximum=limits[1], suffix=suffix)
    box.setKeyboardTracking(False)
    box.setValue(value)
    box.setCorrectionMode(QAbstractSpinBox.CorrectionMode.CorrectToNearestValue)
    box.setMinimumWidth(1)  # else the longest allowed number sets the width of the column
    return box


def picker(name: str, choices: Mapping[str, str], chosen: str) -> QComboBox:
    """A drop-down list whose `currentData()` is a key of `choices`."""
    box = QComboBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for key, text in choices.items():
        box.addItem(text, key)
    box.setCurrentIndex(box.findData(chosen))
    return box


class Segments(QWidget):
    """A few numbers side by side, one of them chosen."""

    changed = Signal()

    def __init__(self, name: str, values: Sequence[int], chosen: int) -> None:
        super().__init__()
        self.group = QButtonGroup(self)
        for value in values:
            segment = QPushButton(str(value))
            segment.setObjectName("segment")
            segment.setAccessibleName(f"{name} {value}")
            segment.setCheckable(True)
            segment.setChecked(value == chosen)
            segment.setMinimumWidth(1)
            self.group.addButton(segment, value)
        self.setLayout(row(*self.group.buttons(), spacing=3))
        self.group.idToggled.connect(lambda _, checked: self.changed.emit() if checked else None)

    def value(self) -> int:
        return self.group.checkedId()


class Fold(QWidget):
    """Rare settings, hidden until asked for."""

    def __init__(self, *items: Item, title: str = "More settings") -> None:
        super().__init__()
        self.toggle = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle.setText(title)
        self.toggle.setObjectName("flat")
        self.toggle.setCheckable(True)
        self.toggle.toggled.connect(self._set_open)
        self._body = QWidget()
        self._body.setLayout(column(*items, spacing=6))
        self.setLayout(column(self.toggle, self._body, spacing=6))
        self._set_open(False)

    def _set_open(self, is_open: bool) -> None:
        self.toggle.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        self._body.setVisible(is_open)
