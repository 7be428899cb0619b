"""P(tag | the tags before), each order smoothed with the one below as Witten and Bell do."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.syntax.tagging.counts import TagCounts

_MOST_CELLS = 30_000_000


@dataclass(frozen=True, eq=False)
class Blend:
    """Rows of counts, each made a distribution: (count + weight × fallback) / (total + weight)."""

    counts: Floats
    weights: Floats  # by row
    fallback: Floats
    result: Floats

    @classmethod
    def of(cls, counts: Floats, weights: Array | float, fallback: Floats) -> "Blend":
        by_row = np.broadcast_to(weights, len(counts))
        result = (counts + by_row[:, None] * fallback) / (counts.sum(axis=1) + by_row)[:, None]
        return cls(counts, by_row, np.broadcast_to(fallback, counts.shape), result)


@dataclass(frozen=True, eq=False)
class Transitions:
    """The last tag number is the sentence's edge: its start as a context, its end as an outcome."""

    rows: Ints  # by the two tags before: a row of `probabilities`. The first rows are those of one tag
    probabilities: Floats
    bigrams: Blend | None = None
    trigrams: Blend | None = None  # of the rows after the bigrams'

    @classmethod
    def of_bigrams(cls, probabilities: Floats, blend: Blend | None = None) -> "Transitions":
        size = len(probabilities)
        return cls(np.tile(np.arange(size), (size, 1)), probabilities, blend)


def estimate_transitions(counts: TagCounts, order: int, caution: float) -> Transitions:
    """A context leans on the shorter one by `caution` times the number of different tags that followed it."""
    size, (first, second, third, times) = len(counts.tags) + 1, counts.trigrams
    pairs = np.bincount(second * size + third, times, size * size).reshape(size, size) * 1.0
    singles = np.append(counts.tag_totals, max(pairs[:, -1].sum(), 1))
    bigrams = Blend.of(pairs, np.maximum(np.count_nonzero(pairs, axis=1), 1) * 1.0, singles / singles.sum())
    shorter = Transitions.of_bigrams(bigrams.result, bigrams)
    if order == 2:
        return shorter
    contexts, places = np.unique(first * size + second, return_inverse=True)
    if len(contexts) * size > _MOST_CELLS:
        raise StudioError(f"{size - 1:,} tags in {len(contexts):,} pairs are too many for trigrams. Use bigrams.")
    triples = np.zeros((len(contexts), size))
    triples[places, third] = times
    trigrams = Blend.of(triples, caution * np.count_nonzero(triples, axis=1), bigrams.result[contexts % size])
    shorter.rows.flat[contexts] = size + np.arange(len(contexts))
    return Transitions(shorter.rows, np.concatenate([bigrams.result, trigrams.result]), bigrams, trigrams)
