"""Reading files and folders as documents."""

import codecs
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import charset_normalizer

from nlpstudio.core.errors import FileError, StudioError, os_reason
from nlpstudio.core.progress import Progress, part, silent
from nlpstudio.core.text.documents import Document, Reading
from nlpstudio.core.text.tokenizer import MAX_BYTES, refuse_oversize

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # unrestricted detection misreads ordinary Windows files
_BLOCK_BYTES = 1 << 21  # decoding holds the GIL, so long files go through in blocks
_STRAY_NULS = 0.002  # old text files have the odd NUL; random bytes have twice this share
_NOT_TEXT = "is not plain text (it holds binary data). Save it as a .txt file first"


def read_paths(paths: Sequence[Path], progress: Progress = silent) -> Reading:
    """Read files and folders, skipping the files that cannot be read unless that is all of them."""
    skipped: list[FileError] = []
    files: dict[Path, tuple[str, int]] = {}
    total = 0
    for path, name in (found for root in paths for found in _files(root, skipped)):
        progress(0, "Looking for files")
        try:
            if (identity := path.resolve()) not in files:
                files[identity if identity.exists() else path] = name, (size := path.stat().st_size)
                total += size
        except OSError as error:
            skipped.append(_unreadable(name, error))
        refuse_oversize(total)
    documents, done = [], 0
    for path, (name, size) in files.items():
        stage = part(progress, done / (total + 1), (done + size) / (total + 1))
        done += size
        try:
            documents.append(Document(name, read_utf8(path, name, stage)))
        except FileError as error:
            skipped.append(error)
    if not documents:
        raise _nothing_readable(paths, skipped)
    title = _printable(paths[0].absolute().name) if len(paths) == 1 else f"{len(documents):,} files"
    return Reading(title, documents, skipped)


def read_utf8(path: Path, name: str, progress: Progress = silent) -> bytes:
    """A text file's content in UTF-8. `name` stands for the file in messages."""
    pieces, done, blank = [], 0, True
    try:
        size = path.stat().st_size
        for block in _blocks(path):
            progress(done / max(size, done, 1), f"Reading {name}")
            refuse_oversize(done := done + len(block))
            match = charset_normalizer.from_bytes(block, cp_isolation=_ENCODINGS).best()
            if match is None and b"\0" not in block:
                raise FileError(name, "is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 first")
            if match is None or (text := str(match)).count("\0") > len(text) * _STRAY_NULS:
                raise FileError(name, _NOT_TEXT)
            blank = blank and not text.strip()
            pieces.append(text.encode())
    except OSError as error:
        raise _unreadable(name, error) from error
    if blank:
        raise FileError(name, "is empty")
    return b"".join(pieces)


def _blocks(path: Path) -> Iterator[bytes]:
    """The file in blocks of whole lines. UTF-16 comes whole, since only its start is marked."""
    with path.open("rb") as stream:
        while block := stream.read(_BLOCK_BYTES):
            if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                yield block + stream.read()
            else:
                yield block + stream.readline(MAX_BYTES)


def _files(root: Path, skipped: list[FileError]) -> Iterator[tuple[Path, str]]:
    """Each file at or under `root` with its name for the user, hidden ones left out."""
    if not os.path.isdir(root):  # noqa: PTH112 (Path.is_dir raises on a folder that may not be searched)
        yield root, _printable(root.name)
        return

    def note(error: OSError) -> None:
        skipped.append(_unreadable(_printable(Path(error.filename).name), error))

    for folder, subfolders, names in os.walk(root, onerror=note):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            name = _printable(path.relative_to(root).as_posix())
            if os.path.isfile(path):  # noqa: PTH113
                yield path, name
            else:  # reading a pipe would wait for ever
                skipped.append(FileError(name, "is not an ordinary file"))


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def _unreadable(name: str, error: OSError) -> FileError:
    return FileError(name, f"could not be read ({os_reason(error)})")


def _nothing_readable(paths: Sequence[Path], skipped: Sequence[FileError]) -> StudioError:
    if not skipped:
        return FileError(", ".join(_printable(path.absolute().name) for path in paths), "holds no files")
    if len(skipped) == 1:
        return skipped[0]
    return StudioError(f"None of the {len(skipped):,} files could be read. {summarize(skipped)}")


def summarize(skipped: Sequence[FileError], most: int = 3) -> str:
    """The first few skipped files and their reasons, on one line."""
    rest = f"; and {len(skipped) - most:,} more" if len(skipped) > most else ""
    return "; ".join(map(str, skipped[:most])) + rest
