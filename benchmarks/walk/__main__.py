"""Walk the window at random. The exit status is 1 if anything went wrong."""

import argparse
import logging
import os
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

import nlpstudio.__main__ as program
from benchmarks.walk.clocks import counted_durations
from benchmarks.walk.sandbox import Sandbox, isolated
from benchmarks.walk.walker import Walker
from nlpstudio.cli.streams import use_utf8
from nlpstudio.model.tabs import TAB_KEYS
from nlpstudio.ui import app
from nlpstudio.ui.window import MainWindow


def main() -> int:
    """Start the program as the `nlpstudio` command does, with a walker in its event loop."""
    use_utf8()
    options = _options()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"  # which has a clipboard of its own
    if sys.platform == "win32":  # where that platform does not look for the system's fonts
        os.environ["QT_QPA_FONTDIR"] = str(Path(os.environ["WINDIR"], "Fonts"))
    run = app.run

    def walk(application: QApplication, window: MainWindow) -> int:
        with (options.log / "trace.txt").open("w", encoding="utf-8", buffering=1) as trace:
            walker = Walker(window, sandbox, options, trace)
            status = run(application, window)
            return status if walker.conclude() else 1

    with tempfile.TemporaryDirectory() as name, chdir(name), counted_durations():
        sandbox = Sandbox(Path(name, "sandbox"))  # menus name a file's folder, and the trace must repeat
        QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, str(sandbox.folder / "qt"))
        arguments = ["nlpstudio", str(sandbox.corpora[0])]
        with isolated(sandbox.folder), patch.object(app, "run", walk), patch.object(sys, "argv", arguments):
            status = program.main()
        logging.shutdown()  # Windows cannot delete the log while it is open
        return status


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.walk", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--actions", type=int, default=10_000)
    parser.add_argument("--tab", choices=TAB_KEYS, help="keep going back to this tab")
    parser.add_argument("--threads", action="store_true", help="let jobs run freely, so that a seed does not repeat")
    parser.add_argument("--log", type=Path, metavar="FOLDER", help="for the trace, and the steps before each fault")
    options = parser.parse_args()
    options.log = (options.log or Path(tempfile.mkdtemp(prefix="walk-"))).resolve()
    options.log.mkdir(parents=True, exist_ok=True)
    print(f"The trace is in {options.log}", flush=True)
    return options


if __name__ == "__main__":
    sys.exit(main())
