"""Plain text."""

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
    blocks, size = [], 0
    for piece in pieces:
        blocks.append(piece.encode())
        refuse_oversize(size := size + len(blocks[-1]))
    return b"".join(blocks)  # releases the interpreter lock; a growing buffer would hold it and stall the window
