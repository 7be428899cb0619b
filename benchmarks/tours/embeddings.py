"""What a user does in the Embeddings tab."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.driving import Step
from nlpstudio.ui.window import MainWindow


def steps(window: MainWindow) -> Iterator[Step]:
    pages: Any = window.pages
    yield "skip-gram", partial(window.visit, "embeddings")
    yield "neighbours", partial(pages["embeddings"].word.setText, pages["corpus"].overview.corpus.vocabulary.words[40])
