"""Zipf's law, at every level of the corpus."""

from typing import Any

from nlpstudio.core.caching import Call
from nlpstudio.core.working import Working
from nlpstudio.model.corpus.settings import ZipfSettings
from nlpstudio.model.corpus.zipf import ZipfCurves, contexts
from nlpstudio.ui.corpus.views.view import CorpusView
from nlpstudio.ui.corpus.views.zipf_chart import zipf_chart
from nlpstudio.ui.widgets.basics import ElidedLabel
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.page import Page

_HINT = "Click a point for its contexts. Scroll to zoom, and drag to move."


class ZipfView(CorpusView[ZipfSettings, ZipfCurves]):
    """The chosen item's contexts take a search, so they are a result of their own."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "zipf", name="frequencies")
        self.level = self.form.picker("level", fitted=True)
        self.hint = ElidedLabel("note")
        self.hint.setText(_HINT)
        self.lay_out([beside("Show", self.level), self.hint], (53, 47))
        self._contexts = page.new_output(self, self._ask_for_contexts)
        self.output.changed.connect(self._contexts.update)

    @property
    def working(self) -> Working:
        return [*super().working, *(self._contexts.current or ())]

    def chart(self, result: ZipfCurves) -> Chart:
        return zipf_chart(result)

    def draw(self, result: ZipfCurves) -> None:
        super().draw(result)
        self.hint.setText(result.missing or _HINT)

    def clear(self, message: str) -> None:
        super().clear(message)
        self.hint.setText(_HINT)

    def _ask_for_contexts(self) -> Call[Working] | None:
        if not self.result or self.chosen is None:
            return None
        curve, _ = self.result.curve_and_place(self.chosen)
        return Call(contexts, curve.corpus, self.result.lookup(self.chosen))
