"""The last state, and a few set aside before it: manifests in one folder, which share their parts."""

import gzip
import io
import json
import re
import secrets
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from nlpstudio.core.errors import FileError, os_reason
from nlpstudio.core.files import saving
from nlpstudio.core.progress import Progress, silent, slices
from nlpstudio.core.workspaces.file import MANIFEST
from nlpstudio.core.workspaces.packing import CHUNK_BYTES, VERSION, Known, Packer
from nlpstudio.core.workspaces.salvage import salvage
from nlpstudio.core.workspaces.unpacking import MAX_WEIGHT, PARTS, SalvagingUnpacker, refusing_damage
from nlpstudio.core.workspaces.values import State

MOST_ASIDE = 8
_ASIDE = re.compile(r"aside-(?P<time>\d{19})(-lesson)?\.json")
_COPY = ".gz"  # after a manifest's name: a second copy, with the checksum that gzip adds
_PARTS_NAMED = re.compile(rb'"part": "([0-9a-f]{64})"')
_LISTS_NAMED = re.compile(rb'"list",\s+"part": "([0-9a-f]{64})"')
_OF_LESSON = "-lesson"  # these are counted apart, so that they never push out the user's own work
_ATTEMPTS, _REPLACED = "attempts", "replaced.json"


@dataclass(frozen=True)
class Aside:
    manifest: str
    seconds: float  # since 1970
    title: str


class LastState:
    """One writer at a time. A part is whole before a manifest names it, and goes only when none does."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._window = secrets.token_hex(8)
        self._seen = b""  # the manifest that this window last read or wrote
        self._known: Known = {}
        self._needs_of_lists: dict[str, set[str]] = {}

    def exists(self) -> bool:
        with suppress(OSError):
            return (self.folder / MANIFEST).exists()
        return False

    def read(self, progress: Progress = silent, manifest: str = MANIFEST) -> State:
        """All that is intact. If anything is not, the state has the key `losses`, which lists it."""
        name = "The stored work"
        with refusing_damage(name, remedy=""):  # there is no other copy to get
            content = _read_manifest(self.folder / manifest)
            if manifest == MANIFEST:
                self._seen = content

            def entry(wanted: str) -> tuple[int, IO[bytes]]:
                if wanted == manifest:
                    return len(content), io.BytesIO(content)
                path = self.folder / wanted
                return path.stat().st_size, path.open("rb")

            unpacker = SalvagingUnpacker(name, entry, MAX_WEIGHT, progress)
            state = unpacker.state(manifest)
            for part in unpacker.altered:
                with suppress(OSError):
                    (self.folder / PARTS / part).unlink()  # or the same content would never be written again
            return {**state, "losses": salvage(state)} if unpacker.has_met_damage else state

    def write(self, state: State, progress: Progress = silent, *, aside: bool = False) -> None:
        """Only the parts that are new are written."""
        present = {path.name for path in self._listed(f"{PARTS}/*")}
        packer = Packer(progress, {key: entry for key, entry in self._known.items() if entry[2] <= present})
        manifest = packer.manifest(state if aside else {**state, "window": self._window})
        for name in packer.parts.keys() - present:
            self._save(f"{PARTS}/{name}", packer.parts[name], progress)
        if aside:
            self._save_manifest(self._aside_name(_OF_LESSON * ("lesson" in state)), manifest)
        else:
            self._spare_another_window()
            self._save_manifest(MANIFEST, manifest)
            self._seen = manifest
        self._known = packer.known
        with suppress(OSError):
            self._sweep()

    def delete(self, aside: Aside) -> None:
        """Remove an earlier state, and the parts that only it needs."""
        try:
            (self.folder / aside.manifest).unlink(missing_ok=True)
            self._sweep()
        except OSError as error:
            raise FileError(str(self.folder), f"the earlier work could not be deleted ({os_reason(error)})") from error

    def set_aside(self) -> None:
        """Put the last state, whole or not, among the earlier ones."""
        with suppress(OSError):  # where nothing can be renamed, nothing can be written over it either
            aside = (self.folder / MANIFEST).rename(self.folder / self._aside_name())
            _copy_of(self.folder / MANIFEST).rename(_copy_of(aside))

    def keep_replaced(self) -> None:
        """Copy the last state, whose corpus is to be replaced at a start. That is routine, so only one is kept."""
        with suppress(OSError):
            self._save_manifest(_REPLACED, _read_manifest(self.folder / MANIFEST))

    def is_unsaved(self) -> bool:
        """Whether there is a last state that may hold work which no file has."""
        return self.exists() and bool(self._peek(self.folder / MANIFEST, "unsaved", True))

    def asides(self) -> list[Aside]:
        """The one that was set aside last comes first."""
        found = []
        for path in (*self._aside_paths(), *self._listed(_REPLACED)):
            with suppress(OSError):
                found.append(Aside(path.name, path.stat().st_mtime, str(self._peek(path, "title", "Damaged"))))
        return found

    def count_attempt(self) -> int:
        """How many starts in a row, this one included, have begun to restore the state and not seen it through."""
        with suppress(OSError), (self.folder / _ATTEMPTS).open("ab") as tally:
            tally.write(b"|")
            return tally.tell()
        return 1

    def forget_attempts(self) -> None:
        with suppress(OSError):
            (self.folder / _ATTEMPTS).unlink()

    def _spare_another_window(self) -> None:
        """Its unsaved work is copied aside before it is written over, in place of the copy before."""
        with suppress(OSError):
            path = self.folder / MANIFEST
            theirs = _read_manifest(path)
            if theirs != self._seen and self._peek(path, "unsaved", False):
                window = self._peek(path, "window", "")
                older = [each for each in self._aside_paths() if self._peek(each, "window", None) == window]
                self._save_manifest(self._aside_name(), theirs)
                for each in older:
                    each.unlink()

    def _peek(self, path: Path, name: str, otherwise: object) -> object:
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            return json.loads(_read_manifest(path))["state"][name]
        return otherwise

    def _save_manifest(self, name: str, content: bytes) -> None:
        """The copy goes first, so that it is never the older of the two."""
        self._save(name + _COPY, gzip.compress(content, compresslevel=0))
        self._save(name, content)

    def _save(self, name: str, content: bytes | memoryview, progress: Progress = silent) -> None:
        try:
            with saving(self.folder / name, make_folder=True) as stream:
                for first, last in slices(len(content), CHUNK_BYTES, progress, "Storing"):
                    stream.write(content[first:last])
        except FileError as error:  # a part's name would tell the user nothing
            raise FileError(str(self.folder), error.reason) from error

    def _listed(self, pattern: str) -> list[Path]:
        with suppress(OSError):
            return list(self.folder.glob(pattern))
        return []

    def _aside_paths(self) -> list[Path]:
        return sorted((path for path in self._listed("aside-*") if _ASIDE.fullmatch(path.name)), reverse=True)

    def _aside_name(self, kind: str = "") -> str:
        """It sorts after all the others, though the clock of Windows moves only every 16 ms."""
        taken = [int(found["time"]) for path in self._listed("aside-*") if (found := _ASIDE.fullmatch(path.name))]
        moment = max(time.time_ns(), max(taken, default=0) + 1)
        return f"aside-{moment:019}{kind}.json"

    def _sweep(self) -> None:
        """Remove the oldest states, and the parts that none needs."""
        asides = self._aside_paths()
        kinds = ([path for path in asides if (_OF_LESSON in path.name) == kind] for kind in (False, True))
        oldest = [path for paths in kinds for path in paths[MOST_ASIDE:]]
        kept = {*self._listed(MANIFEST), *self._listed(_REPLACED), *asides}.difference(oldest)
        needed = {name for path in kept for name in self._needs(_read_manifest(path))}
        unused = [path for path in self._listed(f"{PARTS}/*") if path.name not in needed]
        copies = [path for path in self._listed(f"*{_COPY}") if path.with_suffix("") not in kept]
        for path in (*oldest, *copies, *unused):
            path.unlink(missing_ok=True)

    def _needs(self, text: bytes) -> set[str]:
        """A long list may name parts in its turn."""
        needs = {name.decode() for name in _PARTS_NAMED.findall(text)}
        for name in map(bytes.decode, _LISTS_NAMED.findall(text)):
            with suppress(FileNotFoundError):
                if name not in self._needs_of_lists:
                    self._needs_of_lists[name] = self._needs((self.folder / PARTS / name).read_bytes())
                needs |= self._needs_of_lists[name]
        return needs


def _read_manifest(path: Path) -> bytes:
    """Its copy if that is intact, since damage to plain JSON may not show."""
    content = path.read_bytes()
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        if json.loads(content)["version"] != VERSION:  # another release wrote it, and may have left our copy behind
            return content
    with suppress(OSError, EOFError, zlib.error):
        return gzip.decompress(_copy_of(path).read_bytes()) or content
    return content


def _copy_of(manifest: Path) -> Path:
    return manifest.with_name(manifest.name + _COPY)
