"""A workspace as one ZIP file. docs/workspaces.md describes the format."""

import zipfile
from contextlib import suppress
from pathlib import Path
from typing import IO, BinaryIO

from nlpstudio.core.errors import FileError, StudioError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.workspaces.checks import require
from nlpstudio.core.workspaces.packing import CHUNK_BYTES, Packer
from nlpstudio.core.workspaces.unpacking import FOREIGN, MAX_WEIGHT, PARTS, Unpacker, refusing_damage
from nlpstudio.core.workspaces.values import State

ENDING = "nlpstudio"
MANIFEST = "nlpstudio.json"
FREE_WEIGHT, MAX_RATIO = 64_000_000, 50  # a file may unpack to so many bytes, and so many times its size besides
_FIRST_NAME = 30  # where a ZIP file has the name of its first entry


def is_workspace(path: Path) -> bool:
    """By its ending, or by how it starts."""
    with suppress(OSError):
        return not path.is_dir() and (path.suffix.lower() == f".{ENDING}" or (path.is_file() and _starts_right(path)))
    return False


def write_workspace(state: State, stream: BinaryIO, progress: Progress = silent) -> None:
    packer = Packer(progress)
    manifest = packer.manifest(state)
    if packer.weight > MAX_WEIGHT:
        raise StudioError(f"A workspace holds up to {MAX_WEIGHT / 1e9:g} GB, and this is more. Use a smaller corpus.")
    total, done = sum(map(len, packer.parts.values())), 0
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, manifest)
        for name, data in packer.parts.items():
            archive.compression = zipfile.ZIP_STORED if name in packer.incompressible else zipfile.ZIP_DEFLATED
            with archive.open(f"{PARTS}/{name}", "w", force_zip64=len(data) > 1 << 30) as entry:
                for first in range(0, len(data), CHUNK_BYTES):
                    progress(done / total, "Saving the workspace")
                    done += entry.write(data[first : first + CHUNK_BYTES])
        size = sum(entry.compress_size for entry in archive.infolist())
        if (lacking := (packer.weight - FREE_WEIGHT) // MAX_RATIO + 1 - size) > 0:  # else it would look like a bomb
            archive.writestr("padding", bytes(lacking), zipfile.ZIP_STORED)


def read_workspace(path: Path, progress: Progress = silent) -> State:
    """Nothing is extracted, and no name in the file is used as a path."""
    with refusing_damage(path.name):
        if path.exists() and not path.is_file():
            raise FileError(path.name, FOREIGN)
        size = path.stat().st_size
        if not size:
            raise FileError(path.name, "is empty. Get a fresh copy of it")
        if size > _FIRST_NAME + len(MANIFEST) and not _starts_right(path) and not zipfile.is_zipfile(path):
            raise FileError(path.name, FOREIGN)
        with zipfile.ZipFile(path) as archive:
            if MANIFEST not in archive.namelist():
                raise FileError(path.name, FOREIGN)

            def entry(name: str) -> tuple[int, IO[bytes]]:
                found = archive.getinfo(name)
                # Python puts no bound on what the other methods unpack in one step.
                require(found.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), "it is not deflated")
                require(0 <= found.header_offset < size, "an entry lies outside it")
                return found.file_size, archive.open(found)

            return Unpacker(path.name, entry, FREE_WEIGHT + MAX_RATIO * size, progress).state(MANIFEST)


def _starts_right(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(_FIRST_NAME + len(MANIFEST))[_FIRST_NAME:] == MANIFEST.encode()
