"""What Python's switch interval costs while workers hold the GIL: the window's delay, and the workers' speed."""

import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks.common import report
from benchmarks.driving import perform
from benchmarks.stalls import measure
from nlpstudio.ui import app
from nlpstudio.ui.window import MainWindow

_INTERVALS = (0.00002, 0.001, 0.005)  # seconds; Windows waits in whole milliseconds, and spins below one
_ROUNDS = 3
_ADDITIONS = 3_000_000


def main() -> None:
    os.environ["NLPSTUDIO_HOME"] = (home := tempfile.TemporaryDirectory(ignore_cleanup_errors=True)).name
    (text := Path(home.name, "text.txt")).write_text("the cat sat on the mat and the dog sat too", encoding="utf-8")
    _, window = app.start([text])
    perform(window)
    loads = {"No worker": [], "A loop": [_add], "Two loops": [_add, _add], "One long call": [_add_in_one_call]}
    for name, workers in loads.items():
        for interval in _INTERVALS:
            sys.setswitchinterval(interval)
            rounds = [_repaint_beside(window, workers) for _ in range(_ROUNDS)]
            stall, seconds, cpu = (1000 * median(column) for column in zip(*rounds, strict=True))
            figures = f"longest stall {stall:.0f} ms; done in {seconds:.0f} ms; CPU {cpu:.0f} ms"
            report(f"{name}, switching every {1000 * interval:g} ms", figures)
    window.close()
    window.runner.join()
    home.cleanup()


def _repaint_beside(window: MainWindow, workers: list[Callable[[], None]]) -> tuple[float, float, float]:
    """Paint the window once while each worker does a fixed sum. Returns the stall, the time and the CPU time."""
    threads = [threading.Thread(target=work) for work in workers]

    def begin() -> None:
        for thread in threads:
            thread.start()
        window.repaint()

    cpu = time.process_time()
    timing = measure(begin, lambda: not any(thread.is_alive() for thread in threads))
    return timing.longest_stall, timing.seconds, time.process_time() - cpu


def _add() -> None:
    total = 0
    for number in range(_ADDITIONS):
        total += number


def _add_in_one_call() -> None:
    """It cannot give up the GIL, so the window waits for all of it: the worst case for a wait that spins."""
    sum(range(3 * _ADDITIONS))


if __name__ == "__main__":
    main()
