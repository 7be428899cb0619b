"""A typed sentence, token by token."""

from typing import Any

from nlpstudio.model.lm.gpt.sentence import PairedSentence
from nlpstudio.model.lm.sentence import Surprisals
from nlpstudio.model.lm.view_settings import SentenceSettings
from nlpstudio.ui.lm.charts.surprisal import readings_chart, surprisal_chart
from nlpstudio.ui.lm.views.captioned import CaptionedView
from nlpstudio.ui.widgets.basics import button
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.page import Page


class SentenceView(CaptionedView[SentenceSettings, Surprisals | PairedSentence]):
    """The working is the chain rule until a token is chosen."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "sentence", name="tokens", filterable=False)
        self.sentence = self.form.line("sentence", "Type a sentence")
        self.chain_button = button("Chain rule", self._show_chain_rule)
        self.output.cover_example(self.sentence, lambda: self.settings.sentence is None)
        self.lay_out([self.sentence, self.chain_button], (42, 58), stacked=True)
        self.chain_button.setToolTip("Show the working of the whole sentence again")
        self.setFocusProxy(self.sentence)

    def bare_chart(self, result: Surprisals | PairedSentence) -> Chart:
        return surprisal_chart(result.sentence) if isinstance(result, Surprisals) else readings_chart(result.readings)

    def draw(self, result: Surprisals | PairedSentence) -> None:
        super().draw(result)
        self.form.suggest(self.sentence, "sentence", result.text)

    def _show_chain_rule(self) -> None:
        self.page.leave_figure()
        self.form.amend(row=None, point=None)
