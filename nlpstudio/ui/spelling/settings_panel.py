"""Which corrector, context model and dictionary are in use."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from nlpstudio.core.corpus.portions import by_key
from nlpstudio.core.lm.plans import Offer, Plan, PlannedModel
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.spelling.channel import Channel
from nlpstudio.core.spelling.dictionaries import DictionaryFiles
from nlpstudio.core.spelling.lexicon import Lexicon
from nlpstudio.core.spelling.suggester import CORRECTORS, IN_CONTEXT
from nlpstudio.core.workspaces.checks import exactly, record
from nlpstudio.ui.spelling.jobs import Settings
from nlpstudio.ui.widgets.basics import button, column, row
from nlpstudio.ui.widgets.controls import Picker, heading
from nlpstudio.ui.widgets.fields import Field, Fields
from nlpstudio.ui.widgets.opening import ask_to_open
from nlpstudio.ui.widgets.page import Page

_DIALECTS = {"any": "American or British", "american": "American", "british": "British"}
_GENERAL, _LOADED = "general", "loaded"
Loaded = tuple[DictionaryFiles, Lexicon]


def load_dictionary(value: Any, progress: Progress = silent) -> Loaded:
    """From the files' contents, as a workspace holds them."""
    parts = record(value, ("name", "words", "affixes"))
    affixes = None if parts["affixes"] is None else exactly(parts["affixes"], bytes)
    return _ready(DictionaryFiles(exactly(parts["name"], str), exactly(parts["words"], bytes), affixes), progress)


def _ready(files: DictionaryFiles, progress: Progress) -> Loaded:
    lexicon = files.lexicon(progress)
    _ = lexicon.shortlister, lexicon.shares  # made here, not at the first key
    return files, lexicon


class SettingsPanel(QWidget):
    changed = Signal()
    dictionary_requested = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._workspace, self._loader = page, page.workspace, page.new_task()
        self._loaded: Loaded | None = None
        self._wanted_model: Plan | str = _GENERAL  # a name may be of a model that is not on offer yet
        self._models: dict[str, Offer] = {}
        self.corrector = Picker("Corrector", CORRECTORS, IN_CONTEXT)
        self.model = Picker("Context model", {}, _GENERAL)
        self.hints = QCheckBox("Hint at real words")
        self.hints.setChecked(True)
        self.hints.setToolTip("Dot a real word when its neighbours make another word likelier")
        self.dialect = Picker("Dictionary", _DIALECTS, "any")
        self.load_button = button(
            "Load…", partial(ask_to_open, self, "Load a Hunspell dictionary or word list", self._load)
        )
        self.load_button.setToolTip("A Hunspell .dic with its .aff, or a list of words, for another language")
        self.own_button = button("My words…", self.dictionary_requested.emit)
        corrector = heading("Corrector"), self.corrector, self.model, self.hints
        dictionary = heading("Dictionary"), self.dialect, row(self.load_button, self.own_button, spacing=6)
        self.setLayout(column(*corrector, *dictionary, spacing=6))
        self.settings = Settings("any", IN_CONTEXT, None, None, hints=True)
        self._list_models()
        self.model.activated.connect(self._pick_model)
        for signal in (self.corrector.currentIndexChanged, self.dialect.currentIndexChanged, self.hints.toggled):
            signal.connect(self._update)
        self._workspace.channel_changed.connect(self._update)
        for signal in (self._workspace.language_models_changed, self._workspace.portions_changed):
            signal.connect(self._list_models)

    def fields(self) -> Fields:
        return {
            "corrector": self.corrector,
            "context_model": Field(self._packed_model, self._unpack_model),
            "hints": self.hints,
            "loaded_dictionary": Field(lambda: self._loaded and vars(self._loaded[0]), self._adopt),
            "dictionary": self.dialect,
        }

    def _load(self, paths: list[Path]) -> None:
        self._loader.start(lambda progress: _ready(DictionaryFiles.read(paths[0]), progress), self._adopt)

    def _adopt(self, value: Any) -> None:
        self._loaded = value if value is None or isinstance(value, tuple) else load_dictionary(value)
        with QSignalBlocker(self.dialect):
            self.dialect.removeItem(len(_DIALECTS))
            if self._loaded:
                self.dialect.addItem(self._loaded[0].name, _LOADED)
                self.dialect.pick(_LOADED)
                self._page.banner.hide()
        self._update()

    def _pick_model(self) -> None:
        offer = self._models.get(name := self.model.currentData())
        self._wanted_model = offer.plan if isinstance(offer, PlannedModel) else name
        self._list_models()

    def _packed_model(self) -> object:
        return self._wanted_model.packed() if isinstance(self._wanted_model, Plan) else self._wanted_model

    def _unpack_model(self, value: object) -> None:
        self._wanted_model = value if isinstance(value, str) else Plan.unpacked(value)
        self._list_models()

    def _list_models(self) -> None:
        """A plan that is in use stays on the list when the other tab has moved on, and follows the corpus."""
        self._models, wanted = dict(self._workspace.language_models), self._wanted_model
        if isinstance(wanted, Plan) and (text := by_key(self._workspace.portions).get(wanted.train_on)):
            planned = PlannedModel(wanted, text)
            self._models[wanted := planned.name] = planned
        self.model.clear()
        self.model.addItem("", _GENERAL)
        for name in self._models:
            self.model.addItem(name, name)
        if not self._models:
            self.model.addItem("Models from the Language model tab appear here")
            self.model.model().item(1).setEnabled(False)  # type: ignore[attr-defined]
        self.model.setCurrentIndex(self.model.findData(wanted) if wanted in self._models else 0)
        self._update()

    def _update(self) -> None:
        key, corrector, channel = self.dialect.currentData(), self.corrector.currentData(), self._workspace.channel
        words = self._loaded[1] if key == _LOADED and self._loaded else key
        self.model.setItemText(0, "Context: none" if key == _LOADED else "Context: general English")
        self.model.setEnabled(corrector == IN_CONTEXT)
        self.hints.setEnabled(corrector == IN_CONTEXT and key != _LOADED)
        assert channel is None or isinstance(channel, Channel)
        model = self._models.get(self.model.currentData())
        model = self.settings.model if model == self.settings.model else model  # which may be trained already
        settings = Settings(words, corrector, model, channel, self.hints.isChecked())
        if settings != self.settings:
            self.settings = settings
            self.changed.emit()
