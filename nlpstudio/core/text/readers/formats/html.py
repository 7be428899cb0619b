"""Web pages: the text that a browser would show, less the code."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from html import unescape

from nlpstudio.core.text.documents import Document
from nlpstudio.core.text.readers.decoding import texts
from nlpstudio.core.text.readers.gutenberg import book
from nlpstudio.core.text.readers.limits import MAX_HTML_DEPTH, too_deep
from nlpstudio.core.text.readers.markup import BLOCKS
from nlpstudio.core.text.readers.paragraphs import Paragraphs
from nlpstudio.core.text.readers.source import Source

_NOT_TEXT = frozenset("script style template noscript svg math iframe select textarea title rt rp".split())
_CODE_TAGS = ("code", "samp", "kbd")
# What highlighters and documentation tools call a <pre> of code, or the element round it.
_CODE_CLASS = re.compile(
    r"(?<![a-z])(?:(?:source)?code|highlight|prettyprint|programlisting|hljs|brush:|lang(?:uage)?-|src-)", re.I
)
# What publishers' tools call the mark of a note, or of a printed page, in a role, a type or a class.
_MARK_NAMES = frozenset(
    """noteref doc-noteref footnote-ref footnote-reference fnanchor doc-backlink footnote-back doc-pagebreak
    pagenum""".split()
)
_BLOCK_CHARACTERS = 1 << 16
# A named character, or a number that browsers read as Windows-1252. The commonest names need no help.
_REFERENCE = re.compile(r"&(?!amp;|lt;|gt;|quot;|nbsp;)(?i:[a-z][a-z0-9]{1,31}|#1[2-5][0-9]|#x[89][0-9a-f]);")
_LONGEST_REFERENCE = 34


def read(source: Source) -> list[Document]:
    return [document(source, texts(source, markup=True), {})]


def document(source: Source, pieces: Iterable[str], metadata: Mapping[str, str]) -> Document:
    utf8, title = text_and_title(source, pieces)
    return book(source, utf8, {"title": title, **metadata} if title else metadata)


def text_and_title(source: Source, pieces: Iterable[str]) -> tuple[bytes, str]:
    from lxml import etree

    page = _Page(source)
    # Without huge_tree, the parser gives up in silence at a long text or deep nesting.
    parser = etree.HTMLParser(target=page, encoding="utf-8", no_network=True, huge_tree=True)
    try:
        etree.parse(_Markup(source, pieces), parser)
    except etree.LxmlError as error:
        raise source.error(f"is not valid HTML ({error})") from error
    return page.paragraphs.take(), " ".join("".join(page.title).split())


def _is_mark(attributes: Mapping[str, str]) -> bool:
    kind = attributes.get("epub:type", "")
    names = f"{kind} {attributes.get('role', '')} {attributes.get('class', '')}".split()
    return kind == "pagebreak" or not _MARK_NAMES.isdisjoint(names)


class _Markup:
    """A page as a file for the parser to read.

    lxml for Windows has libxml2 2.11. Given a page through `feed`, that version obeys a <meta> charset over ours,
    and loses everything after a </script> that spans two blocks. It also knows only the references of HTML 4.
    """

    def __init__(self, source: Source, pieces: Iterable[str]) -> None:
        self._source = source
        self._blocks = _blocks(pieces)

    def read(self, _size: int) -> bytes:
        """lxml takes a block of any size, and an empty one as the end."""
        self._source.report()
        return _REFERENCE.sub(lambda found: _by_number(found[0]), next(self._blocks, "")).encode()


def _blocks(pieces: Iterable[str]) -> Iterator[str]:
    """None is empty, and none ends inside a character reference."""
    yield "\n"  # parsing nothing at all is an error
    held = ""
    for piece in pieces:
        for start in range(0, len(piece), _BLOCK_CHARACTERS):
            block = held + piece[start : start + _BLOCK_CHARACTERS]
            ampersand = block.rfind("&", -_LONGEST_REFERENCE)
            end = ampersand if ampersand >= 0 else len(block)
            held = block[end:]
            if end:
                yield block[:end]
    if held:
        yield held


@lru_cache(maxsize=1024)
def _by_number(reference: str) -> str:
    """What a browser shows for a reference, as references to Unicode's numbers."""
    return "".join(f"&#{ord(character)};" for character in unescape(reference))


class _Page:
    """Takes the parser's events, in which every element that starts also ends."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.paragraphs = Paragraphs()
        self.title: list[str] = []
        self._depth = self._hidden_from = self._pre_from = 0
        self._in_title = False
        self._wrapper_class = ""  # of the element that has just opened

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_HTML_DEPTH:
            raise self._source.error(too_deep(MAX_HTML_DEPTH))
        if self._hidden_from:
            return
        if tag in BLOCKS:
            self.paragraphs.end_paragraph()
        elif tag == "br":
            self.paragraphs.break_line()
        elif tag == "img":
            self.paragraphs.add(" ")
        elif tag == "sup":
            self.paragraphs.start_raised()
        own_class = attributes.get("class", "")
        is_mark = tag in ("a", "span") and _is_mark(attributes)
        is_code = (
            _CODE_CLASS.search(f"{own_class} {self._wrapper_class}")
            if tag == "pre"
            else self._pre_from and tag in _CODE_TAGS
        )
        self._wrapper_class = own_class
        if is_code:
            self._source.note("Blocks of code are left out.")
        elif tag == "pre":
            self._pre_from = self._pre_from or self._depth
        if is_code or is_mark or tag in _NOT_TEXT or "hidden" in attributes:
            self._hidden_from, self._in_title = self._depth, tag == "title" and not self.title

    def end(self, tag: str) -> None:
        if self._hidden_from == self._depth:
            self._hidden_from, self._in_title = 0, False
        elif tag in BLOCKS and not self._hidden_from:
            self.paragraphs.end_paragraph()
        elif tag == "sup" and not self._hidden_from:
            self.paragraphs.end_raised()
        if self._pre_from == self._depth:
            self._pre_from = 0
        self._depth, self._wrapper_class = self._depth - 1, ""

    def data(self, text: str) -> None:
        if self._in_title:
            self.title.append(text)
        elif not self._hidden_from:
            (self.paragraphs.add_lines if self._pre_from else self.paragraphs.add)(text)

    def close(self) -> None:
        """lxml insists on it."""
