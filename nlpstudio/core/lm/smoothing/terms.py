"""What a smoother is."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from nlpstudio.core.arrays import Array, Flags, Floats, Ints
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.queries import Matches
from nlpstudio.core.lm.tallies import MORE, ONCE, TWICE


@dataclass(frozen=True, eq=False)
class Terms:
    """One order's part in the probability of each query: share = kept / total, and weight = freed / total.

    Where the order is not used, or the total is 0, the order below decides alone.
    """

    used: Flags
    evidence: Ints
    kept: Array
    freed: Array | float
    total: Array
    backed: Flags | None = None  # where the order below counts; None is everywhere

    def share_and_weight(self) -> tuple[Floats, Floats]:
        passed_on = ~self.used | (self.total <= 0)
        scale = ~passed_on / (self.total + passed_on)
        return self.kept * scale, self.freed * scale + passed_on

    def applied(self, weight: Floats) -> Floats:
        """The weight as it bears on each query."""
        return weight if self.backed is None else weight * (self.backed | ~self.used | (self.total <= 0))


class Smoother:
    continuation: ClassVar[bool] = False  # whether the orders below the model's use continuation counts

    @property
    def name(self) -> str:
        raise NotImplementedError

    def terms(self, counts: NgramCounts, order: int, n: int, matches: Matches) -> Terms:
        """Order n's terms in a model of this `order`."""
        raise NotImplementedError

    def remarks(self, counts: NgramCounts, order: int) -> list[str]:
        """Where the counts were too few for the method as it is usually stated."""
        return []


def is_longest(order: int, n: int, matches: Matches) -> Flags:
    """Where n is the highest order that both the model and the history allow."""
    return matches.reach >= n if n == order else matches.reach == n


def followers(evidence: Ints) -> Ints:
    """How many distinct words follow each context."""
    distinct: Ints = np.add(evidence[ONCE], evidence[TWICE]) + evidence[MORE]
    return distinct


def orders_text(orders: list[int]) -> str:
    return f"order{'s' * (len(orders) > 1)} {', '.join(map(str, orders))}"
