"""Per-context sums of counts. They hold no parameter, so a change of parameter recounts nothing."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.kernels import helper, kernel
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.parallel import in_parallel

COUNT, TOTAL, ONCE, TWICE, MORE = range(5)
"""The rows of evidence: an n-gram's count, its context's total, and how many words follow the context
with count 1, 2, and 3 or more."""
_FEW = 8  # a context with no more followers than this is summed when asked for, which saves most of the memory


@dataclass(frozen=True, eq=False)
class Tally:
    """One order's counts, raw or continuation."""

    bounds: Ints
    counts: Ints  # by n-gram
    sums: Ints  # of each context with many followers, at its first follower's id divided by _FEW
    count_of_counts: Ints  # how many n-grams have count 0 to 4

    def evidence(self, contexts: Ints, grams: Ints) -> Ints:
        found = np.empty((5, len(grams)), np.int32)
        _look_up(self.bounds, self.counts, self.sums, contexts, grams, found)
        return found


def tally_of(counts: NgramCounts, n: int, *, continuation: bool = False) -> Tally:
    """A continuation count is how many distinct words come before an n-gram; after START, its raw count."""
    level = counts.levels[n - 1]
    if (key := ("tally", continuation)) not in level.derived:
        values = level.counts
        if continuation:
            values = np.zeros(len(level.counts), np.int32)
            _count_into(counts.levels[n].suffixes, values)
            first, last = counts.opening(n)
            values[first:last] = level.counts[first:last]
        sums, count_of_counts = np.empty((len(values) // _FEW + 1, 4), np.int32), np.zeros(5, np.int64)
        _sum_large_contexts(level.bounds, values, sums, count_of_counts)
        level.derived[key] = Tally(level.bounds, values, sums, count_of_counts)
    found: Tally = level.derived[key]
    return found


def prepare_tallies(counts: NgramCounts, order: int, *, continuation: bool) -> None:
    """Make a model's tallies ahead of need, all at once."""
    list(in_parallel(lambda n: tally_of(counts, n, continuation=continuation and n < order), range(order, 0, -1)))


def sum_by_context(bounds: Ints, counts: Ints, table: Floats) -> Floats:
    """For each context, the sum of `table[count]` over its n-grams; then a 0, which ABSENT selects."""
    sums = np.zeros(len(bounds))
    _sum_table(bounds, counts, table, sums)
    return sums


@kernel
def _count_into(ids: Ints, counts: Ints) -> None:
    # np.bincount would copy both arrays to 64 bits.
    for i in range(len(ids)):
        counts[ids[i]] += 1


@helper
def _sum(counts: Ints, first: int, last: int) -> tuple[int, int, int, int]:
    total = once = twice = more = 0
    while first < last:
        count = counts[first]
        total, once, twice, more = total + count, once + (count == 1), twice + (count == 2), more + (count > 2)
        first += 1
    return total, once, twice, more


@kernel
def _sum_large_contexts(bounds: Ints, counts: Ints, sums: Ints, count_of_counts: Ints) -> None:
    for context in range(len(bounds) - 1):
        if bounds[context + 1] - bounds[context] > _FEW:
            row = bounds[context] // _FEW
            sums[row, 0], sums[row, 1], sums[row, 2], sums[row, 3] = _sum(
                counts, bounds[context] + 0, bounds[context + 1] + 0
            )
    for count in range(5):
        found = 0
        for gram in range(len(counts)):
            found += counts[gram] == count
        count_of_counts[count] = found


@kernel
def _look_up(bounds: Ints, counts: Ints, sums: Ints, contexts: Ints, grams: Ints, found: Ints) -> None:
    previous, summed = ABSENT, (0, 0, 0, 0)
    for i in range(len(grams)):
        if contexts[i] != previous:
            previous, summed = contexts[i], (0, 0, 0, 0)
            if previous != ABSENT:
                first, last = bounds[previous] + 0, bounds[previous + 1] + 0
                row = first // _FEW
                if last - first > _FEW:
                    summed = sums[row, 0] + 0, sums[row, 1] + 0, sums[row, 2] + 0, sums[row, 3] + 0
                else:
                    summed = _sum(counts, first, last)
        found[COUNT, i] = 0 if grams[i] == ABSENT else counts[grams[i]]
        found[TOTAL, i], found[ONCE, i], found[TWICE, i], found[MORE, i] = summed


@kernel
def _sum_table(bounds: Ints, counts: Ints, table: Floats, sums: Floats) -> None:
    for context in range(len(bounds) - 1):
        for gram in range(bounds[context], bounds[context + 1]):
            sums[context] += table[counts[gram]]
