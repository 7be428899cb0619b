"""The Embeddings tab: training skip-gram vectors, and a word's nearest neighbours."""

from functools import partial

from PySide6.QtWidgets import QMenu

from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.embeddings.formats import write_word2vec_text
from nlpstudio.core.embeddings.settings import LIMITS, TrainingSettings
from nlpstudio.core.tables import Column
from nlpstudio.ui.embeddings.jobs import Nearby, Trained, look_around, train_vectors
from nlpstudio.ui.embeddings.neighbour_map import neighbour_map
from nlpstudio.ui.embeddings.working import explain_neighbour
from nlpstudio.ui.widgets.basics import button, card, label, row, split, text_field
from nlpstudio.ui.widgets.controls import Fold, heading, labelled, spin_box
from nlpstudio.ui.widgets.page import CorpusFollower
from nlpstudio.ui.widgets.plot import Plot
from nlpstudio.ui.widgets.table import Table
from nlpstudio.ui.wording import counted, number
from nlpstudio.ui.workspace import Workspace

_AUTOMATIC = 0


class EmbeddingsPage(CorpusFollower):
    table: Table

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.trained: Trained | None = None
        self.nearby: Nearby | None = None
        self._searcher = self.new_task()

        self.settings = {
            name: spin_box(LIMITS[name], getattr(TrainingSettings, name))
            for name in ("dimensions", "window", "negatives", "seed")
        }
        for name in ("epochs", "min_count", "threads"):
            self.settings[name] = spin_box((_AUTOMATIC, LIMITS[name][1]), _AUTOMATIC)
            self.settings[name].setSpecialValueText("Auto")
        self.train_button = button("Train", self.retrain, "primary")
        self.save_button = button("Save vectors…", self._save_vectors)
        self.save_button.setEnabled(False)
        self._summary = label(style="note")
        self.word = text_field("Word", placeholder="Type a word")
        self.picture = self.plot = Plot(
            self.saver, self._add_actions, "Neighbours appear when the vectors are trained."
        )
        self.table = Table("nearest neighbours", self, lambda menu, i: self._add_actions(menu, i + 1), filterable=False)
        self.lay_out(
            [
                heading("Train on"),
                self.training_text,
                heading("Skip-gram"),
                labelled("Dimensions", self.settings["dimensions"]),
                labelled("Window", self.settings["window"]),
                labelled("Epochs", self.settings["epochs"]),
                Fold(
                    labelled("Negatives", self.settings["negatives"]),
                    labelled("Minimum count", self.settings["min_count"]),
                    labelled("Threads", self.settings["threads"]),
                    labelled("Seed", self.settings["seed"]),
                ),
                self.train_button,
                self._summary,
                self.save_button,
            ],
            [
                row(label("Neighbours of", "large", wrap=False), self.word),
                split(card(self.plot), self.table, (63, 37)),
                label("Double-click a neighbour to walk on to it.", "note"),
            ],
        )
        self.title.setText("Word vectors")
        self.setFocusProxy(self.word)
        self.word.textChanged.connect(self._search)
        self.plot.chosen.connect(self._explain)
        self.plot.activated.connect(self._walk_to)
        self.table.chosen.connect(lambda index: self._explain(index + 1))
        self.table.activated.connect(lambda index: self._walk_to(index + 1))

    def show_words(self, *words: str) -> None:
        self.word.setText(words[0])
        self.word.setModified(True)

    def train(self, text: Portion) -> None:
        values = {name: box.value() for name, box in self.settings.items()}
        settings = TrainingSettings(
            dimensions=values["dimensions"],
            window=values["window"],
            epochs=values["epochs"] or 1,
            negatives=values["negatives"],
            min_count=values["min_count"] or None,
            threads=values["threads"] or None,
            seed=values["seed"],
        )
        self.trainer.start(partial(train_vectors, text, settings, values["epochs"] == _AUTOMATIC), self._show_vectors)

    def _show_vectors(self, trained: Trained) -> None:
        self.trained, settings, vectors = trained, trained.settings, trained.vectors
        if trained.whole is not self.shown_corpus and not self.word.isModified():
            self.word.setText(vectors.vocabulary.example())
        self.trained_on(trained.whole)
        self.title.setText(f"{len(vectors.vocabulary):,} vectors of {settings.dimensions} dimensions")
        self._summary.setText(
            f"{counted(settings.epochs, 'epoch')} over {counted(trained.corpus.size, 'token')} "
            f"took {trained.seconds:.1f} s. "
            f"Words seen at least {counted(settings.min_count_for(trained.corpus.counts), 'time')} have a vector."
        )
        self.save_button.setEnabled(True)
        self._search()

    def _search(self) -> None:
        if self.trained:
            self._searcher.start(partial(look_around, self.trained, self.word.text()), self._show_neighbours)

    def _show_neighbours(self, nearby: Nearby | str) -> None:
        if isinstance(nearby, str):
            self.nearby = None
            self.plot.set_message(nearby)
            self.table.set_columns(())
            self.working.set_working(())
            return
        self.nearby, found = nearby, nearby.neighbourhood
        self.plot.set_chart(neighbour_map(nearby))
        self.table.set_columns(
            (
                Column("Word", Phrases.of(nearby.words[1:])),
                Column("Count", nearby.trained.vectors.counts[found.ids[1:]], number),
                Column("Cosine", found.cosines[1:], "{:.3f}".format, bar=True),
            )
        )
        self._explain(1)

    def _explain(self, place: int) -> None:
        assert self.nearby
        self.plot.select(place)
        self.table.select(place - 1 if place else None)
        self.working.set_working(explain_neighbour(self.nearby, place))

    def _walk_to(self, place: int) -> None:
        assert self.nearby
        self.show_words(self.nearby.words[place])

    def _add_actions(self, menu: QMenu, place: int) -> None:
        assert self.nearby
        self.workspace.add_word_actions(menu, self.nearby.words[place])

    def _save_vectors(self) -> None:
        assert self.trained
        write = partial(write_word2vec_text, self.trained.vectors)
        self.saver.ask("vectors", dict.fromkeys(("vec", "txt"), "word2vec text"), lambda _: write)
