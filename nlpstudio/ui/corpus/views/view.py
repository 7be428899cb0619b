"""What the views of the Corpus tab have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.tables import Column
from nlpstudio.ui.widgets.basics import Item, card, column, row, split
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.plot import Plot
from nlpstudio.ui.widgets.table import Table
from nlpstudio.ui.widgets.working import Working

Data = TypeVar("Data")
Explainer = Callable[[int], Working]  # as the data of a view that needs nothing else


@dataclass(frozen=True)
class Inputs:
    portion: Portion
    other: Portion | None  # to compare with

    def corpora(self) -> list[Corpus]:
        return [each.corpus() for each in (self.portion, self.other) if each]


@dataclass(frozen=True)
class Lookup:
    """An item of a ranking, to be shown in its contexts."""

    corpus: Corpus
    level: str
    words: Sequence[str]
    near: tuple[str, int] | None = None  # of a collocate: the node word and the span


@dataclass(frozen=True, eq=False)
class Shown(Generic[Data]):
    """What a view's job makes. A thing in the chart has the id of its row in the table, if it has one."""

    data: Data
    chart: Chart | str  # or why there is none
    columns: Sequence[Column]
    working: Working  # before anything is chosen


class View(QWidget, Generic[Data]):
    """A plot and a table that follow the inputs. While hidden, it only notes that it is out of date."""

    explained = Signal(object)  # a Working
    contexts_wanted = Signal(object)  # a Lookup

    def __init__(self, page: Page, name: str, *, filterable: bool = True) -> None:
        super().__init__()
        self.workspace = page.workspace
        self.inputs: Inputs | None = None
        self.data: Data | None = None
        self.working: Working = ()
        self._is_behind = False
        self.task = page.new_task()
        self.task.stopped.connect(self._stopped)
        self.plot = Plot(page.saver, self.add_actions, "Reading and counting…")
        self.table = Table(name, page, self.add_actions, filterable=filterable)
        for each in (self.plot, self.table):
            each.chosen.connect(self.choose)
            each.activated.connect(self.activate)

    def job(self, inputs: Inputs) -> Callable[[Progress], Shown[Data]]:
        """The work for the controls as they stand."""
        raise NotImplementedError

    def explain(self, data: Data, thing: int) -> Working:
        raise NotImplementedError

    def lookup(self, data: Data, thing: int) -> Lookup | None:
        """What to search for to show a thing in context."""
        return None

    def lay_out(self, controls: Sequence[Item], shares: tuple[int, int] = (54, 46), *, stacked: bool = False) -> None:
        self.setLayout(column(row(*controls, spacing=12), split(card(self.plot), self.table, shares, stacked=stacked)))

    def set_inputs(self, inputs: Inputs) -> None:
        if self.inputs and inputs.portion.whole.source is not self.inputs.portion.whole.source:
            self.table.filter.clear()
        self.inputs = inputs
        if not self.isVisible():
            self.show_result("Counting…")
        self.refresh()

    def refresh(self) -> None:
        self._is_behind = not self.isVisible()
        if self._is_behind or not self.inputs:
            self.task.drop()
            return
        job = self.job(self.inputs)

        def attempt(progress: Progress) -> Shown[Data] | str:
            try:
                return job(progress)
            except StudioError as error:
                return str(error)

        self.task.start(attempt, self.show_result)

    def choose(self, thing: int) -> None:
        if self.data is not None:
            self.plot.select(thing)
            self.table.select(thing)
            self.tell(self.explain(self.data, thing))

    def activate(self, thing: int) -> None:
        if self.data is not None and (lookup := self.lookup(self.data, thing)):
            self.contexts_wanted.emit(lookup)

    def add_actions(self, menu: QMenu, thing: int) -> None:
        if self.data is not None and (lookup := self.lookup(self.data, thing)):
            menu.addAction("Show its contexts", lambda: self.contexts_wanted.emit(lookup))
            if lookup.level not in ("characters", "tags", "rules"):
                for word in dict.fromkeys(lookup.words[-2:]):
                    menu.addSeparator()
                    self.workspace.add_word_actions(menu, word)

    def tell(self, working: Working) -> None:
        self.working = working
        if self.isVisible():
            self.explained.emit(working)

    def unselect(self) -> None:
        self.plot.select(None)
        self.table.select(None)

    def showEvent(self, event: QShowEvent) -> None:
        self.explained.emit(self.working)
        if self._is_behind:
            self.refresh()

    def show_result(self, shown: Shown[Data] | str) -> None:
        chart = shown if isinstance(shown, str) else shown.chart
        self.data = None if isinstance(shown, str) else shown.data
        if isinstance(chart, str):
            self.plot.set_message(chart)
        else:
            self.plot.set_chart(chart)
        self.table.set_columns(() if isinstance(shown, str) else shown.columns)
        self.tell(() if isinstance(shown, str) else shown.working)

    def _stopped(self) -> None:
        self.show_result("Stopped. Change a setting, or come back to this view, to start again.")
        self._is_behind = True
