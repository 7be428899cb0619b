"""Finding n-grams in the counts. Done once, it serves every smoother and every parameter."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.searching import find
from nlpstudio.core.lm.stream import START, is_none_of
from nlpstudio.core.lm.tallies import tally_of


@dataclass(frozen=True, eq=False)
class Matches:
    """Some words, each after its own history, at one order. Unseen is ABSENT."""

    contexts: Ints  # the (n-1)-gram before the word
    grams: Ints  # the n-gram that ends in the word
    reach: Ints  # the highest order that the history allows: it stops at the sentence's START
    _evidence: dict[bool, Ints] = field(default_factory=dict, repr=False)

    def evidence(self, counts: NgramCounts, n: int, *, continuation: bool = False) -> Ints:
        """As in `Tally.evidence`."""
        if continuation not in self._evidence:
            self._evidence[continuation] = tally_of(counts, n, continuation=continuation).evidence(
                self.contexts, self.grams
            )
        return self._evidence[continuation]


Queries = list[Matches]
"""Matches of the same words, from order 1 up."""


class Text:
    """Whole sentences as a stream of a model's ids. It remembers its matches, so scoring it again is arithmetic."""

    def __init__(self, stream: Ints, skipped: tuple[int, ...] = (START,), whole_length: int = 0) -> None:
        """The `skipped` markers are only ever contexts. A piece of a longer text is given that text's length."""
        self.stream = stream
        self.whole_length = whole_length or len(stream)
        self.is_predicted = is_none_of(stream, skipped)
        self._known: WeakKeyDictionary[NgramCounts, Queries] = WeakKeyDictionary()

    @property
    def words(self) -> Ints:
        """The tokens that are predicted."""
        words: Ints = self.stream[self.is_predicted]
        return words

    def queries(self, counts: NgramCounts, translation: Ints | None = None) -> Queries:
        """`translation` gives the counts' id for each of the stream's."""
        if counts not in self._known:
            stream = self.stream if translation is None else translation[self.stream]
            places = np.arange(len(stream), dtype=np.int32)
            predicted = self.is_predicted
            reach = (places + 1 - np.maximum.accumulate(np.where(stream == START, places, 0)))[predicted]
            rows = zip(*match(counts, stream, counts.order), strict=True)
            self._known[counts] = [Matches(contexts[predicted], grams[predicted], reach) for contexts, grams in rows]
        return self._known[counts]


def next_word_queries(counts: NgramCounts, history: Ints, order: int) -> Queries:
    """A query for every word of the vocabulary after one history."""
    size, queries = len(counts.vocabulary), []
    reach = np.full(size, len(history) + 1, np.int32)
    contexts = match(counts, np.append(history, np.int32(START)), order)[0][:, -1]
    for level, context in zip(counts.levels, contexts.tolist(), strict=False):
        grams = np.full(size, ABSENT, np.int32)
        if context != ABSENT:
            first, last = level.bounds[context : context + 2]
            grams[level.words[first:last]] = np.arange(first, last)
        queries.append(Matches(np.full(size, context, np.int32), grams, reach))
    return queries


def match(counts: NgramCounts, stream: Ints, order: int) -> tuple[Ints, Ints]:
    """The contexts and the n-grams at each place of a stream. Row n - 1 is for order n."""
    table = np.empty((order + 1, len(stream) + 1), np.int32)  # shifted by a place, a row's n-grams are contexts
    table[0], table[1:, 0], table[1, 1:] = 0, ABSENT, stream
    for n, level in enumerate(counts.levels[1:order], 2):
        find(level.bounds, level.words, table[n - 1, :-1], stream, table[n, 1:])
    return table[:-1, :-1], table[1:, 1:]
