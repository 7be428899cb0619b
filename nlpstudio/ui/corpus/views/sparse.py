"""Sparse data, three ways."""

from collections.abc import Callable
from functools import partial

from nlpstudio.core.progress import Progress
from nlpstudio.ui.corpus.views.growth import show_growth
from nlpstudio.ui.corpus.views.spectrum import show_spectrum
from nlpstudio.ui.corpus.views.unseen import show_unseen
from nlpstudio.ui.corpus.views.view import CorpusView, Inputs
from nlpstudio.ui.widgets.basics import STRETCH
from nlpstudio.ui.widgets.controls import Picker
from nlpstudio.ui.widgets.fields import Fields
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.view import Explainer, Shown

_TOPICS = {"growth": "Vocabulary growth", "spectrum": "Frequency of frequencies", "unseen": "Unseen n-grams"}


class SparseView(CorpusView[Explainer]):
    def __init__(self, page: Page) -> None:
        super().__init__(page, "sparse data", filterable=False)
        self.topic = Picker("Topic", _TOPICS, "growth", fitted=True)
        self.level = Picker(
            "Level", {key: f"of {key}" for key in ("words", "bigrams", "trigrams")}, "words", fitted=True
        )
        self.lay_out([self.topic, self.level, STRETCH], (50, 50))
        self.level.hide()
        for control in (self.topic, self.level):
            control.currentIndexChanged.connect(self.refresh)

    def fields(self) -> Fields:
        return {"topic": self.topic, "level": self.level, **super().fields()}

    def job(self, inputs: Inputs) -> Callable[[Progress], Shown[Explainer]]:
        topic = self.topic.currentData()
        self.level.setVisible(topic == "spectrum")
        if topic == "spectrum":
            return partial(show_spectrum, inputs, self.level.currentData())
        return partial(show_growth if topic == "growth" else show_unseen, inputs)
