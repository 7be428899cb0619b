"""The word classes and their members."""

from typing import Any

from PySide6.QtWidgets import QMenu

from nlpstudio.core.wording import number
from nlpstudio.model.lm.classes import ClassTable
from nlpstudio.model.lm.view_settings import ClassesSettings
from nlpstudio.ui.lm.views.charted_rows import ChartedRowsView
from nlpstudio.ui.widgets.bar_chart import Segment, bar_chart
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.page import Page

_BARS = 14


class ClassesView(ChartedRowsView[ClassesSettings, ClassTable]):
    """The table lists classes, and the chart shows the chosen one's words."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "word_classes", name="word classes")
        self.word = self.form.line("word", "Type a word")
        self.lay_out([beside("Find the class of", self.word)], (42, 58))

    def bare_chart(self, result: ClassTable) -> Chart | str:
        if result.missing and self.chosen is None:
            return result.missing
        row = self.shown_row(result)
        classes = result.classes
        words = result.members(row)[:_BARS]
        name = classes.counts.vocabulary.words[result.groups.item(row)]
        return bar_chart(
            "class",
            -1 - words,
            [classes.words.words[word] for word in words.tolist()],
            [Segment("", classes.emissions[words])],
            f"P(word | class {name})",
            lambda point: number(classes.emissions[-1 - point]),
        )

    def add_actions(self, menu: QMenu, thing: int) -> None:
        if self.result and thing < 0:
            self.workspace.add_word_actions(menu, self.result.classes.words.words[-1 - thing])
