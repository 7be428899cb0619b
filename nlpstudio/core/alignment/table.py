"""The edit-distance table (Wagner and Fischer), its back-pointers, and a best path through it."""

import math
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Literal

import numpy as np
import regex

from nlpstudio.core.alignment.costs import Costs, Prices, UniformCosts, symbol_ids
from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.kernels import kernel
from nlpstudio.core.progress import Progress, silent, slices

MAX_SYMBOLS = 5000
LEVENSHTEIN = UniformCosts()
TIE = 1e-12  # sums such as 0.1 + 0.2 and 0.3 differ only by rounding

EditKind = Literal["match", "substitute", "transpose", "delete", "insert", "rewrite"]
MARKS: dict[EditKind, str] = {
    "match": "=",
    "substitute": "S",
    "transpose": "T",
    "delete": "D",
    "insert": "I",
    "rewrite": "R",
}
Cell = tuple[int, int]
Move = tuple[EditKind, Cell, float]  # an edit in brief: its kind, the cell that it starts from, and its cost
Terms = tuple[Ints, Ints, Ints, Ints, Floats, Floats, Floats, float, Ints, Floats]
GAP = "–"  # stands opposite a deleted or inserted symbol


@dataclass(frozen=True)
class Edit:
    """One way into cell (row, column) from the cell `origin`."""

    kind: EditKind
    source: str
    target: str
    origin: tuple[int, int]
    cell: tuple[int, int]
    cost: float
    total: float  # the origin's distance plus the cost


@dataclass(frozen=True, eq=False)
class Alignment:
    source: Sequence[str]
    target: Sequence[str]
    prices: Prices
    distances: Floats  # [i, j]: from the first i source symbols to the first j target symbols
    joint: str = ""  # what stands between symbols: a space, if they are words

    @property
    def distance(self) -> float:
        return float(self.distances[-1, -1])

    @cached_property
    def edits(self) -> tuple[Edit, ...]:
        """A cheapest path from the top left corner. Ties go to the edit that `ways_into` lists first."""
        return self.trace(lambda moves: moves[0])

    def trace(self, choose: Callable[[list[Move]], Move]) -> tuple[Edit, ...]:
        """Follow back-pointers from the last cell, choosing one of them at each cell."""
        path: list[Edit] = []
        cell = len(self.source), len(self.target)
        while cell != (0, 0):
            path.append(self._edit(cell, choose(self.pointers(*cell))))
            cell = path[-1].origin
        return tuple(reversed(path))

    def ways_into(self, row: int, column: int) -> list[Edit]:
        """The terms of the recurrence at one cell."""
        return [self._edit((row, column), move) for move in self._moves(row, column)]

    def best_ways_into(self, row: int, column: int) -> list[Edit]:
        return [self._edit((row, column), move) for move in self.pointers(row, column)]

    def pointers(self, row: int, column: int) -> list[Move]:
        """The cell's back-pointers."""
        distance = self.distances.item
        most = distance(row, column) * (1 + TIE) + TIE
        return [move for move in self._moves(row, column) if distance(move[1]) + move[2] <= most]

    @cached_property
    def _rules(self) -> dict[Cell, list[Move]]:
        by_cell = groupby(self.prices.rules, attrgetter("cell"))
        return {cell: [("rewrite", rule.origin, float(rule.cost)) for rule in rules] for cell, rules in by_cell}

    def _moves(self, row: int, column: int) -> list[Move]:
        source, target, prices = self.source, self.target, self.prices
        moves: list[Move] = []
        if row and column:
            same = source[row - 1] == target[column - 1]
            origin = row - 1, column - 1
            moves.append(("match" if same else "substitute", origin, prices.of_substituting(*origin)))
            may_swap = prices.transposition < math.inf and row > 1 and column > 1 and not same
            if may_swap and source[row - 1] == target[column - 2] and source[row - 2] == target[column - 1]:
                moves.append(("transpose", (row - 2, column - 2), prices.transposition))
            if prices.rules:
                moves += self._rules.get((row, column), ())
        if row:
            moves.append(("delete", (row - 1, column), prices.deletion.item(row - 1)))
        if column:
            moves.append(("insert", (row, column - 1), prices.insertion.item(column - 1)))
        return moves

    def _edit(self, cell: Cell, move: Move) -> Edit:
        kind, origin, cost = move
        source, target = self.source[origin[0] : cell[0]], self.target[origin[1] : cell[1]]
        total = self.distances.item(origin) + cost
        return Edit(kind, self.joint.join(source), self.joint.join(target), origin, cell, float(cost), total)


def graphemes(text: str) -> list[str]:
    """What a reader sees as single characters: an accented letter or an emoji is one."""
    return regex.findall(r"\X", unicodedata.normalize("NFC", text))


def align(
    source: Sequence[str],
    target: Sequence[str],
    costs: Costs = LEVENSHTEIN,
    progress: Progress = silent,
    joint: str = "",
) -> Alignment:
    """Align two sequences of symbols. A string is cut into graphemes, unless the costs have their own `cut`."""
    cut = getattr(costs, "cut", graphemes)
    source, target = (cut(side) if isinstance(side, str) else list(side) for side in (source, target))
    if (longest := max(len(source), len(target))) > MAX_SYMBOLS:
        raise StudioError(f"One side has {longest:,} symbols, and the limit is {MAX_SYMBOLS:,}. Shorten it.")
    prices = costs.prices(source, target)
    distances = np.zeros((len(source) + 1, len(target) + 1))
    distances[1:, 0], distances[0, 1:] = np.cumsum(prices.deletion), np.cumsum(prices.insertion)
    terms = kernel_terms(source, target, prices)
    for first, last in slices(len(source), 500, progress, "Filling the table"):
        _fill_rows(terms, first, last, distances)
    return Alignment(source, target, prices, distances, joint)


def kernel_terms(source: Sequence[str], target: Sequence[str], prices: Prices) -> Terms:
    """All that the recurrence depends on, as arrays."""
    jumps = np.array([(*rule.cell, *rule.origin) for rule in prices.rules], np.int64).reshape(-1, 4)
    jump_costs = np.array([rule.cost for rule in prices.rules], np.float64)
    edit_costs = prices.deletion, prices.insertion, prices.substitution, float(prices.transposition)
    classes = prices.classes or (np.arange(len(source), dtype=np.int32), np.arange(len(target), dtype=np.int32))
    ids = symbol_ids(source, target)
    return *ids, classes[0], classes[1], *edit_costs, jumps, jump_costs


@kernel
def _fill_rows(terms: Terms, first: int, last: int, distances: Floats) -> None:
    source, target, rows, columns, deletion, insertion, substitution, transposition, jumps, jump_costs = terms
    jump = 0
    while jump < len(jumps) and jumps[jump, 0] <= first:
        jump += 1
    for i in range(first, last):
        above, here, changing = distances[i], distances[i + 1, 1:], substitution[rows[i]]
        for j in range(len(target)):
            here[j] = min(above[j] + changing[np.uint32(columns[j])], above[j + 1] + deletion[i])
        if i and transposition < np.inf and source[i] != source[i - 1]:
            for j in range(1, len(target)):
                if source[i] == target[j - 1] and source[i - 1] == target[j]:
                    here[j] = min(here[j], distances[i - 1, j - 1] + transposition)
        while jump < len(jumps) and jumps[jump, 0] == i + 1:
            j = jumps[jump, 1] - 1
            here[j] = min(here[j], distances[jumps[jump, 2], jumps[jump, 3]] + jump_costs[jump])
            jump += 1
        # Only insertions depend on the same row, so they come last.
        best = distances[i + 1, 0]
        for j in range(len(target)):
            here[j] = best = min(here[j], best + insertion[j])
