"""Words that occur together more than chance would have them."""

from typing import Any

import numpy as np
from PySide6.QtWidgets import QSpinBox

from nlpstudio.core.corpus.windows import MAX_SPAN
from nlpstudio.core.wording import number, times
from nlpstudio.model.corpus.collocations import MEASURES, Collocations
from nlpstudio.model.corpus.lookup import span_text
from nlpstudio.model.corpus.settings import CollocationsSettings
from nlpstudio.ui.corpus.views.captions import captioned, data_line
from nlpstudio.ui.corpus.views.view import BARS, CorpusView
from nlpstudio.ui.widgets.bar_chart import Segment, bar_chart
from nlpstudio.ui.widgets.basics import STRETCH, column, row
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside, spin_box
from nlpstudio.ui.widgets.page import Page

_AXIS_TITLES = {"pmi": "PMI (bits)", "log_likelihood": "Log-likelihood G²"}


class CollocationsView(CorpusView[CollocationsSettings, Collocations]):
    """A bar for each of the first rows."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "collocations", name="collocations")
        self.word = self.form.line("word", "All adjacent pairs, or type a word or any query")
        self.measure = self.form.picker("measure", fitted=True)
        self.left = self._span_box("left", 0)
        self.right = self._span_box("right", 1)
        self.min_count = self.form.spin_box("min_count")
        spans = beside("Left", self.left), beside("Right", self.right)
        ranking = beside("Rank by", self.measure)
        controls = row(*spans, ranking, beside("Minimum count", self.min_count), STRETCH, spacing=12)
        self.lay_out([column(self.word, controls, spacing=6)], (34, 66))

    def chart(self, result: Collocations) -> Chart:
        items = result.tables.items
        rows = np.arange(min(BARS, result.row_count))
        words = [items.item(row) for row in rows.tolist()]
        segments = [Segment("", result.scores[rows])]
        measure = _AXIS_TITLES.get(result.measure, MEASURES[result.measure])

        def describe(row: int) -> str:
            return f"{items.item(row)}\n{number(result.scores[row])}"

        return captioned(
            lambda letters: bar_chart("collocations", rows, words, segments, measure, describe, None, letters),
            f"Collocates {span_text(*result.span)} of “{result.word}”" if result.word else "Pairs of adjacent words",
            data_line(result.corpus),
            f"The {len(rows)} highest by {measure}, of those that occur together {times(result.min_count)} or more.",
            *result.notes,
        )

    def _span_box(self, side: str, place: int) -> QSpinBox:
        box = spin_box((0, MAX_SPAN), 0)
        box.setAccessibleName(f"Words to the {side}")
        self.form.follow(lambda: box.setEnabled(bool(self.settings.word.strip())))
        return self.form.link(
            box, lambda: self.settings.spans[place], lambda size: {side: size}, "the change of the span"
        )
