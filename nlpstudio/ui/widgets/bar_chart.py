"""A bar for each of a few words."""

import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.wording import shortened
from nlpstudio.ui.theme import Theme
from nlpstudio.ui.widgets.charts import Chart, compact, legend, type_for_rows
from nlpstudio.ui.widgets.letter_widths import letters_in

_LINE_LETTERS = 44  # only a saved figure has labels that are longer


@dataclass(frozen=True, eq=False)
class Segment:
    """One part of every bar."""

    label: str
    lengths: Floats
    hue: int | None = 0  # a place in the theme's series; None is grey
    hollow: bool = False  # for a part that is taken away


def bar_chart(
    name: str,
    ids: Ints,
    labels: Sequence[str],
    segments: Sequence[Segment],
    axis_label: str,
    describe: Callable[[int], str],
    legend_title: str | None = None,
    longest: int = 22,
) -> Chart:
    """`ids` are the things that the bars stand for, from the top down. Labels are cut to `longest` letters."""
    wrapped = [textwrap.wrap(shortened(label, longest), _LINE_LETTERS, break_long_words=False) for label in labels]
    rows = np.arange(len(ids))
    ends = np.sum([segment.lengths for segment in segments], axis=0)
    low, high = min(ends.min(initial=0), 0), max(ends.max(initial=0), 0) or 1
    is_full = min(ends[len(ends) // 2 :], default=0) >= 0.5 * high  # so that a legend inside would hide bars
    is_legend_above = legend_title is not None and is_full
    top = 0.8 + 1.5 * math.ceil(len(segments) / 3) * is_legend_above

    def draw(axes: Axes, theme: Theme) -> None:
        left = np.zeros(len(rows))
        for segment in segments:
            right = left + segment.lengths
            corners = np.array([(left, rows - 0.35), (right, rows - 0.35), (right, rows + 0.35), (left, rows + 0.35)])
            colour = theme.muted if segment.hue is None else theme.series[segment.hue]
            bars = PolyCollection(list(corners.transpose(2, 0, 1)), facecolor=colour, linewidth=0, label=segment.label)
            if segment.hollow:
                bars.set(facecolor="none", edgecolor=colour, hatch="////")
            axes.add_collection(bars, autolim=False)
            left = right
        places = max(len(rows), 5)
        size = type_for_rows(axes, places)
        for row, label in enumerate(map("\n".join, wrapped)):
            axes.text(-0.025, row, label, transform=axes.get_yaxis_transform(), ha="right", va="center", size=size)
        axes.set(xlim=(1.08 * low, 1.08 * high), ylim=(places - 0.4, -0.6), yticks=[], xlabel=axis_label)
        axes.xaxis.set_major_locator(MaxNLocator(4 if high > 0.002 else 2, steps=[1, 2, 2.5, 5, 10]))
        axes.xaxis.set_major_formatter(compact)
        axes.grid(True, axis="x")
        if is_legend_above:
            axes.legend(
                loc="lower right", bbox_to_anchor=(1, 1), ncols=3, frameon=False, borderaxespad=0, handlelength=1
            )
        elif legend_title is not None:
            legend(axes, theme, "lower right" if ends[-1] < 0.5 * high else "center right", legend_title)

    def locate(things: Ints) -> tuple[Floats, Floats]:
        found = things[:, None] == ids  # a thing without a bar has no place
        row = np.where(found.any(axis=1), found.argmax(axis=1), np.nan)
        return ends[found.argmax(axis=1)], row

    widest = max((letters_in(line) for lines in wrapped for line in lines), default=0)
    margins = 1.6 + 0.56 * widest, top, 1.6, 3.6
    height = 1.3 * max([1, *map(len, wrapped)]) * len(rows) + 5
    return Chart(name, draw, ids, locate, describe, margins, picking="row", least_size=(0, height))
