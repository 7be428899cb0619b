"""Measuring how long the event loop is kept from running."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEventLoop, Qt, QTimer


@dataclass(frozen=True)
class Timing:
    seconds: float  # from the action until the condition held
    longest_stall: float  # in seconds, the action itself included


def measure(action: Callable[[], object], until: Callable[[], bool], timeout: float = 600) -> Timing:
    """Do `action` from the event loop, then run the loop until `until()` holds.

    A timer ticks every millisecond; a stall is the gap between two ticks.
    """
    loop, timer = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    began = previous = time.perf_counter()
    longest, acted = 0.0, False

    def tick() -> None:
        nonlocal previous, longest, acted
        now = time.perf_counter()
        longest, previous = max(longest, now - previous), now
        if not acted:
            acted = True
            action()
        elif until() or now - began > timeout:
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    if previous - began > timeout:
        raise TimeoutError(f"Still not done after {timeout} s")
    return Timing(previous - began, longest)
