"""The user's own dictionary. It is a file that all workspaces share, which a setting mirrors."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from nlpstudio.core.errors import StudioError
from nlpstudio.core.spelling.personal import add_personal_words, personal_words, save_personal_words
from nlpstudio.model.spelling.settings import Settings
from nlpstudio.model.studio import with_value
from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.basics import STRETCH, TextBox, button, column, label, row
from nlpstudio.ui.widgets.page import Page

_ABOUT = "Type the words that you want accepted, one on each line. One in lower case is also accepted with capitals."


class MyWords:
    """The commands that read and change the file."""

    def __init__(self, page: Page[Settings]) -> None:
        self._page = page
        self._complaint = ""  # which is made once

    def refresh(self) -> None:
        """Read the file again. That is no edit of the user's, so the rows that they chose stay chosen."""
        words: tuple[str, ...] = ()
        complaint = ""
        try:
            words = tuple(personal_words())
        except StudioError as error:
            complaint = f"Your own words are not in use. {error}"
        if complaint and complaint != self._complaint:
            self._page.banner.show_message(complaint, "warning")
        self._complaint = complaint
        if words != self._page.settings.my_words:
            workspace = self._page.workspace
            workspace.replace(with_value(workspace.settings, (self._page.key, "my_words"), words))

    def add(self, *words: str) -> None:
        """Accept some words from now on."""
        self._attempt(lambda: add_personal_words(words))

    def offer(self, terms: dict[str, int]) -> None:
        """Ask which of a text's repeated names and terms to accept."""
        TermsDialog(self._page, terms, self.add).open()

    def edit(self) -> None:
        """Show them all in a dialog."""
        self._attempt(lambda: DictionaryDialog(self._page, personal_words(), self.refresh).open())

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except StudioError as error:
            self._page.banner.show_message(str(error))
        else:
            self.refresh()


class DictionaryDialog(QDialog):
    """It stays open if the words cannot be saved."""

    def __init__(self, parent: QWidget, words: list[str], on_saved: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("My words")
        self.words = TextBox("My words", "".join(f"{word}\n" for word in words))
        self.words.moveCursor(QTextCursor.MoveOperation.End)
        self.note = label(_ABOUT, "note")
        self.save_button = button("Save", self._save, "primary")
        self.save_button.setShortcut("Ctrl+Return")
        buttons = row(STRETCH, button("Cancel", self.reject), self.save_button)
        self.setLayout(column(self.words, self.note, buttons, margin=12))
        self.resize(em(parent, 22), em(parent, 22))
        self.accepted.connect(on_saved)

    def _save(self) -> None:
        try:
            save_personal_words(self.words.toPlainText())
        except StudioError as error:
            self.note.setText(str(error))
        else:
            self.accept()


class TermsDialog(QDialog):
    """All the words are ticked at first, so that Enter accepts them."""

    def __init__(self, parent: QWidget, terms: dict[str, int], add: Callable[..., object]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Repeated names and terms")
        self.words = QListWidget()
        self.words.setAccessibleName("Words to add")
        self._items = {word: QListWidgetItem(f"{word} ({uses:,} times)", self.words) for word, uses in terms.items()}
        for item in self._items.values():
            item.setCheckState(Qt.CheckState.Checked)
        note = label("The text uses these words again and again. Untick any that is a mistake.", "note")
        self.add_button = button("Add to My words", self.accept, "primary")
        self.add_button.setDefault(True)
        buttons = row(STRETCH, button("Cancel", self.reject), self.add_button)
        self.setLayout(column(note, self.words, buttons, margin=12))
        self.resize(em(parent, 22), em(parent, 22))
        self.accepted.connect(lambda: add(*self._ticked()))

    def _ticked(self) -> list[str]:
        return [word for word, item in self._items.items() if item.checkState() == Qt.CheckState.Checked]
