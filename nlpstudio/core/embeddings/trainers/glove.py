"""GloVe (Pennington, Socher and Manning, 2014): fit word . context + two biases to the log of each count.

A turn is a tile of the table. AdaGrad keeps one sum of squared gradients for each vector, where the paper keeps one
for each number in it: that halves the memory to be fetched, and saves a square root for each dimension.
"""

from collections.abc import Sized
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.embeddings.trainers.cooccurrence import Tile, count_pairs
from nlpstudio.core.embeddings.trainers.trainer import PROBES, USUAL_LINES, TrainingText, random_rows
from nlpstudio.core.kernels import kernel
from nlpstudio.core.progress import Progress
from nlpstudio.core.simd import LANES, as_length, load, prefetch_to_write, spread, store, total

# The columns of `scalars`: a vector's bias, and AdaGrad's sums of squared gradients for the bias and for the vector.
BIAS, BIAS_SQUARES, VECTOR_SQUARES = range(3)
_CELLS_AHEAD = 6  # how early a cell's vectors are fetched from memory


def weighting(counts: Floats, x_max: float) -> Floats:
    """GloVe's f(x): how much a cell with this count matters."""
    root = np.sqrt(np.minimum(counts / x_max, 1))
    weights: Floats = root * np.sqrt(root)  # to the power 3/4; two square roots are quicker than `** 0.75`
    return weights


class Glove:
    """A `Trainer` with two vectors and two biases for each word: as a word, and as a context."""

    def __init__(self, text: TrainingText, settings: TrainingSettings, progress: Progress) -> None:
        self._settings = settings
        self._words = len(text.kept)
        self._tiles = count_pairs(text, settings.window, settings.seed, progress)
        tiles_a_side = len(self._tiles)
        self.turns_an_epoch = tiles_a_side**2
        self.parameters = 2 * self._words * (settings.dimensions + 1)

        random = np.random.default_rng(settings.seed)
        self._vectors = random_rows(2 * self._words, settings.dimensions, random)  # of words, then of contexts
        self._scalars = np.ones((2 * self._words, 4), np.float32)  # the fourth column is padding
        self._scalars[:, BIAS] = 0
        # The tiles of one diagonal share no vector, so threads that train them do not get in each other's way.
        self._diagonals = np.concatenate([random.permutation(tiles_a_side) for _ in range(settings.epochs)])

    def take(self, turn: int) -> None:
        """Train on one tile of the table."""
        diagonal, row = divmod(turn, len(self._tiles))
        column = (row + self._diagonals.item(diagonal)) % len(self._tiles)
        train_tile(self._vectors, self._scalars, self._tiles[row][column], self._settings)

    def loss(self) -> float:
        """The mean weighted squared error, over a fixed sample of cells."""
        words = self._sample.rows
        contexts = self._sample.columns + self._words
        counts = self._sample.counts
        dots = np.einsum("cd,cd->c", self._vectors[words], self._vectors[contexts])
        biases = self._scalars[words, BIAS] + self._scalars[contexts, BIAS]
        errors = dots + biases - np.log(counts)
        return float(np.mean(weighting(counts, self._settings.x_max) * errors**2))

    def matrix(self) -> Floats:
        """The table is symmetric, so a word's two vectors differ only by chance, and their sum is steadier."""
        vectors = self._vectors[:, : self._settings.dimensions]
        return vectors[: self._words] + vectors[self._words :]

    @cached_property
    def _sample(self) -> Tile:
        tiles = [tile for row in self._tiles for tile in row]
        cells = sum(len(tile.rows) for tile in tiles)
        spacing = max(cells // (5 * PROBES), 1)  # most cells weigh next to nothing
        return Tile(
            np.concatenate([tile.rows[::spacing] for tile in tiles]),
            np.concatenate([tile.columns[::spacing] for tile in tiles]),
            np.concatenate([tile.counts[::spacing] for tile in tiles]),
        )


def train_tile(vectors: Floats, scalars: Floats, tile: Tile, settings: TrainingSettings) -> None:
    """Take an AdaGrad step for each cell of a tile, in place.

    `vectors` is padded. It and `scalars` have a row for each word, then one for each word as a context.
    """
    lines = vectors.shape[1] // LANES
    _adagrad(
        as_length(lines, unrolled=lines == USUAL_LINES),
        vectors,
        scalars,
        tile.rows,
        tile.columns,
        np.log(tile.counts),
        weighting(tile.counts, settings.x_max),
        np.float32(settings.rate),
        np.float32(1 / settings.dimensions),
    )


@kernel
def _adagrad(
    lines: Sized,
    vectors: Floats,
    scalars: Array,
    rows: Ints,
    columns: Ints,
    log_counts: Floats,
    weights: Floats,
    rate: np.float32,
    per_dimension: np.float32,
) -> None:
    """The vectors are handled a line of `LANES` numbers at a time: see `core/simd.py`."""
    width = len(lines) * LANES
    first_context = len(vectors) // 2
    for cell in range(len(rows)):
        i = np.int64(rows[cell])
        j = first_context + columns[cell]
        later = min(cell + _CELLS_AHEAD, len(rows) - 1)
        later_word = rows[later] * width
        later_context = (first_context + columns[later]) * width

        products = word_squares = context_squares = spread(0.0)
        for d in range(0, width, LANES):
            prefetch_to_write(vectors, later_word + d)
            prefetch_to_write(vectors, later_context + d)
            word = load(vectors, i * width + d)
            context = load(vectors, j * width + d)
            products += word * context
            word_squares += word * word
            context_squares += context * context
        dot = total(products)

        # This is the gradient for either bias. That for either vector is this times the other vector.
        error = dot + scalars[i, BIAS] + scalars[j, BIAS] - log_counts[cell]
        gradient = weights[cell] * error

        scalars[i, VECTOR_SQUARES] += gradient * gradient * per_dimension * total(context_squares)
        scalars[j, VECTOR_SQUARES] += gradient * gradient * per_dimension * total(word_squares)
        word_step = rate * gradient / np.sqrt(scalars[i, VECTOR_SQUARES])
        context_step = rate * gradient / np.sqrt(scalars[j, VECTOR_SQUARES])
        for d in range(0, width, LANES):
            word = load(vectors, i * width + d)
            context = load(vectors, j * width + d)
            store(vectors, i * width + d, word - word_step * context)
            store(vectors, j * width + d, context - context_step * word)

        for row in (i, j):
            scalars[row, BIAS_SQUARES] += gradient * gradient
            scalars[row, BIAS] -= rate * gradient / np.sqrt(scalars[row, BIAS_SQUARES])
