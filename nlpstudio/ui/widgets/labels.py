"""Naming the points of a chart without the names colliding."""

from collections.abc import Sequence
from unicodedata import east_asian_width

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from nlpstudio.core.arrays import Floats
from nlpstudio.ui.theme import Theme

_ANGLES = np.radians([0, 180, 90, 270, 40, 140, 320, 220, 20, 160, 340, 200])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_GAPS = np.array([0.65, 1.4, 2.3, 3.4, 4.8])  # in ems; beyond the first, a line leads to the point
_LETTER_EMS = 0.64


def label_points(
    axes: Axes, points: Floats, names: Sequence[str], theme: Theme, avoid: Floats | None = None
) -> list[Text]:
    """Each name in turn takes the nearest free place round its point. Set the axes' limits first.

    Names keep off the points to `avoid` too, and off the legend.
    """
    em = matplotlib.rcParams["font.size"] * axes.figure.dpi / 72
    pixels, frame = axes.transData.transform(points), axes.bbox.get_points()
    obstacles = pixels if avoid is None else np.concatenate([pixels, axes.transData.transform(avoid)])
    taken = np.stack([obstacles - 0.45 * em, obstacles + 0.45 * em], axis=1)  # boxes, as two corners each
    if legend := axes.get_legend():
        taken = np.concatenate([taken, [legend.get_window_extent().get_points()]])
    gaps = (_GAPS[:, None, None] * _DIRECTIONS).reshape(-1, 2) * em
    outward = np.tile(_DIRECTIONS / np.abs(_DIRECTIONS).max(axis=1, keepdims=True), (len(_GAPS), 1))
    to_data, texts = axes.transData.inverted().transform, []
    for name, point in zip(names, pixels, strict=True):
        width = sum(1 if east_asian_width(letter) in "WF" else _LETTER_EMS for letter in name)
        half = np.array([width, 1.15]) * em / 2
        centres = point + gaps + outward * half
        boxes = np.stack([centres - half, centres + half], axis=1)
        outside = 4 * half.prod() - _overlap(boxes, frame[None])
        best = int(np.argmin(np.round(_overlap(boxes, taken) + 2 * outside)))
        taken = np.concatenate([taken, boxes[best : best + 1]])
        side = int(np.round(outward[best, 0]))
        x, y = to_data(centres[best] - [side * half[0], 0])
        texts.append(axes.text(x, y, name, ha=("center", "left", "right")[side], va="center"))
        if best >= len(_DIRECTIONS):
            axes.plot(*to_data([point, point + gaps[best]]).T, color=theme.muted, linewidth=0.6, zorder=1.5)
    return texts


def _overlap(boxes: Floats, others: Floats) -> Floats:
    """The area that each box shares with all the others."""
    low, high = np.maximum(boxes[:, None, 0], others[:, 0]), np.minimum(boxes[:, None, 1], others[:, 1])
    areas: Floats = np.maximum(high - low, 0).prod(axis=2).sum(axis=1)
    return areas
