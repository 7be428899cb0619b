"""The grid of a table: its column widths and its keys."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.basics import paint_message
from nlpstudio.ui.widgets.table_model import PADDING, ArrayModel, CellPainter

_NARROWEST_EMS, _WIDEST_EMS = 5.5, 11  # of a column of text that takes the spare room; of any other
_SLACK_EMS = 3  # for rows that are longer than the samples
_KEY_SHARE = 0.45  # of the table, that a key column may take instead


class TableView(QTableView):
    entered_row = Signal(int)

    def __init__(self, model: ArrayModel, copy: Callable[[], None]) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._model, self.copy = model, copy  # the Edit menu calls `copy` on the focused widget
        self._needs: list[int] = []
        self._longest: list[int] = []  # by column: the width of its widest sample, however great
        self._is_unfitted = False
        self.placeholder = ""  # shown in place of no rows
        self.setModel(model)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setItemDelegate(CellPainter(model))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setSelectionModel(QItemSelectionModel(model, self))  # else it reads each selected row when painted
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        self.doubleClicked.connect(lambda index: self.entered_row.emit(index.row()))

    def fit_columns(self) -> None:
        """Columns get the room that they need. The wide ones get the rest, or else all share it."""
        self._is_unfitted = False
        self.verticalHeader().setDefaultSectionSize(em(self, 1.85))
        self._needs, self._longest, measure = [], [], self.fontMetrics().horizontalAdvance
        for place, each in enumerate(self._model.columns):
            self.setColumnHidden(place, each.look == "saved")
            samples = [self._model.text(row, place) for row in range(min(self._model.rowCount(), 20))]
            samples += [] if each.is_text else map(each.display, each.extremes)
            widest = max([0, *map(measure, samples)]) * (1.15 if each.look == "key" else 1)
            self._longest.append(round(widest))
            widest = widest if each.look == "key" else min(widest, em(self, _WIDEST_EMS))
            self._needs.append(max(measure(each.name) + 6, round(widest)) + max(2 * PADDING + 3, em(self)))
        self._share_room()

    def _share_room(self) -> None:
        columns = self._model.columns
        if len(columns) != len(self._needs):  # the model is in the middle of a reset
            return
        has_wide = any(c.look == "wide" for c in columns)
        wide = [c for c in columns if c.look in ("leading", "wide")] or [c for c in columns if c.is_text][:1]
        widths = [self._narrowest(c.name) if c in wide else need for c, need in zip(columns, self._needs, strict=True)]
        widest_key = max(round(_KEY_SHARE * self.viewport().width()), em(self, _WIDEST_EMS) + 2 * PADDING)
        widths = [
            min(width, widest_key) if c.look == "key" else width for c, width in zip(columns, widths, strict=True)
        ]
        used = sum(width for each, width in zip(columns, widths, strict=True) if each.look != "saved")
        spare = max(self.viewport().width() - used, 0)
        for_wide = spare
        if not has_wide:  # or a gulf would lie between a short word and its numbers
            for_wide = min(spare, sum(self._longest[columns.index(each)] + em(self, _SLACK_EMS) for each in wide))
        for_each = (spare - for_wide) // max(sum(c.look != "saved" for c in columns), 1)
        for place, (each, width) in enumerate(zip(columns, widths, strict=True)):
            self.setColumnWidth(place, width + for_each + (for_wide // len(wide) if each in wide else 0))

    def _narrowest(self, heading: str) -> int:
        named = min(self.fontMetrics().horizontalAdvance(heading) + 2 * PADDING + 3, em(self, _WIDEST_EMS))
        return max(named, em(self, _NARROWEST_EMS))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._model.columns and not self._model.rowCount():
            with QPainter(self.viewport()) as painter:
                paint_message(painter, self.viewport().rect(), self.placeholder)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.entered_row.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt chooses the first row for any reason but a click. Coming back from a menu or a window is no choice."""
        is_return = event.reason() in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)
        super().focusInEvent(QFocusEvent(event.type(), Qt.FocusReason.MouseFocusReason) if is_return else event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's would ask the model for every row."""

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._is_unfitted = True
            if self.isVisible():  # refitting every hidden table would stall the window
                self.fit_columns()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_unfitted:
            self.fit_columns()
