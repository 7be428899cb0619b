"""The words that set one text apart from another."""

from typing import Any

import numpy as np

from nlpstudio.core.wording import number, quoted
from nlpstudio.model.corpus.keywords import KEYNESS, Keywords
from nlpstudio.model.corpus.settings import KeywordsSettings
from nlpstudio.ui.corpus.views.captions import captioned, data_line
from nlpstudio.ui.corpus.views.view import BARS, CorpusView, both_ends
from nlpstudio.ui.widgets.bar_chart import Segment, bar_chart
from nlpstudio.ui.widgets.basics import ElidedLabel
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.page import Page


class KeywordsView(CorpusView[KeywordsSettings, Keywords]):
    """Bars for the first rows and the last."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "keywords", name="keywords")
        self.sides = ElidedLabel()
        self.output.cover(self.sides)
        self.min_count = self.form.spin_box("min_count")
        self.measure = self.form.picker("measure", fitted=True)
        controls = self.sides, beside("Rank by", self.measure), beside("Minimum count", self.min_count)
        self.lay_out(controls, (50, 50), stacked=True)

    def draw(self, result: Keywords) -> None:
        super().draw(result)
        self.sides.setText(f"A is {quoted(result.target.name)}, B is {quoted(result.reference.name)}")

    def clear(self, message: str) -> None:
        super().clear(message)
        self.sides.setText("")

    def chart(self, result: Keywords) -> Chart:
        items = result.tables.items
        scores = result.scores
        rows = both_ends(result.row_count, BARS // 2)
        words = [items.item(row) for row in rows.tolist()]
        segments = [Segment("A", np.maximum(scores[rows], 0), 0), Segment("B", np.minimum(scores[rows], 0), 1)]
        measure = "G²" if result.measure == "log_likelihood" else KEYNESS[result.measure]
        title = f"← more in B     {measure}     more in A →"

        def describe(row: int) -> str:
            return f"{items.item(row)}\n{measure} = {number(abs(scores[row]))}, for {'B' if scores[row] < 0 else 'A'}"

        return captioned(
            lambda letters: bar_chart("keywords", rows, words, segments, title, describe, None, letters),
            "The words that most set A apart from B",
            data_line(result.target, "A"),
            data_line(result.reference, "B"),
            f"Ranked by {KEYNESS[result.measure]}, among words with a count of {result.min_count:,} or more.",
        )
