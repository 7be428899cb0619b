"""A matrix of zeros and ones, stored as the columns of each row's ones."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.kernels import kernel


@dataclass(frozen=True, eq=False)
class Sparse:
    starts: Ints  # of each row in `columns`, then the end
    columns: Ints

    @classmethod
    def distinct(cls, values: Ints, starts: Ints, width: int) -> "Sparse":
        """A row for each run of `values`, holding each once. Negative values are left out."""
        row_starts, columns = np.zeros(len(starts), np.int64), np.empty(len(values), np.int32)
        _distinct(values, starts, np.full(width, -1, np.int32), row_starts, columns)
        columns.resize(row_starts[-1], refcheck=False)
        return cls(row_starts, columns)

    @property
    def rows(self) -> Ints:
        return np.arange(len(self.starts) - 1)

    def row(self, row: int) -> Ints:
        return self.columns[self.starts[row] : self.starts[row + 1]]

    def times(self, by_column: Floats, rows: Ints) -> Floats:
        """For each of `rows`, the sum of its columns' values."""
        sums = np.empty(len(rows))
        _gather(self.starts, self.columns, rows, by_column, sums)
        return sums

    def spread(self, by_row: Floats, rows: Ints, by_column: Floats) -> Floats:
        """Add the value of each of `rows` to its columns: the product with the transposed matrix."""
        _scatter(self.starts, self.columns, rows, by_row, by_column)
        return by_column


@kernel
def _distinct(values: Ints, starts: Ints, last_rows: Ints, row_starts: Ints, columns: Ints) -> None:
    size = 0
    for row in range(len(starts) - 1):
        for at in range(starts[row], starts[row + 1]):
            value = values[at]
            if value >= 0 and last_rows[value] != row:
                last_rows[value], columns[size] = row, value
                size += 1
        row_starts[row + 1] = size


@kernel
def _gather(starts: Ints, columns: Ints, rows: Ints, by_column: Floats, sums: Floats) -> None:
    for place in range(len(rows)):
        total = 0.0
        for at in range(np.uint64(starts[rows[place]]), np.uint64(starts[rows[place] + 1])):
            total += by_column[np.uint32(columns[at])]
        sums[place] = total


@kernel
def _scatter(starts: Ints, columns: Ints, rows: Ints, by_row: Floats, by_column: Floats) -> None:
    for place in range(len(rows)):
        value = by_row[place]
        if value != 0:
            for at in range(np.uint64(starts[rows[place]]), np.uint64(starts[rows[place] + 1])):
                by_column[np.uint32(columns[at])] += value
