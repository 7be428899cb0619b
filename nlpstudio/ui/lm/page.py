"""The Language model tab: a model's settings, its test scores, and the views of it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.arpa import read_arpa, refuse_unwritable, write_arpa
from nlpstudio.core.lm.backoff import BackoffModel
from nlpstudio.core.lm.counts import MAX_ORDER
from nlpstudio.core.lm.stream import LARGEST_GIVEN_SIZE
from nlpstudio.core.transformer.folders import GPT2
from nlpstudio.core.wording import quoted
from nlpstudio.model.lm.gpt.holding import HeldModels
from nlpstudio.model.lm.scores import Scores
from nlpstudio.model.lm.settings import IMPORTED, Settings
from nlpstudio.model.lm.view_settings import PairedSettings
from nlpstudio.ui.lm.recipe_panel import RecipePanel
from nlpstudio.ui.lm.views.attention import AttentionView
from nlpstudio.ui.lm.views.byte_pairs import BytePairsView
from nlpstudio.ui.lm.views.classes import ClassesView
from nlpstudio.ui.lm.views.compare import CompareView
from nlpstudio.ui.lm.views.costs import CostsView
from nlpstudio.ui.lm.views.entropy import EntropyView
from nlpstudio.ui.lm.views.generate import GenerateView
from nlpstudio.ui.lm.views.grid import GridView
from nlpstudio.ui.lm.views.next_word import NextWordView
from nlpstudio.ui.lm.views.rank import RankView
from nlpstudio.ui.lm.views.sentence import SentenceView
from nlpstudio.ui.lm.views.smoothing import SmoothingView
from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.banner import Remedy, Tone
from nlpstudio.ui.widgets.basics import TextBox, button, label
from nlpstudio.ui.widgets.controls import Fold, heading, labelled, spin_box
from nlpstudio.ui.widgets.model_picker import ModelPicker
from nlpstudio.ui.widgets.opening import ask_to_open
from nlpstudio.ui.widgets.output import Status
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.workspace import Workspace

_VIEWS: dict[str, Callable[[Page[Any]], QWidget]] = {
    "Next word": NextWordView,
    "Sentence": SentenceView,
    "Grid": GridView,
    "Smoothing": SmoothingView,
    "Compare": CompareView,
    "Entropy": EntropyView,
    "Generate": GenerateView,
    "Rank": RankView,
    "Classes": ClassesView,
    "Byte pairs": BytePairsView,
    "Bits per character": CostsView,
    "Attention": AttentionView,
}
_WITH_TILES = "Next word", "Sentence", "Entropy"  # the others have figures of their own, or another model


class LanguageModelPage(Page[Settings]):
    """The second tab."""

    key = "lm"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        form = self.form
        self._importer = self.new_task()
        self.unit = form.picker("unit")
        self.merges = form.spin_box("merges")
        self.merges.setSingleStep(500)
        self.merges.setKeyboardTracking(False)
        self.merges.setToolTip("How many merges byte-pair encoding may make. It stops when no pair occurs twice.")
        self._merging = QWidget()
        self._merging.setLayout(labelled("Merges", self.merges))
        self.use_transformer = form.check_box("use_transformer")
        self.use_transformer.setToolTip("In Next word, Sentence, Generate, Rank and Bits per character")
        self.transformer = ModelPicker(form, "transformer", GPT2)
        self._transformers = HeldModels()
        form.follow(lambda: self._transformers.hold(self.settings.transformers_in_use(form.shared)))
        self.panel = RecipePanel(form, self.new_task())
        self.methods.add(self.panel.method)
        self.training_text = form.text_picker("train_on")
        self.use_counts = form.check_box("use_counts")
        self.counts = form.bind(TextBox("Typed counts", placeholder="carp 10\nC(i want) = 827\nV = 1446"), "counts")
        self.counts.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.counts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.counts.setToolTip(
            "Type or paste a list or a table, such as “carp 10”, or “C(i want) = 827” with “V = 1446”"
        )
        self.test_text = form.text_picker("test_on", nothing="Sentences set aside")
        self.sizes = label(style="note")
        self.train_on_all = form.link(
            QCheckBox("Train on all of it"),
            lambda: self.settings.trains_on_all(form.shared),
            lambda on_all: {"train_on_all": on_all},
            "the change of “Train on all of it”",
        )
        self.held_out = form.spin_box("held_out", "%")
        self.test_share = form.spin_box("test_share", "%")
        self.seed = form.spin_box("seed")
        self.unknown = form.check_box("unknown")
        self.unknown.setToolTip("Without it, a word that training never saw has probability 0")
        self.end_marker = form.check_box("end_marker")
        self.end_marker.setToolTip("Without it, the ends of sentences are neither counted nor scored")
        self.vocabulary_size = form.link(
            spin_box((0, LARGEST_GIVEN_SIZE), 0),
            lambda: self.settings.vocabulary_size or 0,
            lambda size: {"vocabulary_size": size or None},
            "the change of “V”",
        )
        self.vocabulary_size.setSpecialValueText("Off")
        self.vocabulary_size.setKeyboardTracking(False)  # the first digits of a V would be refused as too small
        self.vocabulary_size.setToolTip("The size of the vocabulary, if an exercise gives it. Type 0 to count it.")
        self.import_button = button("Import ARPA…", lambda: ask_to_open(self, "Open an ARPA model", self._import))
        self.export_button = button("Export ARPA…", self._export)

        self.tiles = form.tiles()
        self.scores = self.new_headline(self.tiles, lambda: self.settings.scores(form.shared))
        self.scores.cover(self.sizes)
        self.panel.dim_with(self.scores)
        self.scores.changed.connect(self._show_scores)
        self.views = form.views("Views of the model", self._make_view)
        self.lay_out(
            [
                self.unit,
                self._merging,
                self.panel,
                heading("Transformer"),
                self.use_transformer,
                self.transformer,
                heading("Train on"),
                self.training_text,
                self.use_counts,
                self.counts,
                heading("Test on"),
                self.test_text,
                self.sizes,
                Fold(
                    self.train_on_all,
                    labelled("Held out", self.held_out),
                    labelled("Test", self.test_share),
                    labelled("Seed", self.seed),
                    self.import_button,
                    self.export_button,
                    title="Split and ARPA files",
                ),
                Fold(self.unknown, self.end_marker, labelled("V by hand", self.vocabulary_size), title="Conventions"),
            ],
            [self.views],
        )
        self.tiles.setParent(self)
        form.follow(self._enable_controls)
        form.follow(lambda: self.panel.show_parameters(self.scores.value))
        self.setFocusProxy(self.views.current())

    @property
    def figure(self) -> str | None:
        return super().figure if self._has_tiles() else None

    def heading(self) -> str:
        if self.view.result and self.view.result.title:
            return str(self.view.result.title)
        if self.settings.view == "GPT":
            return self.settings.gpt_view
        return self.scores.value.title if self.scores.value else ""

    def remark(self) -> tuple[str, Tone, Remedy | None] | None:
        scores = self.scores.value
        if self.settings.use_transformer and isinstance(self.view.settings, PairedSettings):
            try:
                self.settings.gpt(self.form.shared)
            except StudioError as error:
                return str(error), "note", ("Get GPT-2…", self.transformer.offer)
            if reason := self.view.settings.why_alone(self.settings, self.form.shared):
                return reason, "note", None
        if self.settings.view == "GPT" or (self.view.result and self.view.result.title):
            return None  # what follows is about a model that is not on show
        if self.scores.status is Status.FAILED:
            # The view says what is wrong with typed counts. A banner would come and go with every key.
            return None if self.settings.uses_counts else (self.scores.message, "error", None)
        if scores and scores.splits_a_toy:
            message = " ".join(["Part of this short text is set aside for testing.", *scores.remarks])
            return message, "note", ("Train on all of it", self._train_on_all)
        if scores and scores.remarks:
            return " ".join(scores.remarks), "note", None
        return None

    def show_words(self, *words: str) -> None:
        self.form.edit(view="Next word")
        self.form.within("next_word").edit(context=" ".join(words))

    def _make_view(self, title: str) -> QWidget:
        if title == "GPT":
            return self.form.views("Views of GPT", self._make_view, "gpt_view")
        return _VIEWS[title](self)

    def _show_scores(self) -> None:
        scores: Scores | None = self.scores.value
        self.sizes.setText(scores.sizes if scores else "")
        self._place_tiles()
        self.export_button.setEnabled(self.scores.current is not None)
        self.panel.show_parameters(scores)

    def _has_tiles(self) -> bool:
        scores = self.scores.value
        has_test = scores.evaluation is not None if scores else not self.settings.uses_counts
        return has_test and self.settings.view in _WITH_TILES

    def _place_tiles(self) -> None:
        if self._has_tiles():
            self.tiles.move_into(self.views.view(self.settings.view))
        else:
            self.tiles.hide()

    def _enable_controls(self) -> None:
        settings = self.settings
        self._place_tiles()
        self._merging.setVisible(settings.unit == "pieces" or settings.view_on_show == "Byte pairs")
        self.transformer.setVisible(settings.use_transformer or settings.view_on_show == "Attention")
        self.counts.setVisible(settings.uses_counts)
        self.counts.setFixedHeight(em(self, 10))
        self.training_text.setVisible(not settings.uses_counts)
        self.unit.setEnabled(not settings.uses_counts)
        self.train_on_all.setEnabled(not settings.uses_counts)
        for box in (self.held_out, self.test_share, self.seed):
            box.setEnabled(not settings.uses_counts and not settings.trains_on_all(self.form.shared))
        for control in (self.use_counts, self.end_marker, self.vocabulary_size):
            control.setEnabled(not settings.uses_imported)
        self.unknown.setEnabled(not settings.uses_imported and settings.vocabulary_size is None)

    def _train_on_all(self) -> None:
        self.form.edit("training on all of the text", train_on_all=True)

    def _import(self, paths: list[Path]) -> None:
        def use(model: BackoffModel) -> None:
            order = min(model.reach, MAX_ORDER)
            self.form.edit(f"importing {quoted(model.title)}", imported=model, method=IMPORTED, order=order)

        self.banner.hide()  # what was wrong with an earlier file
        self._importer.start(partial(read_arpa, paths[0]), use)

    def _export(self) -> None:
        if not self.scores.current:
            return
        model = self.scores.current.trained.model
        try:
            refuse_unwritable(model)
        except StudioError as error:
            self.banner.show_message(str(error))
        else:
            self.saver.ask("model", {"arpa": "ARPA model"}, lambda _: partial(write_arpa, model))


PAGE = LanguageModelPage
