"""Finding the files that some paths stand for."""

import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from nlpstudio.core.errors import FileError
from nlpstudio.core.progress import Progress
from nlpstudio.core.text.readers.limits import MAX_FOLDER_DEPTH, too_deep
from nlpstudio.core.text.readers.recognition import is_junk, is_mostly_text
from nlpstudio.core.text.readers.source import printable, unreadable
from nlpstudio.core.text.tokenizer import refuse_oversize


class Found(NamedTuple):
    path: Path
    name: str  # for the user: the way to it from the folder that was opened
    size: int


def find_files(paths: Sequence[Path], skipped: list[FileError], progress: Progress) -> list[Found]:
    """Each file once, in the order of the paths and then of the names."""
    are_folders = [os.path.isdir(path) for path in paths]  # noqa: PTH112 (Path.is_dir raises without permission)
    found: dict[str, Found] = {}
    text_bytes = 0
    for root, is_folder in zip(paths, are_folders, strict=True):
        # Folders that are opened together are told apart, and so labelled, by their own names.
        start = f"{title(root)}/" if sum(are_folders) > 1 else ""
        real = os.path.realpath(root)
        for identity, name in _walk(real, start, skipped) if is_folder else [(real, title(root))]:
            progress(0, "Looking for files")
            if identity in found:
                continue
            path = Path(identity) if is_folder else root
            try:
                status = path.stat()
            except OSError as error:
                skipped.append(unreadable(name, error))
                continue
            if is_folder and not stat.S_ISREG(status.st_mode):  # reading a pipe would wait for ever
                kind = "a link to a folder, which is not followed" if path.is_dir() else "not an ordinary file"
                skipped.append(FileError(name, f"is {kind}"))
                continue
            found[identity] = Found(path, name, status.st_size)
            refuse_oversize(text_bytes := text_bytes + status.st_size * is_mostly_text(name))
    return list(found.values())


def title(path: Path) -> str:
    return printable(Path(os.path.abspath(path)).name or str(path))  # noqa: PTH100 (a link keeps its own name)


def _walk(folder: str, start: str, skipped: list[FileError], depth: int = 0) -> Iterator[tuple[str, str]]:
    """The real path and the name of each file: a folder's own first, then those of its sub-folders."""
    name = start.rstrip("/") or title(Path(folder))
    if depth > MAX_FOLDER_DEPTH:
        skipped.append(FileError(name, too_deep(MAX_FOLDER_DEPTH)))
        return
    try:
        with os.scandir(folder) as listing:
            entries = sorted((entry.is_dir(follow_symlinks=False), entry.name, entry) for entry in listing)
    except OSError as error:
        skipped.append(unreadable(name, error))
        return
    for is_folder, own_name, entry in entries:
        if is_junk(own_name):
            continue
        if is_folder:
            yield from _walk(entry.path, f"{start}{printable(own_name)}/", skipped, depth + 1)
        else:
            yield os.path.realpath(entry) if entry.is_symlink() else entry.path, start + printable(own_name)
