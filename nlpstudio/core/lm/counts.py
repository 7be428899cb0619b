"""Counting n-grams of every order into a trie of sorted arrays.

Text positions are kept sorted by the n-gram that starts at each. One stable counting sort on the
preceding word then sorts them by (n+1)-gram, and gives each its suffix on the way.
"""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Ints, offsets, repeat, tally
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.errors import StudioError
from nlpstudio.core.kernels import kernel
from nlpstudio.core.lm.stream import END, START, as_stream, model_vocabulary, stream_bounds
from nlpstudio.core.progress import Progress, part, silent, slices

MAX_ORDER = 5
_POSITIONS_A_SLICE = 1 << 21


@dataclass(frozen=True, eq=False)
class Level:
    """The distinct n-grams of one order, sorted. An n-gram's id is its index; a unigram's is its word's."""

    words: Ints  # by n-gram: its last word
    counts: Ints  # by n-gram
    suffixes: Ints  # by n-gram: the (n-1)-gram left without its first word
    bounds: Ints  # by (n-1)-gram: the first n-gram that continues it; then the number of n-grams

    @property
    def distinct(self) -> int:
        return int(np.count_nonzero(self.counts))


@dataclass(frozen=True, eq=False)
class NgramCounts:
    vocabulary: Vocabulary
    levels: tuple[Level, ...]  # levels[n - 1] holds the n-grams

    @property
    def order(self) -> int:
        return len(self.levels)

    @property
    def outcomes(self) -> int:
        """V, the number of words that can be predicted: all but START."""
        return len(self.vocabulary) - 1

    def spell_out(self, n: int) -> list[Ints]:
        """The first word of every n-gram, then the second, and so on."""
        places = [self.levels[0].words]
        for level in self.levels[1:n]:
            continuations = np.diff(level.bounds)
            places = [*(repeat(ids, continuations) for ids in places), level.words]
        return places

    def inner_counts(self, n: int) -> tuple[list[Ints], Ints]:
        """`spell_out`, and the counts with those of n-grams that hold a sentence boundary set to 0."""
        places = self.spell_out(n)
        return places, self.levels[n - 1].counts * ((places[0] > END) & (places[-1] > END))


def count_ngrams(sentences: Sentences, order: int, progress: Progress = silent) -> NgramCounts:
    if not 1 <= order <= MAX_ORDER:
        raise StudioError(f"The order must be from 1 to {MAX_ORDER}, not {order}.")
    progress(0, "Counting 1-grams")
    vocabulary = model_vocabulary(sentences)
    size = len(vocabulary)
    stream = as_stream(sentences, vocabulary)
    starting = tally(stream, size)  # by word: occurrences of n-grams that start with it
    unigram_counts = starting.astype(np.int32)
    unigram_counts[START] = 0  # it is only ever a context
    empty = np.zeros(size, np.int32)
    levels = [Level(np.arange(size, dtype=np.int32), unigram_counts, empty, np.array([0, size], np.int32))]
    if order == 1:
        return NgramCounts(vocabulary, tuple(levels))

    positions, grams = np.empty(len(stream), np.int32), repeat(levels[0].words, starting)
    _sort_by_word(stream, offsets(starting), positions)
    prefixes: Ints = empty
    ends, lengths = stream_bounds(sentences)[1:], sentences.lengths + 2
    for n in range(2, order + 1):
        stage, activity = part(progress, (n - 1) / order, n / order), f"Counting {n}-grams"
        # An (n-1)-gram that ends its sentence starts no n-gram.
        starting -= np.bincount(stream[ends[lengths >= n - 1] - (n - 1)], minlength=size)
        buckets = offsets(starting)
        cursors, earlier, suffixes = (buckets.copy(), np.empty(buckets[-1], np.int32), np.empty(buckets[-1], np.int32))
        for first, last in slices(len(positions), _POSITIONS_A_SLICE, part(stage, 0, 0.6), activity):
            _extend_left(stream, positions[first:last], grams[first:last], cursors, earlier, suffixes)
        positions, grams = earlier, suffixes
        stage(0.6, activity)
        level, prefixes = _next_level(levels[-1], prefixes, buckets, grams)
        levels.append(level)
    return NgramCounts(vocabulary, tuple(levels))


def _next_level(lower: Level, lower_prefixes: Ints, buckets: Ints, grams: Ints) -> tuple[Level, Ints]:
    """The level above `lower`, and the prefix of each of its n-grams."""
    words, counts, suffixes, prefixes = (np.empty(len(grams), np.int32) for _ in range(4))
    bounds = np.empty(len(lower.words) + 1, np.int32)
    size = _group(buckets, grams, lower.words, lower_prefixes, words, counts, suffixes, prefixes, bounds)
    for array in (words, counts, suffixes, prefixes):
        array.resize(size, refcheck=False)
    return Level(words, counts, suffixes, bounds), prefixes


@kernel
def _sort_by_word(stream: Ints, cursors: Ints, positions: Ints) -> None:
    for position in range(len(stream)):
        positions[cursors[stream[position]]] = position
        cursors[stream[position]] += 1


@kernel
def _extend_left(stream: Ints, positions: Ints, grams: Ints, cursors: Ints, earlier: Ints, suffixes: Ints) -> None:
    """Move each occurrence one word left, into the bucket of that word."""
    for i in range(len(positions)):
        word = stream[positions[i] - 1]  # before the first START, this wraps round to the last END
        if word != END:
            earlier[cursors[word]], suffixes[cursors[word]] = positions[i] - 1, grams[i]
            cursors[word] += 1


@kernel
def _group(
    buckets: Ints,
    grams: Ints,
    lower_words: Ints,
    lower_prefixes: Ints,
    words: Ints,
    counts: Ints,
    suffixes: Ints,
    prefixes: Ints,
    bounds: Ints,
) -> int:
    """Turn runs of equal (first word, suffix) into n-grams; `grams` goes from suffix ids to their ids."""
    size, prefix = 0, -1
    for first_word in range(len(buckets) - 1):
        suffix = middle = -1
        for i in range(buckets[first_word], buckets[first_word + 1]):
            if grams[i] != suffix:
                suffix = grams[i]
                if lower_prefixes[suffix] != middle:
                    # Both levels are sorted, so the new prefix is the next (n-1)-gram that goes on.
                    middle = lower_prefixes[suffix]
                    while True:
                        prefix += 1
                        bounds[prefix] = size
                        if lower_words[prefix] >= START and lower_words[prefix] != END:
                            break
                words[size], counts[size], suffixes[size], prefixes[size] = (lower_words[suffix], 0, suffix, prefix)
                size += 1
            counts[size - 1] += 1
            grams[i] = size - 1
    for rest in range(prefix + 1, len(bounds)):
        bounds[rest] = size
    return size
