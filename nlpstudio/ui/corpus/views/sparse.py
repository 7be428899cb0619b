"""Sparse data, three ways."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from nlpstudio.core.wording import counted, shortened, times
from nlpstudio.model.corpus.lookup import CorpusResult
from nlpstudio.model.corpus.settings import SparseSettings
from nlpstudio.model.corpus.sparse import FrequencySpectrum, SparseResult, UnseenNgrams, VocabularyGrowth
from nlpstudio.ui.corpus.views.captions import captioned, data_line
from nlpstudio.ui.corpus.views.view import CorpusView
from nlpstudio.ui.theme import Theme
from nlpstudio.ui.widgets.basics import STRETCH
from nlpstudio.ui.widgets.charts import Chart, compact, legend, logarithmic
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.page import Page


class SparseView(CorpusView[SparseSettings, CorpusResult]):
    """Each topic has its own kind of result, and its own chart."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "sparse_data", name="sparse data", filterable=False)
        self.topic = self.form.picker("topic", fitted=True)
        self.level = self.form.picker("level", fitted=True)
        self.lay_out([beside("Show", self.topic), self.level, STRETCH], (50, 50))
        self.form.follow(lambda: self.level.setVisible(self.settings.topic == "spectrum"))

    def chart(self, result: CorpusResult) -> Chart:
        assert isinstance(result, SparseResult)
        data = [data_line(corpus) for corpus in result.corpora]
        if isinstance(result, VocabularyGrowth):
            method = "Broken lines are Heaps' law, V = K × N^β, fitted by least squares on logarithms."
            return captioned(partial(_growth_chart, result), "Vocabulary growth", *data, method)
        if isinstance(result, FrequencySpectrum):
            title = f"The frequency of frequencies: how many {result.noun}s have each count"
            return captioned(partial(_spectrum_chart, result), title, *data)
        assert isinstance(result, UnseenNgrams)
        method = "The test sentences are held out at random, and the training text grows from left to right."
        return captioned(lambda _: _unseen_chart(result), "N-grams that training never saw", *data, method)


def _growth_chart(result: VocabularyGrowth, letters: int) -> Chart:
    growths = result.growths
    tokens = growths[0][1].tokens
    types = growths[0][1].types

    def draw(axes: Axes, theme: Theme) -> None:
        for place, (name, growth) in enumerate(growths):
            label = shortened(name, letters) if len(growths) > 1 else "Counted"
            axes.plot([0, *growth.tokens], [0, *growth.types], linewidth=2.2, color=theme.series[place], label=label)
            fitted = f"Heaps, β = {growth.exponent:.2f}"
            colour = theme.series[place if len(growths) > 1 else 1]
            axes.plot(growth.tokens, growth.expected(growth.tokens), ("--", ":")[place], color=colour, label=fitted)
        axes.set(xlim=(0, None), ylim=(0, None), xlabel="Tokens read", ylabel="Types seen")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(5, integer=True))
            axis.set_major_formatter(compact)
        axes.grid(True)
        legend(axes, theme, "lower right")

    def describe(step: int) -> str:
        return f"{counted(types.item(step), 'type')}\nafter {counted(tokens.item(step), 'token')}"

    ids = np.arange(len(tokens))
    return Chart("vocabulary growth", draw, ids, lambda i: (tokens[i], types[i]), describe, picking="column")


def _spectrum_chart(result: FrequencySpectrum, letters: int) -> Chart:
    spectra = result.spectra
    _, counts, how_many = spectra[0]

    def draw(axes: Axes, theme: Theme) -> None:
        across = 2.0 * max(each.max() for _, each, _ in spectra)
        up = 2.0 * max(each.max() for _, _, each in spectra)
        logarithmic(axes, (0.7, across), (0.7, up))
        for place, (name, x, y) in enumerate(spectra):
            colour = theme.series[place]
            axes.plot(
                x, y, "ox"[place], color=colour, markersize=4, markeredgewidth=place, label=shortened(name, letters)
            )
        axes.set(xlabel="Count c (log scale)", ylabel=f"{result.noun.capitalize()}s with that count (log scale)")
        axes.grid(True)
        if len(spectra) > 1:
            legend(axes, theme, "upper right")

    def describe(place: int) -> str:
        return f"{counted(how_many.item(place), result.noun)}\nseen {times(counts.item(place))}"

    ids = np.arange(len(counts))
    return Chart("frequency of frequencies", draw, ids, lambda i: (counts[i], how_many[i]), describe)


def _unseen_chart(result: UnseenNgrams) -> Chart:
    sizes = result.unseen.sizes
    percentages = result.percentages

    def draw(axes: Axes, theme: Theme) -> None:
        logarithmic(axes, (0.7 * sizes[0], 1.4 * sizes[-1]))
        for row in reversed(result.orders):
            marker = "osD^v"[row]
            axes.plot(
                sizes, percentages[row], f"-{marker}", markersize=4, color=theme.series[row], label=f"n = {row + 1}"
            )
        axes.set(ylim=(-2, 102), xlabel="Training tokens (log scale)", ylabel="Held-out n-grams never seen (%)")
        axes.grid(True)
        legend(axes, theme, "lower left")

    def describe(thing: int) -> str:
        row, step = divmod(thing, len(sizes))
        return f"{percentages[row, step]:.1f}% of {row + 1}-grams unseen\nafter {counted(sizes.item(step), 'token')}"

    ids = np.arange(len(result.orders) * len(sizes))
    return Chart("unseen n-grams", draw, ids, lambda i: (sizes[i % len(sizes)], percentages.ravel()[i]), describe)
