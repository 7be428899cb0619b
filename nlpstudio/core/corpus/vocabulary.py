"""Words and their numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Array, Ints
from nlpstudio.core.progress import silent, slices

ABSENT = -1
_WORDS_A_SLICE = 20_000  # building a dict or an array from Python strings holds the GIL


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Distinct words; a word's id is its index."""

    words: Sequence[str]

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def array(self) -> Array:
        """The words as an array, for indexing, sorting and searching without the GIL."""
        array = np.empty(len(self), np.dtypes.StringDType())
        for first, last in slices(len(self), _WORDS_A_SLICE, silent, ""):
            array[first:last] = self.words[first:last]
        return array

    def ids(self, words: Iterable[str]) -> Ints:
        """The id of each word, or `ABSENT`."""
        index = self.index
        return np.fromiter((index.get(word, ABSENT) for word in words), np.int32)

    def subset(self, ids: Ints) -> "Vocabulary":
        return Vocabulary(tuple(self.words[number] for number in ids.tolist()))
