"""The one table: it sorts, filters, copies and saves."""

import io
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QHeaderView, QMenu, QTableView

from nlpstudio.core.arrays import Ints
from nlpstudio.core.progress import Progress
from nlpstudio.core.tables import Column, arrange, write_csv, write_delimited, write_xlsx
from nlpstudio.ui.runner import Task
from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.basics import column, text_field
from nlpstudio.ui.widgets.saving import Writer, ask_and_save
from nlpstudio.ui.widgets.table_model import PADDING, ArrayModel, CellPainter, Index

_FORMATS = {"csv": "CSV table", "xlsx": "Excel workbook"}
_WRITERS = {"csv": write_csv, "xlsx": write_xlsx}


class Table(QFrame):
    """Rows are named by their index in the columns, however they are sorted."""

    chosen = Signal(int)  # by the user
    activated = Signal(int)  # by double click or Enter

    def __init__(
        self,
        name: str,
        new_task: Callable[[], Task],
        add_actions: Callable[[QMenu, int], None],
        *,
        filterable: bool = True,
    ) -> None:
        """`add_actions` puts what a row offers in its context menu."""
        super().__init__()
        self.setObjectName("card")
        self._name, self._add_actions = name, add_actions
        self._arranger, self._exporter = new_task(), new_task()
        self._columns: Sequence[Column] = ()
        self._current: int | None = None
        self._selecting = False
        self.model = ArrayModel(self)
        self.view = _View(self.model, self.copy)
        self.view.setAccessibleName(name.capitalize())
        self.filter = text_field(f"Filter the {name}", placeholder="Filter", style="")
        self.filter.setClearButtonEnabled(True)
        self.setLayout(column(self.filter, self.view, spacing=4, margin=6))
        self.filter.setVisible(filterable)

        self.filter.textChanged.connect(self._arrange)
        self.view.horizontalHeader().sortIndicatorChanged.connect(self._arrange)
        self.view.selectionModel().currentRowChanged.connect(self._row_changed)
        self.view.pressed.connect(self._row_changed)
        self.view.entered_row.connect(lambda row: self.activated.emit(int(self.model.rows[row])))
        self.view.customContextMenuRequested.connect(self._show_menu)

    def set_columns(self, columns: Sequence[Column]) -> None:
        self._columns, self._current = columns, None
        self._arrange()
        if self._arranger.busy:  # the old rows must not be taken for rows of the new columns
            self._show_rows(np.arange(0))

    def select(self, row: int | None) -> None:
        """Show a row as selected, without announcing it."""
        if row == self._current and self.view.selectionModel().hasSelection():
            return  # the user's own choice, which may span several rows
        self._current, self._selecting = row, True
        if row is not None and len(places := np.flatnonzero(self.model.rows == row)):
            self.view.setCurrentIndex(self.model.index(int(places[0]), 0))
        else:
            self.view.selectionModel().clear()
        self._selecting = False

    def focus_filter(self) -> None:
        self.filter.show()
        self.filter.setFocus()
        self.filter.selectAll()

    def copy(self) -> None:
        selection = self.view.selectionModel().selection()
        spans = sorted((selection.at(i).top(), selection.at(i).bottom()) for i in range(selection.count()))
        parts = [self.model.rows[top : bottom + 1] for top, bottom in spans]
        columns, rows = self.model.columns, np.concatenate(parts) if parts else self.model.rows

        def as_text(progress: Progress) -> str:
            write_delimited(columns, rows, text := io.StringIO(), "\t", progress)
            return text.getvalue()

        self._exporter.start(as_text, QApplication.clipboard().setText)

    def save(self) -> None:
        def prepare(ending: str) -> Writer:
            return partial(_WRITERS[ending], self.model.columns, self.model.rows)

        ask_and_save(self, self._exporter, self._name, _FORMATS, prepare)

    def _arrange(self) -> None:
        header, wanted = self.view.horizontalHeader(), self.filter.text()
        sort_by = section if 0 <= (section := header.sortIndicatorSection()) < len(self._columns) else None
        if self._columns and (wanted or sort_by is not None):
            descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            self._arranger.start(partial(arrange, self._columns, wanted, sort_by, descending), self._show_rows)
        else:
            self._arranger.drop()
            self._show_rows(np.arange(len(self._columns[0].values) if self._columns else 0))

    def _show_rows(self, rows: Ints) -> None:
        self.model.set_rows(self._columns, rows)
        self.view.fit_columns()
        self.select(self._current)
        self.view.scrollToTop()

    def _row_changed(self, index: Index) -> None:
        if index.isValid() and not self._selecting and (row := int(self.model.rows[index.row()])) != self._current:
            self._current = row
            self.chosen.emit(row)

    def _show_menu(self, place: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (index := self.view.currentIndex()).isValid():
            self._add_actions(menu, int(self.model.rows[index.row()]))
            menu.addSeparator()
        menu.addAction("Copy", self.copy)
        menu.addAction("Save table…", self.save)
        menu.popup(self.view.viewport().mapToGlobal(place))


class _View(QTableView):
    entered_row = Signal(int)

    def __init__(self, model: ArrayModel, copy: Callable[[], None]) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._model, self.copy = model, copy  # the Edit menu calls `copy` on the focused widget
        self.setModel(model)
        self.setItemDelegate(CellPainter(model))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        self.doubleClicked.connect(lambda index: self.entered_row.emit(index.row()))

    def fit_columns(self) -> None:
        """Columns get the room that they need, and the last one of text gets the rest."""
        self.verticalHeader().setDefaultSectionSize(em(self, 1.85))
        header, measure = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        last_text = next((each for each in reversed(self._model.columns) if each.is_text), None)
        for place, each in enumerate(self._model.columns):
            if each is last_text:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
                continue
            values = each.values
            samples = values[:20].tolist()
            if len(values) and not each.is_text:
                samples += [values.min().item(), values.max().item()]
            widest = max([measure(each.name) + 12, *(measure(each.display(value)[:40]) for value in samples)])
            header.setSectionResizeMode(place, QHeaderView.ResizeMode.Interactive)
            header.resizeSection(place, widest + 2 * PADDING + 3)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.entered_row.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's would ask the model for every row."""

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.fit_columns()
