"""Bytes to text, a block at a time."""

import codecs
import io
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

import charset_normalizer

from nlpstudio.core.text.readers.source import Source, printable

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16 LE)",
    "utf-16-be": "Unicode (UTF-16 BE)",
    "cp1252": "Western (Windows-1252)",
    "latin-1": "Western (ISO 8859-1)",
    "iso8859-15": "Western (ISO 8859-15)",
    "mac-roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "gb18030": "Chinese, simplified (GB 18030)",
    "cp950": "Chinese, traditional (Big5)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "koi8-u": "Cyrillic (KOI8-U)",
    "cp866": "Cyrillic (DOS 866)",
    "cp1253": "Greek (Windows-1253)",
    "iso8859-7": "Greek (ISO 8859-7)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp932": "Japanese (Shift JIS)",
    "euc-jp": "Japanese (EUC-JP)",
    "iso2022-jp": "Japanese (ISO-2022-JP)",
    "cp949": "Korean (EUC-KR)",
    "cp874": "Thai (Windows-874)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1258": "Vietnamese (Windows-1258)",
}
"""The encodings to offer, by Python's name. `ReadOptions` takes any other that Python knows."""

_GUESSABLE = ["utf_8", "utf_16", "cp1252"]  # unrestricted detection misreads ordinary Windows files
_MARKS = {codecs.BOM_UTF32_LE: "utf-32-le", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_DECLARATION = re.compile(rb"""<(?:\?xml[^>]{0,99}?encoding|meta[^>]{0,199}?charset)\s*=\s*["']?([\w-]+)""", re.I)
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_STRAY_NULS = 0.002  # old text files have the odd NUL; random bytes have twice this share
_STRAY_BYTES = 0.001  # the share that may be invalid in an encoding that was chosen or declared
_MOST_CHAOS = 0.5  # charset-normalizer's measure of how unlike text something is
_GLANCE_CHARACTERS = 30_000
_NOT_TEXT = "is not plain text (it holds binary data). If it should be, choose its format or encoding"
_REMEDY = "Choose its encoding, or save it as UTF-8"


def texts(source: Source, *, markup: bool = False, may_be_empty: bool = False) -> Iterator[str]:
    """The file's text in pieces. `markup` may declare its own encoding."""
    encoding = source.options.encoding or _declared_encoding(source.head, markup)
    blank = True
    for text in _decoded(source, encoding) if encoding else _guessed(source):
        if "\0" in text and text.count("\0") > max(1, len(text) * _STRAY_NULS):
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


def _declared_encoding(head: bytes, markup: bool) -> str | None:
    if head.startswith(tuple(_MARKS)):
        return next(encoding for mark, encoding in _MARKS.items() if head.startswith(mark))
    if not markup or head.startswith(codecs.BOM_UTF8) or not (match := _DECLARATION.search(head, 0, 4096)):
        return None
    name = match[1].decode().lower()
    if name.startswith("utf"):  # editors write this whatever they save, and guessing covers it
        return None
    return "cp1252" if name in ("iso-8859-1", "latin1", "us-ascii") else name  # as browsers read them


def _decoded(source: Source, encoding: str) -> Iterator[str]:
    source.encoding = encoding
    try:
        "a".encode(encoding)  # refuses codecs, such as "zip", that are not for text
        decoder = codecs.getincrementaldecoder(encoding)("replace")
        for block in source.blocks():
            if (text := decoder.decode(block)).count("\ufffd") > len(
                text
            ) * _STRAY_BYTES and "\ufffd".encode() not in block:
                raise UnicodeError
            yield printable(text)
        yield decoder.decode(b"", final=True)
    except LookupError:
        raise source.error(f"cannot be read as “{encoding}”, which is not a known encoding. {_REMEDY}") from None
    except UnicodeError:
        raise source.error(f"is not text in {ENCODINGS.get(encoding, encoding.upper())}. {_REMEDY}") from None


def _guessed(source: Source) -> Iterator[str]:
    for block in _whole_characters(source.blocks()):
        # With no threshold, every encoding that fits is returned. The library's own ranking
        # can put Windows-1252 above valid UTF-8 that has unusual accents.
        fitting = charset_normalizer.from_bytes(
            block, cp_isolation=_GUESSABLE, threshold=math.inf, preemptive_behaviour=False
        )
        match = min(fitting, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
        is_utf8 = match is not None and "utf_8" in match.could_be_from_charset
        if match is None or (not is_utf8 and match.chaos > _MOST_CHAOS):
            unknown = f"is not text in UTF-8, UTF-16 or Windows-1252. {_REMEDY}"
            raise source.error(_NOT_TEXT if b"\0" in block else unknown)
        if not is_utf8:
            source.encoding = "cp1252"
            source.note("Text that is not valid UTF-8 was read as Windows-1252.")
        yield str(match)


def _whole_characters(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The blocks, each with the rest of a UTF-8 character that its end cut."""
    taken = 0
    for block, following in pairwise(chain(blocks, [b""])):
        needed = len(following[:3]) - len(following[:3].lstrip(_CONTINUATION_BYTES))
        yield block[taken:] + following[:needed]
        taken = needed
