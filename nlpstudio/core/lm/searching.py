"""Looking up many n-grams in one level of a trie."""

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.kernels import kernel

_SEARCHES_AT_ONCE = 512


def find(bounds: Ints, words: Ints, contexts: Ints, wanted: Ints, grams: Ints) -> Ints:
    """Fill `grams` with where each wanted word is among those that continue its context, or ABSENT."""
    if len(words):
        _search(bounds, words, contexts, wanted, grams, np.empty((2, _SEARCHES_AT_ONCE), np.int32))
    else:
        grams.fill(ABSENT)
    return grams


@kernel
def _search(bounds: Ints, words: Ints, contexts: Ints, wanted: Ints, grams: Ints, scratch: Ints) -> None:
    """Binary searches that take their steps in turn and never branch, so that their waits for memory overlap.

    That is three times as fast as one search after another.
    """
    sizes, unfinished = scratch[0], scratch[1]
    for first in range(0, len(wanted), len(sizes)):
        places, sought, given = grams[first : first + len(sizes)], wanted[first:], contexts[first:]
        count = 0
        for i in range(len(places)):
            is_listed = np.uint64(given[i]) < np.uint64(len(bounds) - 1)
            context = given[i] * is_listed
            places[i] = bounds[np.uint64(context)]
            sizes[i] = (bounds[np.uint64(context + 1)] - places[i]) * is_listed
            unfinished[np.uint64(count)] = i
            count += sizes[i] > 1
        while count:
            waiting, count = count, 0
            for turn in range(waiting):
                k = np.uint64(unfinished[turn])
                half = sizes[k] >> 1
                places[k] += half & (words[np.uint64(places[k] + half)] - sought[k] - 1) >> 63
                sizes[k] -= half
                unfinished[np.uint64(count)] = k
                count += sizes[k] > 1
        for i in range(len(places)):
            is_missing = (sizes[i] == 0) | (words[np.uint64(places[i] * sizes[i])] != sought[i])
            places[i] += (ABSENT - places[i]) * is_missing
