"""The walk itself: it runs inside the application's own event loop, as a person's input does."""

import faulthandler
import logging
import random
import threading
from argparse import Namespace
from collections import Counter
from time import monotonic, process_time
from typing import TextIO

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QTabBar

from benchmarks.common import report
from benchmarks.walk.clocks import end_animations
from benchmarks.walk.faults import KINDS, Faults, Resizes
from benchmarks.walk.memory import Memory
from benchmarks.walk.moves import Moves
from benchmarks.walk.pacing import Hang, RealTime, Seeded, Turns, on_cancel, open_question
from benchmarks.walk.sandbox import Sandbox
from benchmarks.walk.widgets import on_screen
from nlpstudio.ui.window import MainWindow

COMPARE_EVERY = 20  # actions, and after every cancel
_INSPECT_EVERY = 200  # for threads and restless layouts
_REPORT_EVERY = 1000
_SETTLING = 0.08  # the share of actions after which the user waits for everything
_FROZEN_SECONDS = 300  # in one turn of the event loop, after which the process is ended
_CALM_TURNS = 20


class Walker:
    """It goes on after a fault."""

    def __init__(self, window: MainWindow, sandbox: Sandbox, options: Namespace, trace: TextIO) -> None:
        """Every step is written to the `trace`."""
        self._window = window
        self._options = options
        self._trace = trace
        self._rng = random.Random(options.seed)
        self._faults = Faults(options.log)
        self._moves = Moves(window, sandbox, self._rng)
        self._pace = (RealTime if options.threads else Seeded)(window, self._rng, lambda event: self._log(f"  {event}"))
        self._memory = Memory()
        self._tally: Counter[str] = Counter()
        self._places: set[str] = set()
        self._done = 0
        self._has_cancelled = False
        self._began = monotonic()
        self._turns = self._walk()
        self._timer = QTimer(interval=0)
        self._timer.timeout.connect(self._turn)
        self._timer.start()
        on_cancel(window, self._note_cancel)
        faulthandler.enable()

    def conclude(self) -> bool:
        """Print what was found, and say whether all is well."""
        faulthandler.cancel_dump_traceback_later()
        if not self._window.runner.join():
            self._faults.note("leaked thread", "A job outlived the window")
        seconds = monotonic() - self._began
        report(f"Walk with seed {self._options.seed}", f"{self._done:,} actions in {seconds:.0f} s")
        report("Actions a second", f"{self._done / seconds:.0f}; a second of CPU: {self._done / process_time():.0f}")
        report("Views visited", str(len(self._places)))
        for what, count in sorted(self._tally.items()):
            report(what, f"{count:,}")
        for kind in KINDS:
            report(f"Faults: {kind}", str(self._faults.counts[kind]), "0")
        is_level = self._memory.conclude(self._done)
        return is_level and not self._faults.counts and self._done == self._options.actions

    def _turn(self) -> None:
        try:
            next(self._turns)
        except Exception as error:
            self._timer.stop()
            QApplication.exit()
            if not isinstance(error, StopIteration):
                raise

    def _walk(self) -> Turns:
        self._window.resize(1280, 720)
        yield from self._pace.settle()
        for self._done in range(1, self._options.actions + 1):  # noqa: B020
            faulthandler.dump_traceback_later(_FROZEN_SECONDS, exit=True)
            try:
                yield from self._step()
            except Hang as hang:
                self._faults.note("hang", f"{self._place()}: {hang}")
            except Exception:
                logging.exception("In the walk")
        while question := open_question():
            question.close()
            yield
        yield from self._pace.settle()

    def _step(self) -> Turns:
        yield from self._act()
        self._compare_after_cancel()
        is_inspection = self._done % _INSPECT_EVERY == 0
        if is_inspection or self._rng.random() < _SETTLING:
            yield from self._pace.settle()
        else:
            yield from self._pace.pass_time()
        self._compare_after_cancel()
        if self._done % COMPARE_EVERY == 0:
            self._compare()
            self._memory.sample()
        if is_inspection:
            yield from self._inspect()
        if self._done % _REPORT_EVERY == 0:
            memory = f"{self._memory.megabytes[-1]:.0f} MB, {self._memory.blocks[-1]:.2f} M blocks"
            faults = self._faults.counts.total()
            print(f"{self._done:,} actions in {monotonic() - self._began:.0f} s: {faults} faults, {memory}", flush=True)

    def _act(self) -> Turns:
        window = self._window
        if not QApplication.activeWindow():
            (QApplication.activeModalWidget() or window).activateWindow()
            yield
        if self._options.tab and self._done % 10 == 1 and not open_question():
            window.visit(self._options.tab)
        has_begun = False

        def act() -> None:
            nonlocal has_begun
            has_begun = True  # first, since a menu may run an event loop of its own until it is answered
            end_animations(window)
            self._places.add(place := self._place())
            name, action = self._moves.choose()  # in the same turn, or a job that ends might take its widget away
            self._log(f"{self._done} in {place}: {name}")
            self._count(name)
            action()

        QTimer.singleShot(0, window, act)
        while not has_begun:
            yield

    def _count(self, name: str) -> None:
        window = self._window
        self._tally["Actions while a job ran"] += not window.runner.idle
        self._tally["Actions during a lesson"] += window.frame.parked is not None
        self._tally["Actions with several corpora open"] += bool(window.workspace.shared.other_corpora)
        for move in ("undo", "redo", "run again"):
            self._tally[f"Moves: {move}"] += name.startswith(move)

    def _note_cancel(self) -> None:
        self._has_cancelled = True

    def _compare_after_cancel(self) -> None:
        if self._has_cancelled:
            self._has_cancelled = False
            self._tally["Cancels"] += 1
            self._compare()

    def _compare(self) -> None:
        from benchmarks.walk.fresh import stale_parts  # not before the window has imported the engine itself

        self._window.frame.showing.finish()
        page = self._window.frame.page
        assert page
        self._log("  the page is compared")
        self._tally["Comparisons"] += 1
        self._tally["Comparisons while a job ran"] += page.job_bar.busy
        states = ", ".join(output.status.name.lower() for output in page.outputs if output.owner.isVisible())
        if faults := stale_parts(page):
            first_part = faults[0].partition(" ")[0]
            self._faults.note("stale result", f"{self._place()}: {first_part}", *faults, f"The outputs are {states}")

    def _inspect(self) -> Turns:
        """Two scroll bars, say, may each undo the other for ever, which keeps a core busy."""
        if self._window.runner.idle and len(threads := threading.enumerate()) > 1:
            self._faults.note("leaked thread", str(threads))
        resizes = Resizes()
        for widget in on_screen(self._window):
            widget.installEventFilter(resizes)
        for _ in range(_CALM_TURNS):
            yield
        if restless := [type(each).__name__ for each, count in resizes.counts.items() if count >= _CALM_TURNS / 2]:
            self._faults.note("restless layout", f"{self._place()}: {restless}")

    def _log(self, step: str) -> None:
        self._faults.trail.append(step)
        print(step, file=self._trace)

    def _place(self) -> str:
        page = self._window.frame.page
        bars = [bar for bar in page.findChildren(QTabBar) if bar.isVisible()] if page else []
        return " > ".join([self._window.current_key, *(bar.tabText(bar.currentIndex()) for bar in bars)])
