"""Where Tab and the arrow keys lead."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QScrollArea, QSplitter, QTabWidget, QWidget

from nlpstudio.core.arrays import Floats

ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_SIDEWAYS_COST = 2


def move_focus(window: QWidget, forwards: bool) -> bool:
    """In the order of the layouts. Qt's own is that of creation, and views are built late, when first shown."""
    start = window.focusWidget()
    stops = [each for each in _in_order(window) if each is start or _is_stop(each)]
    if start not in stops:
        return False
    window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)  # so that styles mark the focus
    reason = Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
    (stop := stops[(stops.index(start) + (1 if forwards else -1)) % len(stops)]).setFocus(reason)
    for area in window.findChildren(QScrollArea):
        if area is not stop and area.isAncestorOf(stop):
            area.ensureWidgetVisible(stop)
    return True


def _is_stop(widget: QWidget) -> bool:
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and widget.isEnabled() and not widget.focusProxy()


def _in_order(widget: QWidget) -> Iterator[QWidget]:
    """Itself, and all in it that is on show."""
    yield widget
    children = [each for each in widget.children() if isinstance(each, QWidget) and not each.isWindow()]
    if isinstance(widget, QTabWidget):
        children = [widget.tabBar(), *children]
    elif isinstance(widget, QSplitter):
        children.sort(key=widget.indexOf)
    elif isinstance(layout := widget.layout(), QBoxLayout):
        children.sort(key=partial(_place_in, layout))
    for each in dict.fromkeys(children):
        if each.isVisible():
            yield from _in_order(each)


def _place_in(layout: QLayout, widget: QWidget) -> list[int]:
    """Its index at each level of nested layouts; empty if it is in none."""
    if (place := layout.indexOf(widget)) >= 0:
        return [place]
    inner = (each for each in layout.children() if isinstance(each, QLayout))
    return next(([layout.indexOf(each), *found] for each in inner if (found := _place_in(each, widget))), [])


def point_towards(points: Floats, start: Floats, way: tuple[int, int]) -> int | None:
    """The place among `points` of the next one that way, if there is one."""
    offsets = points - start
    ahead, aside = offsets @ way, np.abs(offsets @ way[::-1])
    costs = np.where(ahead > 0.01, ahead + _SIDEWAYS_COST * aside, np.inf)
    return int(costs.argmin()) if np.isfinite(costs).any() else None
