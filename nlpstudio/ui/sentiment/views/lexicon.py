"""The lexicon: browsing, editing and replacing it."""

from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from PySide6.QtWidgets import QDoubleSpinBox, QMenu

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.sentiment.lexicon import LARGEST_SCORE, Lexicon, spelling, vader_lexicon
from nlpstudio.core.sentiment.lexicon_files import read_lexicon
from nlpstudio.core.sentiment.telling import LEAST_DOCUMENTS
from nlpstudio.core.wording import counted, quoted, shortened
from nlpstudio.model.sentiment.entries import Entries
from nlpstudio.model.sentiment.settings import Settings
from nlpstudio.model.sentiment.view_settings import EntriesSettings
from nlpstudio.ui.theme import Theme
from nlpstudio.ui.widgets.basics import STRETCH, button, card, column, row, split, text_field
from nlpstudio.ui.widgets.charts import Chart, legend
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.labels import label_points
from nlpstudio.ui.widgets.opening import Mode, ask_to_open
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.view import ChartView

_NAMED_POINTS = 7


class LexiconView(ChartView[EntriesSettings, Entries]):
    """The word and the score at its foot change nothing until the user presses Set."""

    def __init__(self, page: Page[Settings]) -> None:
        super().__init__(page, "entries", name="lexicon")
        self._reader = page.new_task()
        self.kind = self.form.picker("listed", fitted=True)
        self.word = text_field("Word or phrase", placeholder="A word or phrase", style="")
        self.score = QDoubleSpinBox(minimum=-LARGEST_SCORE, maximum=LARGEST_SCORE, singleStep=0.5)
        self.set_button = button("Set", lambda: self.set_score(self.score.value()), "primary")
        self.remove_button = button("Remove", lambda: self.set_score(0))
        self.open_button = button(
            "Replace from a file…", lambda: ask_to_open(self, "Open a lexicon", self.open, Mode.ExistingFiles)
        )
        self.reset_button = button("Back to VADER", lambda: self._replace(None))
        self.table.view.placeholder = "There are none."
        self.setLayout(
            column(
                row(beside("Show", self.kind), STRETCH, self.open_button, self.reset_button),
                split(card(self.plot), self.table, (46, 54)),
                row(self.word, beside("Score", self.score), self.set_button, self.remove_button),
            )
        )
        self.word.returnPressed.connect(self._go_to_entry)
        self.word.textEdited.connect(self._look_up)
        self.score.lineEdit().returnPressed.connect(self.set_button.click)
        self.setFocusProxy(self.table.filter)

    @property
    def chosen(self) -> int | None:
        row = super().chosen
        return self.result.row_of.get(self.settings.entry) if row is None and self.result else row

    def chart(self, result: Entries) -> Chart | str:
        return _chart(result)

    def draw(self, result: Entries) -> None:
        super().draw(result)
        if self.chosen is not None and not self.word.hasFocus() and not self.score.hasFocus():
            self._fill_in(result.word(self.chosen))

    def choose(self, thing: int) -> None:
        if self.result:
            self.form.amend(row=thing, entry=self.result.word(thing))
            self._fill_in(self.settings.entry)

    def activate(self, thing: int) -> None:
        self.score.setFocus()
        self.score.selectAll()

    def add_actions(self, menu: QMenu, thing: int) -> None:
        if self.result:
            self.workspace.add_word_actions(menu, self.result.word(thing))

    def set_score(self, score: float) -> None:
        """Give the word in the box a score. 0 takes it out."""
        if entry := spelling(self.word.text()):
            self.form.amend(row=None, entry=entry)
            self.page.form.edit(f"the score of {quoted(entry)}", **self.page.settings.scoring(entry, score))
        else:
            self.word.setFocus()

    def open(self, paths: list[Path]) -> None:
        """Replace the lexicon with that of some files."""
        self._reader.start(partial(read_lexicon, paths), lambda read: self._replace(*read))

    def _replace(self, lexicon: Lexicon | None, skipped: int = 0) -> None:
        self.page.form.edit("the change of lexicon", lexicon=lexicon, edits={})
        used = lexicon or vader_lexicon()
        message = f"The lexicon is now {used.name}, with {counted(len(used.original), 'word')}."
        if skipped:
            message += f" Left out, as not a word with a score: {counted(skipped, 'line')}."
        self.page.banner.show_message(f"{message} Edit > Undo brings back the last one.", "note")

    def _go_to_entry(self) -> None:
        """Enter after a word only looks it up: the score in the box may be left from another."""
        self.form.amend(row=None, entry=spelling(self.word.text()))
        self.activate(0)

    def _fill_in(self, word: str) -> None:
        self.word.setText(word)
        self._look_up(word)

    def _look_up(self, word: str) -> None:
        if self.result and (score := self.result.lexicon.scores.get(spelling(word))) is not None:
            self.score.setValue(score)


def _chart(listed: Entries) -> Chart | str:
    against = listed.contradicted
    evidence = listed.evidence
    is_plotted = evidence.counts.sum(axis=0) >= LEAST_DOCUMENTS
    if not is_plotted.any():
        return f"No entry is in {LEAST_DOCUMENTS} or more of the labelled documents."
    x, y = evidence.scores, np.where(is_plotted, evidence.log_odds, np.nan)
    others, named = np.setdiff1d(np.flatnonzero(is_plotted), against), against[:_NAMED_POINTS]
    wide, high = 1.15 * np.abs(x[is_plotted]).max(), 1.3 * np.nanmax(np.abs(y)) + 0.1

    def draw(axes: Axes, theme: Theme) -> None:
        axes.axhline(color=theme.edge, linewidth=1)
        axes.axvline(color=theme.edge, linewidth=1)
        size = 5 if is_plotted.sum() < 300 else 2.5
        axes.plot(
            x[others],
            y[others],
            "o",
            color=theme.accent,
            markersize=size,
            alpha=0.55 if size > 3 else 0.3,
            label="Other entries",
        )
        axes.plot(x[against], y[against], "X", color=theme.series[1], markersize=size + 2, mew=0, label="Contradicted")
        axes.set(
            xlim=(-wide, wide),
            ylim=(-high, high),
            xlabel="Score in the lexicon",
            ylabel="Log odds of positive in the data",
        )
        axes.yaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))  # so that no tick has many digits
        legend(axes, theme, "upper left")
        names = [shortened(evidence.words[each], 16) for each in named]
        for text in label_points(axes, np.column_stack([x[named], y[named]]), names, theme):
            text.set_bbox({"facecolor": theme.surface, "linewidth": 0, "alpha": 0.85, "pad": 1})

    def locate(rows: Ints) -> tuple[Floats, Floats]:
        return x[listed.entries[rows]], y[listed.entries[rows]]

    def describe(place: int) -> str:
        entry = listed.entries.item(place)
        return "{}\nin {:,} positive, {:,} negative".format(evidence.words[entry], *evidence.counts[:, entry])

    return Chart(
        "lexicon against the labels",
        draw,
        np.flatnonzero(is_plotted[listed.entries]),
        locate,
        describe,
        (4.8, 1, 1, 3.6),
    )
