"""The Corpus tab: opening texts, their counts, and Zipf's law."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QFileDialog, QMenu

from nlpstudio.core.corpus.corpus import Corpus, CountingOptions, corpus_from_text, load_corpus, recount
from nlpstudio.core.progress import Progress
from nlpstudio.core.text.readers import summarize
from nlpstudio.ui.corpus.jobs import Overview, survey
from nlpstudio.ui.corpus.typing_dialog import TypingDialog
from nlpstudio.ui.corpus.working import explain_figure, explain_word
from nlpstudio.ui.corpus.zipf_chart import zipf_chart
from nlpstudio.ui.widgets.basics import button, card, label, split
from nlpstudio.ui.widgets.controls import Fold, heading
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.plot import Plot
from nlpstudio.ui.widgets.table import Table
from nlpstudio.ui.widgets.tiles import Tiles
from nlpstudio.ui.wording import counted, number, quoted
from nlpstudio.ui.workspace import Workspace

Loader = Callable[[CountingOptions, Progress], Corpus]


class CorpusPage(Page):
    table: Table

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.overview: Overview | None = None
        self._opening: Loader | None = None  # what is being opened, if anything
        self._typing: TypingDialog | None = None
        self._folder = ""
        self._may_fall_back = True  # to the sample, when the files named at the start cannot be read
        self.loader, self._finder = self.new_task(), self.new_task()
        self.loader.failed.connect(self._keep_corpus)
        self.loader.stopped.connect(self._keep_corpus)

        self.lower_case, self.punctuation = QCheckBox("Fold to lower case"), QCheckBox("Count punctuation")
        self.tokenized = QCheckBox("Already tokenized")
        self._show_options(CountingOptions())
        for box in (self.lower_case, self.punctuation, self.tokenized):
            box.clicked.connect(self._options_changed)
        self.tiles = Tiles({"tokens": "Tokens", "types": "Types", "sentences": "Sentences", "zipf": "Zipf exponent"})
        self.picture = self.plot = Plot(self.saver, self._add_actions, "Reading and counting…")
        self.table = Table("word frequencies", self.new_task, self._add_actions)
        self.tiles.chosen.connect(self._explain_figure)
        self.plot.chosen.connect(self._explain_word)
        self.table.chosen.connect(self._explain_word)
        self.lay_out(
            [
                heading("Text"),
                button("Open files…", self.choose_files, "primary"),
                button("Open folder…", self.choose_folder),
                button("Type or paste…", self.type_text),
                button("Sample corpus", self.open_sample),
                label("Or drop files or a folder anywhere on this window.", "note"),
                heading("Counting"),
                self.lower_case,
                self.punctuation,
                Fold(self.tokenized, label("One sentence a line, split on white space, nothing folded.", "note")),
            ],
            [self.tiles, split(card(self.plot), self.table, (60, 40))],
        )

    def open_paths(self, paths: Sequence[Path]) -> None:
        """Open files and folders, or the sample if there are none."""
        self._open(partial(load_corpus, paths))

    def open_sample(self) -> None:
        self.open_paths([])

    def open_text(self, text: str) -> None:
        self._open(partial(corpus_from_text, text, name="Pasted text"))

    def paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        if data and (paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]):
            self.open_paths(paths)
        else:
            self.open_text(QApplication.clipboard().text())

    def choose_files(self) -> None:
        self._ask("Open text files", QFileDialog.FileMode.ExistingFiles)

    def choose_folder(self) -> None:
        self._ask("Open a folder of text files", QFileDialog.FileMode.Directory)

    def type_text(self) -> None:
        if not self._typing:
            dialog = self._typing = TypingDialog(self)
            dialog.accepted.connect(lambda: self.open_text(dialog.editor.toPlainText()))
        self._typing.open()

    def show_words(self, *words: str) -> None:
        if not (overview := self.overview):
            return

        def show(word: int | None) -> None:
            if word is None:
                self.banner.show_message(f"{quoted(words[0])} does not occur in this corpus.", "note")
            else:
                self.table.filter.clear()
                self._explain_word(word)

        self._finder.start(lambda _: overview.corpus.options.find(words[0], overview.corpus.vocabulary), show)

    def _ask(self, title: str, mode: QFileDialog.FileMode) -> None:
        dialog = QFileDialog(self, title, self._folder, fileMode=mode)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.filesSelected.connect(self._open_chosen)
        dialog.open()

    def _open_chosen(self, names: list[str]) -> None:
        self._folder = str(Path(names[0]).parent)
        self.open_paths([Path(name) for name in names])

    def _open(self, load: Loader) -> None:
        self._opening = load
        self.banner.hide()
        options = CountingOptions(self.lower_case.isChecked(), self.punctuation.isChecked(), self.tokenized.isChecked())
        self._show_options(options)
        self.loader.start(partial(survey, partial(load, options)), self._show)

    def _options_changed(self) -> None:
        if load := self._opening or (self.overview and partial(recount, self.overview.corpus)):
            self._open(load)

    def _show_options(self, options: CountingOptions) -> None:
        self.tokenized.setChecked(options.tokenized)
        for box, checked in ((self.lower_case, options.lower_case), (self.punctuation, options.punctuation)):
            box.setChecked(checked)
            box.setEnabled(not options.tokenized)

    def _keep_corpus(self, message: str = "") -> None:
        """Opening failed with this message, or was cancelled."""
        self._opening = None
        if self.overview:
            self._show_options(self.overview.corpus.options)
        else:
            self.plot.set_message("No corpus is open. Open a file, or choose the sample corpus.")
            if message and self._may_fall_back:
                self._may_fall_back = False
                self.loader.start(partial(survey, partial(load_corpus, [], CountingOptions())), self._show)

    def _show(self, overview: Overview) -> None:
        self.overview, self._opening, corpus = overview, None, overview.corpus
        self._finder.drop()
        self._show_options(corpus.options)
        self.title.setText(corpus.source.name)
        self.tiles.set_values(
            tokens=number(corpus.size),
            types=number(len(corpus.vocabulary)),
            sentences=number(len(corpus.sentences)),
            zipf=f"{overview.fit.exponent:.3f}",
        )
        self.plot.set_chart(zipf_chart(overview))
        self.table.filter.clear()
        self.table.set_columns(overview.columns)
        self.tiles.choose(self.tiles.current or "zipf")
        if skipped := corpus.source.skipped:
            self.banner.show_message(f"Skipped {counted(len(skipped), 'file')}. {summarize(skipped)}.", "warning")
        self.workspace.set_corpus(corpus)

    def _explain_figure(self, figure: str) -> None:
        self.plot.select(None)
        self.table.select(None)
        if self.overview:
            self.working.set_working(explain_figure(self.overview, figure))

    def _explain_word(self, word: int) -> None:
        assert self.overview
        self.tiles.choose(None)
        self.plot.select(word)
        self.table.select(word)
        self.working.set_working(explain_word(self.overview, word))

    def _add_actions(self, menu: QMenu, word: int) -> None:
        assert self.overview
        self.workspace.add_word_actions(menu, self.overview.corpus.vocabulary.words[word])
