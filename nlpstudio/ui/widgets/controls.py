"""The parts of a tab's column of controls."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QButtonGroup,
    QComboBox,
    QLabel,
    QLayout,
    QPushButton,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from nlpstudio.ui.widgets.basics import Item, column, label, row


def heading(text: str) -> QLabel:
    return label(text.upper(), "heading")


def labelled(text: str, control: QWidget) -> QLayout:
    """A control with its name beside it, for a column of controls."""
    layout = beside(text, control)
    layout.setStretch(0, 3)
    layout.setStretch(1, 2)
    return layout


def spin_box(limits: tuple[int, int], value: int, suffix: str = "") -> QSpinBox:
    box = QSpinBox(minimum=limits[0], maximum=limits[1], suffix=suffix)
    box.setValue(value)
    box.setCorrectionMode(QAbstractSpinBox.CorrectionMode.CorrectToNearestValue)
    box.setMinimumWidth(1)  # else the longest allowed number sets the width of the column
    return box


class Picker(QComboBox):
    """A drop-down list whose `currentData()` is a key of `choices`. It may be narrower than its entries."""

    def __init__(self, name: str, choices: Mapping[str, str], chosen: str, *, fitted: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        if not fitted:
            self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMaxVisibleItems(16)
        for key, text in choices.items():
            self.addItem(text, key)
        self.pick(chosen)

    def pick(self, key: str) -> None:
        self.setCurrentIndex(self.findData(key))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    def paintEvent(self, _: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, self.width() - 34
        )
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


def beside(text: str, control: QWidget) -> QBoxLayout:
    """A control with its name before it, for a row of controls."""
    name = label(text, wrap=False)
    name.setBuddy(control)
    control.setAccessibleName(control.accessibleName() or text)
    return row(name, control, spacing=6)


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
