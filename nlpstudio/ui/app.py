"""Starting and ending the process that shows the window."""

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

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from nlpstudio.core.files import data_folder, make_private_folder, resource, user_file
from nlpstudio.core.version import __version__
from nlpstudio.ui.collector import Collector
from nlpstudio.ui.matplotlib_settings import ignore_matplotlib_settings
from nlpstudio.ui.preferences import log_file
from nlpstudio.ui.window import MainWindow

# With Python's 5 ms, every hand-over of the GIL from a busy worker delays the window by that much.
# On Windows, a thread spins while it waits for the GIL at any interval under 1 ms. It seldom waits long, though,
# and under Wine 1 ms stalled the window as badly as 5 ms: see benchmarks/switching.py.
_SWITCH_SECONDS = 0.00002


def run(application: QApplication, window: MainWindow) -> int:
    """Run the event loop until the window closes, and return the exit status."""
    signal.signal(signal.SIGINT, lambda *_: window.close())
    status = application.exec()
    if not window.runner.join():
        # A worker is inside the compiler, which cannot be interrupted, and must not meet the teardown.
        logging.shutdown()
        os._exit(status)
    return status


def start(paths: Sequence[Path] = ()) -> tuple[QApplication, MainWindow]:
    """Show the window, in a process set up as the user's is."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    _log_to_file()
    ignore_matplotlib_settings()
    application = QApplication(sys.argv[:1])
    application.setApplicationName("NLP Studio")
    application.setApplicationVersion(__version__)
    application.setWindowIcon(QIcon(str(resource("icon.svg"))))
    application.setStyle("Fusion")
    window = MainWindow(paths)
    Collector(window.runner)
    if not os.path.exists(user_file("last-state")):  # noqa: PTH110  # Path.exists raises if the home is unreadable
        window.offer_tour()

    def report(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
        window.runner.report_bug(error)

    sys.excepthook = report
    threading.excepthook = lambda failure: window.runner.report_bug(failure.exc_value or failure.exc_type())
    window.show()
    return application, window


def _log_to_file() -> None:
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    with suppress(OSError):  # without a writable home, the terminal is the log
        make_private_folder(data_folder())
        handlers.append(RotatingFileHandler(log_file(), maxBytes=1_000_000, backupCount=1, encoding="utf-8"))
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", handlers=handlers)
