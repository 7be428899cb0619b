"""Per-context sums of counts. They hold no parameter, so a change of parameter recounts nothing."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.kernels import kernel
from nlpstudio.core.lm.counts import Level, NgramCounts
from nlpstudio.core.lm.stream import START

TOTAL, ONCE, TWICE, MORE = range(4)
"""The columns of `Tally.sums`: the total count, then how many words have count 1, 2 and 3 or more."""


@dataclass(frozen=True, eq=False)
class Tally:
    """One order's counts, raw or continuation, summed by context."""

    counts: Ints  # by n-gram
    sums: Ints  # by context, then a row of zeros that ABSENT selects
    count_of_counts: Ints  # how many n-grams have count 0 to 4; then the rest

    def count(self, grams: Ints) -> Ints:
        if not len(self.counts):
            return np.zeros_like(grams)
        return np.where(grams == ABSENT, 0, self.counts[grams])


_raw: WeakKeyDictionary[Level, Tally] = WeakKeyDictionary()
_continuation: WeakKeyDictionary[Level, Tally] = WeakKeyDictionary()


def raw_tally(counts: NgramCounts, n: int) -> Tally:
    level = counts.levels[n - 1]
    if level not in _raw:
        _raw[level] = _tally(level, level.counts)
    return _raw[level]


def continuation_tally(counts: NgramCounts, n: int) -> Tally:
    """Counts each n-gram by how many distinct words come before it; after START, by its raw count."""
    level = counts.levels[n - 1]
    if level not in _continuation:
        adjusted = np.zeros(len(level.counts), np.int32)
        _count_into(counts.levels[n].suffixes, adjusted)
        first, last = START, START + 1
        for higher in counts.levels[1:n]:
            first, last = higher.bounds[first], higher.bounds[last]
        adjusted[first:last] = level.counts[first:last]
        _continuation[level] = _tally(level, adjusted)
    return _continuation[level]


def _tally(level: Level, counts: Ints) -> Tally:
    sums, count_of_counts = np.zeros((len(level.bounds), 4), np.int32), np.zeros(6, np.int64)
    _sum_by_context(level.bounds, counts, sums, count_of_counts)
    return Tally(counts, sums, count_of_counts)


@kernel
def _count_into(ids: Ints, counts: Ints) -> None:
    # np.bincount would copy both arrays to 64 bits.
    for i in range(len(ids)):
        counts[ids[i]] += 1


@kernel
def _sum_by_context(bounds: Ints, counts: Ints, sums: Ints, count_of_counts: Ints) -> None:
    for context in range(len(bounds) - 1):
        for gram in range(bounds[context], bounds[context + 1]):
            count = counts[gram]
            sums[context, TOTAL] += count
            sums[context, min(count, MORE)] += count > 0
            count_of_counts[min(count, 5)] += 1
