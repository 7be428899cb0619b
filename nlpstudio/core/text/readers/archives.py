"""The files inside zip, tar and gzip files. Nothing is written to disk."""

import gzip
import io
import tarfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import IO, cast

from nlpstudio.core.errors import FileError
from nlpstudio.core.progress import part
from nlpstudio.core.text.readers.limits import MAX_ARCHIVE_DEPTH, refuse_overpacked
from nlpstudio.core.text.readers.recognition import archive_kind, is_junk
from nlpstudio.core.text.readers.source import Source, printable
from nlpstudio.core.text.readers.unpacking import guarded, open_member, open_zip, reporting_damage

_ENOUGH_TO_PROJECT = 1 << 23  # unpacked bytes


def files_in(source: Source, depth: int = 0) -> Iterator[Source]:
    """The file itself or, if it is an archive, its files. Each can be read until the next is asked for."""
    try:
        if (kind := archive_kind(source)) is None:
            yield source
        elif depth == MAX_ARCHIVE_DEPTH:
            raise source.error(f"is an archive inside {MAX_ARCHIVE_DEPTH} others, which is past the limit")
        else:
            for member in {"zip": _zip_members, "tar": _tar_members, "gz": _gzip_members}[kind](source):
                yield from files_in(member, depth + 1)
    except FileError as error:
        source.log.skip(error)


def _zip_members(source: Source) -> Iterator[Source]:
    with open_zip(source) as archive:
        members = [each for each in archive.infolist() if not each.filename.endswith(("/", "\\"))]
        members.sort(key=lambda each: (_steps(each.filename)[:-1], each.filename))  # as in a folder
        total, done = sum(each.file_size for each in members) + 1, 0
        for each in members:
            progress = part(source.progress, done / total, (done := done + each.file_size) / total)
            if member := _member(source, each.filename, each.file_size):
                member.progress = progress
                try:
                    stream = open_member(member, archive, each)
                except FileError as error:
                    source.log.skip(error)
                    continue
                with stream:
                    member.read = guarded(member, stream)
                    yield member


def _tar_members(source: Source) -> Iterator[Source]:
    with reporting_damage(source), tarfile.open(fileobj=_as_file(source), mode="r|", bufsize=1 << 16) as archive:
        for each in archive:
            if each.issparse():  # its holes take no room in the stream
                source.log.unpacked_bytes += each.size
            refuse_overpacked(source.name, max(each.size, source.log.unpacked_bytes))
            if each.isfile() and (member := _member(source, each.name, each.size)):
                member.read = guarded(member, cast(IO[bytes], archive.extractfile(each)))
                yield member


def _gzip_members(source: Source) -> Iterator[Source]:
    packed = _Blocks(source)
    with gzip.GzipFile(fileobj=cast(IO[bytes], packed), mode="rb") as stream:
        unpack = guarded(source, cast(IO[bytes], stream))

        def read(size: int) -> bytes:
            source.log.unpacked_bytes += len(block := unpack(size))
            refuse_overpacked(source.name, source.log.unpacked_bytes)
            if stream.tell() > _ENOUGH_TO_PROJECT:  # gzip's own record of the size wraps round at 4 GiB
                refuse_overpacked(source.name, stream.tell() * source.size / packed.consumed)
            return block

        name = source.name.rpartition(".")[0] if source.ending in ("gz", "tgz") else source.name
        yield _inside(source, name, 0, read)


def _member(archive: Source, path: str, size: int) -> Source | None:
    """None for junk. The caller says how it is read."""
    steps = _steps(printable(path))
    if not steps or any(map(is_junk, steps)):
        return None
    member = _inside(archive, "/".join([archive.name, *steps]), size, archive.read)
    member.folders = (*archive.folders, *steps[:-1])
    return member


def _inside(archive: Source, name: str, size: int, read: Callable[[int], bytes]) -> Source:
    """Its progress is that of the archive as a whole."""
    return replace(
        archive, name=name, size=size, read=read, file=None, position=0, progress=lambda *_: archive.report()
    )


def _steps(path: str) -> list[str]:
    return [step for step in path.replace("\\", "/").split("/") if step not in ("", ".", "..")]


def _as_file(source: Source) -> IO[bytes]:
    return cast(IO[bytes], _Blocks(source))


class _Blocks:
    """A source as the file that gzip and tarfile want."""

    def __init__(self, source: Source) -> None:
        self._blocks, self._block = source.blocks(), io.BytesIO()
        self.consumed = 0

    def read(self, size: int) -> bytes:
        data = self._block.read(size)
        while len(data) < size and (block := next(self._blocks, b"")):
            self._block = io.BytesIO(block)
            data += self._block.read(size - len(data))
        self.consumed += len(data)
        return data
