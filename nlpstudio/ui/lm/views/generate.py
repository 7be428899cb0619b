"""Sentences made up by the model."""

from typing import Any

from nlpstudio.model.lm.generate import Generated
from nlpstudio.model.lm.gpt.generate import PairedGenerated
from nlpstudio.model.lm.view_settings import SEEDS, GenerateSettings
from nlpstudio.ui.lm.charts.surprisal import readings_chart, surprisal_chart
from nlpstudio.ui.lm.views.charted_rows import ChartedRowsView
from nlpstudio.ui.widgets.basics import button
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.page import Page

Sentences = Generated | PairedGenerated


class GenerateView(ChartedRowsView[GenerateSettings, Sentences]):
    """The table lists sentences, and the chart shows the tokens of the chosen one."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "generate", name="generated sentences", filterable=False)
        self.prefix = self.form.line("prefix", "Start with…", style="")
        self.temperature = self.form.decimal_box("temperature", decimals=1, step=0.1)
        self.seed = self.form.spin_box("seed")
        self.more_button = button("Generate more", self._next_seed)
        controls = self.prefix, beside("Temperature", self.temperature), beside("Seed", self.seed), self.more_button
        self.lay_out(controls, (50, 50), stacked=True)

    def bare_chart(self, result: Sentences) -> Chart:
        if isinstance(result, PairedGenerated):
            return readings_chart(result.readings[self.shown_row(result)])
        return surprisal_chart(result.sentences[self.shown_row(result)])

    def _next_seed(self) -> None:
        self.form.edit("generating more", seed=(self.settings.seed + 1) % (SEEDS.high + 1))
