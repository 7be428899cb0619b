"""Bars for the likeliest next words."""

from functools import partial

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import number, shortened
from nlpstudio.model.lm.next_word import ALL_UNSEEN, BARS, NextWords
from nlpstudio.ui.widgets.bar_chart import Segment, bar_chart
from nlpstudio.ui.widgets.charts import Chart

_AXIS = "Probability of coming next"
_NO_COUNTS = "Probability: with no counts to go by, each word gets 1/V"
_SMALLEST_PART = 2e-3  # of the longest bar


def sources_chart(words: NextWords) -> Chart:
    """Each bar is divided by the order that its probability comes from."""
    rows = np.arange(min(BARS, words.row_count))
    segments = [
        Segment(name, part, None if name == "1/V" else place)
        for place, (name, part) in enumerate(words.sources.items())
        if part.max() > _SMALLEST_PART * words.after[0]
    ]
    labels = [words.word(row) for row in rows.tolist()]
    title = "Comes from" if len(words.sources) > 1 else None
    if words.unscaled:
        segments = _rescaling(words.unscaled, words.after, rows)
        title = ""
    axis = _NO_COUNTS if [each.label for each in segments] == ["1/V"] else _AXIS
    return bar_chart("next words", rows, labels, segments, axis, partial(_describe, words), title)


def smoothing_chart(words: NextWords) -> Chart:
    """What smoothing takes from the seen words, and gives to the unseen ones."""
    rows = np.flatnonzero(words.seen)[: BARS - 1]
    before = np.append(words.before[rows], 0)
    after = np.append(words.after[rows], words.after[words.seen == 0].sum())
    segments = [
        Segment("Kept", np.minimum(before, after), 0),
        Segment("Taken", np.maximum(before - after, 0), 1, hollow=True),
        Segment("Given", np.maximum(after - before, 0), 2),
    ]
    labels = [*(words.word(row) for row in rows.tolist()), "all unseen"]
    return bar_chart("smoothing", np.append(rows, ALL_UNSEEN), labels, segments, _AXIS, partial(_describe, words), "")


def _rescaling(unscaled: Column, after: Floats, rows: Ints) -> list[Segment]:
    """Good-Turing's own estimate, and then what makes the estimates sum to 1."""
    before = np.array([unscaled.values.item(row) for row in rows.tolist()])
    change = after[rows] - before
    if change.sum() >= 0:
        return [
            Segment(f"Good-Turing's {unscaled.name}", before),
            Segment("Added by rescaling", change, 1, hollow=True),
        ]
    return [Segment("Rescaled", after[rows]), Segment(f"The rest of {unscaled.name}", -change, 1, hollow=True)]


def _describe(words: NextWords, row: int) -> str:
    if row == ALL_UNSEEN:
        is_unseen = words.seen == 0
        return f"{np.count_nonzero(is_unseen):,} unseen words\nP = {number(words.after[is_unseen].sum())}"
    return f"{shortened(words.word(row), 40)}\nP = {number(words.after[row])}\nDouble-click to go on with it"
