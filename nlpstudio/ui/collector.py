"""Collecting garbage on a timer. Left to itself, Python would destroy Qt objects on whichever thread set it off."""

import gc
import sys

from PySide6.QtCore import QElapsedTimer, Qt, QTimer

from nlpstudio.ui.runner import Runner

_MILLISECONDS, _LATE_MILLISECONDS = 150, 153
_FEWEST_NEW_OBJECTS = 2000  # that are worth a collection
_MOST_NEW_OBJECTS = 30_000  # that are visited before they are frozen


class Collector(QTimer):
    """Imports and the compiler leave a great many objects that last, about 300,000.

    They are frozen, since a collection that visits them takes over 130 ms, and one that does not takes about 2 ms.
    """

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner, interval=_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        gc.disable()
        self._runner = runner
        self._modules = 0  # how many were imported at the last freeze
        self._has_compiled = False  # since then
        self._piled = 0  # objects that have lasted since no job ran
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
        has_imported = self._modules != len(sys.modules)
        if self._has_compiled and self._runner.idle:  # until then, most of what the compiler holds is yet to be dropped
            self._visit(new)
            self._freeze()
        elif has_imported and not self._has_compiled:
            if new < _MOST_NEW_OBJECTS:
                self._visit(new)  # garbage that is frozen, such as a figure and its pixels, would stay for good
            self._freeze()
        elif new > _FEWEST_NEW_OBJECTS or (self._piled > _MOST_NEW_OBJECTS and self._runner.idle):
            self._visit(new)

    def _freeze(self) -> None:
        self._modules = len(sys.modules)
        self._has_compiled = False
        gc.freeze()

    def _visit(self, new: int) -> None:
        """A job may pile up objects, such as a table's half a million rows. Until it ends, each is visited once."""
        if self._runner.idle:
            self._piled = new = 0
        found = gc.collect(0 if self._piled > _MOST_NEW_OBJECTS else 2)
        self._piled = max(self._piled + new - found, 0)

    def _note_compiling(self) -> None:
        self._has_compiled = True
