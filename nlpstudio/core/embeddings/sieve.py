"""Finding the highest cosines among very many vectors, from a copy that has a byte for each number.

A search is bound by how fast memory can be read, and the copy is a quarter of the size. Its error is known, so no word
that could be among the nearest is lost.
"""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.kernels import kernel
from nlpstudio.core.progress import Progress, silent, slices

_BLOCK, _UNROLLED = 512, 4  # words; dimensions
_ROUNDING = 1e-4  # more than float32 arithmetic adds


@dataclass(frozen=True, eq=False)
class Sieve:
    levels: Ints  # by block, dimension and word
    steps: Floats  # by block and word: what one level is worth in its unit vector
    size: int
    error: float  # the furthest that a copy is from its unit vector, and so the most that a cosine is out

    @classmethod
    def of(cls, matrix: Floats, shrinkers: Floats, progress: Progress = silent) -> "Sieve":
        """`shrinkers` scale the rows to length 1."""
        size, dimensions = matrix.shape
        blocks, error = -(-size // _BLOCK), 0.0
        levels = np.zeros((blocks, -(-dimensions // _UNROLLED) * _UNROLLED, _BLOCK), np.int8)
        steps = np.zeros((blocks, _BLOCK), np.float32)
        for first, last in slices(size, _BLOCK, progress, "Indexing the vectors"):
            units = np.multiply(matrix[first:last].T, shrinkers[first:last], order="C")
            step = np.maximum(np.abs(units).max(axis=0), 1e-6) / 127
            rounded = np.rint(exact := units / step)
            exact -= rounded
            error = max(error, float((np.sqrt(np.einsum("ij,ij->j", exact, exact)) * step).max()))
            levels[first // _BLOCK, :dimensions, : last - first], steps[first // _BLOCK, : last - first] = rounded, step
        return cls(levels, steps, size, error + _ROUNDING)

    def candidates(self, point: Floats, count: int) -> Ints:
        """In index order, some words that include the `count` with the highest cosines."""
        unit, cosines = np.zeros(self.levels.shape[1], np.float32), np.empty_like(self.steps)
        unit[: len(point)] = point / (np.linalg.norm(point) or 1)
        _estimate(self.levels, self.steps, unit, cosines)
        flat, peaks = cosines.ravel()[: self.size], cosines[:-1].max(axis=1)  # the last block has padding
        pool = peaks if 4 * count < len(peaks) else flat  # either way, `count` words reach the threshold
        threshold = np.partition(pool, -count)[-count] if count < len(pool) else -np.inf
        return np.flatnonzero(flat >= threshold - 2 * self.error)


@kernel
def _estimate(levels: Ints, steps: Floats, unit: Floats, cosines: Floats) -> None:
    for block in range(len(levels)):
        sums = cosines[block]
        for word in range(_BLOCK):
            sums[word] = 0
        for first in range(0, len(unit), _UNROLLED):
            a, b, c, d = unit[first], unit[first + 1], unit[first + 2], unit[first + 3]
            p, q, r, s = (
                levels[block, first],
                levels[block, first + 1],
                levels[block, first + 2],
                levels[block, first + 3],
            )
            for word in range(_BLOCK):
                one = a * np.float32(p[word]) + b * np.float32(q[word])
                sums[word] += one + (c * np.float32(r[word]) + d * np.float32(s[word]))
        for word in range(_BLOCK):
            sums[word] *= steps[block, word]
