"""The library of well-known corpora."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from nlpstudio.core.corpus.library import LIBRARY
from nlpstudio.core.embeddings.reading import ABOUT_PRETRAINED, PRETRAINED, pretrained_location
from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.basics import STRETCH, button, card, column, label, row, scrolling


class LibraryDialog(QDialog):
    chosen = Signal(str)  # a package's key
    vectors_chosen = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Library")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons, cards = {}, []
        entries = [
            (each.key, each.title, f"{each.about}\nLicence: {each.licence}.", each.location(), f"{each.megabytes} MB")
            for each in LIBRARY
        ]
        entries.append((PRETRAINED, "Pretrained word vectors", ABOUT_PRETRAINED, pretrained_location(), "about 50 MB"))
        for key, title, about, location, size in entries:
            text = "Open" if location else f"Download, {size}"
            made = self.buttons[key] = button(text, partial(self._choose, key))
            made.setAccessibleName(f"{title}: {text}")
            made.setFixedWidth(em(parent, 14))
            cards.append(card(row(column(label(title, "title"), label(about, "note"), spacing=1), made), margin=7))
        shelf = QWidget()
        shelf.setLayout(column(*cards, STRETCH, spacing=5))
        hint = label(
            "Downloads come from NLTK's data index and are kept. An nltk_data folder of yours is used.", "note"
        )
        self.setLayout(column(scrolling(shelf), layout := row(hint, button("Close", self.reject)), margin=12))
        layout.setStretch(0, 1)
        self.resize(em(parent, 62), min(em(parent, 42), parent.window().height() - 40))

    def _choose(self, key: str) -> None:
        if key == PRETRAINED:
            self.vectors_chosen.emit()
        else:
            self.chosen.emit(key)
        self.accept()
