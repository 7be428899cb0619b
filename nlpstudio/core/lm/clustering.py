"""Inducing word classes by the exchange algorithm (Kneser and Ney, 1993).

Each word in turn moves to the class that makes the training text likeliest under a class bigram model.
"""

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, falling_order, offsets, stable_order, tally
from nlpstudio.core.kernels import helper, kernel
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.stream import MARKERS
from nlpstudio.core.progress import Progress, part, silent, slices

MAX_CLASSES = 2000
_MOST_ROUNDS, _SETTLED_SHARE = 10, 0.01
_TABULATED = 1 << 16


def induce_classes(counts: NgramCounts, wanted: int, progress: Progress = silent) -> Ints:
    """A class for each id of the vocabulary, from counts of order 2 or more. The markers keep classes of their own."""
    bigrams, size, markers = counts.levels[1], len(counts.vocabulary), len(MARKERS)
    frequencies = counts.levels[0].counts.astype(np.int64)
    movable = markers + falling_order(frequencies[markers:])[: np.count_nonzero(frequencies[markers:])]
    groups = markers + min(wanted, len(movable))
    classes = np.minimum(np.arange(size, dtype=np.int32), groups - 1)
    classes[movable] = markers + np.arange(len(movable)) % (groups - markers)

    firsts = bigrams.prefixes(0, len(bigrams.words))
    by_second = stable_order((bigrams.words, size))
    after = bigrams.bounds, bigrams.words, bigrams.counts
    before = offsets(tally(bigrams.words, size)).astype(np.int32), firsts[by_second], bigrams.counts[by_second]
    pairs = np.zeros((2, groups, groups), np.int64)  # [0, c, d] counts c then d; [1] is its transpose
    np.add.at(pairs[0], (classes[firsts], classes[bigrams.words]), bigrams.counts.astype(np.int64))
    pairs[1] = pairs[0].T
    totals = np.bincount(classes, frequencies, groups).astype(np.int64)
    table = np.arange(float(_TABULATED)) * np.log(np.maximum(np.arange(_TABULATED), 1))
    beside, gains = np.zeros((2, groups), np.int64), np.empty(groups)
    for done in range(_MOST_ROUNDS):
        stage, moved = part(progress, done / _MOST_ROUNDS, (done + 1) / _MOST_ROUNDS), 0
        for first, last in slices(len(movable), 1 + 40_000 // groups, stage, "Inducing word classes"):
            moved += _exchange(
                movable[first:last], (after, before), frequencies, table, classes, pairs, totals, beside, gains
            )
        if moved <= _SETTLED_SHARE * len(movable):
            break
    return classes


@helper
def _xlogx(table: Floats, x: int) -> float:
    found: float = table[np.uint64(x)] if x < len(table) else x * np.log(x)
    return found


@helper
def _shift(pairs: Ints, beside: Ints, group: int, own: int, sign: int) -> None:
    """Add a word's bigrams to a class, or take them away."""
    for side in range(2):
        for other in range(pairs.shape[1]):
            if beside[side, other]:
                pairs[side, group, other] += sign * beside[side, other]
                pairs[1 - side, other, group] += sign * beside[side, other]
        pairs[side, group, group] += sign * own


@kernel
def _exchange(
    words: Ints,
    neighbours: tuple[tuple[Ints, Ints, Ints], ...],
    frequencies: Ints,
    table: Floats,
    classes: Ints,
    pairs: Ints,
    totals: Ints,
    beside: Ints,
    gains: Floats,
) -> int:
    """The log likelihood is, but for a constant, the sum of N(c, d) ln N(c, d) less twice that of N(c) ln N(c)."""
    moved, groups = 0, len(totals)
    for word in words:
        own = 0  # how often the word follows itself
        for side in range(2):
            bounds, others, counts = neighbours[side]
            for group in range(groups):
                beside[side, group] = 0
            for i in range(bounds[word], bounds[word + 1]):
                if others[i] == word:
                    own = counts[i] + 0
                else:
                    beside[side, classes[others[i]]] += counts[i]
        best = old = classes[word] + 0
        _shift(pairs, beside, old, own, -1)
        totals[old] -= frequencies[word]
        for group in range(groups):
            # The loop below treats the two sides apart, which is wrong where they meet: on the diagonal.
            within, forward, backward = pairs[0, group, group], beside[0, group], beside[1, group]
            gains[group] = 2 * (_xlogx(table, totals[group]) - _xlogx(table, totals[group] + frequencies[word]))
            if forward + backward + own:
                gains[group] += _xlogx(table, within + forward + backward + own) + _xlogx(table, within)
                gains[group] -= _xlogx(table, within + forward) + _xlogx(table, within + backward)
        for side in range(2):
            for other in range(groups):
                if beside[side, other]:
                    for group in range(groups):
                        count = pairs[1 - side, other, group]
                        gains[group] += _xlogx(table, count + beside[side, other]) - _xlogx(table, count)
        for group in range(len(MARKERS), groups):
            if gains[group] > gains[best] + 1e-7:
                best = group
        _shift(pairs, beside, best, own, 1)
        totals[best] += frequencies[word]
        classes[word], moved = best, moved + (best != old)
    return moved
