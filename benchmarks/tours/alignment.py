"""What a user does in the Alignment tab."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.driving import Step
from nlpstudio.core.corpus.sample import read_sample
from nlpstudio.ui.window import MainWindow


def steps(window: MainWindow) -> Iterator[Step]:
    pages: Any = window.pages
    speech = read_sample().documents[-1].utf8.decode()
    yield "first table", partial(window.visit, "alignment")
    for size in (30, 2000):
        yield f"{size} x {size}", partial(pages["alignment"].show_words, speech[:size], speech[size:][:size])
