"""GloVe (Pennington, Socher and Manning, 2014): fit word . context + two biases to the log of each count.

A turn is a tile of the table. AdaGrad keeps one sum of squared gradients for each vector, where the paper keeps one
for each number in it: that halves the memory to be fetched, and saves a square root for each dimension.
"""

from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.embeddings.trainers.cooccurrence import Tile, count_pairs
from nlpstudio.core.embeddings.trainers.trainer import PROBES, TrainingText, random_rows
from nlpstudio.core.kernels import simd_kernel
from nlpstudio.core.progress import Progress
from nlpstudio.core.simd import LANES, load, multiply_add, prefetch_to_write, spread, store, total

BIAS, BIAS_SQUARES, SQUARES = range(3)  # what is kept beside each vector
_CELLS_AHEAD = 6


def weighting(counts: Floats, x_max: float) -> Floats:
    """f(x) = min(x / x_max, 1) ^ 3/4: how much a cell matters."""
    root = np.sqrt(np.minimum(counts / x_max, 1))
    weights: Floats = root * np.sqrt(root)
    return weights


class Glove:
    def __init__(self, text: TrainingText, settings: TrainingSettings, progress: Progress) -> None:
        self._settings, self._words, random = settings, len(text.kept), np.random.default_rng(settings.seed)
        self._tiles = count_pairs(text, settings.window, settings.seed, progress)
        groups = len(self._tiles)
        self.turns_an_epoch, self.parameters = groups**2, 2 * self._words * (settings.dimensions + 1)
        self._vectors = random_rows(2 * self._words, settings.dimensions, random)  # of words, then of contexts
        self._extras = np.ones((2 * self._words, 4), np.float32)
        self._extras[:, BIAS] = 0
        self._diagonals = np.concatenate([random.permutation(groups) for _ in range(settings.epochs)])

    def take(self, turn: int) -> None:
        diagonal, row = divmod(turn, len(self._tiles))
        tile = self._tiles[row][(row + self._diagonals.item(diagonal)) % len(self._tiles)]
        train_tile(self._vectors, self._extras, tile, self._settings)

    def loss(self) -> float:
        rows, columns, counts = self._probes.rows, self._probes.columns + self._words, self._probes.counts
        biases = self._extras[rows, BIAS] + self._extras[columns, BIAS]
        errors = np.einsum("pd,pd->p", self._vectors[rows], self._vectors[columns]) + biases - np.log(counts)
        return float(np.mean(weighting(counts, self._settings.x_max) * errors**2))

    def matrix(self) -> Floats:
        """The table is symmetric, so a word's two vectors differ only by chance, and their sum is steadier."""
        vectors = self._vectors[:, : self._settings.dimensions]
        return vectors[: self._words] + vectors[self._words :]

    @cached_property
    def _probes(self) -> Tile:
        tiles = [tile for strip in self._tiles for tile in strip]
        step = max(sum(len(tile.rows) for tile in tiles) // (5 * PROBES), 1)  # most cells weigh next to nothing
        parts = [(tile.rows[::step], tile.columns[::step], tile.counts[::step]) for tile in tiles]
        return Tile(*map(np.concatenate, zip(*parts, strict=True)))


def train_tile(vectors: Floats, extras: Floats, tile: Tile, settings: TrainingSettings) -> None:
    """`vectors` is padded. It and `extras` have a row for each word, then one for each word as a context."""
    lines = (0,) * (vectors.shape[1] // LANES)  # a size to compile for, as in `train_batch`
    cells = tile.rows, tile.columns, np.log(tile.counts), weighting(tile.counts, settings.x_max)
    _fit(lines, vectors.reshape(-1), extras, *cells, np.float32(settings.rate), np.float32(1 / settings.dimensions))


@simd_kernel
def _fit(
    lines: tuple[int, ...],
    vectors: Floats,
    extras: Array,
    rows: Ints,
    columns: Ints,
    logs: Floats,
    weights: Floats,
    rate: np.float32,
    per_dimension: np.float32,
) -> None:
    width, contexts = len(lines) * LANES, len(extras) // 2
    for cell in range(len(rows)):
        later = min(cell + _CELLS_AHEAD, len(rows) - 1)
        i, j = np.int64(rows[cell]), contexts + columns[cell]
        dot = word_square = context_square = spread(0.0)
        for d in range(0, width, LANES):
            prefetch_to_write(vectors, rows[later] * width + d)
            prefetch_to_write(vectors, (contexts + columns[later]) * width + d)
            word, context = load(vectors, i * width + d), load(vectors, j * width + d)
            dot = multiply_add(word, context, dot)
            word_square = multiply_add(word, word, word_square)
            context_square = multiply_add(context, context, context_square)
        slope = weights[cell] * (total(dot) + extras[i, BIAS] + extras[j, BIAS] - logs[cell])
        square, step = slope * slope, -rate * slope
        extras[i, SQUARES] += square * per_dimension * total(context_square)
        extras[j, SQUARES] += square * per_dimension * total(word_square)
        word_step, context_step = spread(step / np.sqrt(extras[i, SQUARES])), spread(step / np.sqrt(extras[j, SQUARES]))
        for d in range(0, width, LANES):
            word, context = load(vectors, i * width + d), load(vectors, j * width + d)
            store(vectors, i * width + d, multiply_add(word_step, context, word))
            store(vectors, j * width + d, multiply_add(context_step, word, context))
        for row in (i, j):
            extras[row, BIAS_SQUARES] += square
            extras[row, BIAS] += step / np.sqrt(extras[row, BIAS_SQUARES])
