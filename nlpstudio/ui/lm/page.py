"""The Language model tab: perplexity on held-out text, and what comes next."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QMenu, QSlider, QWidget

from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.lm.counts import MAX_ORDER
from nlpstudio.core.lm.smoothing import DEFAULT_ALPHA, DEFAULT_SMOOTHING, SMOOTHINGS, make_smoother
from nlpstudio.ui.lm.jobs import NextWords, Split, Trained, predict_next, train_model
from nlpstudio.ui.lm.next_word_chart import next_word_chart
from nlpstudio.ui.lm.working import explain_figure, explain_word
from nlpstudio.ui.widgets.basics import ElidedLabel, card, column, label, row, split, text_field
from nlpstudio.ui.widgets.controls import Fold, Picker, Segments, heading, labelled, spin_box
from nlpstudio.ui.widgets.page import CorpusFollower
from nlpstudio.ui.widgets.plot import Plot
from nlpstudio.ui.widgets.portion_picker import PortionPicker
from nlpstudio.ui.widgets.table import Table
from nlpstudio.ui.widgets.tiles import Tiles
from nlpstudio.ui.wording import counted, number, quoted
from nlpstudio.ui.workspace import Workspace

_STEPS_A_DECADE = 10  # of the alpha slider
_IN_BRIEF = {
    "mle": "Relative counts. Whatever training never saw is impossible.",
    "add-one": "Pretends that every word was seen once more in every context.",
    "add-alpha": "Pretends that every word was seen α more times in every context.",
    "modified-kneser-ney": "Discounts each count, and shares what that frees by how many contexts a word follows.",
}


class LanguageModelPage(CorpusFollower):
    table: Table

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.trained: Trained | None = None
        self.next_words: NextWords | None = None
        self._explained_word: str | None = None
        self._predictor = self.new_task()

        self.order = Segments("Order", range(1, MAX_ORDER + 1), 3)
        self.smoothing = Picker("Smoothing", SMOOTHINGS, DEFAULT_SMOOTHING)
        self.alpha = QSlider(Qt.Orientation.Horizontal)
        self.alpha.setRange(-6 * _STEPS_A_DECADE, 0)
        self.alpha.setValue(round(math.log10(DEFAULT_ALPHA) * _STEPS_A_DECADE))
        self.alpha.setAccessibleName("Alpha")
        self._alpha_text, self._alpha_box, self._in_brief = label(), QWidget(), label(style="note")
        self._alpha_box.setLayout(column(self._alpha_text, self.alpha, spacing=4))
        self.held_out, self.seed = spin_box((0, 50), 10, " %"), spin_box((0, 99_999), 1)
        self.test_text = PortionPicker("Test on", workspace, nothing="Held-out sentences")
        self._split_text = label(style="note")
        self.tiles = Tiles(
            {
                "perplexity": "Perplexity",
                "entropy": "Cross-entropy",
                "unknown": "Unknown words",
                "size": "Distinct n-grams",
            }
        )
        self.context, self.at_start = (
            text_field("Context", placeholder="Type a few words"),
            QCheckBox("Starts the sentence"),
        )
        self._context_note = ElidedLabel("note")
        self.picture = self.plot = Plot(
            self.saver, self._add_actions, "The next words appear when the model is trained."
        )
        self.table = Table("next words", self, self._add_actions)
        self.lay_out(
            [
                heading("Order"),
                self.order,
                heading("Smoothing"),
                self.smoothing,
                self._alpha_box,
                self._in_brief,
                heading("Train on"),
                self.training_text,
                heading("Test on"),
                self.test_text,
                self._split_text,
                Fold(labelled("Held out", self.held_out), labelled("Seed", self.seed)),
            ],
            [
                self.tiles,
                column(
                    row(label("After", "large", wrap=False), self.context, self.at_start), self._context_note, spacing=4
                ),
                split(card(self.plot), self.table, (56, 44)),
            ],
        )
        self._describe_settings()
        self.order.changed.connect(self._settings_changed)
        for picker in (self.smoothing, self.test_text):
            picker.currentIndexChanged.connect(self._settings_changed)
        for control in (self.alpha, self.held_out, self.seed):
            control.valueChanged.connect(self._settings_changed)
        self.setFocusProxy(self.context)
        self.context.textChanged.connect(self._context_changed)
        self.at_start.toggled.connect(self._context_changed)
        self.tiles.chosen.connect(self._explain_figure)
        for view in (self.plot, self.table):
            view.chosen.connect(self._explain_word)
            view.activated.connect(self._extend_context)
        self.tiles.choose("perplexity")

    def show_words(self, *words: str) -> None:
        self.at_start.setChecked(False)
        self.context.setText(" ".join(words))
        self.context.setModified(True)

    def train(self, text: Portion) -> None:
        division = Split(text, self.test_text.portion(), self.held_out.value() / 100, self.seed.value())
        smoother = make_smoother(self.smoothing.currentData(), self._alpha())
        self.trainer.start(partial(train_model, division, self.order.value(), smoother, self.trained), self._show_model)

    def _alpha(self) -> float:
        return float(f"{10 ** (self.alpha.value() / _STEPS_A_DECADE):.2g}")

    def _describe_settings(self) -> None:
        self._alpha_text.setText(f"α = {number(self._alpha())}")
        self._alpha_box.setVisible(self.smoothing.currentData() == "add-alpha")
        self._in_brief.setText(_IN_BRIEF[self.smoothing.currentData()])

    def _settings_changed(self) -> None:
        self._describe_settings()
        self.retrain()

    def _show_model(self, trained: Trained) -> None:
        self.trained, model, scores, corpus = trained, trained.model, trained.scores, trained.split.text.whole
        if corpus is not self.shown_corpus and not self.context.isModified():
            self.context.blockSignals(True)
            self.context.setText(trained.example)
            self.context.blockSignals(False)
        self.trained_on(corpus)
        self.title.setText(f"{model.order}-gram model: {model.smoother.name}")
        training, held_out = counted(trained.training_sentences, "sentence"), f"{len(trained.held_out):,}"
        self._split_text.setText(f"Trained on {training} and tested on {held_out} others.")
        self.tiles.set_values(
            perplexity=number(scores.perplexity, 5) if scores else "–",
            entropy=f"{number(scores.cross_entropy)} bits" if scores else "–",
            unknown=f"{scores.unknown_rate:.2%}" if scores else "–",
            size=number(model.counts.levels[model.order - 1].distinct),
        )
        if trained.remarks:
            self.banner.show_message(" ".join(trained.remarks), "note")
        self.tiles.choose(self.tiles.current)
        self._predict()

    def _context_changed(self) -> None:
        self.tiles.choose(None)
        self._explained_word = None
        self._predict()

    def _predict(self) -> None:
        if self.trained:
            job = partial(predict_next, self.trained, self.context.text(), self.at_start.isChecked())
            self._predictor.start(job, self._show_next_words)

    def _show_next_words(self, next_words: NextWords) -> None:
        self.next_words, context = next_words, next_words.prediction.context
        note = f"The model sees {quoted(' '.join(context))}." if context else "A 1-gram model ignores the context."
        if next_words.unknown:
            note += f" Training never saw {', '.join(map(quoted, next_words.unknown))}."
        else:
            note += " Double-click a word to go on with it."
        self._context_note.setText(note)
        self.plot.set_chart(next_word_chart(next_words))
        self.table.set_columns(next_words.columns)
        if not self.tiles.current:  # stay on the same word while the model changes
            word = next_words.prediction.model.counts.vocabulary.index.get(self._explained_word or "")
            self._explain_word(int(np.argmax(next_words.ranked == word)) if word is not None else 0)

    def _explain_figure(self, figure: str) -> None:
        self.plot.select(None)
        self.table.select(None)
        if self.trained:
            self.working.set_working(explain_figure(self.trained, figure))

    def _explain_word(self, rank: int) -> None:
        assert self.next_words
        self._explained_word = self.next_words.word(rank)
        self.tiles.choose(None)
        self.plot.select(rank)
        self.table.select(rank)
        self.working.set_working(explain_word(self.next_words.prediction, int(self.next_words.ranked[rank])))

    def _extend_context(self, rank: int) -> None:
        assert self.next_words
        if not self.next_words.is_marker(rank):
            self.at_start.setChecked(self.at_start.isChecked() or not self.context.text().strip())
            self.context.setText(f"{self.context.text().rstrip()} {self.next_words.word(rank)}".lstrip())
            self.context.setModified(True)

    def _add_actions(self, menu: QMenu, rank: int) -> None:
        assert self.next_words
        if not self.next_words.is_marker(rank):
            self.workspace.add_word_actions(menu, self.next_words.word(rank))
