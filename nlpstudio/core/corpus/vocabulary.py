"""Words and their numbers."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from nlpstudio.core.arrays import Flags, Ints

ABSENT = -1
_WORDS_A_SLICE = 20_000  # a call that goes through Python strings holds the GIL
# Combining accents, and the letters that Unicode does not take apart.
_UNACCENTED = dict.fromkeys(range(0x300, 0x370), "") | {
    ord(letter): plain for letter, plain in zip("ßæœøłđðı", "ss ae oe o l d d i".split(), strict=True)
}


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Words; a word's id is its index."""

    words: Sequence[str]

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def lowered(self) -> Sequence[str]:
        return tuple(word if word.islower() else word.lower() for word in self.words)

    @cached_property
    def alphabetical_places(self) -> Ints:
        """By word: its place when the words are sorted, whatever their case and accents."""
        array = np.empty(len(self), np.dtypes.StringDType())  # sorts without the GIL
        for first in range(0, len(self), _WORDS_A_SLICE):
            words = self.lowered[first : first + _WORDS_A_SLICE]
            array[first : first + len(words)] = [word if word.isascii() else _sort_key(word) for word in words]
        places = np.empty(len(self), np.int32)
        places[np.argsort(array, kind="stable")] = np.arange(len(self))
        return places

    def ids(self, words: Iterable[str]) -> Ints:
        """The id of each word, or `ABSENT`."""
        index = self.index
        return np.fromiter((index.get(word, ABSENT) for word in words), np.int32)

    def where(self, test: Callable[[str], object], *, lowered: bool = False) -> Flags:
        """Which words pass a test."""
        return np.fromiter(
            (bool(test(word)) for word in (self.lowered if lowered else self.words)), np.bool_, len(self)
        )

    def example(self) -> str:
        """A word worth showing first, if the commonest come first: those, and short words, are dull."""
        return next((word for word in self.words[100:1000] if len(word) > 6), self.words[0])

    def subset(self, ids: Ints) -> "Vocabulary":
        return Vocabulary(tuple(self.words[number] for number in ids.tolist()))


def numbered(texts: Iterable[str]) -> tuple[Vocabulary, Ints]:
    """The distinct texts in order of first appearance, and the id of each text given."""
    numbers = defaultdict[str, int](count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, texts), np.int32)
    return Vocabulary(tuple(numbers)), ids


def _sort_key(word: str) -> str:
    """Accents only break ties: resume, résumé, resumes."""
    return f"{unicodedata.normalize('NFD', word).translate(_UNACCENTED)}\x01{word}"
