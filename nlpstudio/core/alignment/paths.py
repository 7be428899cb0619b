"""How many alignments are cheapest, and any one of them by its number."""

import math
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.alignment.table import TIE, Alignment, Cell, Edit, Move, Terms, kernel_terms
from nlpstudio.core.arrays import Flags, Floats, Ints, offsets
from nlpstudio.core.kernels import helper, kernel
from nlpstudio.core.progress import Progress, part, silent, slices

MOST_LISTED = 10**9
EXACT_UP_TO = 2**53
_SHIFT = 512  # a count is its float times 2 ** (_SHIFT * its scale), since it may have thousands of digits
_UNIT = 2.0**_SHIFT
_ROWS_A_SLICE, _COUNTING = 200, "Counting the best alignments"


@dataclass(frozen=True, eq=False)
class BestPaths:
    alignment: Alignment
    _bases: Ints  # by row: add a column to get a cell's place in the other two
    _counts: Floats  # how many best paths lead to it
    _scales: Ints

    @property
    def count(self) -> int:
        """Exact below `EXACT_UP_TO`, and good to ten digits beyond."""
        return self.count_into((len(self.alignment.source), len(self.alignment.target)))

    @property
    def listed(self) -> int:
        return min(self.count, MOST_LISTED)

    def count_into(self, cell: Cell) -> int:
        """The cell must be on a best path."""
        place = self._bases.item(cell[0]) + cell[1]
        return int(self._counts.item(place)) << _SHIFT * int(self._scales.item(place))

    def path(self, number: int) -> tuple[Edit, ...]:
        """Counting from 0, which is the alignment's own `edits`."""
        if not 0 <= number < self.listed:
            raise IndexError(number)

        def choose(moves: list[Move]) -> Move:
            nonlocal number
            for move in moves[:-1]:
                if number < (through := self.count_into(move[1])):
                    return move
                number -= through
            return moves[-1]

        return self.alignment.trace(choose) if number else self.alignment.edits


def best_paths(alignment: Alignment, progress: Progress = silent) -> BestPaths:
    """Only the cells on a best path are counted and kept: they are usually a narrow band."""
    distances, terms = alignment.distances, kernel_terms(alignment.source, alignment.target, alignment.prices)
    rule_starts = np.searchsorted(terms[-2][:, 0], np.arange(len(distances) + 1))
    origins = np.empty((4 + len(alignment.prices.rules), 2), np.int64)
    marked, spans = np.zeros(distances.shape, np.bool_), np.tile([distances.shape[1], 0], (len(distances), 1))
    marked[-1, -1], spans[-1] = True, (distances.shape[1] - 1, distances.shape[1])
    for first, last in slices(rows := len(distances), _ROWS_A_SLICE, part(progress, 0, 0.4), _COUNTING):
        _mark(terms, rule_starts, distances, origins, marked, spans, rows - last, rows - first)
    starts = offsets(np.maximum(spans[:, 1] - spans[:, 0], 0))
    bases, counts, scales = starts[:-1] - spans[:, 0], np.zeros(starts[-1]), np.zeros(starts[-1], np.uint8)
    for first, last in slices(rows, _ROWS_A_SLICE, part(progress, 0.4, 1), _COUNTING):
        _count(terms, rule_starts, distances, origins, marked, spans, bases, counts, scales, first, last)
    return BestPaths(alignment, bases, counts, scales)


def count_text(count: int) -> str:
    if count < EXACT_UP_TO:
        return f"{count:,}"
    power = int(math.log10(count))
    digits, carry = f"{count / 10**power:.2e}".split("e")
    return f"{digits}e{power + int(carry)}"


@kernel
def _mark(
    terms: Terms, rule_starts: Ints, distances: Floats, origins: Ints, marked: Flags, spans: Ints, first: int, last: int
) -> None:
    """Find the cells that back-pointers reach from the last, and the columns that they span in each row."""
    for i in range(last - 1, first - 1, -1):
        j = spans[i, 1] - 1
        while j >= spans[i, 0]:
            if marked[i, j]:
                for way in range(_find_origins(terms, rule_starts, distances, i, j, origins)):
                    row, column = origins[way, 0], origins[way, 1]
                    marked[row, column] = True
                    spans[row, 0], spans[row, 1] = min(spans[row, 0], column), max(spans[row, 1], column + 1)
            j -= 1


@kernel
def _count(
    terms: Terms,
    rule_starts: Ints,
    distances: Floats,
    origins: Ints,
    marked: Flags,
    spans: Ints,
    bases: Ints,
    counts: Floats,
    scales: Ints,
    first: int,
    last: int,
) -> None:
    for i in range(first, last):
        for j in range(spans[i, 0], spans[i, 1]):
            if marked[i, j]:
                total, scale = 0.0 if i or j else 1.0, 0
                for way in range(_find_origins(terms, rule_starts, distances, i, j, origins)):
                    place = bases[origins[way, 0]] + origins[way, 1]
                    count, its_scale = counts[place], scales[place]
                    while scale < its_scale:
                        total, scale = total / _UNIT, scale + 1
                    for _ in range(its_scale, scale):
                        count /= _UNIT
                    total += count
                if total > _UNIT * EXACT_UP_TO:
                    total, scale = total / _UNIT, scale + 1
                counts[bases[i] + j], scales[bases[i] + j] = total, scale


@helper
def _find_origins(terms: Terms, rule_starts: Ints, distances: Floats, i: int, j: int, origins: Ints) -> int:
    """`Alignment.pointers`, written into `origins`. Returns how many there are."""
    source, target, rows, columns, deletion, insertion, substitution, transposition, jumps, jump_costs = terms
    most, found = distances[i, j] * (1 + TIE) + TIE, 0
    if i and j and distances[i - 1, j - 1] + substitution[rows[i - 1], columns[j - 1]] <= most:
        origins[found, 0], origins[found, 1], found = i - 1, j - 1, found + 1
    if i > 1 and j > 1 and distances[i - 2, j - 2] + transposition <= most:  # noqa: SIM102
        if source[i - 1] == target[j - 2] and source[i - 2] == target[j - 1] and source[i - 1] != target[j - 1]:
            origins[found, 0], origins[found, 1], found = i - 2, j - 2, found + 1
    for jump in range(rule_starts[i], rule_starts[i + 1]):
        if jumps[jump, 1] == j and distances[jumps[jump, 2], jumps[jump, 3]] + jump_costs[jump] <= most:
            origins[found, 0], origins[found, 1], found = jumps[jump, 2], jumps[jump, 3], found + 1
    if i and distances[i - 1, j] + deletion[i - 1] <= most:
        origins[found, 0], origins[found, 1], found = i - 1, j, found + 1
    if j and distances[i, j - 1] + insertion[j - 1] <= most:
        origins[found, 0], origins[found, 1], found = i, j - 1, found + 1
    return found
