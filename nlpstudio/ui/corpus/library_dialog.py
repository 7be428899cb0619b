"""The library of well-known corpora."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from nlpstudio.core.corpus.library import LIBRARY
from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.basics import STRETCH, button, card, column, label, row, scrolling


class LibraryDialog(QDialog):
    chosen = Signal(str)  # a package's key

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Library")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons, cards = {}, []
        for package in LIBRARY:
            text = "Open" if package.location() else f"Download, {package.megabytes} MB"
            made = self.buttons[package.key] = button(text, partial(self._choose, package.key))
            made.setAccessibleName(f"{package.title}: {text}")
            made.setFixedWidth(em(parent, 12))
            about = label(f"{package.about}\nLicence: {package.licence}.", "note")
            cards.append(card(row(column(label(package.title, "title"), about, spacing=1), made), margin=7))
        shelf = QWidget()
        shelf.setLayout(column(*cards, STRETCH, spacing=5))
        hint = label(
            "Downloads come from NLTK's data index and are kept. An nltk_data folder of yours is used.", "note"
        )
        self.setLayout(column(scrolling(shelf), layout := row(hint, button("Close", self.reject)), margin=12))
        layout.setStretch(0, 1)
        self.resize(em(parent, 62), min(em(parent, 42), parent.window().height() - 40))

    def _choose(self, key: str) -> None:
        self.chosen.emit(key)
        self.accept()
