"""Domain shift: each domain's model on every domain, and how in-domain examples win the loss back."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from nlpstudio.core.caching import Call
from nlpstudio.core.wording import shortened
from nlpstudio.core.working import Working
from nlpstudio.model.sentiment.columns import percent
from nlpstudio.model.sentiment.domains import Adaptation, Shift
from nlpstudio.model.sentiment.settings import Settings
from nlpstudio.model.sentiment.view_settings import DomainsSettings
from nlpstudio.ui.sentiment.added_domains import AddedDomains
from nlpstudio.ui.sentiment.views.recovery import recovery_chart
from nlpstudio.ui.sentiment.views.view import result_picker
from nlpstudio.ui.widgets.basics import STRETCH, card, column, label, row, split
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.heat_map import heat_map
from nlpstudio.ui.widgets.output import WORKING
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.plot import Plot
from nlpstudio.ui.widgets.view import ChartView


class DomainsView(ChartView[DomainsSettings, Shift]):
    """*Save figure* saves the matrix or the curve, whichever the user touched last."""

    def __init__(self, page: Page[Settings]) -> None:
        super().__init__(page, "domains", name="domain matrix", filterable=False)
        self.method = self.form.picker("method", fitted=True)
        self.division = result_picker(self, "divide")
        self.added = AddedDomains(page, self.form)
        self.remark = label(style="note")
        self.curve = Plot(page.saver, lambda *_: None, WORKING)
        self._count = label(wrap=False)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("In-domain examples")
        self.slider.setPageStep(1)
        self.slider.valueChanged.connect(self._slide)
        self.curve.chosen.connect(self.slider.setValue)
        self.adaptation = page.new_output(self, self._adaptation_call, self._draw_curve, self._clear_curve)
        self.adaptation.cover(self.curve, self._count, self.slider)
        matrix = split(card(self.plot), self.table, (62, 38), stacked=True)
        controls = row(self.method, beside("Divide by", self.division), STRETCH, self.added)
        charts = split(matrix, card(self.curve, self._count, self.slider), (54, 46))
        self.setLayout(column(controls, self.remark, charts))
        self.form.follow(self._show_step)

    @property
    def chosen(self) -> int | None:
        cell = super().chosen
        return self.result.worst_cell if cell is None and self.result else cell

    @property
    def working(self) -> Working:
        adapted = self.adaptation.value
        if adapted and adapted.shift is self.result and adapted.cell == self.chosen:
            return adapted.working_for(adapted.step_for(self.settings.examples))
        return super().working

    def chart(self, result: Shift) -> Chart:
        names = result.pool.names
        size = len(names)

        def describe(cell: int) -> str:
            source, target = (shortened(names[each]) for each in divmod(cell, size))
            return f"{source} → {target}\n{percent(result.accuracies.item(cell))}"

        chart = heat_map(
            "domain matrix",
            result.accuracies,
            (names, [shortened(name, max(30 // size, 6)) for name in names]),
            ("Trained on", "Tested on"),
            describe,
            written=percent if size <= 3 else "{:.0%}".format,
            shades=result.accuracies - result.pool.baselines,
        )
        return replace(
            chart, key="Each cell is an accuracy: blue above that of the majority baseline, and orange below."
        )

    def draw(self, result: Shift) -> None:
        super().draw(result)
        self.division.offer(result.divisions, result.division)
        self.remark.setText(result.remark)
        self.remark.setVisible(bool(result.remark))

    def clear(self, message: str) -> None:
        super().clear(message)
        self.remark.hide()

    def choose(self, thing: int) -> None:
        self.picture = self.plot
        super().choose(thing)

    def _adaptation_call(self) -> Call[Adaptation]:
        return self.settings.adaptation(self.page.settings, self.form.shared)

    def _draw_curve(self, adapted: Adaptation) -> None:
        shift = adapted.shift
        self.curve.show_chart(recovery_chart(shift.pool, shift.accuracies, adapted.cell, adapted.recovery))
        self._show_step()

    def _clear_curve(self, message: str) -> None:
        self.curve.show_chart(message)
        self._show_step()

    def _slide(self, step: int) -> None:
        if adapted := self.adaptation.value:
            self.picture = self.curve
            self.form.amend(examples=adapted.recovery.sizes.item(step))

    def _show_step(self) -> None:
        adapted = self.adaptation.value
        step = adapted.step_for(self.settings.examples) if adapted else 0
        self.slider.setEnabled(adapted is not None)
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, len(adapted) - 1 if adapted else 0)
            self.slider.setValue(step)
        if not adapted:
            self._count.setText("In-domain examples")
            return
        recovery = adapted.recovery
        self._count.setText(f"In-domain examples: {recovery.sizes[step]:,}  ·  {percent(recovery.adapted[step])}")
        self.curve.select(step)
