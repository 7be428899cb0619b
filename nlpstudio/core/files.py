"""Where the studio's own files are, and how anything is saved."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from nlpstudio.core.errors import FileError, os_reason

DRAFTS = ".nlpstudio-*.part"  # files that are being written


def resource(name: str) -> Path:
    """A bundled file: inside the package when installed from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    home = package if (package / "resources").is_dir() else package.parent
    return home / "resources" / name


def user_file(name: str) -> Path:
    """A file in the user's own data folder, which may not exist yet."""
    folder = os.environ.get("NLPSTUDIO_HOME") or platformdirs.user_data_dir("nlpstudio", appauthor=False)
    return Path(folder, name)


@contextmanager
def saving(path: Path, *, make_folder: bool = False) -> Iterator[BinaryIO]:
    """Write a file atomically: `path` keeps its old content unless the block runs to its end."""
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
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
    draft = path.with_name(DRAFTS.replace("*", secrets.token_hex(4)))
    try:
        with draft.open("xb") as stream:
            with suppress(OSError):  # a new file, or a file system without permissions
                shutil.copymode(path, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
