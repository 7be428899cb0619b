"""The likeliest next words, each bar divided by where its probability comes from."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator

from nlpstudio.ui.lm.jobs import NextWords
from nlpstudio.ui.theme import Theme
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.wording import number, shortened

_BARS = 10


def next_word_chart(next_words: NextWords) -> Chart:
    prediction, ranked = next_words.prediction, next_words.ranked
    rows = np.arange(min(_BARS, len(ranked)))
    parts = prediction.contributions(ranked[rows])
    names = [shortened(next_words.word(row), 14) for row in rows.tolist()]
    sources = [order for order in reversed(range(len(parts))) if parts[order].max() > 2e-3 * parts.max()]

    def draw(axes: Axes, theme: Theme) -> None:
        left = np.zeros(len(rows))
        for place, order in enumerate(sources):
            right = left + parts[order]
            corners = np.array([(left, rows - 0.35), (right, rows - 0.35), (right, rows + 0.35), (left, rows + 0.35)])
            bars = PolyCollection(
                list(corners.transpose(2, 0, 1)),
                facecolor=theme.series[place] if order else theme.muted,
                linewidth=0,
                label=f"{order}-gram" if order else "1/V",
            )
            axes.add_collection(bars, autolim=False)
            left = right
        for row, name in enumerate(names):
            axes.text(-0.025, row, name, transform=axes.get_yaxis_transform(), ha="right", va="center")
        axes.set(xlim=(0, 1.08 * left.max()), ylim=(max(len(rows), 5) - 0.4, -0.6), yticks=[])
        axes.set_xlabel("Probability of coming next")
        axes.xaxis.set_major_locator(MaxNLocator(4 if left.max() > 0.002 else 2))
        axes.xaxis.set_major_formatter(lambda value, _: number(value, 2))
        axes.grid(True, axis="x")
        axes.legend(
            loc="lower right", title="Comes from", frameon=True, facecolor=theme.surface, edgecolor=theme.border
        )

    def describe(row: int) -> str:
        return f"{shortened(next_words.word(row), 40)}\nP = {number(prediction.probabilities[ranked[row]])}"

    margins = 1.4 + 0.58 * max(map(len, names)), 0.8, 1.6, 3.6
    return Chart(
        "next words",
        draw,
        rows,
        lambda row: (prediction.probabilities[ranked[row]], row),
        describe,
        margins,
        by_row=True,
    )
