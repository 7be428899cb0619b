"""Every job, through the real window: how long it takes and the longest stall of the event loop."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from benchmarks.common import Inputs, report
from benchmarks.driving import perform
from nlpstudio.core.corpus.sample import read_sample
from nlpstudio.ui import app
from nlpstudio.ui.window import MainWindow

Step = tuple[str, Callable[[], object]]


def run(inputs: Inputs) -> None:
    """In processes of their own: the first only compiles kernels, and the peers' imports stay out."""
    command = [sys.executable, "-m", "benchmarks.window"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    subprocess.run([*command, *([inputs.large] if inputs.large else [])], check=True)


def main(*large: str) -> None:
    os.environ["NLPSTUDIO_HOME"] = (home := tempfile.TemporaryDirectory()).name
    _, window = app.start()
    worst = 0.0
    for name, action in _steps(window, [Path(name) for name in large]):
        timing = perform(window, action)
        worst = max(worst, timing.longest_stall)
        report(name, f"{timing.seconds:.3f} s; longest stall {1000 * timing.longest_stall:.0f} ms")
    report("Longest stall of all", f"{1000 * worst:.0f} ms", "50 ms")
    window.close()
    home.cleanup()


def _steps(window: MainWindow, large: list[Path]) -> Iterator[Step]:
    yield "Start, and load the sample", lambda: None
    corpus: Any = window.pages["corpus"]
    yield from _corpus_steps(window, "sample")
    yield from _editing_steps(window)
    for path in large:
        yield (f"Open {path.name}", partial(window.visit, "corpus", methodcaller("open_paths", [path])))
        yield from _corpus_steps(window, path.name)
    short = " ".join(read_sample().documents[0].utf8.decode().split()[:200])
    yield "Paste 200 words", lambda: window.visit("corpus", lambda _: corpus.open_text(short))
    yield from _corpus_steps(window, "200 words")


def _corpus_steps(window: MainWindow, name: str) -> Iterator[Step]:
    pages: Any = window.pages
    table = pages["corpus"].table
    yield (
        f"{name}: sort by word",
        partial(table.view.horizontalHeader().setSortIndicator, 1, Qt.SortOrder.AscendingOrder),
    )
    yield f"{name}: filter the words", partial(table.filter.setText, "ing")
    table.view.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
    yield f"{name}: recount with other options", pages["corpus"].punctuation.click
    yield f"{name}: trigram model", partial(window.visit, "lm")
    yield f"{name}: 5-gram model", pages["lm"].order.group.button(5).click
    yield f"{name}: back to trigrams", pages["lm"].order.group.button(3).click
    for index in (2, 3):
        yield (
            f"{name}: {pages['lm'].smoothing.itemText(index)}",
            partial(pages["lm"].smoothing.setCurrentIndex, index),
        )
    yield f"{name}: next words", partial(pages["lm"].context.setText, f"{name} we must")
    yield f"{name}: skip-gram", partial(window.visit, "embeddings")
    yield (
        f"{name}: neighbours",
        partial(pages["embeddings"].word.setText, pages["corpus"].overview.corpus.vocabulary.words[40]),
    )


def _editing_steps(window: MainWindow) -> Iterator[Step]:
    pages: Any = window.pages
    yield "Spelling: first check", partial(window.visit, "spelling")
    editor = pages["spelling"].editor
    speech = read_sample().documents[-1].utf8.decode()
    yield f"Spelling: paste {len(speech.split()):,} words", partial(editor.insertPlainText, speech)
    yield "Spelling: type a non-word", partial(QTest.keyClicks, editor, " teh ")
    yield "Alignment: first table", partial(window.visit, "alignment")
    for size in (30, 2000):
        yield (
            f"Alignment: {size} x {size}",
            partial(pages["alignment"].show_words, speech[:size], speech[size : 2 * size]),
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
