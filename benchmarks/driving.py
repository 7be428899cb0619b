"""Driving the real window, for benchmarks, tests and screenshots."""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from benchmarks.stalls import Timing, measure
from nlpstudio.ui.window import MainWindow

Step = tuple[str, Callable[[], object]]


def is_settled(window: MainWindow) -> bool:
    """Whether no job is running or about to, and every plot on screen is drawn."""
    if not window.pages or not window.runner.idle or (window.keeper and window.keeper.busy):
        return False
    if window.frame.showing.busy or (window.guide and window.guide.example.busy):
        return False
    from nlpstudio.ui.widgets.plot import Plot  # not before the window has imported the engine itself

    for page in window.pages.values():
        if any(map(_is_about_to_fire, page.findChildren(QTimer))):
            return False
        if any(plot.isVisible() and plot.chart and not plot.up_to_date for plot in page.findChildren(Plot)):
            return False
    return True


def _is_about_to_fire(timer: QTimer) -> bool:
    return timer.isActive() and timer.interval() < (300 if timer.isSingleShot() else 100)


def perform(window: MainWindow, action: Callable[[], object] = lambda: None, timeout: float = 600) -> Timing:
    """Do something and wait for all that follows from it."""
    return measure(action, lambda: is_settled(window), timeout)
