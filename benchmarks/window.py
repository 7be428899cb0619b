"""Every job, through the real window: how long it takes and the longest stall of the event loop."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from benchmarks.common import Inputs, report, texts_by_size
from benchmarks.driving import Step, perform
from benchmarks.tours import window as whole_window
from benchmarks.tours.corpus import long_table_steps, saving_steps
from nlpstudio.model.tabs import TABS
from nlpstudio.ui import app
from nlpstudio.ui.window import MainWindow

_CHEAP_CHANGES: dict[str, dict[str, object]] = {
    "corpus": {"view": "Zipf", "Zipf": {"level": "characters"}},
    "lm": {"view": "Next word", "Next word": {"context": "we must"}},
    "spelling": {"view": "Channel", "Channel": {"place": "start"}},
    "alignment": {"target": "extension"},
    "embeddings": {"view": "Neighbours", "Neighbours": {"word": "peace"}},
    "sentiment": {"view": "Review", "Review": {"review": "The plot was not very good."}},
    "syntax": {"view": "Automata", "Automata": {"input": "fox+PL"}},
}
_UNDOS = 9


def run(inputs: Inputs) -> None:
    """In processes of their own: the first only compiles kernels, and the peers' imports stay out."""
    command = [sys.executable, "-m", "benchmarks.window"]
    short, _, large = texts_by_size(inputs).values()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    subprocess.run([*command, large, short], check=True)


def main(*texts: str) -> None:
    os.environ["NLPSTUDIO_HOME"] = (home := tempfile.TemporaryDirectory()).name
    _, window = app.start()
    worst = 0.0
    for name, action in _steps(window, [Path(name) for name in texts], Path(home.name)):
        timing = perform(window, action)
        worst = max(worst, timing.longest_stall)
        report(name, f"{timing.seconds:.3f} s; longest stall {1000 * timing.longest_stall:.0f} ms")
    report("Longest stall of all", f"{1000 * worst:.0f} ms", "50 ms")
    _time_undo(window)
    window.close()
    window.runner.join()
    home.cleanup()


def _time_undo(window: MainWindow) -> None:
    """From the command until every plot on show is drawn and the window is painted."""
    perform(window, lambda: window.on_keeper(lambda storage: storage.start_afresh()))
    for tab in TABS:
        if change := _CHEAP_CHANGES.get(tab.key):
            perform(window, partial(window.visit, tab.key))
            view = {name: value for name, value in change.items() if name == "view"}
            perform(window, partial(window.workspace.restore, tab.key, view))
            perform(window, partial(window.workspace.restore, tab.key, change))
            times = []
            for _ in range(_UNDOS):
                timing = perform(window, window.workspace.undo)
                began = time.perf_counter()
                QApplication.processEvents()
                times.append(1000 * (timing.seconds + time.perf_counter() - began))
                assert window.workspace.history.undone[-1].path[0] == tab.key
                perform(window, window.workspace.redo)
            report(f"{tab.title}: Undo is drawn", f"{median(times):.0f} ms; at worst {max(times):.0f} ms", "50 ms")


def _steps(window: MainWindow, texts: list[Path], folder: Path) -> Iterator[Step]:
    yield "Start, and load the sample", lambda: None
    yield from saving_steps(window, folder)
    yield from _tours("sample", window)
    yield from whole_window.steps(window)
    for path in texts:
        window.visit("corpus", lambda page: page.views.visit("Zipf"))
        perform(window)
        yield f"{path.stem}: open", partial(window.pages["corpus"].opener.open_paths, [path])
        yield from _tours(path.stem, window)
    yield from long_table_steps(window, folder)


def _tours(text: str, window: MainWindow) -> Iterator[Step]:
    for tab in TABS:
        for name, action in import_module(f"benchmarks.tours.{tab.key}").steps(window):
            yield f"{text}, {tab.title}: {name}", action


if __name__ == "__main__":
    main(*sys.argv[1:])
