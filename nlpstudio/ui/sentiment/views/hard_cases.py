"""The hard cases, with what each method really makes of them."""

import numpy as np
from PySide6.QtCore import Qt

from nlpstudio.core.sentiment.hard_cases import KINDS, hard_cases
from nlpstudio.model.sentiment.hard_cases import METHODS, HardCases
from nlpstudio.model.sentiment.methods import SHORT_TITLES
from nlpstudio.model.sentiment.settings import Settings
from nlpstudio.model.sentiment.view_settings import HardCasesSettings
from nlpstudio.ui.sentiment.views.view import ListingView
from nlpstudio.ui.widgets.basics import ElidedLabel, card, column, label, split
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.heat_map import heat_map
from nlpstudio.ui.widgets.page import Page


class HardCasesView(ListingView[HardCasesSettings, HardCases]):
    """One of the cases that are listed is always on show."""

    def __init__(self, page: Page[Settings]) -> None:
        super().__init__(page, "hard_cases", name="hard cases", filterable=False)
        self.sentence = ElidedLabel("title")
        note = label("These model-labelled reviews are meant to mislead. Double-click one to edit it.", "note")
        self.setLayout(column(note, self.sentence, split(self.table, card(self.plot), (52, 48), stacked=True)))
        self.table.model.modelReset.connect(self._follow_filter, Qt.ConnectionType.QueuedConnection)

    @property
    def chosen(self) -> int:
        return super().chosen or 0

    def chart(self, result: HardCases) -> Chart:
        kinds = list(KINDS)
        titles = [SHORT_TITLES[method] for method in METHODS]

        def describe(cell: int) -> str:
            kind, method = divmod(cell, len(titles))
            tally = f"{result.right.item(cell)} of {result.tested.item(cell)} right"
            return f"{titles[method]} on {kinds[kind].lower()}\n{tally}"

        return heat_map(
            "hard cases",
            result.right / np.where(result.tested, result.tested, np.nan),
            (kinds, titles),
            ("", "Share of the cases right"),
            describe,
            written=lambda share: "–" if np.isnan(share) else f"{share:.0%}",
            gamma=1.5,
        )

    def marked(self, result: HardCases) -> int | None:
        cell = self.settings.point
        return cell if cell is not None and 0 <= cell < result.right.size else None

    def point(self) -> None:
        super().point()
        self.sentence.setText(f"“{hard_cases()[self.chosen].text}”")

    def choose_in_chart(self, thing: int) -> None:
        kind = list(KINDS)[thing // len(METHODS)]
        self.form.amend(row=next(row for row, case in enumerate(hard_cases()) if case.kind == kind), point=thing)

    def _follow_filter(self) -> None:
        rows = self.table.model.rows
        if len(rows) and self.chosen not in rows:
            self.choose(int(rows[0]))
