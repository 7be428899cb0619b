"""Smoothers that take a fixed amount from each count, and interpolate (Chen and Goodman, 1998)."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.queries import Matches
from nlpstudio.core.lm.smoothing.terms import Smoother, Terms, orders_text
from nlpstudio.core.lm.tallies import COUNT, MORE, ONCE, TOTAL, TWICE, tally_of


@dataclass(frozen=True)
class Discounts:
    amounts: tuple[float, float, float]  # taken from counts of 1, 2, and 3 or more
    is_fallback: bool = False  # the counts were too few to estimate them

    def of(self, count: Ints) -> Floats:
        return np.array([0.0, *self.amounts]).take(count, mode="clip")


@dataclass(frozen=True)
class AbsoluteDiscounting(Smoother):
    discount: float | None = None  # None: t1 / (t1 + 2 t2) at each order, where t(k) n-grams have count k
    fallback: ClassVar[tuple[float, float, float]] = (0.5, 0.5, 0.5)

    def __post_init__(self) -> None:
        if self.discount is not None and not 0 <= self.discount <= 1:
            raise StudioError(f"The discount must be from 0 to 1, not {self.discount:g}.")

    @property
    def name(self) -> str:
        name = "Kneser-Ney" if self.continuation else "Absolute discounting"
        return name if self.discount is None else f"{name} (D = {self.discount:.2g})"

    def terms(self, counts: NgramCounts, order: int, n: int, matches: Matches) -> Terms:
        evidence = matches.evidence(counts, n, continuation=self.continuation and n < order)
        one, two, more = (discounts := self.discounts(counts, order, n)).amounts
        freed = one * evidence[ONCE] + two * evidence[TWICE] + more * evidence[MORE]
        return Terms(
            matches.reach >= n, evidence, evidence[COUNT] - discounts.of(evidence[COUNT]), freed, evidence[TOTAL]
        )

    def discounts(self, counts: NgramCounts, order: int, n: int) -> Discounts:
        amounts = self.estimate(
            tally_of(counts, n, continuation=self.continuation and n < order).count_of_counts.tolist()
        )
        return Discounts(amounts) if amounts else Discounts(self.fallback, is_fallback=True)

    def estimate(self, t: list[int]) -> tuple[float, float, float] | None:
        if self.discount is None and not (t[1] and t[2]):
            return None
        discount = t[1] / (t[1] + 2 * t[2]) if self.discount is None else self.discount
        return discount, discount, discount

    def remarks(self, counts: NgramCounts, order: int) -> list[str]:
        orders = [n for n in range(1, order + 1) if self.discounts(counts, order, n).is_fallback]
        amounts = ", ".join(f"{amount:g}" for amount in dict.fromkeys(self.fallback))
        remark = f"There are too few counts to estimate from at {orders_text(orders)}, so fallback discounts are used"
        return [f"{remark}: {amounts}."] if orders else []


@dataclass(frozen=True)
class KneserNey(AbsoluteDiscounting):
    continuation: ClassVar[bool] = True


@dataclass(frozen=True)
class ModifiedKneserNey(KneserNey):
    """Three discounts an order, as KenLM estimates them."""

    fallback: ClassVar[tuple[float, float, float]] = (0.5, 1.0, 1.5)

    @property
    def name(self) -> str:
        return "Modified Kneser-Ney"

    def estimate(self, t: list[int]) -> tuple[float, float, float] | None:
        """D(k) = k - (k + 1) Y t(k+1) / t(k), with Y = t1 / (t1 + 2 t2)."""
        if not all(t[1:4]):
            return None
        one, two, more = (k - (k + 1) * t[1] / (t[1] + 2 * t[2]) * t[k + 1] / t[k] for k in (1, 2, 3))
        return (one, two, more) if min(one, two, more) >= 0 else None
