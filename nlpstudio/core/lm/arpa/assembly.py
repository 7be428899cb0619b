"""Sorting the n-grams of an ARPA file, which may come in any order, into a trie."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints, stable_order
from nlpstudio.core.corpus.vocabulary import ABSENT, Vocabulary
from nlpstudio.core.kernels import kernel
from nlpstudio.core.lm.backoff import BackoffModel
from nlpstudio.core.lm.counts import Level, NgramCounts
from nlpstudio.core.lm.searching import find
from nlpstudio.core.lm.stream import END, UNKNOWN
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.simd import prefetch_to_read

_UNUSED = np.empty(0, np.int32)  # a back-off model has no counts or suffix links
_AHEAD = 64  # how early a number is fetched from memory
_IF_LACKING = {UNKNOWN: "<unk>, so an unknown word", END: "</s>, so the end of a sentence"}


@dataclass(frozen=True, eq=False)
class Entries:
    """Some n-grams of one order."""

    words: Ints  # by place and n-gram
    probabilities: Floats
    weights: Floats


class TrieBuilder:
    """Takes the orders one by one, from the unigrams up."""

    def __init__(self, unigrams: Entries, vocabulary: Vocabulary) -> None:
        self._levels = [Level(_UNUSED, _UNUSED, _UNUSED, _UNUSED)]
        self._probabilities: list[Floats] = [np.empty(0, np.float32)]
        self._weights: list[Floats] = [np.empty(0, np.float32)]
        self._widen(vocabulary)
        self._probabilities[0][unigrams.words[0]] = unigrams.probabilities
        self._weights[0][unigrams.words[0]] = unigrams.weights

    def add(self, section: list[Entries], vocabulary: Vocabulary) -> None:
        """Add the next order. The vocabulary may have grown by words that are no unigrams."""
        self._widen(vocabulary)
        found = list(in_parallel(self._prefixes, section))
        if any((prefixes == ABSENT).any() for prefixes in found):  # pruned away: put them back in the order below
            self.add([self._remove_highest(), _missing_contexts(section, found)], vocabulary)
            found = list(in_parallel(self._prefixes, section))

        contexts = len(self._levels[-1].words)
        prefixes, words, probabilities, weights = in_parallel(
            np.concatenate,
            [
                found,
                [entries.words[-1] for entries in section],
                [entries.probabilities for entries in section],
                [entries.weights for entries in section],
            ],
        )
        order = stable_order((prefixes, contexts), (words, len(vocabulary)))
        words, probabilities, weights = in_parallel(partial(_reordered, order), [words, probabilities, weights])
        self._levels.append(Level(words, _UNUSED, _UNUSED, _bounds(prefixes, contexts)))
        self._probabilities.append(probabilities)
        self._weights.append(weights)

    def model(self, name: str) -> BackoffModel:
        """The finished model, with a note for each marker that it lacks."""
        lacking = [what for marker, what in _IF_LACKING.items() if not self._probabilities[0][marker]]
        notes = tuple(f"{name} has no {what} has probability 0." for what in lacking)
        return BackoffModel(name, self._trie(), tuple(self._probabilities), tuple(self._weights[:-1]), notes)

    def _trie(self) -> NgramCounts:
        return NgramCounts(self._vocabulary, tuple(self._levels))

    def _widen(self, vocabulary: Vocabulary) -> None:
        """A new word has probability 0 and weight 1, and begins no bigram."""
        self._vocabulary = vocabulary
        size = len(vocabulary)
        added = 0, size - len(self._levels[0].words)
        self._levels[0] = Level(np.arange(size, dtype=np.int32), _UNUSED, _UNUSED, np.array([0, size], np.int32))
        self._probabilities[0] = np.pad(self._probabilities[0], added)
        self._weights[0] = np.pad(self._weights[0], added, constant_values=1)
        if len(self._levels) > 1:
            self._levels[1] = replace(self._levels[1], bounds=np.pad(self._levels[1].bounds, added, "edge"))

    def _prefixes(self, entries: Entries) -> Ints:
        """Where each n-gram's context is in the highest order so far, or ABSENT."""
        found: Ints = entries.words[0]
        for level, wanted in zip(self._levels[1:], entries.words[1:-1], strict=True):
            found = find(level.bounds, level.words, found, wanted, np.empty_like(found))
        return found

    def _remove_highest(self) -> Entries:
        words = np.array(self._trie().spell_out(len(self._levels)))
        self._levels.pop()
        return Entries(words, self._probabilities.pop(), self._weights.pop())


def _missing_contexts(section: list[Entries], prefixes: list[Ints]) -> Entries:
    """They have no probability of their own, and a weight of 1."""
    missing = [entries.words[:-1, found == ABSENT] for entries, found in zip(section, prefixes, strict=True)]
    words = np.ascontiguousarray(np.unique(np.hstack(missing), axis=1))
    return Entries(words, np.full(words.shape[1], np.nan, np.float32), np.ones(words.shape[1], np.float32))


def _bounds(prefixes: Ints, contexts: int) -> Ints:
    """`Level.bounds` for n-grams with these prefixes."""
    bounds = np.zeros(contexts + 1, np.int32)
    _count(prefixes, bounds[1:])
    return np.cumsum(bounds, out=bounds)


def _reordered(order: Ints, column: Array) -> Array:
    """`column[order]`, for numbers of four bytes."""
    result = np.empty_like(column)
    _take(order, column.view(np.int32), result.view(np.int32))
    return result


@kernel
def _take(order: Ints, column: Ints, result: Ints) -> None:
    for place in range(len(order)):
        prefetch_to_read(column, order[min(place + _AHEAD, len(order) - 1)])
        result[place] = column[order[place]]


@kernel
def _count(ids: Ints, counts: Ints) -> None:
    """`np.bincount` would hold the GIL, and take four times the memory."""
    for each in ids:
        counts[each] += 1
