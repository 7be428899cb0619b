"""Frequency against rank, on logarithmic axes."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from nlpstudio.ui.corpus.jobs import Overview
from nlpstudio.ui.theme import Theme
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.wording import counted, shortened

_POINTS = 4000  # spaced evenly along the log axis, which leaves no pixel without its word


def zipf_chart(overview: Overview) -> Chart:
    counts, words, fit = overview.corpus.counts, overview.corpus.vocabulary.words, overview.fit
    ids = np.unique(np.geomspace(1, len(counts), _POINTS).round().astype(np.int64)) - 1

    def draw(axes: Axes, theme: Theme) -> None:
        ends = np.array([1, max(len(counts), 2)])
        axes.loglog(ids + 1, counts[ids], "o", markersize=4, markeredgewidth=0, color=theme.accent, label="Words")
        axes.loglog(ends, fit.expected(ends), "--", color=theme.series[1], label=f"Zipf's law, s = {fit.exponent:.2f}")
        top = 2.5 * max(float(counts[0]), fit.scale)
        axes.set(xlim=(0.75, 2 * ends[1]), ylim=(0.6, top), xlabel="Rank (log scale)", ylabel="Count (log scale)")
        for axis, highest in ((axes.xaxis, 2 * int(ends[1])), (axes.yaxis, top)):
            ticks = _log_ticks(highest)
            axis.set_ticks(ticks, list(map(_compact, ticks)))
            axis.set_minor_locator(NullLocator())
        for rank in (10**power for power in range(int(math.log10(len(counts))) + 1)):
            inward = rank**1.25 > len(counts) and rank > 1  # near the right edge there is room only on the left
            axes.annotate(
                shortened(words[rank - 1], 16),
                (rank, float(counts[rank - 1])),
                (-12, -12) if inward else (12, 12),
                textcoords="offset points",
                ha="right" if inward else "left",
                va="center",
            )
            axes.plot([rank], [counts[rank - 1]], "o", markersize=5, color=theme.text)
        axes.grid(True)
        axes.legend(loc="upper right")

    def describe(word: int) -> str:
        return f"{shortened(words[word], 40)}\nrank {word + 1:,}, {counted(int(counts[word]), 'time')}"

    return Chart("Zipf plot", draw, ids, lambda word: (word + 1, counts[word]), describe)


def _log_ticks(highest: float) -> list[int]:
    leads = (1, 2, 5) if highest < 200 else (1,)
    return [tick for power in range(10) for lead in leads if (tick := lead * 10**power) <= highest]


def _compact(value: int) -> str:
    return f"{value // 10**6}M" if value >= 10**6 else f"{value // 1000}k" if value >= 1000 else str(value)
