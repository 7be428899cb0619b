"""The controls that open and save vectors."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from nlpstudio.core.embeddings.formats import write_gzipped
from nlpstudio.core.embeddings.reading import ABOUT_PRETRAINED, Loaded, read_pretrained, read_vectors
from nlpstudio.core.progress import Progress
from nlpstudio.core.wording import counted, quoted
from nlpstudio.model.embeddings.formats import FORMATS, Format
from nlpstudio.model.embeddings.sets import VectorSet
from nlpstudio.model.embeddings.settings import Settings
from nlpstudio.ui.widgets.basics import button, column, row
from nlpstudio.ui.widgets.controls import labelled
from nlpstudio.ui.widgets.opening import ask_to_open
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.saving import Writer


class VectorFiles(QWidget):
    """Opening a set is one step to undo."""

    def __init__(self, page: Page[Settings]) -> None:
        super().__init__()
        self._page = page
        self._reader = page.new_task()
        self.limit = page.form.spin_box("limit")
        self.limit.setSpecialValueText("All")
        self.limit.setSingleStep(10_000)
        self.limit.setToolTip("Open only so many of a file's first words, which are usually its commonest")
        self.open_button = button("Open…", self.ask)
        self.open_button.setAccessibleName("Open vectors")
        self.pretrained_button = button("Get pretrained vectors", self.open_pretrained)
        self.pretrained_button.setToolTip(f"{ABOUT_PRETRAINED}\nAbout 50 MB is downloaded, the first time only.")
        menu = QMenu(self)
        for each in FORMATS.values():
            menu.addAction(f"{each.title}…", partial(self._save, each))
        self.save_button = QPushButton("Save")
        self.save_button.setAccessibleName("Save vectors")
        self.save_button.setMenu(menu)
        buttons = row(self.open_button, self.save_button, spacing=6)
        self.setLayout(column(buttons, labelled("Words to open", self.limit), self.pretrained_button, spacing=6))
        page.form.follow(lambda: self.save_button.setEnabled(bool(page.settings.on_show(page.form.shared))))

    def ask(self) -> None:
        """Let the user choose a file."""
        ask_to_open(self, "Open word vectors", lambda paths: self.open_path(paths[0]))

    def open_path(self, path: Path) -> None:
        """Add a file's vectors to the list."""
        self._read(partial(read_vectors, path, self._page.settings.limit or None))

    def open_pretrained(self) -> None:
        """Add NLTK's sample to the list. It is downloaded if need be."""
        self._read(read_pretrained)

    def _read(self, job: Callable[[Progress], Loaded]) -> None:
        self._page.banner.hide()
        self._reader.start(job, self._add)

    def _add(self, loaded: Loaded) -> None:
        changes = self._page.settings.exploring(VectorSet.of_file(loaded))
        self._page.form.edit(f"opening {quoted(loaded.name)}", **changes)
        if loaded.notes:
            opened = f"Opened {counted(len(loaded.vectors.matrix), 'word')} of {loaded.name}."
            self._page.banner.show_message(" ".join([opened, *loaded.notes]), "warning")

    def _save(self, chosen: Format) -> None:
        vectors = self._page.settings.explored(self._page.form.shared).vectors

        def prepare(ending: str) -> Writer:
            return partial(write_gzipped, chosen.write, vectors) if ending == "gz" else partial(chosen.write, vectors)

        titles = {each: f"{chosen.title}, gzipped" if each == "gz" else chosen.title for each in chosen.endings}
        self._page.saver.ask("vectors", titles, prepare)
