"""A choice of worked examples over an editor. What the user changes in each is kept."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit

from nlpstudio.core.errors import StudioError
from nlpstudio.core.files import resource
from nlpstudio.core.syntax.grammar import LineError
from nlpstudio.core.workspaces.checks import exactly, record
from nlpstudio.ui.syntax.editor import RulesEditor
from nlpstudio.ui.widgets.banner import Banner
from nlpstudio.ui.widgets.basics import button, row
from nlpstudio.ui.widgets.controls import Picker
from nlpstudio.ui.widgets.fields import Field, Fields

OWN = "own"  # the key of the example that a file is opened in


class Example(NamedTuple):
    title: str
    sentence: str
    file: str = ""  # under resources/syntax


class ExampleTexts(QObject):
    picked = Signal()
    changed = Signal()  # the example or its text

    def __init__(self, name: str, examples: Mapping[str, Example], sentence: QLineEdit) -> None:
        super().__init__(sentence)
        self._examples, self._sentence = examples, sentence
        self._drafts: dict[str, str] = {}
        self.picker = Picker(name, {key: each.title for key, each in examples.items()}, next(iter(examples)))
        self.editor, self.remarks = RulesEditor(f"Text of the {name.lower()}"), Banner()
        self.reset_button = button("Reset", self._reset)
        self.reset_button.setToolTip("Go back to the example as it came. Undo in the editor brings your text back")
        self.chooser = row(self.picker, self.reset_button)
        self.chooser.setStretch(0, 1)
        self.picker.currentIndexChanged.connect(self._show)
        self.editor.edited.connect(self._edited)
        self._show()

    @property
    def key(self) -> str:
        return str(self.picker.currentData())

    def load(self, key: str, text: str, banner: Banner) -> None:
        """Put a text in an entry, and offer on the banner to bring back any that it replaces."""
        before, self._drafts = self._drafts.get(key, ""), self._drafts | {key: text}
        self.show_again(key)
        if before.strip() and before != text:
            remedy = "Bring it back", lambda: self.load(key, before, banner)
            banner.show_message("This replaces the text that was in the editor.", "note", remedy)

    def show_again(self, key: str) -> None:
        if key == self.key:
            self._show()
        else:
            self.picker.pick(key)

    def remark(self, error: StudioError | None, notes: Sequence[str] = ()) -> None:
        """Say what is wrong with the text, or doubtful in it."""
        self.editor.mark_line(error.line if isinstance(error, LineError) else None)
        if isinstance(error, LineError):
            self.remarks.show_message(str(error), "error", ("Go", lambda: self.editor.go_to_line(error.line)))
        elif notes:
            self.remarks.show_message(notes[0], "warning")
        else:
            self.remarks.hide()

    def fields(self) -> Fields:
        def set_drafts(drafts: object) -> None:
            self._drafts = {key: exactly(text, str) for key, text in record(drafts, self._examples).items()}
            self._show()

        def set_text(text: object) -> None:
            if exactly(text, str) != self.editor.text:
                self.editor.set_text(str(text))
                self._edited()

        return {
            "drafts": Field(lambda: {key: text for key, text in self._drafts.items() if key != self.key}, set_drafts),
            "example": self.picker,
            "text": Field(lambda: self.editor.text, set_text),
        }

    def _original(self) -> str:
        return _text(self._examples[self.key].file)

    def _show(self) -> None:
        self.editor.set_text(self._drafts.get(self.key, self._original()))
        self._sentence.setText(self._examples[self.key].sentence or self._sentence.text())
        self.picked.emit()
        self._announce()

    def _edited(self) -> None:
        self._drafts = self._drafts | {self.key: self.editor.text}
        self._announce()

    def _announce(self) -> None:
        self.reset_button.setVisible(self._original() not in ("", self.editor.text))
        self.changed.emit()

    def _reset(self) -> None:
        self.editor.selectAll()
        self.editor.insertPlainText(self._original())


@cache
def _text(file: str) -> str:
    return resource(f"syntax/{file}").read_text(encoding="utf-8") if file else ""
