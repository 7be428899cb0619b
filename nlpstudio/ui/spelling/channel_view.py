"""What the channel has learned, and retraining it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from nlpstudio.core.spelling.channel import Channel
from nlpstudio.core.wording import counted
from nlpstudio.model.spelling.channel import Rules, retrain_from
from nlpstudio.model.spelling.error_files import ErrorFile
from nlpstudio.model.spelling.settings import ChannelSettings, Settings
from nlpstudio.ui.widgets.basics import STRETCH, button
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.heat_map import heat_map, listed
from nlpstudio.ui.widgets.opening import ask_to_open
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.view import ChartView

_NO_MAP = "The channel has no rule here for single letters of this dictionary. Retrain it from a file of errors."


class ChannelView(ChartView[ChannelSettings, Rules]):
    """All the rules in a table, and those for single letters in a heat map."""

    def __init__(self, page: Page[Settings]) -> None:
        super().__init__(page, "rules", name="rules")
        self._trainer = page.new_task()
        self.place = self.form.picker("place", fitted=True)
        ask = partial(ask_to_open, self, "Open pairs of errors", self._retrain)
        self.retrain_button = button("Retrain from a file…", ask)
        self.retrain_button.setToolTip("A misspelling and its correction on each line")
        self.reset_button = button("Use the built-in channel", self._reset)
        self.lay_out([beside("Show", self.place), STRETCH, self.reset_button, self.retrain_button], (62, 38))
        self.form.follow(lambda: self.reset_button.setVisible(page.settings.channel is not None))

    def chart(self, result: Rules) -> Chart | str:
        table = result.confusions
        if not table:
            return _NO_MAP
        labels = table.letters, table.letters
        chart = heat_map("letter confusions", table.odds, labels, ("Meant", "Typed"), result.describe, gamma=0.5)
        source = "built-in" if self.page.settings.channel is None else "retrained"
        key = f"The deeper the shade, the likelier the slip in the {source} channel. ∅ stands for no letter."
        return replace(listed(chart, table.cells), describe=result.describe, key=key)

    def _retrain(self, paths: list[Path]) -> None:
        path = paths[0]
        dictionary = self.page.settings.chosen_dictionary

        def use(outcome: tuple[Channel, int]) -> None:
            channel, errors = outcome
            self.page.form.edit("retraining the channel", channel=channel)
            message = f"The channel has learned from {counted(errors, 'error')} in {path.name}."
            self.page.banner.show_message(message, "note")

        self._trainer.start(lambda progress: retrain_from(ErrorFile.read(path), dictionary, progress), use)

    def _reset(self) -> None:
        self.page.banner.hide()
        self.page.form.edit("going back to the built-in channel", channel=None)
