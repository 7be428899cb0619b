"""Smoothers that mix undiscounted counts of every order."""

import math
from dataclasses import dataclass

from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.queries import Matches
from nlpstudio.core.lm.smoothing.terms import Smoother, Terms, followers
from nlpstudio.core.lm.tallies import COUNT, TOTAL


@dataclass(frozen=True)
class Interpolation(Smoother):
    """The sum of lambda_n c/C over the orders, and lambda_0 / V (Jelinek and Mercer).

    Orders whose context is unseen drop out, and the other weights are scaled up to sum to 1.
    """

    weights: tuple[float, ...]  # lambda_0 up; only their ratios matter

    def __post_init__(self) -> None:
        if not all(0 <= weight < math.inf for weight in self.weights) or not sum(self.weights):
            raise StudioError("Interpolation weights must be 0 or more, and not all 0.")

    @property
    def name(self) -> str:
        return "Interpolation"

    def weights_up_to(self, n: int) -> list[float]:
        """Scaled to sum to 1. If all are 0, order n stands in for the higher ones."""
        total = sum(self.weights[: n + 1])
        return [weight / total for weight in self.weights[: n + 1]] if total else [0.0] * n + [1.0]

    def terms(self, counts: NgramCounts, order: int, n: int, matches: Matches) -> Terms:
        if len(self.weights) != order + 1:
            raise StudioError(f"Order {order} needs {order + 1} weights: for 1/V, then for each order from 1 up.")
        evidence, own = matches.evidence(counts, n), self.weights_up_to(n)[n]
        return Terms(matches.reach >= n, evidence, own * evidence[COUNT], (1 - own) * evidence[TOTAL], evidence[TOTAL])


@dataclass(frozen=True)
class WittenBell(Smoother):
    """(c + T p_lower) / (C + T), where T distinct words follow the context."""

    @property
    def name(self) -> str:
        return "Witten-Bell"

    def terms(self, counts: NgramCounts, order: int, n: int, matches: Matches) -> Terms:
        distinct = followers(evidence := matches.evidence(counts, n))
        return Terms(matches.reach >= n, evidence, evidence[COUNT], distinct, evidence[TOTAL] + distinct)
