"""Why the smoothers are as they are: four pictures of the training counts."""

from typing import Any

from nlpstudio.model.lm.smoothing import AlphaPerplexities, ContinuationCounts, TuringCounts
from nlpstudio.model.lm.view_settings import SmoothingSettings
from nlpstudio.ui.lm.charts.smoothing import alpha_chart, continuation_chart, holes_chart, turing_chart
from nlpstudio.ui.lm.views.captioned import CaptionedView
from nlpstudio.ui.widgets.basics import ElidedLabel
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.page import Page

Counts = TuringCounts | ContinuationCounts | AlphaPerplexities
_SHARES = 52, 48


class SmoothingView(CaptionedView[SmoothingSettings, Counts]):
    """Each topic has a result and a chart of its own."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "smoothing", name="smoothing", filterable=False)
        self.topic = self.form.picker("topic", fitted=True)
        self.length = self.form.picker("length", fitted=True)
        self.note = ElidedLabel("note")
        self.lay_out([beside("Show", self.topic), self.length, self.note], _SHARES)
        self.topic.currentIndexChanged.connect(self._arrange)
        self._arrange()

    def draw(self, result: Counts) -> None:
        super().draw(result)
        if isinstance(result, TuringCounts) and result.n < int(self.settings.length):
            self.note.setText(f"The typed counts stop at {result.noun}s.")
        else:
            self.note.setText("")

    def clear(self, message: str) -> None:
        super().clear(message)
        self.note.setText("")

    def bare_chart(self, result: Counts) -> Chart:
        if isinstance(result, TuringCounts):
            return holes_chart(result) if result.shows_holes else turing_chart(result)
        if isinstance(result, ContinuationCounts):
            return continuation_chart(result)
        return alpha_chart(result)

    def point(self) -> None:
        super().point()
        if isinstance(self.result, AlphaPerplexities) and self.chosen is None:
            self.table.select(self.result.best)  # which the working is about

    def _arrange(self) -> None:
        topic = self.settings.topic
        is_turing = topic in ("turing", "holes")
        self.length.setVisible(is_turing)
        self.rearrange(_SHARES if topic == "continuation" else (62, 38), stacked=is_turing)
