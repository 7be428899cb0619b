"""Every feature's first use against its second, in a window that began with no compiled kernel a minute before."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path

import psutil

from benchmarks.common import Inputs, report
from benchmarks.driving import Step, perform
from benchmarks.stalls import measure
from benchmarks.tours.corpus import saving_steps
from nlpstudio.core.caching import CACHE
from nlpstudio.model.tabs import TABS
from nlpstudio.ui import app
from nlpstudio.ui.preparation import Preparation
from nlpstudio.ui.runner import Task
from nlpstudio.ui.window import MainWindow

_SHOWN = 8  # the uses that lose most


def run(inputs: Inputs) -> None:
    with tempfile.TemporaryDirectory() as kernels:
        environment = {**os.environ, "NUMBA_CACHE_DIR": kernels}
        subprocess.run([sys.executable, "-m", "benchmarks.first_use"], env=environment, check=True)


def main() -> None:
    """The text is short, so that the drift in a long job does not hide what its first use costs."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["NLPSTUDIO_HOME"] = home
        began = time.perf_counter()
        _, window = app.start()
        preparation = Preparation(window.frame)
        perform(window)
        waiting = measure(lambda: None, lambda: preparation.is_done, timeout=3600)
        report("From the first start until all is ready", f"{time.perf_counter() - began:.1f} s", "60 s")
        report("Longest stall while it gets ready", f"{1000 * waiting.longest_stall:.0f} ms", "33 ms")
        report("Memory once it is ready", f"{psutil.Process().memory_info().rss / 1e6:.0f} MB")

        first, compiled = _time_uses(window, Path(home, "first"))
        second, _ = _time_uses(window, Path(home, "second"))
        for name in sorted(first, key=lambda name: second[name] - first[name])[:_SHOWN]:
            report(name, f"{first[name]:.2f} s, then {second[name]:.2f} s", "within 0.3 s")
        report(f"Of {len(first)} first uses, those that compiled", ", ".join(compiled) or "none")
        window.close()
        window.runner.join()


def _time_uses(window: MainWindow, folder: Path) -> tuple[dict[str, float], list[str]]:
    """The seconds of each use, with no result kept from before; and the uses that needed the compiler."""
    from nlpstudio.core.kernels import watch_compiler

    seconds: dict[str, float] = {}
    compiled: list[str] = []
    changes: list[bool] = []
    stop_watching = watch_compiler(changes.append)
    for place, (name, action) in enumerate(_steps(window, folder)):
        changes.clear()
        seconds[f"{place}. {name}"] = perform(window, action).seconds
        if changes:
            compiled.append(name)
    stop_watching()
    return seconds, compiled


def _steps(window: MainWindow, folder: Path) -> Iterator[Step]:
    """The tours of the tabs, and then on a worker, the features that they leave out."""
    from benchmarks.features import uses
    from nlpstudio.core.corpus.sample import read_sample

    folder.mkdir()
    os.environ["NLPSTUDIO_HOME"] = str(folder / "home")  # where trained vectors and dictionaries are recalled from
    text = folder / "speeches.txt"
    text.write_bytes(b"\n\n".join(each.utf8 for each in read_sample().documents[-5:]))
    perform(window, lambda: window.on_keeper(lambda storage: storage.start_afresh()))
    CACHE.clear()
    yield "Open a text", partial(window.pages["corpus"].opener.open_paths, [text])
    yield from saving_steps(window, folder)
    for tab in TABS:
        for name, action in import_module(f"benchmarks.tours.{tab.key}").steps(window):
            yield f"{tab.title}: {name}", action
    task = Task(window.runner)
    for name, use in uses(text, folder):
        yield name, partial(_start, task, use)


def _start(task: Task, use: Callable[[], object]) -> None:
    task.start(lambda _: use(), lambda _: None)


if __name__ == "__main__":
    main()
