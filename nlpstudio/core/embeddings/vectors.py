"""A set of word vectors, and what can be asked of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, largest
from nlpstudio.core.corpus.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """A word and its nearest neighbours, nearest first. Entry 0 is the word itself."""

    ids: Ints
    dots: Floats  # with the word
    lengths: Floats
    cosines: Floats  # dot / (length * the word's length)


@dataclass(frozen=True, eq=False)
class WordVectors:
    vocabulary: Vocabulary
    matrix: Floats  # a row a word
    counts: Ints  # in the training text

    @cached_property
    def lengths(self) -> Floats:
        lengths: Floats = np.sqrt(np.einsum("ij,ij->i", self.matrix, self.matrix))
        return lengths

    def neighbours(self, word: int, count: int) -> Neighbourhood:
        """The `count` words with the highest cosine similarity."""
        dots = self.matrix @ self.matrix[word]
        scale = self.lengths * self.lengths[word]
        cosines = np.divide(dots, scale, out=np.zeros_like(dots), where=scale > 0)
        nearest = largest(cosines, count + 1)
        ids = np.append(word, nearest[nearest != word][:count])
        return Neighbourhood(ids, dots[ids], self.lengths[ids], cosines[ids])
