"""Bytes to text, a block at a time. chardet names the encoding."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from nlpstudio.core.text.readers.encodings import GUESSABLE, encoding_title, is_unicode
from nlpstudio.core.text.readers.source import Source, printable

_DECLARATION_BYTES = 4096  # as far as chardet looks for the encoding that a page declares
_SAMPLE_BYTES = 200_000  # as far as it looks at all
_ASCII = rb"[\t-\r -~]"
_LONG_ASCII = re.compile(rb"(?<!%b)(%b{64})(?:%b{64})+(?=%b{64})" % (_ASCII, _ASCII, _ASCII, _ASCII))
_STRAY_NULS = 0.002  # old text files have the odd NUL; random bytes have twice this share
_STRAY_BYTES = 0.001  # the share that may be invalid in the file's encoding
_ODDS_AGAINST_A_CHOICE = 5  # sound UTF-8 characters to each stray byte, before a chosen code page is doubted
_GLANCE_CHARACTERS = 30_000
_NOT_TEXT = "is not plain text (it holds binary data). If it should be, choose its format or encoding"
_IF_GUESSED_WRONGLY = "If letters look wrong, save the file as UTF-8 and open it again."
_REPLACED = "Bytes that are not text were replaced by \ufffd."


def texts(source: Source, *, markup: bool = False, may_be_empty: bool = False) -> Iterator[str]:
    """The file's text in pieces. `markup` may declare an encoding that is too rare to guess."""
    blank = True
    for text in _pieces(source, markup):
        if "\0" in text and _are_many(text.count("\0"), len(text), _STRAY_NULS):
            raise source.error(_NOT_TEXT)
        text = text.removeprefix("\ufeff") if blank else text  # noqa: PLW2901
        blank = blank and not text.strip()
        if source.glance and not blank and len(text) > _GLANCE_CHARACTERS:
            yield text[: text.rfind("\n", 0, _GLANCE_CHARACTERS) + 1 or _GLANCE_CHARACTERS]
            return
        yield text
    if blank and not may_be_empty:
        raise source.error("is empty")


def lines(pieces: Iterable[str]) -> Iterator[str]:
    """Each line, with any kind of line end made into a line feed."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished: list[str] = []
    for piece in pieces:
        *whole, rest = newlines.decode(piece).split("\n")
        if whole:
            whole[0], unfinished = "".join([*unfinished, whole[0]]), []
            yield from [f"{line}\n" for line in whole]
        unfinished.append(rest)
    if last := "".join([*unfinished, newlines.decode("", final=True)]):
        yield last


def count_lines(text: bytes) -> int:
    """The number of line feeds. `bytes.count` takes ten times as long."""
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n")))


def guess_encoding(sample: bytes, *, markup: bool = False) -> str | None:
    """Python's name for the encoding, or None for binary data."""
    import chardet  # it takes a tenth of a second to load, which a file of ASCII does not need

    found = chardet.detect(
        sample,
        include_encodings=None if markup else GUESSABLE,
        prefer_superset=True,  # a page that declares ISO 8859-1 is read as Windows-1252, as browsers do
        compat_names=False,
        no_match_encoding=None,
    )
    return found["encoding"]


def _pieces(source: Source, markup: bool) -> Iterator[str]:
    """The encoding is left open for as long as the file is ASCII, which may be megabytes."""
    _refuse_unknown_encoding(source)
    blocks = source.blocks()
    line = 1
    passed = b""  # the start of the file, once it has gone by
    for block in blocks:
        if _is_plain_ascii(block):
            yield block.decode("ascii")
            line += count_lines(block)
            passed = source.head[:_DECLARATION_BYTES]
            continue
        following = next(blocks, b"")  # the first accent may be at the very end of its block
        sample = _sample(passed + block + following[:_SAMPLE_BYTES], markup)
        source.encoding = _encoding(source, sample, markup)
        rest: Iterable[bytes] = chain([block, following], blocks)
        if not is_unicode(source.encoding):
            rest = _refusing_damaged_utf8(source, rest, line)
        yield from _decoded(source, rest, line)


def _is_plain_ascii(block: bytes) -> bool:
    """UTF-16 and ISO-2022-JP can also do with the bytes of ASCII. Their NULs and escapes give them away."""
    has_nuls = b"\0" in block and _are_many(block.count(0), len(block), _STRAY_NULS)
    has_escapes = b"\x1b" in block and b"\x1b$" in block
    return block.isascii() and not has_nuls and not has_escapes


def _are_many(count: int, total: int, share: float) -> bool:
    return count > max(1, total * share)


def _sample(data: bytes, markup: bool) -> bytes:
    """chardet weighs the first 16 KB only, and ASCII drowns a few accents. So each long run of it loses its middle."""
    kept = _DECLARATION_BYTES if markup else 0
    return data[:kept] + _LONG_ASCII.sub(rb"\1", data[kept:])


def _encoding(source: Source, sample: bytes, markup: bool) -> str:
    """The user's choice is for the files that are not Unicode, since a folder may hold both kinds."""
    guess = guess_encoding(sample, markup=markup)
    if guess and is_unicode(guess):
        return guess
    if encoding := source.options.encoding or guess:
        return encoding
    raise source.error(_NOT_TEXT)


def _decoded(source: Source, blocks: Iterable[bytes], line: int) -> Iterator[str]:
    """`line` is the number of the line that the blocks start in."""
    decoder = codecs.getincrementaldecoder(source.encoding)()
    for block in chain(filter(None, blocks), [b""]):
        state = decoder.getstate()
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeDecodeError:
            decoder.setstate(state)
            decoder.errors = "replace"
            text = decoder.decode(block, final=not block)
            decoder.errors = "strict"
            _report_stray_bytes(source, text, line)
        except UnicodeError:  # "utf-16" was chosen for a file that has no byte-order mark
            raise source.error(_not_in_encoding(source, line)) from None
        line += text.count("\n")
        if not is_unicode(source.encoding) and not source.options.encoding:
            source.note(f"Text that is not Unicode was read as {encoding_title(source.encoding)}.")
            source.note(_IF_GUESSED_WRONGLY)
        yield printable(text)


def _report_stray_bytes(source: Source, text: str, first_line: int) -> None:
    line = _line_of_stray_byte(text, first_line)
    if _are_many(text.count("\ufffd"), len(text), _STRAY_BYTES):
        raise source.error(_not_in_encoding(source, line))
    if not any(note.startswith(_REPLACED) for note in source.log.notes):
        source.note(f"{_REPLACED} The first is in line {line:,} of {source.name}.")


def _refusing_damaged_utf8(source: Source, blocks: Iterable[bytes], first_line: int) -> Iterator[bytes]:
    """For chardet, one stray byte rules UTF-8 out. In a code page, every other accent would then be garbled."""
    odds = _ODDS_AGAINST_A_CHOICE if source.options.encoding else 1
    sound = stray = line = 0
    for block in blocks:
        text = block.decode("utf-8", "replace")
        invalid = text.count("\ufffd") - block.count("\ufffd".encode())
        stray += invalid
        sound += len(text) - len(text.encode("ascii", "ignore")) - invalid
        line = line or _line_of_stray_byte(text, first_line)
        if stray and sound >= odds * stray:
            raise source.error(f"looks like UTF-8, but line {line:,} has a byte that is not. Mend it, or choose UTF-8")
        yield block


def _refuse_unknown_encoding(source: Source) -> None:
    chosen = source.options.encoding or "utf-8"
    try:
        "a".encode(chosen)  # also refuses codecs, such as "zip", that are not for text
    except (LookupError, UnicodeError):
        raise source.error(f"cannot be read as “{chosen}”, which is not a known encoding. Choose another") from None


def _line_of_stray_byte(text: str, first_line: int) -> int:
    return first_line + text.count("\n", 0, text.find("\ufffd"))


def _not_in_encoding(source: Source, line: int) -> str:
    title = encoding_title(source.encoding)
    return f"is not text in {title} at line {line:,}. Choose its encoding, or save it as UTF-8"
