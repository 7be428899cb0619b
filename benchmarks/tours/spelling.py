"""What a user does in the Spelling tab."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtTest import QTest

from benchmarks.driving import Step
from nlpstudio.core.corpus.sample import read_sample
from nlpstudio.core.spelling.suggester import CORRECTORS
from nlpstudio.ui.window import MainWindow


def steps(window: MainWindow) -> Iterator[Step]:
    yield "first check", partial(window.visit, "spelling")
    page, speech = window.pages["spelling"], read_sample().documents[-1].utf8.decode()
    yield f"paste {len(speech.split()):,} words", partial(page.editor.insertPlainText, speech)
    yield "type a non-word", partial(QTest.keyClicks, page.editor, " teh ")
    yield "next problem", page.problems.next_button.click
    for key in CORRECTORS:
        yield f"corrector {key}", partial(page.panel.corrector.pick, key)
    for title in ("Channel", "Evaluate", "Write"):
        yield title, partial(page.views.visit, title)
