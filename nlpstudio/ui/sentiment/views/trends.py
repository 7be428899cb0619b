"""The chart of scores along a field of metadata: a curve for numbers, and bars for anything else."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from nlpstudio.core.arrays import Floats
from nlpstudio.core.wording import counted, shortened
from nlpstudio.model.sentiment.columns import signed
from nlpstudio.model.sentiment.trends import MOST_BARS, Trend
from nlpstudio.ui.sentiment.views.charts import signed_bars
from nlpstudio.ui.theme import Theme
from nlpstudio.ui.widgets.charts import Chart, compact

_LEAST_SMOOTHED = 20  # points
_WINDOW = 0.025  # of the axis: the standard deviation of the smoothing


def trend_chart(trend: Trend, unit: str, axis: str) -> Chart | str:
    """`unit` is what was scored, and `axis` says what the scores are."""
    if not trend.names:
        return f"None of these documents has a value for “{shortened(trend.field)}”."
    if trend.positions is not None:
        return _curve(trend, trend.positions, unit, axis)
    which = f" (the {len(trend.names)} commonest)" if trend.is_partial else ""
    title = f"Mean: {axis[0].lower()}{axis[1:]}{which}"
    return signed_bars(f"scores by {trend.field}", trend.names, trend.means, MOST_BARS, title)


def _curve(trend: Trend, x: Floats, unit: str, axis: str) -> Chart:
    y = trend.means

    def draw(axes: Axes, theme: Theme) -> None:
        if y.min() < 0 < y.max():
            axes.axhline(color=theme.edge, linewidth=1)
        if len(x) < _LEAST_SMOOTHED:
            axes.plot(x, y, "o-", color=theme.accent, linewidth=2)
        else:
            weights = trend.sizes * np.exp(-0.5 * ((x[:, None] - x) / (_WINDOW * np.ptp(x))) ** 2)
            smoothed = (weights * y).sum(axis=1) / weights.sum(axis=1)
            axes.plot(x, y, "o", color=theme.accent, markersize=3.5, alpha=0.55, mew=0, label="Mean at each value")
            axes.plot(x, smoothed, color=theme.series[1], linewidth=2.4, label="Moving mean")
            axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False, borderaxespad=0)
        axes.set(xlabel=shortened(trend.field, 40).capitalize(), ylabel=axis.replace(", ", ",\n"))
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=trend.is_whole))
        axes.xaxis.set_major_formatter(compact if x.max() >= 10_000 else "{x:g}")
        axes.grid(True)

    def describe(point: int) -> str:
        return f"{trend.names[point]}\n{signed(y[point])} in {counted(trend.sizes.item(point), unit)}"

    name = f"scores along {trend.field}"
    return Chart(name, draw, np.arange(len(x)), lambda each: (x[each], y[each]), describe, (5.6, 2.2, 1.4, 3.6))
