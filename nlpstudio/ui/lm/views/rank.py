"""Choosing among alternatives, as a speech recogniser or a translator would."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtGui import QResizeEvent

from nlpstudio.core.arrays import Ints
from nlpstudio.model.lm.gpt.rank import PairedAlternatives
from nlpstudio.model.lm.rank import Alternatives
from nlpstudio.model.lm.view_settings import RankSettings
from nlpstudio.ui.lm.charts.paired import paired_alternatives_chart
from nlpstudio.ui.lm.views.captioned import CaptionedView
from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.bar_chart import Segment, bar_chart
from nlpstudio.ui.widgets.basics import TextBox
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.page import Page

_BARS = 8
_BARS_SAVED = 100


class RankView(CaptionedView[RankSettings, Alternatives | PairedAlternatives]):
    """A bar for each of the likeliest."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "rank", name="alternatives", filterable=False)
        box = TextBox("Alternatives, one a line", placeholder="One alternative a line")
        self.alternatives = self.form.bind(box, "alternatives")
        self.lay_out([self.alternatives], (48, 52))
        self.setFocusProxy(self.alternatives)
        self._is_stacked = False
        self.form.follow(self._arrange)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.alternatives.setFixedHeight(em(self, 6.4))

    def bare_chart(self, result: Alternatives | PairedAlternatives) -> Chart | str:
        if isinstance(result, PairedAlternatives):
            return paired_alternatives_chart(result)
        rows = np.flatnonzero(np.isfinite(result.bits))
        if not len(rows):
            return "The model gives every alternative probability 0."
        saved = np.arange(result.row_count)[:_BARS_SAVED]
        return replace(_bars(result, rows[:_BARS]), in_full=lambda: _bars(result, saved))

    def _arrange(self) -> None:
        """Two models need a wide table."""
        if self._is_stacked != self.page.settings.use_transformer:
            self._is_stacked = not self._is_stacked
            self.rearrange((57, 43) if self._is_stacked else (48, 52), stacked=self._is_stacked)


def _bars(result: Alternatives, rows: Ints) -> Chart:
    is_possible = np.isfinite(result.bits)
    return bar_chart(
        "alternatives",
        rows,
        [result.lines[row] if is_possible[row] else f"{result.lines[row]} (impossible)" for row in rows],
        [Segment("", np.where(is_possible, result.bits, 0)[rows])],
        "Surprisal in bits (fewer is likelier)",
        lambda row: f"{result.shares[row]:.2%}",
        longest=40,
    )
