"""The commonest runs of words."""

from typing import Any

import numpy as np

from nlpstudio.core.wording import times
from nlpstudio.model.corpus.ngrams import Ngrams
from nlpstudio.model.corpus.settings import NgramsSettings
from nlpstudio.ui.corpus.views.captions import captioned, data_line
from nlpstudio.ui.corpus.views.view import BARS, CorpusView
from nlpstudio.ui.widgets.bar_chart import Segment, bar_chart
from nlpstudio.ui.widgets.basics import STRETCH
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.page import Page


class NgramsView(CorpusView[NgramsSettings, Ngrams]):
    """A bar for each of the first rows."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "ngrams", name="n-grams")
        self.length = self.form.picker("length", fitted=True)
        self.min_count = self.form.spin_box("min_count")
        self.lay_out([beside("Length", self.length), beside("Minimum count", self.min_count), STRETCH])

    def chart(self, result: Ngrams) -> Chart:
        items = result.ranking.items
        counts = result.ranking.counts
        rows = np.arange(min(BARS, result.row_count))
        phrases = [items.item(row) for row in rows.tolist()]
        segments = [Segment("", counts[rows].astype(float))]

        def describe(row: int) -> str:
            return f"{items.item(row)}\n{times(counts.item(row))}"

        return captioned(
            lambda letters: bar_chart("n-grams", rows, phrases, segments, "Count", describe, None, letters),
            f"The commonest runs of {len(items.places)} words",
            data_line(result.corpus),
            "Runs are counted within sentences.",
        )
