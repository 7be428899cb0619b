"""The controls that choose the corrector, its context model and its dictionary."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from nlpstudio.core.lm.plans import Offer
from nlpstudio.core.spelling.suggester import IN_CONTEXT
from nlpstudio.core.spelling.usage import RULES
from nlpstudio.core.transformer.folders import ROBERTA
from nlpstudio.model.spelling.settings import GENERAL, LOADED, TRANSFORMER, Settings, name_or_plan
from nlpstudio.ui.spelling.dictionary_picker import DictionaryPicker
from nlpstudio.ui.widgets.basics import button, column, row
from nlpstudio.ui.widgets.controls import Fold, Picker, heading
from nlpstudio.ui.widgets.model_picker import ModelPicker
from nlpstudio.ui.widgets.page import Page


class SettingsPanel(QWidget):
    """The top of the tab's column of controls."""

    def __init__(self, page: Page[Settings], edit_my_words: Callable[[], object]) -> None:
        super().__init__()
        self._page = page
        self._form = page.form
        self._model_titles: list[tuple[str, str]] = []
        self.corrector = self._form.picker("corrector")
        self.model = Picker("Context model", {}, GENERAL)
        self._form.follow(self._list_models)
        self._form.link(self.model, self._chosen_name, self._choosing, "the change of “Context model”")
        self.transformer = ModelPicker(self._form, "transformer", ROBERTA)
        self.hints = self._form.check_box("hints")
        self.hints.setToolTip("Dot a real word when its neighbours make another word likelier")
        self.usage = {key: self._usage_box(key) for key in RULES}
        self.usage_fold = Fold(*self.usage.values(), title="Usage slips")
        self.dialect = DictionaryPicker(page)
        self.load_button = button("Open…", self.dialect.load)
        self.load_button.setAccessibleName("Open a dictionary")
        self.load_button.setToolTip("A Hunspell .dic with its .aff, or a list of words, for another language")
        self.own_button = button("My words…", edit_my_words)
        corrector = heading("Corrector"), self.corrector, self.model, self.transformer, self.hints, self.usage_fold
        dictionary = heading("Dictionary"), self.dialect, row(self.load_button, self.own_button, spacing=6)
        self.setLayout(column(*corrector, *dictionary, spacing=6))
        self._form.follow(self._enable)

    def _enable(self) -> None:
        settings = self._form.settings
        self.model.setEnabled(settings.corrector == IN_CONTEXT)
        self.transformer.setVisible(settings.wants_transformer)
        self.hints.setEnabled(settings.corrector == IN_CONTEXT and settings.dictionary != LOADED)
        dictionary = settings.chosen_dictionary
        self.usage_fold.setEnabled(isinstance(dictionary, str) or dictionary.lexicon.language == "en")

    def _usage_box(self, key: str) -> QCheckBox:
        def changes(is_on: bool) -> dict[str, Any]:
            wanted = {*self._form.settings.usage, key} if is_on else set(self._form.settings.usage) - {key}
            return {"usage": tuple(each for each in RULES if each in wanted)}

        box = QCheckBox(RULES[key].title)
        return self._form.link(box, lambda: key in self._form.settings.usage, changes, "the change of “Usage slips”")

    def _models(self) -> dict[str, Offer]:
        """The one in use stays on the list when the Language model tab has moved on."""
        chosen = self._form.settings.chosen_model(self._form.shared)
        offers = self._form.shared.language_models
        return {offer.name: offer for offer in ((*offers, chosen) if chosen else offers)}

    def _chosen_name(self) -> str:
        settings = self._form.settings
        if settings.context_model == TRANSFORMER and settings.dictionary != LOADED:
            return TRANSFORMER
        chosen = settings.chosen_model(self._form.shared)
        return chosen.name if chosen else GENERAL

    def _choosing(self, name: str) -> dict[str, Any]:
        offer = self._models().get(name)
        return {"context_model": name_or_plan(offer) if offer else name, "adopts_transformer": False}

    def _list_models(self) -> None:
        english = {GENERAL: "Context: general English", TRANSFORMER: "Context: transformer"}
        built_in = {GENERAL: "Context: none"} if self._form.settings.dictionary == LOADED else english
        titles = [*built_in.items(), *((name, name) for name in self._models())]
        if titles == self._model_titles:
            return
        self._model_titles = titles
        self.model.offer(dict(titles), self._chosen_name())
        if len(titles) == len(built_in):
            self.model.addItem("Models from the Language model tab appear here")
            self.model.model().item(len(titles)).setEnabled(False)  # type: ignore[attr-defined]
