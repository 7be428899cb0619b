"""The studio, started as a user starts it, with an observer that prints when things happen."""

import sys
import time

from PySide6.QtCore import QTimer

from benchmarks.driving import is_settled, perform
from nlpstudio.ui import app
from nlpstudio.ui.preparation import Preparation
from nlpstudio.ui.system_check import why_no_window
from nlpstudio.ui.window import MainWindow


def main(scenario: str) -> int:
    if problem := why_no_window():
        sys.exit(problem)
    application, window = app.start()
    Preparation(window.frame)
    timer = QTimer(interval=5)
    noted: set[str] = set()

    def note(event: str) -> None:
        if event not in noted:
            noted.add(event)
            print(event, time.time(), flush=True)

    def close() -> None:
        note("closing")
        window.close()

    def watch() -> None:
        if window.windowHandle().isExposed():
            note("window")
        if is_settled(window):
            note("plot")
            timer.stop()
            _visit(window, scenario)
            QTimer.singleShot(0 if scenario in ("corpus", "warm") else 200, close)

    timer.timeout.connect(watch)
    timer.start()
    return app.run(application, window)


def _visit(window: MainWindow, scenario: str) -> None:
    if scenario != "warm":
        window.visit(scenario)
        return
    perform(window, lambda: window.visit("lm"))
    perform(window, lambda: window.visit("embeddings"))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
