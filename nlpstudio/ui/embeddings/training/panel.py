"""The settings of a run, and the button that starts it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.embeddings.history import History
from nlpstudio.core.embeddings.settings import LIMITS, SKIPGRAM, TrainingSettings, usual_settings
from nlpstudio.core.workspaces.checks import exactly
from nlpstudio.ui.embeddings.training.boxes import (
    NUM_SKIPS_TIP,
    UNSET,
    ShareBox,
    applicable,
    holder,
    model_pickers,
    optional_box,
)
from nlpstudio.ui.embeddings.training.results import Audience, Choice, Trained, train_watched
from nlpstudio.ui.widgets.basics import button, column, label
from nlpstudio.ui.widgets.controls import Fold, heading, labelled, spin_box
from nlpstudio.ui.widgets.fields import Field, Fields
from nlpstudio.ui.widgets.page import CorpusFollower

_CAPTIONS = {
    "dimensions": ("Dimensions", "How many numbers a vector has"),
    "window": ("Window", "How many words to either side count as context"),
    "epochs": ("Epochs", "Passes over the text. Auto gives a short text more"),
    "skips": ("Skips", NUM_SKIPS_TIP),
    "negatives": ("Negatives", "Random words that each prediction must reject"),
    "subsampling": ("Subsampling", "Words commoner than this share of the text are thinned out"),
    "x_max": ("x max", "The count at which a pair of words has full weight"),
    "rate": (
        "Learning rate",
        "The size of the first steps. Auto is 0.025 for skip-gram, 0.05 for CBOW and 0.1 for GloVe",
    ),
    "minimum": ("Minimum count", "Rarer words get no vector"),
    "threads": ("Threads", "With one thread, a seed reproduces a run exactly"),
    "seed": ("Seed", "Starts the random numbers"),
}
_ALWAYS_IN_SIGHT = 3


class TrainingPanel(QWidget):
    started = Signal()  # by the user
    trained = Signal(object)  # a Trained
    opened = Signal()  # after `trained`, when the user asks to explore a network's vectors
    advanced = Signal()  # `history` has changed

    def __init__(self, page: CorpusFollower) -> None:
        super().__init__()
        self._page, self._afresh, self._model = page, False, SKIPGRAM
        self._runs = 0  # so far, by which the news of an older one is known
        self.history: History | None = None
        self.watched = ""  # the worker reads it, so it is not a widget's text
        self.model, self.objective = model_pickers()
        self.shares = {
            "subsampling": ShareBox(TrainingSettings.subsampling, 0.0001, "Off"),
            "rate": ShareBox(UNSET, 0.005, "Auto"),
        }
        self.boxes = {
            name: spin_box(LIMITS[name], getattr(TrainingSettings, name))
            for name in ("dimensions", "window", "negatives", "x_max", "seed")
        }
        for name, setting in {"epochs": "epochs", "minimum": "min_count", "threads": "threads"}.items():
            self.boxes[name] = optional_box(LIMITS[setting][1], "Auto")
        self.boxes["skips"] = optional_box(LIMITS["num_skips"][1], "All")
        self.train_button = button("Train", self._train_afresh, "primary")
        self.summary = label(style="note")
        self._rows: dict[str, QWidget] = {}
        for name, (caption, tip) in _CAPTIONS.items():
            self._rows[name] = holder(labelled(caption, {**self.boxes, **self.shares}[name]))
            self._rows[name].setToolTip(tip)
        rows = list(self._rows.values())
        self.more = Fold(*rows[_ALWAYS_IN_SIGHT:])
        items = heading("Model"), self.model, self.objective, *rows[:_ALWAYS_IN_SIGHT], self.train_button, self.more
        self.setLayout(column(*items, self.summary, spacing=6))
        self._rows["objective"] = self.objective
        for picker in (self.model, self.objective):
            picker.currentIndexChanged.connect(self._follow_model)
        self._follow_model()

    def fields(self) -> Fields:
        return {
            "model": self.model,
            "objective": self.objective,
            **self.boxes,
            **self.shares,
            "more": self.more,
            "run": Field(lambda: self.history and self.history.as_plain, self._restore_run),
            "summary": Field(self.summary.text, lambda text: self.summary.setText(exactly(text, str))),
        }

    def choice(self) -> Choice:
        values = {name: box.value() for name, box in self.boxes.items()}
        settings = TrainingSettings(
            model=self.model.currentData(),
            objective=self.objective.currentData(),
            dimensions=values["dimensions"],
            window=values["window"],
            epochs=values["epochs"] or TrainingSettings.epochs,
            num_skips=values["skips"] or None,
            negatives=values["negatives"],
            subsampling=self.shares["subsampling"].value(),
            learning_rate=self.shares["rate"].value() or None,
            x_max=values["x_max"],
            min_count=values["minimum"] or None,
            threads=values["threads"] or None,
            seed=values["seed"],
        )
        return Choice(settings, values["epochs"] == UNSET)

    def train(self, text: Portion) -> None:
        self._runs += 1
        post, show = self._page.trainer.post, partial(self._show, self._runs)
        audience = Audience(lambda: self.watched, lambda history: post(partial(show, history)))
        self._page.trainer.start(partial(train_watched, text, self.choice(), audience, self._afresh), self._deliver)

    def _train_afresh(self) -> None:
        self._afresh = True
        self._page.retrain()
        self._afresh = False
        self.started.emit()

    def _restore_run(self, plain: object) -> None:
        history = None if plain is None else History.from_plain(plain)
        self._runs += bool(history)
        self._show(self._runs, history)

    def _show(self, run: int, history: History | None) -> None:
        if run == self._runs:
            self.history = history
            self.advanced.emit()

    def _deliver(self, trained: Trained) -> None:
        self.summary.setText(trained.summary)
        self.trained.emit(trained)

    def _follow_model(self) -> None:
        model, window = self.model.currentData(), self.boxes["window"]
        if window.value() == usual_settings(self._model).window:
            window.setValue(usual_settings(model).window)
        self._model = model
        for name, applies in applicable(model, self.objective.currentData()).items():
            self._rows[name].setVisible(applies)
