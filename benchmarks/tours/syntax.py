"""What a user does in the Syntax tab."""

from collections.abc import Iterator
from functools import partial

from benchmarks.driving import Step
from nlpstudio.ui.window import MainWindow


def steps(window: MainWindow) -> Iterator[Step]:
    yield "open", partial(window.visit, "syntax")
