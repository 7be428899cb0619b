"""What the views of the Sentiment tab have in common."""

from typing import Any, TypeVar

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu

from nlpstudio.model.sentiment.passages import MOST_CHARACTERS, Listing, Passage
from nlpstudio.model.sentiment.settings import Settings
from nlpstudio.model.settings import settings_of
from nlpstudio.ui.widgets.controls import Picker
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.view import ChartView, Tabular

Listed = TypeVar("Listed", bound=Listing)


class ListingView(ChartView[Tabular, Listed]):
    """Its table lists texts, which a double click opens in Review. Its chart has things of its own, such as cells."""

    def __init__(self, page: Page[Settings], attribute: str, *, name: str, filterable: bool = True) -> None:
        super().__init__(page, attribute, name=name, filterable=filterable)
        self.plot.chosen.disconnect(self.choose)
        self.plot.activated.disconnect(self.activate)
        self.plot.chosen.connect(self.choose_in_chart)

    @property
    def chosen(self) -> int | None:
        row = self.settings.row
        return row if row is not None and self.result and self.result.has(row) else None

    def heading(self) -> str:
        """The page's title, unless that is to name the gold labels."""
        return ""

    def marked(self, result: Listed) -> int | None:
        """The thing to mark in the chart."""
        return None

    def choose_in_chart(self, thing: int) -> None:
        """Answer a click on the chart."""

    def point(self) -> None:
        self.plot.select(self.marked(self.result) if self.result else None)
        self.table.select(self.chosen)

    def activate(self, thing: int) -> None:
        if self.result:
            show_passage(self.page, self.result.passage(thing))

    def add_actions(self, menu: QMenu, thing: int) -> None:
        if self.result and menu.parent() is self.table:
            passage = self.result.passage(thing)
            menu.addAction("Show it word by word", lambda: show_passage(self.page, passage))


def show_passage(page: Page[Settings], passage: Passage) -> None:
    """Go to the Review view, and put a text there."""
    page.form.amend(view="Review")
    page.form.within("review").edit("replacing the review", **page.settings.review.showing(passage, page.form.shared))
    if len(passage.text) > MOST_CHARACTERS:
        page.banner.show_message(f"Only the first {MOST_CHARACTERS:,} characters are shown and scored here.", "note")


def result_picker(view: ChartView[Any, Any], attribute: str, letters: int = 9) -> Picker:
    """For a setting whose choices come with a result. The view offers them when it draws."""
    form = view.form
    picker = Picker(settings_of(form.settings)[attribute].label, {}, "")
    picker.setMinimumContentsLength(letters)

    def withdraw_choice() -> None:
        if not view.output.shown:  # the list stays, since another choice may have a result
            with QSignalBlocker(picker):
                picker.setCurrentIndex(-1)

    view.output.cover(picker)
    view.output.changed.connect(withdraw_choice)
    form.bind(picker, attribute)
    form.follow(withdraw_choice)  # a change of the setting need not change the output
    return picker
