"""Where the studio's own files are, and how anything is saved."""

import errno
import hashlib
import os
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from nlpstudio.core.errors import FileError, os_reason
from nlpstudio.core.part_files import new_part_file, remove_abandoned

_WAITS_FOR_READERS = (0, 0.01, 0.04, 0.15, 0.3, 0.5)  # seconds before each attempt


def resource(name: str) -> Path:
    """A bundled file: inside the package when installed from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    home = package if (package / "resources").is_dir() else package.parent
    return home / "resources" / name


def data_folder() -> Path:
    """The user's own data folder, which may not exist yet."""
    return Path(os.environ.get("NLPSTUDIO_HOME") or platformdirs.user_data_dir("nlpstudio", appauthor=False))


def user_file(name: str) -> Path:
    """A file in the data folder."""
    return data_folder() / name


def make_private(folder: Path) -> None:
    """Close a folder to other accounts, if it exists and is ours to close."""
    with suppress(OSError):
        mode = stat.S_IMODE(folder.stat().st_mode)
        if not mode & stat.S_ISVTX:  # a sticky folder, such as /tmp, is there for everybody
            folder.chmod(mode & ~(stat.S_IRWXG | stat.S_IRWXO))


def make_private_folder(folder: Path) -> None:
    """Make a folder of the studio's. Neither it nor the data folder is open to other accounts afterwards."""
    if folder.is_relative_to(data_folder()):
        data_folder().mkdir(mode=stat.S_IRWXU, parents=True, exist_ok=True)
        make_private(data_folder())
    folder.mkdir(mode=stat.S_IRWXU, parents=True, exist_ok=True)
    make_private(folder)


def content_digest(content: bytes) -> bytes:
    """The `file_digest` of a file with this content."""
    return hashlib.sha256(content).digest()


def file_digest(path: Path) -> bytes | None:
    """The SHA-256 of a file, by which to tell later that it has changed. None if it cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").digest()
    return None


def refuse_if_changed(path: Path, digest: bytes | None) -> None:
    """Before writing over a file that had this digest when it was last read or written. A deleted one is no loss."""
    if path.is_file() and file_digest(path) != digest:  # one that can no longer be read may have changed too
        raise FileError(path.name, "was changed by another window or program, so it was not saved. Use Save as")


@contextmanager
def saving(path: Path, *, make_folder: bool = False) -> Iterator[BinaryIO]:
    """Write a file atomically: `path` keeps its old content unless the block runs to its end.

    `make_folder` is for the studio's own files, and makes their folder private.
    """
    try:
        if make_folder:
            make_private_folder(path.parent)
        if path.exists() and not os.access(path, os.W_OK):  # renaming over it would ignore that
            raise PermissionError(errno.EACCES, "it is read-only")
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with path.open("wb") as stream:
                yield stream
        else:
            with _replacing(path.resolve()) as stream:
                yield stream
    except OSError as error:
        raise FileError(str(path), f"could not be saved ({os_reason(error)})") from error


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    remove_abandoned(path.parent)
    part_file = new_part_file(path.parent)
    try:
        with part_file.open("xb") as stream:
            with suppress(OSError):  # a new file, or a file system without permissions
                shutil.copymode(path, part_file)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _replace(path, part_file)
    finally:
        part_file.unlink(missing_ok=True)


def _replace(path: Path, part_file: Path) -> None:
    """Windows refuses while either file is open. A virus scanner or a second window has it only for a moment."""
    for seconds in _WAITS_FOR_READERS:
        time.sleep(seconds)
        with suppress(PermissionError):
            part_file.replace(path)
            return
    raise PermissionError(errno.EACCES, "access was denied; if another program has it open, close it there")
