"""The library of well-known corpora, word vectors and transformers."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nlpstudio.core.corpus.library import LIBRARY
from nlpstudio.core.embeddings.reading import ABOUT_PRETRAINED, PRETRAINED, pretrained_location
from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.model_picker import Shelf

_HINT = "Each is downloaded once, from NLTK's collection, unless you have it in an nltk_data folder."


class LibraryDialog(Shelf):
    chosen = Signal(str)  # a package's key
    vectors_chosen = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Library", _HINT)
        for each in LIBRARY:
            action = "Open" if each.location() else f"Download, {each.megabytes} MB"
            about = f"{each.about}\nLicence: {each.licence}."
            self.add(each.key, each.title, about, action, partial(self.chosen.emit, each.key))
        action = "Open" if pretrained_location() else "Download, about 50 MB"
        self.add(PRETRAINED, "Pretrained word vectors", ABOUT_PRETRAINED, action, self.vectors_chosen.emit)
        self.add_models()
        self.resize(em(parent, 62), min(em(parent, 48), parent.window().height() - 40))
