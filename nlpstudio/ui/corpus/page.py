"""The Corpus tab: what is open, its headline numbers, and the views of it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from nlpstudio.model.corpus.settings import Settings
from nlpstudio.ui.corpus.language import LanguageControls
from nlpstudio.ui.corpus.opener import Opener
from nlpstudio.ui.corpus.subset_dialog import SubsetDialog
from nlpstudio.ui.corpus.switcher import Switcher
from nlpstudio.ui.corpus.views.collocations import CollocationsView
from nlpstudio.ui.corpus.views.concordance import ConcordanceView
from nlpstudio.ui.corpus.views.documents import DocumentsView
from nlpstudio.ui.corpus.views.keywords import KeywordsView
from nlpstudio.ui.corpus.views.language import LanguageView
from nlpstudio.ui.corpus.views.ngrams import NgramsView
from nlpstudio.ui.corpus.views.profile import ProfileView
from nlpstudio.ui.corpus.views.sparse import SparseView
from nlpstudio.ui.corpus.views.trends import TrendsView
from nlpstudio.ui.corpus.views.view import show_words
from nlpstudio.ui.corpus.views.zipf import ZipfView
from nlpstudio.ui.widgets.basics import button, label
from nlpstudio.ui.widgets.controls import Fold, heading
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.workspace import Workspace

_VIEWS: dict[str, Callable[[Page[Any]], QWidget]] = {
    "Zipf": ZipfView,
    "Sparse data": SparseView,
    "Concordance": ConcordanceView,
    "Trends": TrendsView,
    "N-grams": NgramsView,
    "Collocations": CollocationsView,
    "Profile": ProfileView,
    "Keywords": KeywordsView,
    "Documents": DocumentsView,
    "Language": LanguageView,
}
_VIEWS_WITH_TILES = "Zipf", "Sparse data", "Documents"


class CorpusPage(Page[Settings]):
    """The first tab."""

    key = "corpus"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.opener = Opener(self)
        self.opener.skipped_wanted.connect(self._list_skipped)
        self.switcher = Switcher(self.form)
        self.language = LanguageControls(self)
        self.portion = self.form.text_picker("look_at")
        self.other = self.form.text_picker("compare_with")
        self.subset_button = button("New subset…", self._ask_for_subset)
        self.tiles = self.form.tiles()
        self.overview = self.new_headline(self.tiles, lambda: self.settings.overview(self.form.shared))
        self.views = self.form.views("Views of the corpus", lambda title: _VIEWS[title](self))
        *common, tokenized = self.opener.options.values()
        self.lay_out(
            [
                heading("Corpus"),
                self.switcher,
                self.opener,
                heading("Look at"),
                self.portion,
                heading("Compare with"),
                self.other,
                self.subset_button,
                heading("Counting"),
                self.language,
                *common,
                Fold(
                    tokenized,
                    label("One sentence a line, split on white space, nothing folded.", "note"),
                    button("Format and encoding…", self.opener.choose_reading),
                ),
            ],
            [self.views],
        )
        self.tiles.setParent(self)
        self.tiles.hide()
        self.form.follow(self._place_tiles)

    def heading(self) -> str:
        text = self.form.shared.text(self.settings.look_at)
        return text.opened.name + (f"  ·  {text.name}" if text.subset else "")

    def paste(self) -> None:
        self.opener.paste()

    def show_words(self, *words: str) -> None:
        show_words(self, words)

    def _place_tiles(self) -> None:
        if self.settings.view in _VIEWS_WITH_TILES:
            self.tiles.move_into(self.views.view(self.settings.view))

    def _list_skipped(self) -> None:
        self.form.within("documents").amend(list="skipped")
        self.form.amend(view="Documents")

    def _ask_for_subset(self) -> None:
        corpus = self.form.shared.whole.opened
        dialog = SubsetDialog(self, corpus)

        def add() -> None:
            if self.form.shared.whole.opened is corpus:
                corpora = self.settings.corpus.with_subset(dialog.subset())
                self.form.edit("making a subset", corpus=corpora, look_at=list(corpora.texts)[1])

        dialog.accepted.connect(add)
        dialog.open()


PAGE = CorpusPage
