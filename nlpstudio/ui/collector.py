"""Collecting garbage on a timer. Left to itself, Python would destroy Qt objects on whichever thread set it off."""

import gc
import sys

from PySide6.QtCore import QElapsedTimer, Qt, QTimer

from nlpstudio.ui.runner import Runner

_MILLISECONDS, _LATE_MILLISECONDS = 150, 153
_FEWEST_NEW_OBJECTS = 2000  # that are worth a collection
_MOST_VISITED = 50_000  # objects, by a collection that takes no more than about 15 ms
_RESTING_TICKS = 20  # with no job and little new garbage, after which the user is taken to be reading


def _count_objects() -> int:
    """How many objects a full collection would visit.

    The list of them must be dropped before another thread runs: a job that is filling a tuple fails if anything else
    refers to it. `len(gc.get_objects())` lets a thread in between its two calls, and `map` does not.
    """
    lists = map(gc.get_objects, [None])  # one list, of every generation
    return sum(map(len, lists))


class Collector(QTimer):
    """Imports and the compiler leave about 300,000 objects that last. They are frozen, so no collection visits them.

    A result, such as a grammar, may have as many. Then only new objects are visited, until the user pauses or their
    number has doubled.
    """

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner, interval=_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        gc.disable()
        self._runner = runner
        self._modules = 0  # how many were imported at the last freeze
        self._has_compiled = False  # since then
        self._old = 0  # objects that outlasted the last full collection
        self._added = 0  # and those that have outlasted a partial one since
        self._resting_ticks = 0
        runner.compiling_changed.connect(self._note_compiling)
        self._has_waited = False
        self._since_tick = QElapsedTimer()
        self._since_tick.start()
        self.timeout.connect(self._tick)
        self.start()

    def _tick(self) -> None:
        """A late tick follows a slow turn of the event loop, which it must not lengthen. It waits once."""
        is_late = self._since_tick.restart() > _LATE_MILLISECONDS
        self._has_waited = is_late and not self._has_waited
        if not self._has_waited:
            self.collect()

    def collect(self) -> None:
        """Free what is garbage, and freeze what an import or the compiler has left."""
        new = gc.get_count()[0]
        is_idle = self._runner.idle
        is_worth_it = new > _FEWEST_NEW_OBJECTS
        self._resting_ticks = self._resting_ticks + 1 if is_idle and not is_worth_it else 0
        is_resting = self._resting_ticks >= _RESTING_TICKS
        is_quick = self._old + self._added + new <= _MOST_VISITED
        has_doubled = self._added > max(self._old, _MOST_VISITED)
        if self._has_compiled and is_idle:  # until then, most of what the compiler holds is yet to be dropped
            self._collect_all()
            self._freeze()
        elif self._modules != len(sys.modules) and not self._has_compiled:
            if new < _MOST_VISITED / 2:
                self._collect_all()  # garbage that is frozen, such as a figure and its pixels, would stay for good
            self._freeze()
        elif (is_worth_it and is_quick) or (is_idle and has_doubled) or (self._added and is_resting):
            self._collect_all()
        elif is_worth_it:
            self._added += max(new - gc.collect(0), 0)

    def _collect_all(self) -> None:
        gc.collect()
        self._old = _count_objects()
        self._added = 0

    def _freeze(self) -> None:
        gc.freeze()
        self._modules = len(sys.modules)
        self._has_compiled = False
        self._old = self._added = 0

    def _note_compiling(self) -> None:
        self._has_compiled = True
