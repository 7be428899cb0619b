"""The likeliest next words, each bar divided by where its probability comes from."""

import numpy as np

from nlpstudio.ui.lm.jobs import NextWords
from nlpstudio.ui.widgets.bar_chart import Segment, bar_chart
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.wording import number, shortened

_BARS = 10


def next_word_chart(next_words: NextWords) -> Chart:
    prediction, ranked = next_words.prediction, next_words.ranked
    rows = np.arange(min(_BARS, len(ranked)))
    parts = prediction.contributions(ranked[rows])
    visible = [order for order in reversed(range(len(parts))) if parts[order].max() > 2e-3 * parts.max()]
    segments = [
        Segment(f"{order}-gram", parts[order], len(parts) - 1 - order) if order else Segment("1/V", parts[order], None)
        for order in visible
    ]

    def describe(row: int) -> str:
        return f"{shortened(next_words.word(row), 40)}\nP = {number(prediction.probabilities[ranked[row]])}"

    words = [next_words.word(row) for row in rows.tolist()]
    return bar_chart("next words", rows, words, segments, "Probability of coming next", describe, "Comes from")
