"""Finding n-grams in the counts. Done once, it serves every smoother."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.kernels import kernel
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.stream import START


@dataclass(frozen=True, eq=False)
class Queries:
    """Words to predict, each after its own history. Row n - 1 is for order n; unseen is ABSENT."""

    contexts: Ints  # the (n-1)-gram before the word
    grams: Ints  # the n-gram that ends in the word
    reach: Ints  # the highest order that the history allows: it stops at the sentence's START

    @property
    def words(self) -> Ints:
        words: Ints = self.grams[0]
        return words


def stream_queries(counts: NgramCounts, stream: Ints, order: int) -> Queries:
    """A query for every word of a stream of sentences, START aside."""
    contexts, grams = match(counts, stream, order)
    places = np.arange(len(stream))
    predicted = stream != START
    reach = places + 1 - np.maximum.accumulate(np.where(predicted, 0, places))
    return Queries(contexts[:, predicted], grams[:, predicted], np.minimum(reach[predicted], order))


def next_word_queries(counts: NgramCounts, history: Ints, order: int) -> Queries:
    """A query for every word of the vocabulary after one history."""
    size = len(counts.vocabulary)
    contexts = match(counts, np.append(history, np.int32(START)), order)[0][:, -1]
    grams = np.full((order, size), ABSENT, np.int32)
    for row, level, context in zip(grams, counts.levels, contexts, strict=False):
        if context != ABSENT:
            seen = np.arange(level.bounds[context], level.bounds[context + 1])
            row[level.words[seen]] = seen
    grams[0] = counts.levels[0].words
    reach = np.full(size, min(len(history) + 1, order))
    return Queries(np.repeat(contexts[:, None], size, axis=1), grams, reach)


def match(counts: NgramCounts, stream: Ints, order: int) -> tuple[Ints, Ints]:
    """The contexts and n-grams that end at each place of a stream, as in `Queries`."""
    contexts, grams = np.full((2, order, len(stream)), ABSENT, np.int32)
    contexts[0], grams[0] = 0, stream
    for row, level in enumerate(counts.levels[1:order], 1):
        contexts[row, 1:] = grams[row - 1, :-1]
        _find(level.bounds, level.words, contexts[row], stream, grams[row])
    return contexts, grams


@kernel
def _find(bounds: Ints, words: Ints, contexts: Ints, wanted: Ints, grams: Ints) -> None:
    """Binary search for each wanted word among those that continue its context."""
    for i in range(len(wanted)):
        if contexts[i] == ABSENT:
            continue
        at = bounds[contexts[i]] + 0
        size = bounds[contexts[i] + 1] - at
        while size > 1:
            half = size >> 1
            at += half * (words[at + half] <= wanted[i])
            size -= half
        if size and words[at] == wanted[i]:
            grams[i] = at
