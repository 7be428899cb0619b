"""Photograph the real window for the manual. From the checkout: python -m scripts.screenshots

It needs a display. On a server, put `xvfb-run -s "-screen 0 1366x768x24"` in front.
"""

import os
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from benchmarks.driving import perform
from nlpstudio.core.files import resource
from nlpstudio.ui import app
from nlpstudio.ui.commands import Command
from nlpstudio.ui.window import MainWindow

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "images"
SIZE = 1280, 720

PICTURES: dict[str, tuple[str, dict[str, Any]]] = {
    "corpus": ("corpus", {"Zipf": {"filter": "freedom", "row": 284}}),
    "concordance": ("corpus", {"view": "Concordance", "Concordance": {"query": "freedom"}}),
    "search": ("corpus", {"Concordance": {"query": '[tag="JJ"] "people"', "shows_frequencies": True}}),
    "language": ("corpus", {"view": "Language"}),
    "lm": ("lm", {}),
    "byte-pairs": ("lm", {"view": "GPT"}),
    "add-one": ("lm", {"view": "Next word", "method": "add-one", "Next word": {"context": "we must", "word": "be"}}),
    "spelling": ("spelling", {}),
    "alignment": ("alignment", {}),
    "embeddings": ("embeddings", {}),
    "training": ("embeddings", {"view": "Training", "training_view": "Step through"}),
    "sentiment": ("sentiment", {}),
    "syntax": ("syntax", {}),
    "tagging": ("syntax", {"view": "Tagging"}),
    "parsing": ("syntax", {"view": "Parsing"}),
    "trees": ("syntax", {"Parsing": {"view": "Trees"}}),
}
"""The tab of each picture, and the fields that are set for it. They stay set for the pictures that follow."""


def photograph(window: MainWindow, name: str, subject: QWidget | None = None) -> None:
    """Save a picture of the window, or of another widget. A palette of 256 colours makes the file a third as large."""
    window.banner.hide()
    QTest.qWait(300)
    perform(window)
    path = FOLDER / f"{name}.png"
    (subject or window).grab().save(str(path))
    with Image.open(path) as picture:
        reduced = picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    reduced.save(path, optimize=True)


def photograph_teaching(window: MainWindow) -> None:
    """Presenting, a lesson's question, and setting homework."""
    perform(window, partial(window.visit, "lm"))
    perform(window, window.presenter.toggle)
    photograph(window, "presenting")
    perform(window, window.presenter.toggle)

    perform(window, lambda: window.on_guide(lambda guide: guide.open(resource("lessons/04-n-grams.toml"), 1)))
    photograph(window, "lesson")
    perform(window, lambda: window.on_guide(lambda guide: guide.leave()))

    commands = {each.text: each.run for each in window.homework.commands() if isinstance(each, Command)}
    perform(window, commands["&Set homework"])
    photograph(window, "homework", window.homework.panel)


def main() -> None:
    _, window = app.start()
    window.showNormal()  # on a small screen it starts maximized
    window.resize(*SIZE)
    perform(window, lambda: window.appearance.set_theme("light"))
    for name, (tab, fields) in PICTURES.items():
        perform(window, partial(window.visit, tab))
        perform(window, partial(window.pages[tab].restore, fields))
        photograph(window, name)
    photograph_teaching(window)
    window.close()
    window.runner.join()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["NLPSTUDIO_HOME"] = home
        main()
