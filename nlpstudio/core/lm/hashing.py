"""Scoring long texts with a back-off model, through a hash table for each order.

Searching the trie misses the cache several times for each n-gram. A slot here holds all that is needed,
so it misses once, and is asked for early. That costs 32 bytes an n-gram.
"""

from collections.abc import Sequence

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.kernels import helper, kernel
from nlpstudio.core.lm.counts import Level
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.simd import prefetch_to_read

_CONTEXT, _WORD, _PROBABILITY, _WEIGHT, _FIELDS = range(5)  # a slot's; its context is a slot of the order below
_FREE = -1
_AHEAD = 32
_MULTIPLIER, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)  # 2^64 / golden ratio


class HashedModel:
    def __init__(self, levels: Sequence[Level], probabilities: Sequence[Floats], weights: Sequence[Floats]) -> None:
        self._unigrams = probabilities[0], weights[0] if weights else probabilities[0]
        self._tables = []
        slots: Ints = levels[0].words
        higher = levels[1 : len(probabilities)]
        # Getting the memory takes longer than filling it, so that is done ahead on other threads.
        for row, (level, table) in enumerate(zip(higher, in_parallel(_empty_table, higher), strict=True), 1):
            contexts, slots = slots[level.prefixes(0, len(level.words))], np.empty_like(level.words)
            onward = weights[row] if row < len(weights) else probabilities[row]  # the highest order's are never used
            _fill(contexts, level.words, probabilities[row], onward, table, table.view(np.float32), slots)
            self._tables.append(table)

    def score(self, stream: Ints) -> Floats:
        """The probability at every place."""
        found: Floats = self._unigrams[0].take(stream).astype(np.float64)
        size, places, contexts = len(stream) - 1, np.arange(1, len(stream), dtype=np.int32), stream.copy()
        weights = self._unigrams[1].take(stream)
        for table in self._tables:
            size = _raise_order(table, table.view(np.float32), stream, found, size, places, contexts, weights)
        return found


def _empty_table(level: Level) -> Ints:
    return np.full(_FIELDS * (len(level.words) * 2 + 1), _FREE, np.int32)


@helper
def _home(table: Ints, context: int, word: int) -> int:
    mixed = (np.uint64(context) << _HALF | np.uint64(word)) * _MULTIPLIER >> _HALF
    return _FIELDS * int(np.int64(mixed * np.uint64(len(table) // _FIELDS) >> _HALF))


@helper
def _place(table: Ints, context: int, word: int) -> int:
    """Where the n-gram is, or else the free slot where it would be."""
    at = _home(table, context, word)
    while True:
        held = table[np.uint64(at + _CONTEXT)]
        if (held == _FREE) | ((held == context) & (table[np.uint64(at + _WORD)] == word)):
            return at
        at = 0 if at + _FIELDS == len(table) else at + _FIELDS


@kernel
def _fill(
    contexts: Ints, words: Ints, probabilities: Floats, weights: Floats, table: Ints, floats: Floats, slots: Ints
) -> None:
    for gram in range(len(words)):
        soon = min(gram + _AHEAD, len(words) - 1)
        prefetch_to_read(table, _home(table, contexts[soon], words[soon]))
        at = _place(table, contexts[gram], words[gram])
        table[at + _CONTEXT], table[at + _WORD], slots[gram] = contexts[gram], words[gram], at // _FIELDS
        floats[at + _PROBABILITY], floats[at + _WEIGHT] = probabilities[gram], weights[gram]


@kernel
def _raise_order(
    table: Ints, floats: Floats, stream: Ints, found: Floats, size: int, places: Ints, contexts: Ints, weights: Floats
) -> int:
    """Take the `size` places whose context is known up one order, and leave those for the next in their stead."""
    for k in range(size):
        soon = min(k + _AHEAD, size - 1)
        prefetch_to_read(table, _home(table, contexts[soon], stream[places[soon]]))
        place = np.uint32(places[k])
        at = _place(table, contexts[k], stream[place])
        own = floats[np.uint64(at + _PROBABILITY)]  # NaN if it is only a context, and in a free slot
        found[place] = own if own >= 0 else found[place] * weights[k]
        contexts[k] = at // _FIELDS | table[np.uint64(at + _CONTEXT)] >> 31  # _FREE if the slot is
        weights[k] = floats[np.uint64(at + _WEIGHT)]
    kept = 0
    for k in range(size):  # apart, since a store to an address that is not yet known holds up every load
        place, context = places[k] + 1, contexts[k]
        places[np.uint64(kept)], contexts[np.uint64(kept)], weights[np.uint64(kept)] = place, context, weights[k]
        kept += (context != _FREE) & (place < len(stream))
    return kept
