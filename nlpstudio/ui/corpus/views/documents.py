"""The list of documents or of skipped files, over a reader."""

from typing import Any

from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextCursor

from nlpstudio.core.working import Working
from nlpstudio.model.corpus.documents import DocumentPage
from nlpstudio.model.corpus.lookup import CorpusResult
from nlpstudio.model.corpus.settings import DocumentsSettings
from nlpstudio.ui import theme
from nlpstudio.ui.corpus.views.reader import Reader
from nlpstudio.ui.corpus.views.view import CorpusView
from nlpstudio.ui.widgets.basics import ElidedLabel, button, card, column, row, split
from nlpstudio.ui.widgets.page import Page


class DocumentsView(CorpusView[DocumentsSettings, CorpusResult]):
    """The page in the reader is a result of its own."""

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page, "documents", name="documents")
        self.kind = self.form.picker("list", fitted=True)
        self.reader = Reader()
        self._place = ElidedLabel("note")
        self.earlier = button("Previous page", lambda: self._turn("earlier"), "compact")
        self.later = button("Next page", lambda: self._turn("later"), "compact")
        reading = card(row(self._place, self.earlier, self.later), self.reader)
        self._reading = page.new_output(
            self, lambda: self.settings.page(page.settings, self.form.shared), self._draw_page, self._clear_page
        )
        self._reading.cover(reading)
        self.do_without_plot()
        self.table.add_beside_filter(self.kind)
        self.setLayout(column(split(self.table, reading, (42, 58), stacked=True)))
        self.form.follow(
            lambda: self.kind.setItemText(1, f"Skipped files ({len(self.form.shared.whole.source.skipped):,})")
        )

    @property
    def working(self) -> Working:
        return self._reading.value.working if self._reading.value else super().working

    def chart(self, result: CorpusResult) -> str:
        return ""

    def point(self) -> None:
        if self._reading.current:
            self.table.select(self._reading.current.row)
        else:
            super().point()

    def choose(self, thing: int) -> None:
        self.page.leave_figure()
        self.form.amend(row=thing, passage=None, offset=None)

    def _turn(self, way: str) -> None:
        if self._reading.current:
            self.form.amend(offset=getattr(self._reading.current, way))

    def _draw_page(self, page: DocumentPage) -> None:
        marked = QTextCharFormat()
        marked.setBackground(QColor(theme.current().series[1]))
        marked.setForeground(QColor(theme.LIGHT.text))
        marked.setFontWeight(QFont.Weight.Bold)
        self.reader.clear()
        cursor = QTextCursor(self.reader.document())
        cursor.insertText(page.before, QTextCharFormat())
        place = cursor.position()
        cursor.insertText(page.hit, marked)
        cursor.insertText(page.after, QTextCharFormat())
        cursor.setPosition(place)
        self.reader.centre_on(cursor)
        self._place.setText(page.title)
        self.earlier.setEnabled(page.earlier is not None)
        self.later.setEnabled(page.later is not None)
        self.point()

    def _clear_page(self, message: str) -> None:
        self.reader.clear()
        self._place.setText(message)
        self.earlier.setEnabled(False)
        self.later.setEnabled(False)
