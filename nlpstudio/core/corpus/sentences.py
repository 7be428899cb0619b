"""Sentences as word ids: what the models train and are tested on."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Flags, Ints, offsets, repeat
from nlpstudio.core.corpus.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Sentences:
    vocabulary: Vocabulary
    ids: Ints  # all the words, one sentence after another
    starts: Ints  # where each sentence starts in `ids`, then `len(ids)`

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
        lengths = self.lengths
        return Sentences(self.vocabulary, self.ids[repeat(chosen, lengths)], offsets(lengths[chosen]))

    def split(self, held_out_share: float, seed: int) -> tuple["Sentences", "Sentences"]:
        """A random (training, held-out) split. Each side gets a sentence if it can, training first."""
        size = min(max(round(len(self) * held_out_share), held_out_share > 0), len(self) - 1)
        held_out = np.zeros(len(self), np.bool_)
        held_out[np.random.default_rng(seed).permutation(len(self))[:size]] = True
        return self.select(~held_out), self.select(held_out)
