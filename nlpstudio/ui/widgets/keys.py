"""Where Tab and the arrow keys lead."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from nlpstudio.core.arrays import Floats

ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_SIDEWAYS_COST = 2


def next_tab_stop(start: QWidget) -> QWidget:
    """Qt's own choice takes a page for the field that it gives its focus to, and so skips all before that field."""
    each = start
    while (each := each.nextInFocusChain() or start) is not start:
        is_stop = each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy()
        if is_stop and each.isVisible() and each.isEnabled() and each.window() is start.window():
            break
    return each


def point_towards(points: Floats, start: Floats, way: tuple[int, int]) -> int | None:
    """The place among `points` of the next one that way, if there is one."""
    offsets = points - start
    ahead, aside = offsets @ way, np.abs(offsets @ way[::-1])
    costs = np.where(ahead > 0.01, ahead + _SIDEWAYS_COST * aside, np.inf)
    return int(costs.argmin()) if np.isfinite(costs).any() else None
