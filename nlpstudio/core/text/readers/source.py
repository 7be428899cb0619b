"""One file on its way to a reader, wherever it came from."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO

from nlpstudio.core.errors import FileError, os_reason
from nlpstudio.core.progress import Progress

BLOCK_BYTES = 1 << 20  # decoding and parsing hold the GIL, so long files go through in blocks


@dataclass(frozen=True)
class ReadOptions:
    """What the user has said about the files. None leaves it to be guessed."""

    encoding: str | None = None
    format: str | None = None  # a key of FORMATS
    text_column: str | None = None
    label_column: str | None = None  # "" for no labels


@dataclass
class Log:
    """What the files of one reading have in common."""

    skipped: list[FileError] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)  # an ordered set
    unpacked_bytes: int = 0

    def skip(self, error: FileError) -> None:
        self.skipped.append(FileError(error.name, error.reason))  # its traceback would keep the file's text alive


@dataclass
class Source:
    """It is read once, from start to end, so that nothing need be unpacked ahead of its reader."""

    name: str
    read: Callable[[int], bytes]
    size: int  # for progress only: 0 if unknown
    options: ReadOptions
    progress: Progress
    log: Log = field(default_factory=Log)
    file: IO[bytes] | None = None  # the same bytes, if they can be had in any order
    folders: tuple[str, ...] = ()  # those that lead to it from what the user opened
    glance: bool = False  # the start is enough, as for a preview
    position: int = 0
    encoding: str = "utf-8"  # what it has turned out to be, once it has been read as text

    @cached_property
    def head(self) -> bytes:
        """The first block."""
        return self._next_block()

    @cached_property
    def ending(self) -> str:
        _, dot, ending = self.name.rpartition("/")[2].rpartition(".")
        return ending.lower() if dot else ""

    def blocks(self) -> Iterator[bytes]:
        block = self.head
        while block:
            self.report()
            yield block
            block = self._next_block()

    def whole(self) -> IO[bytes]:
        """For the formats that keep their index at the end."""
        if self.file is None:
            self.file = io.BytesIO(b"".join(self.blocks()))
        self.file.seek(0)
        return self.file

    def report(self, share: float | None = None) -> None:
        """Say how far the reading is, which is also when it can be cancelled."""
        share = self.position / max(self.size, self.position, 1) if share is None else share
        self.progress(share, f"Reading {self.name}")

    def note(self, guess: str) -> None:
        self.log.notes[guess] = None

    def error(self, reason: str) -> FileError:
        return FileError(self.name, reason)

    def _next_block(self) -> bytes:
        try:
            block = self.read(BLOCK_BYTES)
        except OSError as error:
            raise unreadable(self.name, error) from error
        self.position += len(block)
        return block


def unreadable(name: str, error: OSError) -> FileError:
    return FileError(name, f"could not be read ({os_reason(error)})")


def printable(text: str) -> str:
    """Without the lone surrogates that file names and JSON escapes can hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()
