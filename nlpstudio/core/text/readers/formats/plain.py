"""Plain text."""

import io
from collections.abc import Iterable

from nlpstudio.core.text.documents import Document
from nlpstudio.core.text.readers.gutenberg import book
from nlpstudio.core.text.readers.source import Source
from nlpstudio.core.text.tokenizer import refuse_oversize


def read(source: Source, pieces: Iterable[str]) -> list[Document]:
    """Text that the user has called plain is left exactly as it is."""
    text = utf8(pieces)
    return [Document(source.name, text) if source.options.format == "plain" else book(source, text, {})]


def utf8(pieces: Iterable[str]) -> bytes:
    text = io.BytesIO()  # grows in place, where joining a list would hold the text twice
    for piece in pieces:
        text.write(piece.encode())
        refuse_oversize(text.tell())
    return text.getvalue()
