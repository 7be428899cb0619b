"""What a user does in the Corpus tab."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from benchmarks.common import sample_lines
from benchmarks.driving import Step, perform
from nlpstudio.ui.window import MainWindow


def steps(window: MainWindow) -> Iterator[Step]:
    page: Any = window.pages["corpus"]
    zipf = page.views.visit("Zipf")
    for level in ("characters", "bigrams", "trigrams", "words"):
        yield f"Zipf for {level}", partial(zipf.level.pick, level)
        if level != "characters":
            yield from _table_steps(window, level, zipf.table, (1, 3))
    yield "hover", lambda: (QTest.mouseMove(zipf.plot, zipf.plot.position(9).toPoint()), zipf.plot.repaint())
    yield "zoom, and redraw after an 80 ms pause", partial(_turn_wheel, zipf.plot)
    yield "click a word for its contexts", partial(zipf.choose, 0)
    yield "vocabulary growth", partial(page.views.visit, "Sparse data")
    for topic in ("spectrum", "unseen"):
        yield f"sparse data, {topic}", partial(page.views.current().topic.pick, topic)
    page.views.current().topic.pick("growth")
    yield "open the concordance", partial(page.views.visit, "Concordance")
    concordance = page.views.current()
    patterns = '[tag="JJ"] "people"', '[lemma="be"] [tag="VBN"]', r'"(.*)*(.*)*(.*)*\1\2\d"', "[]* [] []{0,40} </s>"
    for query in ("government", "of the", "*ing", "the * of", "*", *patterns, "the"):
        yield f"search for {query}", partial(concordance.query.setText, query)
    yield from _table_steps(window, "the lines for the", concordance.table, (0, 2))
    yield "sort them on a second word", partial(concordance.orders[0].pick, "R2")
    perform(window, partial(concordance.orders[0].pick, "-1"))
    yield "go to a line's document", partial(concordance.activate, 0)
    for title in ("Trends", "N-grams", "Collocations", "Profile", "Keywords", "Zipf"):
        yield title, partial(page.views.visit, title)
    yield "recount with other options", page.opener.options["punctuation"].click
    perform(window, page.opener.options["punctuation"].click)


def long_table_steps(window: MainWindow, folder: Path) -> Iterator[Step]:
    """With a spreadsheet of 500,000 short documents."""
    lines = sample_lines()
    rows = (f"{1900 + row % 120},{' '.join(lines[row % len(lines)].split()[:12])}\n" for row in range(500_000))
    path = folder / "rows.csv"
    path.write_text("".join(["year,text\n", *rows]), encoding="utf-8")
    perform(window, partial(window.visit, "corpus"))
    page: Any = window.pages["corpus"]
    yield "open 500,000 documents", partial(page.opener.open_paths, [path])
    yield "list 500,000 documents", partial(page.views.visit, "Documents")
    table = page.views.current().table
    yield from _table_steps(window, "500,000 documents", table, (0, 1, 2))
    yield "select 500,000 documents", table.view.selectAll


def _table_steps(window: MainWindow, name: str, table: Any, columns: tuple[int, ...]) -> Iterator[Step]:
    for place in columns:
        yield f"sort {name} by {table.model.columns[place].name}", partial(table.sort_by, place)
    perform(window, partial(table.sort_by, -1))
    yield f"filter {name}", partial(table.filter.setText, "ing")
    perform(window, table.filter.clear)


def _turn_wheel(plot: Any) -> None:
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(plot, QWheelEvent(plot.position(9), QPointF(), QPoint(), QPoint(0, 360), *plain))


def saving_steps(window: MainWindow, folder: Path) -> Iterator[Step]:
    page = window.pages["corpus"]
    for name, ask in {"a.png": page.save_figure, "a.pdf": page.save_figure, "a.xlsx": page.save_table}.items():
        perform(window, ask)
        dialog = next(each for each in window.findChildren(QFileDialog) if each.isVisible())
        if field := dialog.findChild(QLineEdit):  # a native dialog cannot be filled in
            field.setText(str(folder / name))
            yield f"Save {name}", dialog.accept
        else:
            dialog.reject()
