"""Starting and ending the process that shows the window."""

import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from nlpstudio import __version__
from nlpstudio.ui.preferences import log_file
from nlpstudio.ui.window import MainWindow

# With Python's 5 ms, every hand-over of the GIL from a busy worker delays the window by that much.
_SWITCH_SECONDS = 0.0002
_COLLECT_MILLISECONDS = 500
_YOUNG_COLLECTIONS = 60  # between full ones


def run_window(paths: Sequence[Path]) -> int:
    application, window = start(paths)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    status = application.exec()
    if not window.runner.shut_down():
        # A worker is inside the compiler, which cannot be interrupted, and must not meet the teardown.
        logging.shutdown()
        os._exit(status)
    return status


def start(paths: Sequence[Path] = ()) -> tuple[QApplication, MainWindow]:
    """Show the window, in a process set up as the user's is."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    _log_to_file()
    application = QApplication(sys.argv[:1])
    application.setApplicationName("NLP Studio")
    application.setApplicationVersion(__version__)
    application.setStyle("Fusion")
    _collect_garbage_on_timer(application)
    window = MainWindow(paths)

    def report(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
        window.runner.report_bug(error)

    sys.excepthook = report
    threading.excepthook = lambda failure: window.runner.report_bug(failure.exc_value or failure.exc_type())
    window.show()
    return application, window


def _log_to_file() -> None:
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    with suppress(OSError):  # without a writable home, the terminal is the log
        log_file().parent.mkdir(parents=True, exist_ok=True)
        handlers.append(RotatingFileHandler(log_file(), maxBytes=1_000_000, backupCount=1, encoding="utf-8"))
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", handlers=handlers)


def _collect_garbage_on_timer(application: QApplication) -> None:
    """Left to itself, the collector would destroy Qt objects on whichever thread set it off."""
    gc.disable()
    ticks = 0

    def collect() -> None:
        nonlocal ticks
        ticks += 1
        if gc.get_count()[0] > 50_000:
            # Only imports and the compiler make this many objects. They last, and visiting them stalls.
            gc.freeze()
        gc.collect(0 if ticks % _YOUNG_COLLECTIONS else 2)

    timer = QTimer(application, interval=_COLLECT_MILLISECONDS)
    timer.timeout.connect(collect)
    timer.start()
