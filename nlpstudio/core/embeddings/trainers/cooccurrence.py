"""GloVe's table: how often each word is near each other word, a pair at distance d counting 1/d.

Words are dealt into groups like cards, and the table is kept as a tile for each pair of groups. A tile's vectors
fit in the processor's cache, and tiles in different rows and columns can be trained at once without clashing.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isqrt

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, offsets, tally
from nlpstudio.core.embeddings.trainers.trainer import LEFT_OUT, TrainingText
from nlpstudio.core.kernels import kernel
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.progress import Progress
from nlpstudio.core.simd import prefetch_to_read

_PAIRS_A_TILE = 200_000  # before equal pairs are merged
_PLACES_AHEAD = 8
_COUNTING = "Counting pairs of words"


@dataclass(frozen=True, eq=False)
class Tile:
    """Some of the cells that are not 0, in random order."""

    rows: Ints
    columns: Ints
    counts: Floats


def count_pairs(text: TrainingText, window: int, seed: int, progress: Progress) -> list[list[Tile]]:
    """The tiles by row group, then column group. Words without a vector are dropped before distances are taken."""
    sentences, words = text.sentences, len(text.kept)
    groups = min(max(isqrt(len(sentences.ids) * window // _PAIRS_A_TILE), 1), words)
    bounds = offsets(text.counts)
    stream, places = np.empty(bounds[-1] + len(sentences) + 1, np.int32), np.empty(bounds[-1], np.int32)
    _index(sentences.ids, sentences.starts, text.rows, bounds.copy(), stream, places)
    shares = 1 / np.arange(1, window + 1)

    def count(group: int) -> list[Tile]:
        most = int(np.minimum(2 * window * text.counts[group::groups], words).sum()) + 1
        rows, columns, counts = np.empty(most, np.int32), np.empty(most, np.int32), np.empty(most, np.float32)
        size = _count(stream, places, bounds, group, groups, shares, np.zeros(words), rows, columns, counts)
        tiles = columns[:size] % groups
        ends, order = offsets(tally(tiles, groups)), np.empty(size, np.int32)
        _deal(tiles, ends[:-1], ends.copy(), np.random.default_rng([seed, group]).random(size), order)
        return [Tile(rows[cells], columns[cells], counts[cells]) for cells in np.split(order, ends[1:-1])]

    def each_group() -> Iterator[int]:
        for group in range(groups):
            progress(group / groups, _COUNTING)
            yield group

    return list(in_parallel(count, each_group()))


@kernel
def _index(ids: Ints, starts: Ints, rows: Ints, free: Ints, stream: Ints, places: Ints) -> None:
    """The text as rows, with LEFT_OUT around each sentence, and each row's places in it."""
    stream[0], size = LEFT_OUT, 1
    for sentence in range(len(starts) - 1):
        for token in range(starts[sentence], starts[sentence + 1]):
            row = rows[ids[token]]
            if row != LEFT_OUT:
                stream[size], places[free[row]] = row, size
                free[row] += 1
                size += 1
        stream[size] = LEFT_OUT
        size += 1


@kernel
def _count(
    stream: Ints,
    places: Ints,
    bounds: Ints,
    group: int,
    groups: int,
    shares: Floats,
    sums: Floats,
    rows: Ints,
    columns: Ints,
    counts: Floats,
) -> int:
    """A row at a time, added up in `sums`, so that no hash table or sort is needed."""
    size = 0
    for row in range(group, len(sums), groups):
        first = size
        for occurrence in range(bounds[row], bounds[row + 1]):
            coming = places[min(occurrence + _PLACES_AHEAD, len(places) - 1)]
            prefetch_to_read(stream, coming - 8)
            prefetch_to_read(stream, coming + 8)
            for side in range(-1, 2, 2):
                for gap in range(len(shares)):
                    other = stream[places[occurrence] + side * (gap + 1)]
                    if other == LEFT_OUT:
                        break
                    columns[size] = other
                    size += sums[other] == 0
                    sums[other] += shares[gap]
        for cell in range(first, size):
            rows[cell], counts[cell], sums[columns[cell]] = row, sums[columns[cell]], 0
    return size


@kernel
def _deal(tiles: Ints, firsts: Ints, free: Ints, draws: Floats, order: Ints) -> None:
    """A counting sort by tile, and within each tile a Fisher-Yates shuffle."""
    for cell in range(len(tiles)):
        tile = tiles[cell]
        place = firsts[tile] + int(draws[cell] * (free[tile] - firsts[tile] + 1))
        order[free[tile]] = order[place]
        order[place] = cell
        free[tile] += 1
