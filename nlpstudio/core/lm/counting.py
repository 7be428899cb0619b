"""Counting n-grams.

Text positions are kept sorted by the n-gram that starts at each. One stable counting sort on the
preceding word then sorts them by (n+1)-gram, and gives each its suffix on the way.
"""

from functools import partial
from itertools import pairwise

import numpy as np
import psutil

from nlpstudio.core.arrays import Ints, offsets, repeat, tally
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.errors import StudioError
from nlpstudio.core.kernels import kernel
from nlpstudio.core.lm.counts import MAX_ORDER, Level, NgramCounts
from nlpstudio.core.lm.stream import END, START, as_stream, model_vocabulary
from nlpstudio.core.parallel import THREADS, in_parallel
from nlpstudio.core.progress import Progress, silent

_BYTES_A_TOKEN, _BYTES_AN_NGRAM = 32, 24  # while counting; with the tables that smoothing adds
_FEWEST_A_THREAD = 200_000


def count_ngrams(
    sentences: Sentences, order: int, progress: Progress = silent, vocabulary: Vocabulary | None = None
) -> NgramCounts:
    """`vocabulary` is a model's that holds all these words; by default, it holds no others."""
    if not 1 <= order <= MAX_ORDER:
        raise StudioError(f"The order must be from 1 to {MAX_ORDER}, not {order}.")
    _refuse_oversize(len(sentences.ids) + 2 * len(sentences), len(sentences.vocabulary) + 3, order)
    progress(0, "Counting 1-grams")
    vocabulary = vocabulary or model_vocabulary(sentences)
    size, stream = len(vocabulary), as_stream(sentences, vocabulary)
    occurrences = tally(stream, size)
    unigram_counts, prefixes = occurrences.astype(np.int32), np.zeros(size, np.int32)
    unigram_counts[START] = 0  # it is only ever a context
    levels = [Level(np.arange(size, dtype=np.int32), unigram_counts, prefixes, np.array([0, size], np.int32))]
    if order == 1:
        return NgramCounts(vocabulary, tuple(levels))

    sorter = _Sorter(stream, occurrences)
    lower_prefixes: Ints = prefixes
    for n in range(2, order + 1):
        progress((n - 1) / order, f"Counting {n}-grams")
        buckets = sorter.extend_left()
        progress((n - 0.4) / order, f"Counting {n}-grams")
        level, lower_prefixes = _next_level(levels[-1], lower_prefixes, buckets, sorter.grams)
        levels.append(level)
    return NgramCounts(vocabulary, tuple(levels))


def _refuse_oversize(tokens: int, types: int, order: int) -> None:
    def needed(highest: int) -> int:
        """At most: every token could start a new n-gram of each order."""
        return _BYTES_A_TOKEN * tokens + _BYTES_AN_NGRAM * sum(min(tokens, types**n) for n in range(1, highest + 1))

    if needed(order) > (free := psutil.virtual_memory().available):
        fitting = max((n for n in range(1, order) if needed(n) <= free), default=0)
        raise StudioError(
            f"Counting {order}-grams in {tokens:,} tokens could take {needed(order) / 1e9:.1f} GB of memory, and "
            f"{free / 1e9:.1f} GB is free. {f'Lower the order to {fitting}, or use' if fitting else 'Use'} less text."
        )


class _Sorter:
    """Every occurrence of an n-gram, in the n-grams' order: where it starts, and its id."""

    def __init__(self, stream: Ints, occurrences: Ints) -> None:
        self._stream, self._types = stream, len(occurrences)
        self._positions, self.grams = np.empty_like(stream), repeat(np.arange(self._types, dtype=np.int32), occurrences)
        self._spare = np.empty_like(stream), np.empty_like(stream)
        self._before = np.empty_like(stream)
        _sort_by_word(stream, offsets(occurrences), self._positions)

    def extend_left(self) -> Ints:
        """Move on to n + 1, leaving suffix ids in `grams`. Returns where each first word's occurrences start."""
        size, (positions, suffixes) = len(self.grams), self._spare
        shares = [slice(*ends) for ends in pairwise(_shares(size).tolist())]
        found = np.zeros((len(shares), self._types), np.int64)
        looking = (
            partial(_look_left, self._stream, self._positions[s], self._before[s], row)
            for s, row in zip(shares, found, strict=True)
        )
        list(in_parallel(lambda call: call(), looking))
        found[:, END] = 0  # an n-gram that starts its sentence has no word before it
        buckets = offsets(found.sum(axis=0))
        cursors = buckets[:-1] + np.cumsum(found, axis=0) - found
        moving = (
            partial(_move, self._before[s], self._positions[s], self.grams[s], row, positions, suffixes)
            for s, row in zip(shares, cursors, strict=True)
        )
        list(in_parallel(lambda call: call(), moving))
        self._spare = self._positions, self.grams
        self._positions, self.grams = positions[: buckets[-1]], suffixes[: buckets[-1]]
        return buckets


def _shares(size: int) -> Ints:
    return np.linspace(0, size, min(THREADS, 1 + size // _FEWEST_A_THREAD) + 1).astype(np.int64)


def _next_level(lower: Level, lower_prefixes: Ints, buckets: Ints, grams: Ints) -> tuple[Level, Ints]:
    """The level above `lower`, and the prefix of each of its n-grams. Each thread takes a range of first words."""
    cuts = np.unique(buckets.searchsorted(_shares(len(grams)))).tolist()
    parts = [buckets[low : high + 1] for low, high in pairwise(cuts)]
    sizes = np.array(list(in_parallel(lambda part: _measure(part, grams, lower_prefixes), parts)), np.int64).reshape(
        -1, 2
    )
    first_grams, first_groups = offsets(sizes[:, 0]), offsets(sizes[:, 1])
    words, counts, suffixes, prefixes = (np.empty(first_grams[-1], np.int32) for _ in range(4))
    # Both levels are sorted, so the k-th group of n-grams continues the k-th (n-1)-gram that goes on.
    going_on = np.flatnonzero((lower.words != END) & ((lower.counts > 0) | (lower.words == START))).astype(np.int32)
    bounds = np.zeros(len(lower.words) + 1, np.int32)

    def group(k: int) -> None:
        lower_level = lower.words, lower_prefixes, going_on[first_groups[k] :]
        _group(parts[k], grams, *lower_level, int(first_grams[k]), words, counts, suffixes, prefixes, bounds)

    list(in_parallel(group, range(len(parts))))
    return Level(words, counts, suffixes, np.maximum.accumulate(bounds, out=bounds)), prefixes


@kernel
def _sort_by_word(stream: Ints, cursors: Ints, positions: Ints) -> None:
    for position in range(len(stream)):
        positions[cursors[stream[position]]] = position
        cursors[stream[position]] += 1


@kernel
def _look_left(stream: Ints, positions: Ints, before: Ints, found: Ints) -> None:
    # Apart, so that nothing waits on the first loop's cache misses and many are in flight at once.
    for i in range(len(positions)):
        before[i] = stream[positions[i] - 1]  # before the first START, this wraps round to the last END
    for i in range(len(positions)):
        found[before[i]] += 1


@kernel
def _move(before: Ints, positions: Ints, grams: Ints, cursors: Ints, earlier: Ints, suffixes: Ints) -> None:
    for i in range(len(positions)):
        if before[i] != END:
            place = cursors[before[i]]
            earlier[place], suffixes[place], cursors[before[i]] = positions[i] - 1, grams[i], place + 1


@kernel
def _measure(buckets: Ints, grams: Ints, lower_prefixes: Ints) -> tuple[int, int]:
    """How many n-grams `_group` will find, and how many prefixes."""
    size = groups = 0
    for first_word in range(len(buckets) - 1):
        suffix = middle = -1
        for i in range(buckets[first_word], buckets[first_word + 1]):
            size, groups = size + (grams[i] != suffix), groups + (lower_prefixes[grams[i]] != middle)
            suffix, middle = grams[i], lower_prefixes[grams[i]]
    return size, groups


@kernel
def _group(
    buckets: Ints,
    grams: Ints,
    lower_words: Ints,
    lower_prefixes: Ints,
    going_on: Ints,
    size: int,
    words: Ints,
    counts: Ints,
    suffixes: Ints,
    prefixes: Ints,
    bounds: Ints,
) -> None:
    """Turn runs of equal (first word, suffix) into n-grams; `grams` goes from suffix ids to their ids.

    It has no branch on the data, which would be mispredicted half the time.
    """
    gram, group, count = size - 1, -1, 0
    for first_word in range(len(buckets) - 1):
        suffix = middle = -1
        for i in range(buckets[first_word], buckets[first_word + 1]):
            is_new = grams[i] != suffix
            suffix = grams[i]
            gram, count, group = gram + is_new, count * (1 - is_new) + 1, group + (lower_prefixes[suffix] != middle)
            middle, prefix = lower_prefixes[suffix], going_on[group]
            words[gram], counts[gram], suffixes[gram], prefixes[gram] = lower_words[suffix], count, suffix, prefix
            bounds[prefix + 1], grams[i] = gram + 1, gram
