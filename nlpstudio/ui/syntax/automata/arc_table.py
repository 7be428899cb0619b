"""The transition table that the user edits: an arc a row, and always an empty row to type the next in."""

import html
from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QBrush, QHelpEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QHeaderView, QTableWidget, QTableWidgetItem, QToolTip

from nlpstudio.core.syntax.automata import MAX_ARCS
from nlpstudio.core.workspaces.checks import items, require
from nlpstudio.ui import theme
from nlpstudio.ui.widgets.fields import Field

_COLUMNS = "From", "Reads", "Writes", "To"
_MOST_ROWS = 2 * MAX_ARCS
Rows = list[list[str]]


class ArcTable(QTableWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(0, len(_COLUMNS))
        self.rows: Rows = []
        self._past: list[Rows] = []
        self._future: list[Rows] = []
        self.setObjectName("arcs")
        self.setAccessibleName("Transition table")
        self.setHorizontalHeaderLabels(_COLUMNS)
        self.setWordWrap(False)
        for corner in self.findChildren(QAbstractButton):
            corner.setText("Select all")  # for screen readers
        self.setTabKeyNavigation(False)  # while a cell is being typed in, Tab still goes to the next
        self.setEditTriggers(self.editTriggers() | self.EditTrigger.SelectedClicked)
        self.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setHighlightSections(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(remove := QAction("Remove the row", self))
        remove.triggered.connect(self.remove_rows)
        self.itemChanged.connect(self._edited)
        self._show([])

    def field(self) -> Field:
        def write(value: Sequence[object]) -> None:
            require(isinstance(value, list | tuple) and len(value) <= _MOST_ROWS, f"up to {_MOST_ROWS} rows are needed")
            rows = [list(items(row, str)) for row in value]
            require(all(len(row) == len(_COLUMNS) for row in rows), "a row is: from, reads, writes, to")
            self._change(rows)

        return Field(lambda: self.rows, write)

    def light(self, rows: Collection[int]) -> None:
        lit = QBrush(theme.tinted(theme.current().series[1], 0.28))
        with QSignalBlocker(self):
            for row in range(self.rowCount()):
                for column in range(len(_COLUMNS)):
                    if item := self.item(row, column):
                        item.setBackground(lit if row in rows else QBrush())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (item := self.itemAt(event.pos())):  # the text may be cut short
            QToolTip.showText(event.globalPos(), f"<p>{html.escape(item.text())}</p>" if item.text() else "", self)
            return True
        return super().viewportEvent(event)

    def remove_rows(self) -> None:
        gone = {index.row() for index in self.selectedIndexes()}
        self._change([row for place, row in enumerate(self.rows) if place not in gone])

    def undo(self) -> None:
        if self._past:
            self._future.append(self.rows)
            self._show(self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self.rows)
            self._show(self._future.pop())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            super().keyPressEvent(event)
        elif self.selectionModel().selectedRows():
            self.remove_rows()
        else:
            cleared = {(index.row(), index.column()) for index in self.selectedIndexes()}
            self._change(
                [["" if (r, c) in cleared else text for c, text in enumerate(row)] for r, row in enumerate(self.rows)]
            )

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        """The states' columns take what they need, and the table is as tall as its rows, within limits."""
        advance, height = self.fontMetrics().horizontalAdvance, theme.em(self, 1.6)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(height)
        for column in (0, 2, 3):
            widest = max(advance(row[column]) for row in [_COLUMNS, *self.rows])
            self.setColumnWidth(column, min(widest + 10, theme.em(self, 5.5)))
        self.setFixedHeight(
            min(max(len(self.rows) + 1, 6), 14) * height + self.horizontalHeader().sizeHint().height() + 4
        )

    def _edited(self, item: QTableWidgetItem) -> None:
        rows = [*map(list, self.rows), [""] * len(_COLUMNS)]
        rows[item.row()][item.column()] = item.text()
        self._change(rows)

    def _change(self, rows: Rows) -> None:
        while rows and not any(rows[-1]):
            rows.pop()
        if rows != self.rows:
            self._past, self._future = [*self._past[-99:], self.rows], []
            self._show(rows)

    def _show(self, rows: Rows) -> None:
        self.rows = rows
        with QSignalBlocker(self):
            self.setRowCount(min(len(rows) + 1, _MOST_ROWS))
            for row, texts in zip(range(self.rowCount()), [*rows, [""] * len(_COLUMNS)], strict=False):
                for column, text in enumerate(texts):
                    if item := self.item(row, column):
                        item.setText(text)
                    else:
                        self.setItem(row, column, QTableWidgetItem(text))
        self._fit()
        self.changed.emit()
