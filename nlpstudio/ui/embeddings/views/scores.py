"""Scores on files of rated word pairs and of analogies, with how much of each file the vectors cover."""

from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from nlpstudio.core.embeddings.yardsticks import read_yardstick
from nlpstudio.core.wording import number, quoted
from nlpstudio.model.embeddings.scores import ScoredPairs, ScoredQuestions
from nlpstudio.model.embeddings.settings import Settings
from nlpstudio.model.embeddings.view_settings import ScoresSettings
from nlpstudio.model.embeddings.working import decimals
from nlpstudio.ui.embeddings.views.view import VectorView
from nlpstudio.ui.theme import Theme
from nlpstudio.ui.widgets.bar_chart import Segment, bar_chart
from nlpstudio.ui.widgets.basics import STRETCH, button, label
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.opening import ask_to_open
from nlpstudio.ui.widgets.page import Page

_MOST_SECTIONS = 14
_NONE_COVERED = "None of these has a vector for all its words, so there is no score."


class ScoresView(VectorView[ScoresSettings, ScoredPairs | ScoredQuestions]):
    """A file that is opened stays among the settings."""

    def __init__(self, page: Page[Settings]) -> None:
        super().__init__(page, "scores", name="scores", filterable=True)
        self._reader = page.new_task()
        self.file = self.form.changing_picker("file", lambda: {name: name for name in self.settings.names})
        self.file.setMinimumContentsLength(22)
        self.open_button = button("Open…", lambda: ask_to_open(self, "Open word pairs or analogies", self.open_paths))
        self.open_button.setAccessibleName("Open word pairs or analogies")
        self.first_words = self.form.spin_box("first_words")
        self.first_words.setSpecialValueText("All")
        self.first_words.setSingleStep(10_000)
        self.first_words.setToolTip("Ask and answer analogies only among so many of the first words")
        self.summary = label(style="title")
        self.output.cover(self.summary)
        controls = self.file, self.open_button, STRETCH, beside("Words to search", self.first_words)
        self.lay_out(controls, (50, 50), stacked=True)
        self.add_row(self.summary)

    def open_paths(self, paths: list[Path]) -> None:
        """Score the vectors on the first of these files."""
        name = paths[0].name

        def add(text: str) -> None:
            self.form.edit(f"opening {quoted(name)}", files={**self.settings.files, name: text}, file=name)

        self.page.banner.hide()
        self._reader.start(partial(read_yardstick, paths[0]), add)

    def draw(self, result: ScoredPairs | ScoredQuestions) -> None:
        super().draw(result)
        self.summary.setText("   ·   ".join(result.figures.values()))

    def clear(self, message: str) -> None:
        super().clear(message)
        self.summary.clear()

    def chart(self, result: ScoredPairs | ScoredQuestions) -> Chart | str:
        if isinstance(result, ScoredQuestions):
            return _sections_chart(result)
        return _pairs_chart(result) if result.scores.covered.any() else _NONE_COVERED


def _pairs_chart(result: ScoredPairs) -> Chart:
    ratings = result.ratings
    cosines = result.scores.cosines
    covered = np.flatnonzero(result.scores.covered)

    def draw(axes: Axes, theme: Theme) -> None:
        axes.plot(ratings[covered], cosines[covered], "o", markersize=4.5, color=theme.accent, alpha=0.6, mew=0)
        axes.set(xlabel="Rating in the file", ylabel="Cosine")
        axes.locator_params(nbins=5)
        axes.grid(True)

    def describe(pair: int) -> str:
        words = " and ".join(map(quoted, result.words[pair]))
        return f"{words}\n{number(ratings[pair])}, cosine {decimals(cosines[pair])}"

    return Chart("ratings and cosines", draw, covered, lambda things: (ratings[things], cosines[things]), describe)


def _sections_chart(result: ScoredQuestions) -> Chart:
    sections = result.sections
    first = result.row_count  # the first section, as a thing
    shown = np.sort(np.argsort(-sections.asked, kind="stable")[:_MOST_SECTIONS])
    parts = (
        ("Right", sections.right, 0),
        ("Wrong", sections.covered - sections.right, 1),
        ("Not covered", sections.asked - sections.covered, None),
    )
    caption = "Per cent: right (blue), wrong (orange), not covered (hatched)"
    if len(shown) < len(sections.names):
        caption += f", in the {len(shown)} largest sections"
    return bar_chart(
        "analogies by section",
        first + shown,
        [sections.names[each] for each in shown.tolist()],
        [Segment(name, 100 * (counts / sections.asked)[shown], hue, hollow=hue is None) for name, counts, hue in parts],
        caption,
        lambda thing: f"{sections.right[thing - first]:,} right of {sections.covered[thing - first]:,} covered",
        longest=28,
    )
