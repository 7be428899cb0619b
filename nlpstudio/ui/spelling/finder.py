"""Finding text in the editor."""

import re

from PySide6.QtCore import QEvent, QRegularExpression, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from nlpstudio.ui.widgets.basics import label


class Finder(QLineEdit):
    """It searches as you type. Enter goes on, Shift+Enter goes back, and both wrap round. Escape leaves."""

    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(placeholderText="Find")
        self.setAccessibleName("Find in the text")
        self.missing = label("Not found.", "note")
        self.missing.hide()
        self._editor = editor
        editor.textChanged.connect(self.missing.hide)
        self.textChanged.connect(lambda: self._find(editor.textCursor().selectionStart(), backward=False))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # ahead of the window's shortcut
            if event.type() == QEvent.Type.KeyPress:
                self._editor.setFocus()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        else:
            self._find(self._editor.textCursor(), backward=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def _find(self, origin: QTextCursor | int, *, backward: bool) -> None:
        document = self._editor.document()
        flags = QTextDocument.FindFlag.FindBackward if backward else QTextDocument.FindFlag(0)
        if not self.text():
            self.missing.hide()
            return
        either_apostrophe = "['’]".join(map(QRegularExpression.escape, re.split("['’]", self.text())))
        pattern = QRegularExpression(either_apostrophe, QRegularExpression.PatternOption.CaseInsensitiveOption)
        found = document.find(pattern, origin, flags)
        if found.isNull():
            found = document.find(pattern, document.characterCount() - 1 if backward else 0, flags)
        self.missing.setVisible(found.isNull())
        if not found.isNull():
            self._editor.setTextCursor(found)
