"""A word's nearest neighbours, and a walk from one to the next."""

import time
from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QPushButton

from nlpstudio.core.wording import quoted, shortened
from nlpstudio.model.embeddings.examples import Examples
from nlpstudio.model.embeddings.maps import component_labels
from nlpstudio.model.embeddings.neighbours import Neighbours
from nlpstudio.model.embeddings.settings import Settings
from nlpstudio.model.embeddings.view_settings import NeighboursSettings
from nlpstudio.model.embeddings.working import decimals
from nlpstudio.ui.embeddings.views.view import VectorView
from nlpstudio.ui.embeddings.word_map import WordMap
from nlpstudio.ui.theme import Theme
from nlpstudio.ui.widgets.basics import ElidedLabel, button
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.page import Page

_TRAIL = 6  # earlier words that are shown
_MOST_SPOKES = 40
_HINT = "In the list, click a word for its own neighbours, or its number for the working."


class NeighboursView(VectorView[NeighboursSettings, Neighbours]):
    """A typed word becomes a stop of the walk when Enter is pressed, or when the walk goes on from it."""

    def __init__(self, page: Page[Settings]) -> None:
        super().__init__(page, "neighbours", name="nearest neighbours")
        self._clicked_at = -np.inf
        self.word = self.form.link(
            self.unbound_word_field("word", "Type a word"),
            lambda: self.settings.word,
            lambda text: {"word": text, "left_from": self._here()},
            "the change of “Word”",
        )
        self.measure = self.form.picker("measure", fitted=True)
        self.count = self.form.spin_box("count", " nearest")
        self.back = self._arrow("←", "Back", QKeySequence.StandardKey.Back, self._go_back)
        self.forward = self._arrow("→", "Forward", QKeySequence.StandardKey.Forward, self._go_forward)
        self.trail = ElidedLabel("note")
        self.lay_out([self.back, self.forward, self.word, beside("Rank by", self.measure), self.count], (61, 39))
        self.add_row(self.trail)
        self.setFocusProxy(self.word)
        self.word.settled.connect(self._stop_at_typed_word)
        self.table.view.clicked.connect(self._clicked)
        self.form.follow(self._show_walk)

    def examples_by_setting(self, examples: Examples) -> dict[str, str]:
        return {"word": examples.word}

    def chart(self, result: Neighbours) -> Chart:
        points = result.projection.points
        things = np.roll(np.arange(len(points)), 1)
        measure = "distance" if result.is_euclidean else "cosine"

        def spokes(axes: Axes, theme: Theme) -> None:
            lines = [(points[0], point) for point in points[1:_MOST_SPOKES]]
            axes.add_collection(LineCollection(lines, colors=theme.border, linewidths=1, zorder=1), autolim=False)

        def describe(thing: int) -> str:
            place = result.place_of(thing)
            return f"{shortened(result.words[place], 40)}\n{measure} {decimals(result.values[place])}"

        groups = (things == things[0]).astype(np.int64)
        labels = component_labels(result.projection)
        return WordMap("neighbour map", points, result.words, things, describe, labels, groups, 1, spokes).chart()

    def walk_to(self, word: str) -> None:
        """Make it the next stop."""
        self._stop_at_typed_word()
        if self._has_vector(word):
            self.form.edit(f"going to {quoted(word)}", **self.settings.walk_on(self._here(), word))
        else:
            self.form.edit(f"going to {quoted(word)}", word=word, left_from=self._here())

    def activate(self, thing: int) -> None:
        has_just_walked = time.monotonic() - self._clicked_at < QApplication.doubleClickInterval() / 1000
        if self.result and not has_just_walked:  # else a double click would walk twice
            self.walk_to(self.result.words_of(thing)[0])

    def _arrow(self, sign: str, name: str, keys: QKeySequence.StandardKey, go: Callable[[], None]) -> QPushButton:
        arrow = button(sign, go, "compact")
        arrow.setAccessibleName(name)
        arrow.setToolTip(f"{name} ({QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)})")
        QShortcut(keys, self, arrow.click, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        return arrow

    def _here(self) -> str:
        """The walk's latest stop."""
        if self.settings.left_from is not None:
            return self.settings.left_from
        if self.settings.word is not None:
            return self.settings.word.strip()
        return self._examples.value.word if self._examples.value else ""

    def _has_vector(self, word: str) -> bool:
        lookup = self.lookup()
        return lookup is not None and lookup.find(word) is not None

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == 0 and not QApplication.keyboardModifiers():
            self.activate(int(self.table.model.rows[index.row()]))
            self._clicked_at = time.monotonic()

    def _stop_at_typed_word(self) -> None:
        typed = self.settings.word
        if typed and self.settings.left_from is not None and self._has_vector(typed):
            self.form.amend(**self.settings.walk_on(self._here(), typed.strip()))

    def _go_back(self) -> None:
        self._stop_at_typed_word()
        self.form.edit("going back a word", **self.settings.walk_back(self._here()))

    def _go_forward(self) -> None:
        self._stop_at_typed_word()
        if self.settings.ahead:
            self.form.edit("going forward a word", **self.settings.walk_forward(self._here()))

    def _show_walk(self) -> None:
        behind = self.settings.behind
        self.back.setEnabled(bool(behind))
        self.forward.setEnabled(bool(self.settings.ahead))
        stops = [shortened(word, 16) for word in (*behind[-_TRAIL:], self._here())]
        if len(behind) > _TRAIL:
            stops.insert(0, "…")
        self.trail.setText("  →  ".join(stops) if behind else _HINT)
