"""Sentences as word ids: what the models train and are tested on."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Flags, Ints, offsets, ranges, repeat
from nlpstudio.core.corpus.vocabulary import Vocabulary, numbered
from nlpstudio.core.progress import silent, slices

SPACE = "␣"


@dataclass(frozen=True, eq=False)
class Sentences:
    vocabulary: Vocabulary
    ids: Ints  # all the words, one sentence after another
    starts: Ints  # where each sentence starts in `ids`, then `len(ids)`
    origins: Ints | None = None  # for a selection: each sentence's place among its corpus's

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> Ints:
        return np.diff(self.starts)

    def words(self, sentence: int) -> list[str]:
        ids = self.ids[self.starts[sentence] : self.starts[sentence + 1]]
        return [self.vocabulary.words[word] for word in ids.tolist()]

    def select(self, chosen: Flags) -> "Sentences":
        """The sentences that are flagged, over the same vocabulary."""
        lengths, origins = self.lengths, np.flatnonzero(chosen) if self.origins is None else self.origins[chosen]
        return Sentences(self.vocabulary, self.ids[repeat(chosen, lengths)], offsets(lengths[chosen]), origins)

    def characters(self) -> "Sentences":
        """The same sentences letter by letter, with SPACE between words."""
        spelt = [word + SPACE for word in self.vocabulary.words]
        alphabet, letters = numbered(letter for word in spelt for letter in word)
        sizes = np.fromiter(map(len, spelt), np.int64)
        places, lengths = offsets(sizes), sizes[self.ids]
        lengths[self.starts[1:] - 1] -= 1  # no space ends a sentence
        bounds = offsets(lengths)
        ids = np.empty(bounds[-1], np.int32)
        for first, last in slices(len(self.ids), 1 << 17, silent, ""):
            ids[bounds[first] : bounds[last]] = letters[ranges(places[self.ids[first:last]], lengths[first:last])]
        return Sentences(alphabet, ids, bounds[self.starts], self.origins)

    def split(self, held_out_share: float, seed: int) -> tuple["Sentences", "Sentences"]:
        """A random (training, held-out) split. Each side gets a sentence if it can, training first."""
        size = min(max(round(len(self) * held_out_share), held_out_share > 0), len(self) - 1)
        held_out = np.zeros(len(self), np.bool_)
        held_out[np.random.default_rng(seed).permutation(len(self))[:size]] = True
        return self.select(~held_out), self.select(held_out)
