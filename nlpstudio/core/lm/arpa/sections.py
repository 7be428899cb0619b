"""Cutting an ARPA file into blocks of whole lines, each within one section, while it is being read."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from nlpstudio.core.text.readers.decoding import count_lines, texts
from nlpstudio.core.text.readers.source import Source
from nlpstudio.core.text.tokenizer import refuse_oversize

HIGHEST_ORDER = 12
_HEADING = re.compile(rb"\\(?:(\d{1,3})-grams:|end\\)[ \t]*(?=\n|\Z)")
_NOT_ARPA = "is not an ARPA model: it has no \\1-grams: section"
_DAMAGED = f"is cut short or damaged: it must list orders 1 to at most {HIGHEST_ORDER}, then \\end\\"


@dataclass(frozen=True)
class Block:
    """Some lines that follow one another in the file."""

    order: int  # of the n-grams in its section, or 0 before the first section
    text: bytes
    first_line: int


def read_blocks(source: Source) -> Iterator[Block]:
    """The file without its headings, as far as `\\end\\`. Even an empty section gives a block."""
    order = 0
    line = 1
    for text in _whole_lines(source):
        start = 0
        for heading in _headings(text):
            block = Block(order, text[start : heading.start()], line)
            yield block
            if order and not heading[1]:
                return
            order += 1
            if int(heading[1] or 0) != order or order > HIGHEST_ORDER:
                raise source.error(_NOT_ARPA if order == 1 else _DAMAGED)
            line += count_lines(block.text)
            start = heading.end()
        if text.endswith(b"\n"):  # else the file was cut off within this line
            block = Block(order, text[start:], line)
            yield block
            line += count_lines(block.text)
    raise source.error(_DAMAGED if order else _NOT_ARPA)


def _whole_lines(source: Source) -> Iterator[bytes]:
    """Pieces of UTF-8 that end in a line feed, and then whatever follows the last one."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished: list[bytes] = []
    size = 0
    for piece in texts(source):
        text = newlines.decode(piece).encode()
        size += len(text)
        refuse_oversize(size)
        whole, newline, rest = text.rpartition(b"\n")
        if newline:
            yield b"".join([*unfinished, whole, newline])
            unfinished.clear()
        unfinished.append(rest)
    yield b"".join(unfinished)


def _headings(text: bytes) -> Iterator[re.Match[bytes]]:
    """Looking for the backslash first is many times as fast as searching with the pattern."""
    line_start = 0
    while (backslash := text.find(b"\\", line_start)) >= 0:
        heading = _HEADING.match(text, backslash)
        if heading and not text[text.rfind(b"\n", 0, backslash) + 1 : backslash].strip():
            yield heading
        line_start = text.find(b"\n", backslash) + 1 or len(text)
