"""Millions of words or phrases as rows of word ids, spelt out only when shown."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Flags, Ints, sortable
from nlpstudio.core.corpus.vocabulary import Vocabulary, numbered


@dataclass(frozen=True, eq=False)
class Phrases:
    """A table column of text: see `nlpstudio.core.tables.Texts`."""

    vocabulary: Vocabulary
    places: tuple[Ints, ...]  # the first word of each phrase, then the second, and so on
    alphabetical: Ints | None = None  # numbers in the order that the phrases sort in, where that is known

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Phrases":
        vocabulary, ids = numbered(texts)
        return cls(vocabulary, (ids,))

    @classmethod
    def listing(cls, vocabulary: Vocabulary) -> "Phrases":
        return cls(vocabulary, (np.arange(len(vocabulary), dtype=np.int32),))

    def __len__(self) -> int:
        return len(self.places[0])

    def words(self, row: int) -> list[str]:
        return [self.vocabulary.words[ids.item(row)] for ids in self.places]

    def item(self, row: int) -> str:
        return " ".join(self.words(row))

    def select(self, rows: Ints | slice) -> "Phrases":
        alphabetical = None if self.alphabetical is None else self.alphabetical[rows]
        return Phrases(self.vocabulary, tuple(ids[rows] for ids in self.places), alphabetical)

    def sort_keys(self) -> list[tuple[Ints, int]]:
        if self.alphabetical is not None:
            return sortable(self.alphabetical)
        return [(self.vocabulary.alphabetical_places.take(ids), len(self.vocabulary)) for ids in self.places]

    def containing(self, wanted: str) -> Flags:
        pieces = wanted.split() if len(self.places) > 1 else [wanted]
        if len(pieces) == 1:
            tests = [lambda word: wanted in word]
        else:
            tests = [lambda word: word.endswith(pieces[0]), *(piece.__eq__ for piece in pieces[1:-1])]
            tests.append(lambda word: word.startswith(pieces[-1]))
        passing = [self.vocabulary.where(test, lowered=True) for test in tests]
        found = np.zeros(len(self), np.bool_)
        for first in range(len(self.places) - len(passing) + 1):
            found |= np.all([flags.take(ids) for flags, ids in zip(passing, self.places[first:], strict=False)], axis=0)
        return found
