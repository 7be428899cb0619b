"""The stems of a Hunspell dictionary, kept compactly for spylls to look words up in."""

from collections.abc import Iterator
from typing import Any

from spylls.hunspell.data.dic import Dic, Word

Flags = frozenset[str]


class Stems(Dic):  # type: ignore[misc]
    """Strings and numbers only. The library's objects take 1 KB a stem, and the garbage collector would visit each."""

    def __init__(self, casing: Any) -> None:
        self._casing = casing
        self._kinds: list[tuple[Flags, ...]] = [()]  # the flags of each of a stem's homonyms
        self._numbers: dict[tuple[Flags, ...], int] = {(): 0}
        self._kind_of: dict[str, int] = {}
        self._with_capitals: dict[str, tuple[str, ...]] = {}

    def __len__(self) -> int:
        return len(self._kind_of)

    def __iter__(self) -> Iterator[tuple[str, tuple[Flags, ...]]]:
        return ((stem, self._kinds[kind]) for stem, kind in self._kind_of.items())

    def add(self, stem: str, flags: Flags) -> None:
        if stem not in self._kind_of and not stem.islower():
            for key in self._casing.lower(stem):
                self._with_capitals[key] = (*self._with_capitals.get(key, ()), stem)
        known = self._kinds[self._kind_of.get(stem, 0)]
        if (kind := known if flags in known else (*known, flags)) not in self._numbers:
            self._numbers[kind] = len(self._kinds)
            self._kinds.append(kind)
        self._kind_of[stem] = self._numbers[kind]

    def homonyms(self, stem: str, *, ignorecase: bool = False) -> list[Word]:
        if ignorecase:
            return [word for each in self._with_capitals.get(stem, ()) for word in self.homonyms(each)]
        return [
            Word(stem, flags, {}, [], self._casing.guess(stem)) for flags in self._kinds[self._kind_of.get(stem, 0)]
        ]
