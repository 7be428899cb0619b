"""Keyword in context, under a chart of where the keyword falls in the corpus."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from nlpstudio.core.corpus.concordance import FIELD, SORT_KEYS
from nlpstudio.core.wording import counted, number
from nlpstudio.core.working import Working
from nlpstudio.model.corpus.concordance import HOW_TO_SEARCH, Concordance, FrequencyList
from nlpstudio.model.corpus.settings import ConcordanceSettings
from nlpstudio.ui.corpus.builder_dialog import BuilderDialog
from nlpstudio.ui.corpus.views.dispersion_chart import dispersion_chart
from nlpstudio.ui.corpus.views.lines import add_line_actions, read_line, show_lines
from nlpstudio.ui.corpus.views.view import CorpusView
from nlpstudio.ui.widgets.basics import STRETCH, ElidedLabel, button, card, column, label, row, split
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.table import Table

_PLACEHOLDER = 'A phrase such as free* or (war|peace) of, or CQP such as [tag="JJ"] "people"'


class ConcordanceView(CorpusView[ConcordanceSettings, Concordance]):
    """A line and its part of the corpus are marked together. An item of the frequency list picks out its lines."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "concordance", name="concordance", filterable=False)
        self.query = self.form.line("query", _PLACEHOLDER)
        self.output.cover_example(self.query, lambda: self.settings.query is None)
        self.build_button = button("Build…", self._open_builder)
        self.total = label(style="title", wrap=False)
        self.summary = ElidedLabel("note")
        self.all_button = button("All lines", lambda: self.form.edit(only=None), "compact")
        self.frequencies_box = self.form.check_box("shows_frequencies")
        self.options_box = self.form.check_box("shows_options")
        self._listed: FrequencyList | None = None
        self._options = self._make_options()
        self._frequencies = self._make_frequencies()
        self.output.cover(self.total, self.summary, self.frequencies)

        self._strip = card(self.plot, margin=2)
        below = split(self._frequencies, self.table, (29, 71))
        self.setLayout(
            column(
                row(self.query, self.build_button),
                row(self.total, self.summary, self.all_button, self.frequencies_box, self.options_box),
                self._options,
                split(self._strip, below, (20, 80), stacked=True),
                spacing=6,
            )
        )
        self.form.follow(self._show_parts)
        self.output.changed.connect(self._show_parts)

    @property
    def working(self) -> Working:
        return super().working if self.result else HOW_TO_SEARCH

    def draw(self, result: Concordance) -> None:
        self.plot.show_chart(self.chart(result))
        self._show_lines(result)
        if result.frequencies is not self._listed:  # or it would lose its place at each click
            self._listed = result.frequencies
            self.frequencies.set_columns(result.frequencies.columns[:2])
        self.frequencies.select(result.chosen_item)
        self.total.setText(counted(result.total, "hit"))
        self.summary.setText(_summary(result))
        self.form.suggest(self.query, "query", result.query)
        self.point()

    def clear(self, message: str) -> None:
        super().clear(message)
        self._listed = None
        self.frequencies.set_columns(())
        self.total.clear()
        self.summary.clear()

    def chart(self, result: Concordance) -> Chart:
        return dispersion_chart(result)

    def point(self) -> None:
        thing = None if self.page.figure else self.chosen
        if thing is None or not self.result:
            super().point()
        elif thing >= 0:
            self.plot.select(-1 - self.result.part_of(thing))
            self.table.select(thing)
        else:
            self.plot.select(thing)
            self.table.select(self.result.first_row_in(-1 - thing))

    def activate(self, thing: int) -> None:
        if self.result and thing >= 0:
            read_line(self.page, self.result.hits, thing, self.result.is_tagged)

    def add_actions(self, menu: QMenu, thing: int) -> None:
        if self.result and thing >= 0:
            add_line_actions(menu, self.page, self.result.hits, thing, self.result.is_tagged)

    def _make_options(self) -> QWidget:
        form = self.form
        self.orders = [form.changing_picker(name, self._sort_keys) for name in ("sort", "sort_2", "sort_3")]
        self.near = form.line("near", "a query nearby", style="")
        self.not_near = form.line("not_near", "a query nearby", style="")
        self.left = form.spin_box("left")
        self.right = form.spin_box("right")
        self.sample = form.spin_box("sample")
        self.sample.setSpecialValueText("All")
        self.seed = form.spin_box("seed")
        for picker in self.orders:
            picker.activated.connect(lambda: self.table.sort_by(-1))  # a clicked heading would overrule it
        first, second, third = self.orders
        sorting = [beside("Sort by", first), beside("then", second), beside("then", third)]
        sampling = [beside("Sample", self.sample), beside("Seed", self.seed)]
        filters = [beside("With", self.near), beside("Without", self.not_near)]
        spans = [beside("Left", self.left), beside("Right", self.right)]
        sorting_row, filter_row = row(*sorting), row(*filters, *spans)
        for layout, growing in ((sorting_row, sorting), (filter_row, filters)):
            for each in growing:
                each.setStretch(1, 1)
                layout.setStretchFactor(each, 1)
        return card(sorting_row, filter_row, row(*sampling, STRETCH))

    def _make_frequencies(self) -> QWidget:
        self.counted = self.form.picker("count", fitted=True)
        self.position = self.form.picker("position")
        self.frequencies = Table("frequency list", self.page, self._add_item_actions, filterable=False)
        self.frequencies.chosen.connect(self._choose_item)
        choices = row(self.counted, self.position, spacing=4)
        choices.setStretch(1, 1)
        panel = QWidget()
        panel.setLayout(column(choices, self.frequencies, spacing=4))
        return panel

    def _sort_keys(self) -> dict[str, str]:
        return SORT_KEYS | {FIELD + name: name.capitalize() for name in self.form.shared.whole.source.shown_fields}

    def _show_parts(self) -> None:
        self._options.setVisible(self.settings.shows_options)
        self._strip.setVisible(not self.settings.shows_options or not self.result)  # the lines keep their room
        if self._frequencies.isHidden() == self.settings.shows_frequencies:
            self._frequencies.setVisible(self.settings.shows_frequencies)
            if self.result:
                self._show_lines(self.result)
                self.point()
        self.all_button.setVisible(self.settings.only is not None)
        self.seed.setEnabled(self.settings.sample > 0)

    def _show_lines(self, result: Concordance) -> None:
        """Beside the frequency list, the contexts need the room of the document's name."""
        shown = 3 if self.settings.shows_frequencies else len(result.all_columns)
        hidden = [replace(each, look="saved") for each in result.all_columns[shown:]]
        show_lines(self.table, result.hits, [*result.all_columns[:shown], *hidden])

    def _choose_item(self, item: int) -> None:
        if self._listed:
            self.form.edit("choosing the lines of an item", only=self._listed.items.item(item))

    def _add_item_actions(self, menu: QMenu, item: int) -> None:
        if self._listed and self.settings.count != "tag":
            self.workspace.add_word_actions(menu, self._listed.items.item(item))

    def _open_builder(self) -> None:
        dialog = BuilderDialog(self, self.form.shared.whole.opened, self.settings.query or "")
        dialog.accepted.connect(lambda: self.form.edit("building a query", query=dialog.query(), item=None))
        dialog.open()


def _summary(result: Concordance) -> str:
    hits = result.hits
    facts = [f"{number(1e6 * result.total / hits.corpus.size)} per million"]
    if len(hits) < result.total:
        facts.append(f"a sample of {len(hits):,}")
    if hits.is_automatic:
        facts.append("automatic annotation")
    if result.sought != f"“{result.query}”":
        facts.append(result.sought)
    elif not hits.is_cqp and hits.reading not in ("", result.sought):
        facts.append(hits.reading)
    return "  ·  ".join(facts)
