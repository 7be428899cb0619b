"""Typing or pasting a small corpus."""

from PySide6.QtWidgets import QDialog, QWidget

from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.basics import STRETCH, TextBox, button, column, label, row


class TypingDialog(QDialog):
    """It keeps its text, so that a toy corpus can be changed and counted again."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Type or paste a corpus")
        self.editor = TextBox("Text of the corpus", placeholder="The cat sat. The dog ran.")
        self.use_button = button("Use as corpus", self.accept, "primary")
        self.use_button.setShortcut("Ctrl+Return")
        hint = label("Sentences end at . ! ? or, in a text without them, at the end of each line.", "note")
        buttons = row(STRETCH, button("Cancel", self.reject), self.use_button)
        self.setLayout(column(self.editor, hint, buttons, margin=12))
        self.resize(em(parent, 44), em(parent, 28))
