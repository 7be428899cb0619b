"""Where a learner types a hidden cell."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nlpstudio.ui.widgets.basics import ElidedLabel, button, row, text_field
from nlpstudio.ui.widgets.controls import Picker


class AnswerBar(QWidget):
    answered = Signal(str)
    given_up = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.amount = Picker("Cells to hide", {"some": "Hide some", "all": "Hide all"}, "some", fitted=True)
        self.answer, self.verdict = text_field("Your answer", style=""), ElidedLabel()
        self.show_button = button("Show me", self.given_up.emit, "compact")
        self.setLayout(layout := row(self.amount, self.answer, self.show_button, self.verdict, spacing=6))
        layout.setStretch(1, 2)
        layout.setStretch(3, 3)
        self.answer.returnPressed.connect(self._submit)

    def take(self, text: str) -> None:
        """Go on with what was begun in the table."""
        self.answer.setFocus()
        self.answer.setText(text)

    def _submit(self) -> None:
        if typed := self.answer.text().strip():
            self.answer.selectAll()
            self.answered.emit(typed)
