"""What a user does in the Spelling tab."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtTest import QTest

from benchmarks.driving import Step
from nlpstudio.core.corpus.sample import read_sample
from nlpstudio.ui.window import MainWindow


def steps(window: MainWindow) -> Iterator[Step]:
    pages: Any = window.pages
    yield "first check", partial(window.visit, "spelling")
    editor, speech = pages["spelling"].editor, read_sample().documents[-1].utf8.decode()
    yield f"paste {len(speech.split()):,} words", partial(editor.insertPlainText, speech)
    yield "type a non-word", partial(QTest.keyClicks, editor, " teh ")
