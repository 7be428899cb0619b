"""What each edit costs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.errors import StudioError

MAX_COST = 1000


@dataclass(frozen=True, order=True)
class Rule:
    """Several symbols replaced at once, such as ph by f: a jump of at least one row and one column."""

    cell: tuple[int, int]
    origin: tuple[int, int]
    cost: float


@dataclass(frozen=True, eq=False)
class Prices:
    """The cost of every edit that turning one source into one target could use."""

    deletion: Floats  # by source position
    insertion: Floats  # by target position
    substitution: Floats  # by source and target position, equal symbols included
    transposition: float  # infinite where swaps are not allowed
    rules: Sequence[Rule] = ()  # sorted
    classes: tuple[Ints, Ints] | None = None  # if given, `substitution` is by each position's class, and so is small

    def of_substituting(self, i: int, j: int) -> float:
        place = (self.classes[0].item(i), self.classes[1].item(j)) if self.classes else (i, j)
        cost: float = self.substitution.item(place)
        return cost


class Costs(Protocol):
    def prices(self, source: Sequence[str], target: Sequence[str]) -> Prices: ...


@dataclass(frozen=True)
class UniformCosts:
    """One cost for each kind of edit. The defaults give Levenshtein distance."""

    insertion: float = 1
    deletion: float = 1
    substitution: float = 1
    transposition: float | None = None  # of two neighbours, which are then not edited again

    def __post_init__(self) -> None:
        for edit, cost in vars(self).items():
            if cost is not None and not 0 <= cost <= MAX_COST:
                raise StudioError(f"The {edit} cost must be from 0 to {MAX_COST}, not {cost:g}.")

    @property
    def name(self) -> str:
        plain = "Levenshtein" if self.transposition is None else "Restricted Damerau-Levenshtein"
        return plain if set(vars(self).values()) <= {1, None} else f"Weighted {plain.replace('Res', 'res')}"

    def prices(self, source: Sequence[str], target: Sequence[str]) -> Prices:
        ids = symbol_ids(source, target)
        # Source symbols are numbered first, so one more column serves all that only the target has.
        kinds = len(set(source))
        substitution = np.full((kinds, kinds + 1), float(self.substitution))
        np.fill_diagonal(substitution, 0)
        return Prices(
            deletion=np.full(len(source), float(self.deletion)),
            insertion=np.full(len(target), float(self.insertion)),
            substitution=substitution,
            transposition=math.inf if self.transposition is None else float(self.transposition),
            classes=(ids[0], np.minimum(ids[1], kinds)),
        )


def symbol_ids(source: Sequence[str], target: Sequence[str]) -> tuple[Ints, Ints]:
    """Both sequences as numbers that are equal where the symbols are."""
    numbers: dict[str, int] = {}
    ids = np.array([numbers.setdefault(symbol, len(numbers)) for symbol in (*source, *target)], np.int32)
    return ids[: len(source)], ids[len(source) :]
