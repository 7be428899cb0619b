"""The whole open corpus scored, and plotted along its metadata."""

from nlpstudio.core.wording import shortened
from nlpstudio.core.working import Working
from nlpstudio.model.sentiment.score import MEASURE, ORDER, UNITS, Survey
from nlpstudio.model.sentiment.settings import Settings
from nlpstudio.model.sentiment.view_settings import ScoreSettings
from nlpstudio.ui.sentiment.views.trends import trend_chart
from nlpstudio.ui.sentiment.views.view import ListingView, result_picker
from nlpstudio.ui.widgets.basics import STRETCH, ElidedLabel, button, card, column, row, split
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.page import Page


class ScoreView(ListingView[ScoreSettings, Survey]):
    """A point of the chart stands for one row of the table, or for several."""

    def __init__(self, page: Page[Settings]) -> None:
        super().__init__(page, "score", name="scores")
        self.method = self.form.picker("method", fitted=True)
        self.label = result_picker(self, "label", 7)  # or the row is too wide for a window of 1280 pixels
        self.unit = result_picker(self, "unit")
        self.along = result_picker(self, "along")
        self.export_button = button("Save table…", self.table.save)
        self.remark = ElidedLabel("note")
        self.table.add_beside_filter(self.remark)
        controls = row(self.method, self.label, self.unit, beside("by", self.along), STRETCH, self.export_button)
        self.setLayout(column(controls, split(card(self.plot), self.table, (52, 48), stacked=True)))
        self.form.follow(lambda: self.label.setVisible(self.settings.has_classes))

    @property
    def working(self) -> Working:
        point = self.settings.point
        if self.result and point is not None and point == self.marked(self.result):
            return self.result.working_of_point(point)
        return super().working

    def heading(self) -> str:
        return f"Scoring {self.result.collection.name}" if self.result else ""

    def chart(self, result: Survey) -> Chart | str:
        axis = f"{MEASURE}, towards {shortened(result.scored.names[result.label], 14)}"
        return trend_chart(result.trend, result.unit, axis)

    def draw(self, result: Survey) -> None:
        super().draw(result)
        fields = {name: name for name in result.collection.corpus.source.shown_fields}
        self.unit.offer(UNITS, result.unit)
        self.along.offer({**fields, ORDER: "position"}, result.along)
        self.label.offer(result.scored.names, result.scored.names[result.label])
        self.remark.setText(result.remark)

    def clear(self, message: str) -> None:
        super().clear(message)
        self.remark.setText("")

    def marked(self, result: Survey) -> int | None:
        point = -1 if self.chosen is None else result.trend.point_of.item(self.chosen)
        return point if point >= 0 else None

    def choose_in_chart(self, thing: int) -> None:
        if self.result:
            self.form.amend(row=self.result.members(thing).item(0), point=thing)
