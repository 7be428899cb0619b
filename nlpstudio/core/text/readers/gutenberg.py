"""Project Gutenberg's header and licence, which are not part of the book."""

import re
from collections.abc import Iterator, Mapping

from nlpstudio.core.text.documents import Document
from nlpstudio.core.text.readers.source import BLOCK_BYTES, Source

_MARKER = re.compile(
    rb"\*\*\* ?(?:(START)|END) OF TH(?:E|IS) PROJECT GUTENBERG(?:[^*]{0,400}\*\*\*|[^\r\n]{0,400})"
    rb"|\*(END)[* ]THE SMALL PRINT![^\r\n]{0,400}"  # how the oldest books end their header
)
_SIGN_OFF = re.compile(rb"[\r\n]End of (?:the |this )?Project Gutenberg", re.IGNORECASE)
_FIELD = re.compile(rb"^(Title|Author|Language): *([^\r\n]{1,200})", re.MULTILINE)
_MARGIN_BYTES = 30_000  # the licence is 19 kB
_LONGEST_MARKER = 500


def book(source: Source, utf8: bytes, metadata: Mapping[str, str]) -> Document:
    """The document of a text, without the boilerplate if it has any."""
    margins = utf8[:_MARGIN_BYTES], utf8[-_MARGIN_BYTES:]
    if not any(b"*" in margin and _MARKER.search(margin) for margin in margins):
        return Document(source.name, utf8, metadata)
    spans, start = [], 0
    inside = True
    for marker in _markers(source, utf8):
        if marker.lastindex:
            start = marker.end()
        elif inside:
            spans.append((start, marker.start()))
        inside = bool(marker.lastindex)
    if inside:
        spans.append((start, len(utf8)))
    header = utf8[: min(spans[0][0], _MARGIN_BYTES)]
    fields = {key.decode().lower(): value.decode(errors="ignore").strip() for key, value in _FIELD.findall(header)}
    source.note("Project Gutenberg’s header and licence are left out.")
    view = memoryview(utf8)
    text = b"\n\n".join(view[start : _before_sign_off(utf8, start, stop)] for start, stop in spans)
    return Document(source.name, text.strip(), {**metadata, **fields})


def _markers(source: Source, utf8: bytes) -> Iterator[re.Match[bytes]]:
    """All of them, since people join books into one file."""
    for start in range(0, len(utf8), BLOCK_BYTES):
        source.report()
        found = _MARKER.finditer(utf8, start, start + BLOCK_BYTES + _LONGEST_MARKER)
        yield from (marker for marker in found if marker.start() < start + BLOCK_BYTES)


def _before_sign_off(utf8: bytes, start: int, stop: int) -> int:
    sign_off = _SIGN_OFF.search(utf8, max(start, stop - 1000), stop)
    return sign_off.start() if sign_off else stop
