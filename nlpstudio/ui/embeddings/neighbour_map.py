"""A word and its neighbours, flattened to two dimensions."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from nlpstudio.ui.embeddings.jobs import Nearby
from nlpstudio.ui.theme import Theme
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.labels import label_points
from nlpstudio.ui.wording import shortened


def neighbour_map(nearby: Nearby) -> Chart:
    points, cosines = nearby.projection.points, nearby.neighbourhood.cosines

    def draw(axes: Axes, theme: Theme) -> None:
        spokes = [(points[0], point) for point in points[1:]]
        axes.add_collection(LineCollection(spokes, colors=theme.border, linewidths=1, zorder=1), autolim=False)
        axes.plot(*points[1:].T, "o", markersize=6, color=theme.accent)
        axes.plot(*points[:1].T, "D", markersize=8, color=theme.series[1])
        low, high = points.min(axis=0), points.max(axis=0)
        room = np.maximum(high - low, 1e-6) * [0.16, 0.09]
        axes.set(xlim=(low[0] - room[0], high[0] + room[0]), ylim=(low[1] - room[1], high[1] + room[1]))
        across, up = nearby.projection.explained
        axes.set(xticks=[], yticks=[])
        axes.set(xlabel=f"First principal component ({across:.0%} of the variance)", ylabel=f"Second ({up:.0%})")
        label_points(axes, points, [shortened(word, 18) for word in nearby.words], theme)[0].set_fontweight("bold")

    def describe(place: int) -> str:
        return f"{shortened(nearby.words[place], 40)}\ncosine {cosines[place]:.3f}"

    return Chart(
        "neighbour map",
        draw,
        np.arange(len(points)),
        lambda i: (points[i, 0], points[i, 1]),
        describe,
        (2.2, 0.6, 0.6, 2.2),
    )
