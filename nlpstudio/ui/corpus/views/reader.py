"""The pane in which a document is read."""

from PySide6.QtGui import QResizeEvent, QTextCursor

from nlpstudio.ui.widgets.basics import TextBox


class Reader(TextBox):
    """Keeps a place in the middle until the user moves: it may be told the place before it has its size."""

    def __init__(self) -> None:
        super().__init__("Text of the document", read_only=True)
        self._is_centred = False
        self.setUndoRedoEnabled(False)
        self.verticalScrollBar().actionTriggered.connect(self._let_go)
        self.cursorPositionChanged.connect(self._let_go)

    def centre_on(self, cursor: QTextCursor) -> None:
        self.setTextCursor(cursor)
        self._is_centred = True
        self.centerCursor()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_centred:
            self.centerCursor()

    def _let_go(self) -> None:
        self._is_centred = False
