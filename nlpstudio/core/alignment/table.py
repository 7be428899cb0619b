"""The edit-distance table (Wagner and Fischer), its back-pointers, and a best path through it."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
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
_TIE = 1e-9  # sums such as 0.1 + 0.2 and 0.3 differ only by rounding

EditKind = Literal["match", "substitute", "transpose", "delete", "insert", "rewrite"]
MARKS: dict[EditKind, str] = {
    "match": "=",
    "substitute": "S",
    "transpose": "T",
    "delete": "D",
    "insert": "I",
    "rewrite": "R",
}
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

    @property
    def distance(self) -> float:
        return float(self.distances[-1, -1])

    @cached_property
    def edits(self) -> tuple[Edit, ...]:
        """A cheapest path from the top left corner. Ties go to the edit that `ways_into` lists first."""
        path: list[Edit] = []
        cell = len(self.source), len(self.target)
        while cell != (0, 0):
            path.append(self.best_ways_into(*cell)[0])
            cell = path[-1].origin
        return tuple(reversed(path))

    def ways_into(self, row: int, column: int) -> list[Edit]:
        """The terms of the recurrence at one cell."""
        source, target, prices = self.source, self.target, self.prices
        steps: list[tuple[EditKind, int, int, float]] = []
        if row and column:
            same = source[row - 1] == target[column - 1]
            steps.append(("match" if same else "substitute", 1, 1, prices.substitution[row - 1, column - 1]))
            swapped = min(row, column) > 1 and (source[row - 1], source[row - 2]) == (*target[column - 2 : column],)
            if swapped and not same and prices.transposition < np.inf:
                steps.append(("transpose", 2, 2, prices.transposition))
        for rule in prices.rules:
            if rule.cell == (row, column):
                steps.append(("rewrite", row - rule.origin[0], column - rule.origin[1], rule.cost))
        if row:
            steps.append(("delete", 1, 0, prices.deletion[row - 1]))
        if column:
            steps.append(("insert", 0, 1, prices.insertion[column - 1]))
        return [
            Edit(
                kind,
                source="".join(source[row - up : row]),
                target="".join(target[column - left : column]),
                origin=(row - up, column - left),
                cell=(row, column),
                cost=float(cost),
                total=float(self.distances[row - up, column - left] + cost),
            )
            for kind, up, left, cost in steps
        ]

    def best_ways_into(self, row: int, column: int) -> list[Edit]:
        """The cell's back-pointers."""
        return [edit for edit in self.ways_into(row, column) if edit.total <= self.distances[row, column] + _TIE]


def graphemes(text: str) -> list[str]:
    """What a reader sees as single characters: an accented letter or an emoji is one."""
    return regex.findall(r"\X", unicodedata.normalize("NFC", text))


def align(
    source: Sequence[str], target: Sequence[str], costs: Costs = LEVENSHTEIN, progress: Progress = silent
) -> Alignment:
    """Align two sequences of symbols. A string is cut into graphemes."""
    source, target = (graphemes(side) if isinstance(side, str) else list(side) for side in (source, target))
    if (longest := max(len(source), len(target))) > MAX_SYMBOLS:
        raise StudioError(f"One side has {longest:,} symbols, and the limit is {MAX_SYMBOLS:,}. Shorten it.")
    prices = costs.prices(source, target)
    source_ids, target_ids = symbol_ids(source, target)
    distances = np.zeros((len(source) + 1, len(target) + 1))
    distances[1:, 0], distances[0, 1:] = np.cumsum(prices.deletion), np.cumsum(prices.insertion)
    edit_costs = prices.deletion, prices.insertion, prices.substitution, prices.transposition
    jumps = np.array([(*rule.cell, *rule.origin) for rule in prices.rules], np.int64).reshape(-1, 4)
    jump_costs = np.array([rule.cost for rule in prices.rules], np.float64)
    for first, last in slices(len(source), 500, progress, "Filling the table"):
        _fill_rows(source_ids, target_ids, *edit_costs, jumps, jump_costs, first, last, distances)
    return Alignment(source, target, prices, distances)


@kernel
def _fill_rows(
    source: Ints,
    target: Ints,
    deletion: Floats,
    insertion: Floats,
    substitution: Floats,
    transposition: float,
    jumps: Ints,
    jump_costs: Floats,
    first: int,
    last: int,
    distances: Floats,
) -> None:
    jump = 0
    while jump < len(jumps) and jumps[jump, 0] <= first:
        jump += 1
    for i in range(first, last):
        for j in range(len(target)):
            best = min(distances[i, j] + substitution[i, j], distances[i, j + 1] + deletion[i])
            if i and j and source[i] == target[j - 1] and source[i - 1] == target[j] and source[i] != target[j]:
                best = min(best, distances[i - 1, j - 1] + transposition)
            while jump < len(jumps) and jumps[jump, 0] == i + 1 and jumps[jump, 1] == j + 1:
                best = min(best, distances[jumps[jump, 2], jumps[jump, 3]] + jump_costs[jump])
                jump += 1
            distances[i + 1, j + 1] = min(best, distances[i + 1, j] + insertion[j])
