"""The walk itself: it runs inside the application's own event loop, as a person's input does."""

import faulthandler
import random
import sys
import threading
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Generator
from statistics import median

import psutil
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QTabBar, QWidget

from benchmarks.common import report
from benchmarks.driving import is_settled
from benchmarks.walk.faults import KINDS, Faults, Resizes
from benchmarks.walk.moves import Moves, on_screen
from benchmarks.walk.sandbox import Sandbox
from nlpstudio.ui.window import MainWindow

Waits = Generator[Callable[[], bool], None, None]
_PATIENCE_SECONDS = 4  # after which a job is cancelled
_HANG_SECONDS = 120
_CALM_TICKS = 20
_GROWTH_ALLOWED = 1.1  # from the third quarter of a walk to the last
_LONG_WALK = 5000  # a shorter one is still meeting features for the first time


class Walker:
    def __init__(self, window: MainWindow, sandbox: Sandbox, options: Namespace) -> None:
        self._window, self._sandbox, self._options = window, sandbox, options
        self._rng, self._faults = random.Random(options.seed), Faults()
        self._moves = Moves(window, sandbox, self._rng)
        self._tally: Counter[str] = Counter()
        self._places: set[tuple[str, ...]] = set()
        self._megabytes: list[float] = []
        self._objects: list[float] = []  # in millions; unlike the above, untouched by the heap's fragmentation
        self._until: Callable[[], bool] = lambda: True
        self._waits, self._since = self._walk(), time.monotonic()
        self._began = self._since
        self._timer = QTimer(window, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        faulthandler.enable()

    def conclude(self) -> bool:
        """Print what was found, and say whether all is well."""
        faulthandler.cancel_dump_traceback_later()
        if not self._window.runner.join():
            self._faults.note("leaked thread", "A job outlived the window")
        tally, counts, memory = self._tally, self._faults.counts, self._megabytes
        seconds = time.monotonic() - self._began
        report(f"Walk with seed {self._options.seed}", f"{len(memory):,} actions in {seconds:.0f} s")
        report("Views and sub-views visited", str(len(self._places)))
        for what, count in sorted(tally.items()):
            report(what, f"{count:,}")
        for kind in KINDS:
            report(f"Faults: {kind}", str(counts[kind]), "0")
        quarters = _quarters(memory)
        report("Python's blocks in each quarter", ", ".join(f"{each:.2f}" for each in _quarters(self._objects)) + " M")
        report("Median memory in each quarter", ", ".join(f"{each:.0f}" for each in quarters) + " MB", "levels off")
        is_level = len(memory) < _LONG_WALK or quarters[3] < _GROWTH_ALLOWED * quarters[2]
        return is_level and not counts and len(memory) == self._options.actions

    def _tick(self) -> None:
        faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
        try:
            if self._window.runner.compiling:
                self._since = time.monotonic()
            if self._until():
                self._until, self._since = next(self._waits), time.monotonic()
            elif time.monotonic() - self._since > _HANG_SECONDS:
                faulthandler.dump_traceback()
                self._faults.note("hang", f"Nothing came to rest in {_HANG_SECONDS} s")
                raise StopIteration
        except Exception as error:
            self._timer.stop()
            QApplication.exit()
            if not isinstance(error, StopIteration):
                raise

    def _walk(self) -> Waits:
        window, options, process = self._window, self._options, psutil.Process()
        yield lambda: is_settled(window)
        from benchmarks.walk.twin import Twin  # not before the window has imported the engine itself

        twin = Twin(window, self._sandbox.folder / "twin.nlpstudio")
        window.resize(1280, 720)
        for number in range(1, options.actions + 1):
            yield from self._act(number)
            self._megabytes.append(process.memory_info().rss / 1e6)
            if number % 50 == 0:
                self._objects.append(sys.getallocatedblocks() / 1e6)
            if options.patient or self._rng.random() < 0.15:
                yield from self._settle(wholly=options.patient)
            if number % options.compare_every == 0 or number == options.actions:
                yield from self._settle(wholly=True)
                if len(threads := threading.enumerate()) > 1:
                    self._faults.note("leaked thread", str(threads))
                yield from self._look_for_restlessness()
                if (differences := (yield from twin.differences())) is not None:
                    self._tally["Comparisons"] += 1
                    if differences:
                        self._faults.note("stale result", "\n".join([str(self._place()), *differences[:12], ""]))
        while question := _open_question():
            question.close()
            yield lambda: True

    def _act(self, number: int) -> Waits:
        window, done = self._window, []
        if not QApplication.activeWindow():
            (QApplication.activeModalWidget() or window).activateWindow()
        if self._options.tab and number % 10 == 1:
            window.visit(self._options.tab)
        corpus, desk = self._last if number > 1 else (id(window.workspace.corpus), id(window.desk))
        self._last: tuple[int, int] = id(window.workspace.corpus), id(window.desk)
        self._tally["Corpus changes"] += corpus != self._last[0]
        self._tally["Workspace changes"] += desk != self._last[1]

        def act() -> None:
            done.append(True)  # first, since a menu may run an event loop of its own until it is answered
            self._places.add(place := self._place())
            name, action = self._moves.choose()
            self._faults.trail.append(f"{number} in {' > '.join(place)}: {name}")
            self._tally["Actions while a job ran"] += not window.runner.idle
            self._tally["Actions during a lesson"] += window.parked is not None
            self._tally["Jobs cancelled"] += name == "cancel" and window.pages[window.current_key].job_bar.busy
            action()

        QTimer.singleShot(0, window, act)
        yield lambda: bool(done)

    def _settle(self, *, wholly: bool) -> Waits:
        """Wait for the jobs, cancelling a long one. `wholly` waits for pauses and drawing too."""
        from benchmarks.walk.twin import is_at_rest
        from nlpstudio.ui.widgets.player import Player

        window = self._window

        def is_done() -> bool:
            if time.monotonic() - self._since > _PATIENCE_SECONDS:
                for page in window.pages.values():
                    page.cancel()
            if not window.runner.idle:
                return False
            if wholly:
                if window.keeper and window.keeper.loader.busy and (question := _open_question()):
                    question.close()  # which a new workspace waits for
                for player in window.findChildren(Player):
                    player.pause()
            return not wholly or (is_settled(window) and is_at_rest(window.pages[window.current_key]))

        yield is_done

    def _look_for_restlessness(self) -> Waits:
        """Two scroll bars, say, may each undo the other for ever, which keeps a core busy."""
        resizes = Resizes()
        for widget in on_screen(self._window):
            widget.installEventFilter(resizes)
        for _ in range(_CALM_TICKS):
            yield lambda: True
        if restless := [kind for kind, count in resizes.counts.items() if count >= _CALM_TICKS]:
            self._faults.note("restless layout", f"{self._place()}: {restless}")

    def _place(self) -> tuple[str, ...]:
        bars = (each for each in on_screen(self._window.tabs) if isinstance(each, QTabBar))
        return self._window.current_key, *(
            b.tabText(b.currentIndex()) for b in bars if b is not self._window.tabs.tabBar()
        )


def _open_question() -> QWidget | None:
    return QApplication.activePopupWidget() or QApplication.activeModalWidget()


def _quarters(values: list[float]) -> list[float]:
    return [median(values[n * len(values) // 4 : (n + 1) * len(values) // 4] or [0]) for n in range(4)]
