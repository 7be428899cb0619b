"""Queries followed along the metadata, and the words that rose and fell most."""

from typing import Any

import numpy as np
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from nlpstudio.core.corpus.search import Hits
from nlpstudio.core.corpus.subsets import DOCUMENT
from nlpstudio.core.search.axes import POSITION, likeliest_axis, steps_along
from nlpstudio.core.search.simple import literal
from nlpstudio.core.wording import counted, quoted
from nlpstudio.model.corpus.changes import RisersAndFallers
from nlpstudio.model.corpus.lines import line_columns
from nlpstudio.model.corpus.settings import TrendsSettings
from nlpstudio.model.corpus.trends import Trends, join_queries
from nlpstudio.ui.corpus.views.captions import captioned, data_line
from nlpstudio.ui.corpus.views.lines import add_line_actions, read_line, show_lines
from nlpstudio.ui.corpus.views.trend_chart import trend_chart
from nlpstudio.ui.corpus.views.view import CorpusView, both_ends
from nlpstudio.ui.widgets.bar_chart import Segment, bar_chart
from nlpstudio.ui.widgets.basics import STRETCH, ElidedLabel, Item, button, card, column, row, split
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.table import Table


class TrendsView(CorpusView[TrendsSettings, Trends | RisersAndFallers]):
    """Under the chart are its numbers, or the lines of the point that was clicked."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "trends", name="trends", filterable=False)
        form = self.form
        self.subject = form.picker("subject", fitted=True)
        self.queries = form.line("queries", "Queries with commas between them: freedom, liberty")
        self.output.cover_example(self.queries, lambda: self.settings.queries is None)
        self.along = form.changing_picker("along", self._axes)
        self.split_by = form.changing_picker("split_by", self._categories)
        self.step = form.changing_picker("step", self._steps)
        self.min_count = form.spin_box("min_count")
        self._of_queries = _holder(beside("Step", self.step), beside("Split by", self.split_by))
        self._of_changes = _holder(beside("Minimum count", self.min_count))

        self.lines = Table("lines", page, self._add_line_actions, filterable=False)
        self.lines.activated.connect(lambda line: read_line(page, self._hits, line) if self._hits else None)
        self.lines_title = ElidedLabel()
        self.back_button = button("Back to the numbers", lambda: form.amend(point=None, row=None), "compact")
        self._hits: Hits | None = None
        self._lines_of: tuple[Trends, int] | None = None
        lines_panel = QWidget()
        lines_panel.setLayout(column(row(self.lines_title, self.back_button), self.lines, spacing=4))
        self._below = QStackedWidget()
        self._below.addWidget(self.table)
        self._below.addWidget(lines_panel)
        self.output.cover(lines_panel)
        self.plot.chosen.disconnect(self.choose)
        self.plot.chosen.connect(self._choose_point)

        self._splitter = split(card(self.plot), self._below, (64, 36), stacked=True)
        for picker in (self.along, self.step, self.split_by):
            picker.setMinimumContentsLength(9)
        choices = row(self.subject, beside("By", self.along), self._of_queries, self._of_changes, STRETCH, spacing=12)
        self.setLayout(column(self.queries, choices, self._splitter, spacing=6))
        self._is_stacked = True
        form.follow(self._show_controls)

    def chart(self, result: Trends | RisersAndFallers) -> Chart | str:
        return trend_chart(result) if isinstance(result, Trends) else _changes_chart(result)

    def draw(self, result: Trends | RisersAndFallers) -> None:
        super().draw(result)
        self.form.suggest(self.queries, "queries", result.typed if isinstance(result, Trends) else "")

    def clear(self, message: str) -> None:
        super().clear(message)
        self._show_lines(None)

    def point(self) -> None:
        super().point()
        has_point = isinstance(self.result, Trends) and self.settings.point is not None
        self._show_lines(self.chosen if has_point else None)

    def activate(self, thing: int) -> None:
        if isinstance(self.result, RisersAndFallers):
            word = self.result.words.item(thing)
            queries = join_queries([literal([word])])
            self.form.edit(
                f"the trend of {quoted(word)}", subject="queries", queries=queries, along=self.result.axis.name
            )
        else:
            self._choose_point(thing)

    def _choose_point(self, thing: int) -> None:
        if isinstance(self.result, Trends):
            self.form.amend(row=None, point=thing)
        else:
            self.choose(thing)

    def _show_lines(self, point: int | None) -> None:
        wanted = (self.result, point) if isinstance(self.result, Trends) and point is not None else None
        if wanted == self._lines_of:
            return
        self._lines_of = wanted
        self._hits = None
        if wanted:
            result, point = wanted
            self._hits = result.hits_of(point)
            show_lines(self.lines, self._hits, line_columns(self._hits))
            self.lines_title.setText(f"{counted(len(self._hits), 'hit')} for {result.name_of(point)}")
        else:
            self.lines.set_columns(())
        self._below.setCurrentIndex(bool(wanted))
        self.listing = self.lines if wanted else self.table

    def _add_line_actions(self, menu: QMenu, line: int) -> None:
        if self._hits:
            add_line_actions(menu, self.page, self._hits, line)

    def _axes(self) -> dict[str, str]:
        source = self.form.shared.whole.source
        names = [*source.shown_fields, DOCUMENT, POSITION]
        return {"": f"{likeliest_axis(source)} (auto)", **{name: name for name in names}}

    def _steps(self) -> dict[str, str]:
        steps = [*steps_along(self.form.shared.whole.source, self.settings.along), self.settings.step]
        return {"": "Automatic", **{step: step for step in steps if step}}

    def _categories(self) -> dict[str, str]:
        return {"": "Nothing", **{name: name for name in self.form.shared.whole.source.shown_fields}}

    def _show_controls(self) -> None:
        has_queries = self.settings.subject == "queries"
        self.step.setEnabled(self.step.count() > 1)
        self.queries.setEnabled(has_queries)
        self._of_queries.setVisible(has_queries)
        self._of_changes.setVisible(not has_queries)
        if has_queries != self._is_stacked:
            self._is_stacked = has_queries
            self.rearrange((64, 36) if has_queries else (52, 48), stacked=has_queries)


def _holder(*controls: Item) -> QWidget:
    holder = QWidget()
    holder.setLayout(row(*controls, spacing=12))
    return holder


def _changes_chart(result: RisersAndFallers) -> Chart:
    rows = both_ends(result.row_count, 10)
    scores = result.scores[rows]
    words = [result.words.item(each) for each in rows.tolist()]
    segments = [Segment("Rose", np.maximum(scores, 0), 0), Segment("Fell", np.minimum(scores, 0), 1)]

    def describe(thing: int) -> str:
        return f"{result.words.item(thing)}\nz = {result.scores[thing]:+.1f}"

    return captioned(
        lambda letters: bar_chart(
            "risers and fallers", rows, words, segments, "← fell     z     rose →", describe, None, letters
        ),
        f"The words that rose and fell most by {result.axis.name}",
        data_line(result.corpus),
        f"Cochran and Armitage's z for a trend, among words with a count of {result.min_count:,} or more.",
    )
