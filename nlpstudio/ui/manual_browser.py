"""Showing a page of the manual, or the results of a search."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from string import Template

from PySide6.QtCore import QPoint, QRect, QRectF, QRegularExpression, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QFontDatabase,
    QImageReader,
    QPainter,
    QPixmap,
    QPixmapCache,
    QPyTextObject,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from nlpstudio.core.errors import StudioError
from nlpstudio.core.files import resource
from nlpstudio.core.manual import Hit, Page, read_page, search, word_patterns
from nlpstudio.core.wording import counted
from nlpstudio.ui import theme

RESULTS = QUrl("search:results")
_MOST_HITS = 25
_MOST_MARKS = 300
_REWRITES = {
    r"<pre>(.*?)\s*</code></pre>": r'<table width="100%"><tr><td class="code"><pre>\1</code></pre></td></tr></table>',
    r"<p><img": '<p class="picture"><img',
    r'(<h\d) id="(.*?)">(.*?)</h': r'\1><a name="\2">\3</a></h',
}
"""HTML as Qt's rich text needs it: only a table's cell has padding, and only a link can be an anchor."""


def address(path: Path, anchor: str = "") -> QUrl:
    """That of a page, or of one of its sections."""
    url = QUrl.fromLocalFile(path)
    if anchor:
        url.setFragment(anchor)
    return url


class Browser(QTextBrowser):
    """Qt keeps the history, with the place on each page. It asks `loadResource` for the text."""

    def __init__(self, pages: Sequence[Page]) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("The page of the manual")
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or each page is laid out twice
        self._pages = pages
        self._query = ""
        self._hits: list[Hit] = []
        self.document().documentLayout().registerHandler(QTextFormat.ObjectTypes.ImageObject, Pictures(self))
        self.horizontalScrollBar().rangeChanged.connect(self._offer_scroll_bar)
        self.anchorClicked.connect(self.follow)
        self.sourceChanged.connect(self._finish_layout)
        self.sourceChanged.connect(self._mark_words)

    def follow(self, url: QUrl) -> None:
        """Go to a page. A link to the web is the only kind that is handed to another program."""
        if url.scheme() in ("http", "https"):
            QDesktopServices.openUrl(url)
        else:
            self.setSource(url, QTextDocument.ResourceType.HtmlResource)

    def look_for(self, query: str) -> None:
        """List the sections that have these words. An empty query goes back to the page."""
        self._query = query.strip()
        self._hits = search(self._pages, query)
        if self.source() != RESULTS:
            if self._query:
                self.follow(RESULTS)
        elif self._query:
            self.reload()
        else:
            self.backward()
        self._mark_words()

    def open_best_hit(self) -> None:
        """Go to the first result of the search."""
        if self._hits:
            self.follow(address(self._hits[0].page.path, self._hits[0].section.anchor))

    @contextmanager
    def keeping_place(self) -> Iterator[None]:
        """Bring the paragraph that is at the top back there, once the page has been laid out anew."""
        paragraph = self.cursorForPosition(QPoint(0, 0)).blockNumber()
        yield
        self._finish_layout()
        block = self.document().findBlockByNumber(paragraph)
        top = self.document().documentLayout().blockBoundingRect(block).top()
        self.verticalScrollBar().setValue(round(top) if paragraph else 0)

    def restyle(self) -> None:
        """Take up the theme and the text size."""
        self.ensurePolished()
        fixed_font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        template = Template(resource("theme/manual.css").read_text(encoding="utf-8"))
        sheet = template.substitute(asdict(theme.current()), fixed_font=fixed_font, em=theme.em(self))
        if sheet != self.document().defaultStyleSheet():
            self.document().setDefaultStyleSheet(sheet)
            self.document().setDocumentMargin(theme.em(self, 1.6))
            if not self.source().isEmpty():
                self.reload()

    def loadResource(self, _: int, url: QUrl | str) -> str:
        url = QUrl(url)
        if url == RESULTS:
            return self._results()
        try:
            text = read_page(Path(url.toLocalFile()).resolve()).html
        except StudioError as error:
            return f"<p>{html.escape(str(error))}.</p>"
        for pattern, replacement in _REWRITES.items():
            text = re.sub(pattern, replacement, text, flags=re.DOTALL)
        return text

    def _results(self) -> str:
        if not self._hits:
            return "<h1>Nothing was found</h1><p>No section has all of these words. Try fewer or shorter words.</p>"
        parts = [f"<h1>Found in {counted(len(self._hits), 'section')}</h1>"]
        for hit in self._hits[:_MOST_HITS]:
            url = address(hit.page.path, hit.section.anchor)
            target = html.escape(url.toString(QUrl.ComponentFormattingOption.FullyEncoded))
            name = " › ".join(dict.fromkeys([hit.page.title, hit.section.heading]))
            parts.append(f'<p><a href="{target}"><b>{html.escape(name)}</b></a><br>{html.escape(hit.excerpt)}</p>')
        if len(self._hits) > _MOST_HITS:
            parts.append(f"<p>These are the best {_MOST_HITS}. Add a word to narrow the search.</p>")
        return "".join(parts)

    def _finish_layout(self) -> None:
        """Qt lays a page out bit by bit, and could not scroll back to a place that it has not reached."""
        layout = self.document().documentLayout()
        layout.documentSizeChanged.emit(layout.documentSize())

    def _offer_scroll_bar(self, _: int, overflow: int) -> None:
        """Qt's rounding can make a table a pixel too wide, which hides nothing but some of the margin."""
        hides_text = overflow > self.document().documentMargin()
        policy = Qt.ScrollBarPolicy
        self.setHorizontalScrollBarPolicy(policy.ScrollBarAsNeeded if hides_text else policy.ScrollBarAlwaysOff)

    def _mark_words(self) -> None:
        marks = []
        for cursor in islice(self._matches(), _MOST_MARKS):
            mark = QTextEdit.ExtraSelection()
            mark.cursor = cursor
            mark.format.setBackground(theme.tinted(theme.current().series[1], 0.35))
            marks.append(mark)
        self.setExtraSelections(marks)

    def _matches(self) -> Iterator[QTextCursor]:
        for pattern in word_patterns(self._query):
            expression = QRegularExpression(
                pattern.pattern, QRegularExpression.PatternOption.UseUnicodePropertiesOption
            )
            cursor = QTextCursor(self.document())
            while not (cursor := self.document().find(expression, cursor)).isNull():
                yield cursor


class Pictures(QPyTextObject):
    """Draws pictures no wider than the page. Qt would read them all at once, and scale them without smoothing."""

    def __init__(self, browser: QTextBrowser) -> None:
        super().__init__(browser)
        self._browser = browser

    def intrinsicSize(self, document: QTextDocument, _: int, picture: QTextFormat) -> QSizeF:
        size = QSizeF(QImageReader(self._path(picture)).size())
        room = max(document.textWidth() - 2 * document.documentMargin(), 1)
        return size * min(room / size.width(), 1)

    def drawObject(
        self, painter: QPainter, area: QRectF | QRect, _: QTextDocument, __: int, picture: QTextFormat
    ) -> None:
        box = QRectF(area).toRect()
        path = self._path(picture)
        width = round(box.width() * self._browser.devicePixelRatioF())
        key = f"{path} {width}"
        pixmap = QPixmap()
        if not QPixmapCache.find(key, pixmap):
            pixmap = QPixmap(path).scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            QPixmapCache.insert(key, pixmap)
        painter.drawPixmap(box, pixmap)
        painter.setPen(QColor(theme.current().edge))
        painter.drawRect(box.adjusted(0, 0, -1, -1))

    def _path(self, picture: QTextFormat) -> str:
        return self._browser.document().baseUrl().resolved(QUrl(picture.toImageFormat().name())).toLocalFile()
