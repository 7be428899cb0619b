"""A plain text editor that draws wavy lines under marked words."""

import numpy as np
from PySide6.QtCore import QMimeData, QPoint, QPointF, QRect, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPen, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from nlpstudio.core.arrays import Ints
from nlpstudio.core.spelling.suggester import styled_like
from nlpstudio.ui import theme
from nlpstudio.ui.spelling.positions import qt_slicer

_MOST_EDITS = 300  # Qt's time grows faster than the number of edits, so beyond this neighbours are joined


class Editor(QPlainTextEdit):
    """Marks are two arrays, not text formats, so that marking costs no layout and no undo step."""

    menu_requested = Signal(QPoint)  # for the word at the cursor
    edited = Signal()

    def __init__(self, text: str) -> None:
        super().__init__(text, tabChangesFocus=True)
        self.setObjectName("editor")
        self.setAccessibleName("Text to check")
        self.starts: Ints = np.arange(0)
        self.ends: Ints = np.arange(0)
        self._typed_to: int | None = None  # the cursor's place after the last key, while it stays there
        self.document().contentsChange.connect(self._follow_edit)
        self.cursorPositionChanged.connect(self._cursor_moved)

    def text(self) -> str:
        # toPlainText() would turn no-break spaces into ordinary ones.
        return self.document().toRawText().replace("\u2029", "\n")

    def set_marks(self, starts: Ints, ends: Ints) -> None:
        self.starts, self.ends = starts, ends
        self.viewport().update()

    def mark_at_cursor(self) -> int | None:
        position = self.textCursor().position()
        mark = int(np.searchsorted(self.ends, position))
        return mark if mark < len(self.ends) and self.starts[mark] <= position else None

    def cursor_over(self, mark: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(int(self.starts[mark]))
        cursor.setPosition(int(self.ends[mark]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def go_to_next_mark(self) -> None:
        self._go_to(int(np.searchsorted(self.starts, self.textCursor().selectionEnd())))

    def go_to_previous_mark(self) -> None:
        self._go_to(int(np.searchsorted(self.ends, self.textCursor().selectionStart())) - 1)

    def _go_to(self, mark: int) -> None:
        if len(self.starts):
            self.setTextCursor(self.cursor_over(mark % len(self.starts)))
            self.setFocus()

    def marks_like(self, word: QTextCursor) -> list[tuple[int, int]]:
        """The marks that are this word, whatever its capitals."""
        as_long = self.ends - self.starts == word.selectionEnd() - word.selectionStart()
        spans = zip(self.starts[as_long].tolist(), self.ends[as_long].tolist(), strict=True)
        between, wanted = qt_slicer(self.text()), word.selectedText().lower()
        return [span for span in spans if between(*span).lower() == wanted]

    def replace_all(self, word: QTextCursor, entry: str) -> None:
        """In one undo step, each keeping its capitals."""
        spans, between, cursor = self.marks_like(word), qt_slicer(self.text()), QTextCursor(word)
        size = len(spans) // _MOST_EDITS + 1
        cursor.beginEditBlock()
        for first in reversed(range(0, len(spans), size)):
            start = at = spans[first][0]
            pieces: list[str] = []
            for span in spans[first : first + size]:
                pieces += between(at, span[0]), styled_like(between(*span), entry)
                at = span[1]
            cursor.setPosition(start)
            cursor.setPosition(at, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText("".join(pieces))
        cursor.endEditBlock()

    def underlined(self, first: int, last: int) -> list[tuple[int, int]]:
        """The marks between two positions, but for the word that is still being typed."""
        shown = slice(np.searchsorted(self.ends, first), np.searchsorted(self.starts, last, side="right"))
        spans = zip(self.starts[shown].tolist(), self.ends[shown].tolist(), strict=True)
        return [(start, end) for start, end in spans if end != self._typed_to]

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        # Dropped files are for the window, which opens them as the corpus.
        return not any(url.isLocalFile() for url in source.urls()) and super().canInsertFromMimeData(source)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.InsertLineSeparator):  # Qt's U+2028 is no line end in a text file
            self.insertPlainText("\n")
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            self.menu_requested.emit(self.viewport().mapToGlobal(self.cursorRect().bottomLeft()))
            return
        cursor, clicked = self.textCursor(), self.cursorForPosition(event.pos())
        if not cursor.selectionStart() <= clicked.position() < cursor.selectionEnd():
            self.setTextCursor(clicked)
        self.menu_requested.emit(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        first = self.cursorForPosition(QPoint(0, event.rect().top())).position()
        last = self.cursorForPosition(QPoint(self.viewport().width(), event.rect().bottom())).position()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.current().error), theme.em(self) / 12))
            for start, end in self.underlined(first, last):
                for stretch in self._stretches(max(start, first), min(end, last)):
                    step, y = theme.em(self) / 6, stretch.bottom() + 1.5
                    count = max(round(stretch.width() / step), 2)
                    painter.drawPolyline(
                        [QPointF(stretch.x() + i * step, y - i % 2 * 0.8 * step) for i in range(count + 1)]
                    )

    def _stretches(self, start: int, end: int) -> list[QRect]:
        """Where some text is on screen: a rectangle for each line that it runs over."""
        cursor, rects = QTextCursor(self.document()), []
        for position in (start, end):
            cursor.setPosition(position)
            rects.append(self.cursorRect(cursor))
        head, tail = rects
        tops = range(head.top(), tail.top() + head.height() // 2, max(head.height(), 1))
        margin = round(self.document().documentMargin())
        lines = [QRect(margin, top, self.viewport().width() - 2 * margin, head.height()) for top in tops]
        if lines:
            lines[0].setLeft(head.left())
            lines[-1].setRight(tail.left())
        return lines

    def _follow_edit(self, position: int, removed: int, added: int) -> None:
        """Until the next check, marks move with the text, and those that the edit touched go."""
        kept = (self.ends < position) | (self.starts > position + removed)
        shift = np.where(self.starts > position, added - removed, 0)
        self.starts, self.ends = (self.starts + shift)[kept], (self.ends + shift)[kept]
        self._typed_to = position + added if added <= 2 else None
        self.edited.emit()

    def _cursor_moved(self) -> None:
        if self._typed_to not in (None, self.textCursor().position()):
            self._typed_to = None
            self.viewport().update()
