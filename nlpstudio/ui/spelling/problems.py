"""The list of problems, which leads the editor from one to the next."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QSizePolicy, QWidget

from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.tables import Column
from nlpstudio.ui.spelling.editor import Editor
from nlpstudio.ui.spelling.marks import Marks
from nlpstudio.ui.widgets.basics import button, column, row
from nlpstudio.ui.widgets.controls import heading
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.table import Table

_KINDS = Vocabulary(("non-word", "hint"))


class ProblemList(QWidget):
    def __init__(self, page: Page, editor: Editor, show_editor: Callable[[], object]) -> None:
        super().__init__()
        self._editor, self._listed, self._show_editor = editor, Marks(), show_editor
        self.table = Table("problems", page, lambda menu, mark: None, filterable=False)
        self.table.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)  # it takes what is left
        self.table.setMinimumHeight(100)
        self.table.view.placeholder = "None found."
        self.previous_button = button("Previous", lambda: self._step(editor.go_to_previous_mark))
        self.next_button = button("Next", lambda: self._step(editor.go_to_next_mark))
        for each, key in ((self.previous_button, "Shift+F7"), (self.next_button, "F7")):
            each.setToolTip(key)
            QShortcut(key, page, each.clicked.emit)
        buttons = row(self.previous_button, self.next_button, spacing=6)
        self.setLayout(column(heading("Problems"), self.table, buttons, spacing=6))
        self.table.chosen.connect(self._go_to)
        self.table.activated.connect(lambda _: editor.setFocus())
        editor.cursorPositionChanged.connect(self._follow_cursor)

    def refresh(self) -> None:
        old, marks = self._listed, self._editor.marks
        self._listed = marks
        if not (np.array_equal(old.words, marks.words) and np.array_equal(old.are_hints, marks.are_hints)):
            kinds = Phrases(_KINDS, (marks.are_hints.astype(np.int32),))
            self.table.set_columns((Column("Word", Phrases.of(marks.words.tolist())), Column("Kind", kinds)))
        self._follow_cursor()

    def _step(self, move: Callable[[], object]) -> None:
        self._show_editor()
        move()

    def _go_to(self, mark: int) -> None:
        if self._listed is self._editor.marks:  # else an edit is still to be checked
            self._show_editor()
            self._editor.setTextCursor(self._editor.cursor_over(mark))

    def _follow_cursor(self) -> None:
        if self._listed is self._editor.marks:
            self.table.select(self._editor.mark_at_cursor())
