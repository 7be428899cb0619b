"""A plain text editor that underlines problems and dims markup."""

import sys
from collections.abc import Iterator

import numpy as np
import regex
from PySide6.QtCore import QMimeData, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QShortcut,
    QTextCursor,
)

from nlpstudio.core.spelling.checker import FIRST_RULE
from nlpstudio.core.spelling.markup.prose import STAND_IN, Prose
from nlpstudio.core.spelling.suggester import styled_like
from nlpstudio.model.spelling.candidates import SURROUNDINGS, rule_of, surroundings
from nlpstudio.ui import theme
from nlpstudio.ui.positions import qt_slicer, to_qt_positions
from nlpstudio.ui.spelling.long_text import LongTextBox
from nlpstudio.ui.spelling.marks import Marks
from nlpstudio.ui.spelling.replacing import Replacer
from nlpstudio.ui.spelling.underlines import underline
from nlpstudio.ui.widgets.binding import UndoKeys

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*")
_VEIL_OPACITY = 0.42  # of the background, over markup
_LONG_PASTE = 30  # characters
_SUGGESTION_KEYS = "Alt+Return", "Alt+Enter", "Ctrl+."  # Qt's Enter is the key on the number pad


class Editor(LongTextBox):
    """Marks are arrays, not text formats, so that marking costs no layout and no undo step."""

    menu_requested = Signal(QPoint)  # for the word at the cursor
    edited = Signal()
    marked = Signal()
    pasted = Signal()  # a passage that makes up most of the text

    def __init__(self) -> None:
        super().__init__("Text to check", "")
        self.setObjectName("editor")
        name = "Option+Return" if sys.platform == "darwin" else "Alt+Enter"
        self.setPlaceholderText(
            f"Type or paste a text. Right-click a marked word, or press {name} in it, to correct it."
        )
        cancel_keys = QKeySequence.keyBindings(QKeySequence.StandardKey.Cancel)  # Cmd+. is one on macOS
        for keys in map(QKeySequence, _SUGGESTION_KEYS):
            if keys not in cancel_keys:
                QShortcut(keys, self, self._request_menu, context=Qt.ShortcutContext.WidgetShortcut)
        self.installEventFilter(UndoKeys(self))
        self.marks = Marks()
        self.replacer = Replacer(self)
        self.is_dimmed = False  # whether the marks are, being out of date
        self._typed_to: int | None = None  # the cursor's place after the last key, while it stays there
        self.document().contentsChange.connect(self._follow_edit)
        self.cursorPositionChanged.connect(self._cursor_moved)

    def dim_marks(self, is_dimmed: bool) -> None:
        """The text stays as it is, since the user is typing it."""
        if is_dimmed != self.is_dimmed:
            self.is_dimmed = is_dimmed
            self.viewport().update()

    def set_marks(self, marks: Marks) -> None:
        """They must be of the text as it is now."""
        if marks is not self.marks:
            self.marks = marks
            self.viewport().update()
            self.marked.emit()

    def mark_at_cursor(self) -> int | None:
        """Its number among the marks."""
        return self.marks.at(self.textCursor().position())

    def rule_at_cursor(self) -> str | None:
        """The usage rule that the words there break."""
        mark = self.mark_at_cursor()
        return None if mark is None else rule_of(self.marks.kinds.item(mark))

    def cursor_over(self, mark: int) -> QTextCursor:
        """A cursor that selects a mark."""
        return self.selecting(self.marks.starts.item(mark), self.marks.ends.item(mark))

    def word_at_cursor(self) -> QTextCursor:
        """A cursor over it, or with no selection if there is none."""
        mark = self.mark_at_cursor()
        if mark is not None:
            return self.cursor_over(mark)
        position = self.textCursor().position()
        here = self.selecting(position, position)
        spans = self._words_in_prose(self.marks.prose, position) if self.marks.prose else self._words_near(here)
        return next((self.selecting(start, end) for start, end in spans if start <= position <= end), here)

    def _words_near(self, here: QTextCursor) -> list[list[int]]:
        before, _, after = self.with_surroundings(here)
        offsets = np.array([(len(before),) * 2, *(word.span() for word in _WORD.finditer(before + after))])
        spans = to_qt_positions(before + after, offsets)
        found: list[list[int]] = (spans[1:] - spans[0] + here.position()).tolist()
        return found

    def _words_in_prose(self, prose: Prose, position: int) -> Iterator[list[int]]:
        place = prose.in_text(_offset(prose, position, self._has_pairs(prose)))
        words = _WORD.finditer(prose.text, max(place - SURROUNDINGS, 0), place + SURROUNDINGS)
        offsets = np.array([word.span() for word in words if STAND_IN not in word[0]], np.int64).reshape(-1, 2)
        spans = np.array(prose.in_source(*offsets.T)).T
        yield from (to_qt_positions(prose.source, spans) if self._has_pairs(prose) else spans).tolist()

    def _has_pairs(self, prose: Prose) -> bool:
        """Whether some characters take two of Qt's positions."""
        return len(prose.source) != self.document().characterCount() - 1

    def with_surroundings(self, word: QTextCursor) -> tuple[str, str, str]:
        """Some text before a selection, the selection, and some text after it: all without their markup."""
        if prose := self.marks.prose:
            return surroundings(
                prose.text, *_in_prose(prose, word.selectionStart(), word.selectionEnd(), self._has_pairs(prose))
            )
        start = word.selectionStart()
        end = word.selectionEnd()
        last = self.document().characterCount() - 1
        spans = (max(start - SURROUNDINGS, 0), start), (start, end), (end, min(end + SURROUNDINGS, last))
        before, middle, after = (self.selecting(*span).selectedText().replace("\u2029", "\n") for span in spans)
        return before, middle, after

    def point_after(self, position: int) -> None:
        """Put the cursor in the first mark from there on, or else there."""
        mark = int(np.searchsorted(self.marks.starts, position))
        start = self.marks.starts.item(mark) if mark < len(self.marks) else position
        self.setTextCursor(self.selecting(start, start))

    def go_to_next_mark(self) -> None:
        """After the last comes the first."""
        self._go_to(int(np.searchsorted(self.marks.starts, self.textCursor().selectionEnd())))

    def go_to_previous_mark(self) -> None:
        """Before the first comes the last."""
        self._go_to(int(np.searchsorted(self.marks.ends, self.textCursor().selectionStart())) - 1)

    def _go_to(self, mark: int) -> None:
        if len(self.marks):
            self.setTextCursor(self.cursor_over(mark % len(self.marks)))
            self.setFocus()

    def marks_like(self, word: QTextCursor) -> Marks:
        """The marks that are this word, whatever its capitals. A usage slip is like no other."""
        wanted = self.with_surroundings(word)[1].lower()
        are_alike = np.array([each.lower() == wanted for each in self.marks.words.tolist()], np.bool_)
        return self.marks.only(are_alike & (self.marks.kinds < FIRST_RULE))

    def with_its_apostrophes(self, replacement: str, word: str) -> str:
        """Where the word has none to go by, the rest of the text shows which kind the writer uses."""
        is_curly = "'" in replacement and "'" not in word and self.text().count("’") > self.text().count("'")
        return replacement.replace("'", "’") if is_curly else replacement

    def replace(self, cursor: QTextCursor, word: str, replacement: str) -> None:
        """In one undo step, if the cursor still selects that word."""
        if self.with_surroundings(cursor)[1] == word != replacement and not self.isReadOnly():
            new = self.with_its_apostrophes(replacement, word)
            if prose := self.marks.prose:
                span = _in_prose(prose, cursor.selectionStart(), cursor.selectionEnd(), self._has_pairs(prose))
                new = prose.rewritten(*span, new)
            cursor.insertText(new)
            self.setTextCursor(cursor)
            self.setFocus()

    def replace_all(self, word: QTextCursor, entry: str) -> None:
        """In one undo step, each keeping its capitals and any markup within it."""
        alike = self.marks_like(word)
        spans = list(zip(alike.starts.tolist(), alike.ends.tolist(), strict=True))
        entry = self.with_its_apostrophes(entry, word.selectedText())
        prose = alike.prose
        has_pairs = bool(prose and self._has_pairs(prose))

        def new(number: int) -> str:
            old = alike.words[number]
            start, end = spans[number]
            styled = styled_like(old, entry)
            has_markup = end - start != len(old)
            return prose.rewritten(*_in_prose(prose, start, end, has_pairs), styled) if prose and has_markup else styled

        if not self.isReadOnly():
            self.replacer.start(self.text(), spans, new)

    def underlined(self, first: int, last: int) -> Marks:
        """The marks between two positions, but for the word that is still being typed."""
        marks = self.marks
        return marks.only((marks.ends >= first) & (marks.starts <= last) & (marks.ends != self._typed_to))

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        # Dropped files are for the window, which opens them as the corpus.
        return not any(url.isLocalFile() for url in source.urls()) and super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        super().insertFromMimeData(source)
        if len(source.text()) > max(_LONG_PASTE, self.document().characterCount() // 2):
            self.pasted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.InsertLineSeparator):  # Qt's U+2028 is no line end in a text file
            self.insertPlainText("\n")
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            self._request_menu()
            return
        cursor = self.textCursor()
        clicked = self.cursorForPosition(event.pos())
        if not cursor.selectionStart() <= clicked.position() < cursor.selectionEnd():
            self.setTextCursor(clicked)
        self.menu_requested.emit(event.globalPos())

    def _request_menu(self) -> None:
        self.menu_requested.emit(self.viewport().mapToGlobal(self.cursorRect().bottomLeft()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        first = self.cursorForPosition(QPoint(0, event.rect().top())).position()
        last = self.cursorForPosition(QPoint(self.viewport().width(), event.rect().bottom())).position()
        with QPainter(self.viewport()) as painter:
            painter.setOpacity(_VEIL_OPACITY)
            veil = QColor(theme.current().surface)
            for start, end in self.marks.markup_between(first, last):
                for stretch in self._stretches(start, end):
                    painter.fillRect(stretch.adjusted(0, 0, -1, 0), veil)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.35 if self.is_dimmed else 1)
            marks = self.underlined(first, last)
            unit = theme.em(self)
            for start, end, kind in zip(marks.starts.tolist(), marks.ends.tolist(), marks.kinds.tolist(), strict=True):
                for stretch in self._stretches(max(start, first), min(end, last)):
                    underline(painter, stretch, kind, unit)

    def _stretches(self, start: int, end: int) -> list[QRect]:
        """Where some text is on screen: a rectangle for each line that it runs over."""
        cursor = QTextCursor(self.document())
        rects = []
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
        self.marks = self.marks.after_edit(position, removed, added)
        self._typed_to = position + added if added <= 2 else None
        self.edited.emit()

    def _cursor_moved(self) -> None:
        if self._typed_to not in (None, self.textCursor().position()):
            self._typed_to = None
            self.viewport().update()


def _offset(prose: Prose, position: int, has_pairs: bool) -> int:
    """One of Qt's positions, in code points of the source."""
    return len(qt_slicer(prose.source)(0, position)) if has_pairs else position


def _in_prose(prose: Prose, start: int, end: int, has_pairs: bool) -> tuple[int, int]:
    """Where the text between two of Qt's positions is in the prose."""
    first = prose.in_text(_offset(prose, start, has_pairs))
    return first, prose.in_text(_offset(prose, end, has_pairs) - 1) + 1 if end > start else first
