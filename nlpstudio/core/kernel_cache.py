"""Checking the files in which numba keeps a compiled function.

numba trusts them: an empty one raises, and a garbled one is run as machine code. So a checksum is kept beside them.
"""

import glob
import zlib
from contextlib import suppress
from pathlib import Path


class CacheFiles:
    """The index (.nbi) and data (.nbc) files of one function. `name` is its module's name, a dot, and its own.

    The checksum goes on from `source_checksum`, so the files no longer match it once their source has changed.
    """

    def __init__(self, folder: Path, name: str, source_checksum: int) -> None:
        self._folder = folder
        self._pattern = f"{glob.escape(name)}-*.nb[ic]"
        self._checksum_file = folder / f"{name}.crc"
        self._source_checksum = source_checksum

    def are_as_recorded(self) -> bool:
        """Whether they were recorded, and have not changed since."""
        try:
            return self._checksum_file.read_bytes() == self._checksum()
        except OSError:
            return False

    def remove_if_damaged(self) -> None:
        """Delete them unless they are as they were recorded. Raises `OSError` if they cannot be deleted."""
        if not self.are_as_recorded():
            for path in self._folder.glob(self._pattern):
                path.unlink(missing_ok=True)

    def record(self) -> None:
        """Take them to be sound as they are now."""
        if not self.are_as_recorded():
            with suppress(OSError):  # without a checksum, the next run compiles again
                self._checksum_file.unlink(missing_ok=True)  # it may be read-only
                self._checksum_file.write_bytes(self._checksum())

    def _checksum(self) -> bytes:
        paths = sorted(self._folder.glob(self._pattern))
        if {path.suffix for path in paths} != {".nbi", ".nbc"}:  # another process may have deleted them
            raise FileNotFoundError(self._pattern)
        checksum = self._source_checksum
        for path in paths:
            checksum = zlib.crc32(path.read_bytes(), checksum)
        return f"{checksum:08x}".encode("ascii")
