"""The smoothers. Each fills in one recursion, which starts from the uniform distribution 1/V:

p_n(w | h) = share(h w) + weight(h) * p_(n-1)(w | h less its oldest word)
"""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from nlpstudio.core.arrays import Flags, Floats, Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.queries import Queries
from nlpstudio.core.lm.tallies import MORE, ONCE, TOTAL, TWICE, Tally, continuation_tally, raw_tally

FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)
SMALLEST_ALPHA, LARGEST_ALPHA = 1e-12, 1e6


@dataclass(frozen=True, eq=False)
class Terms:
    """One order's part in the probability of each query."""

    used: Flags  # where this is false, share is 0 and weight is 1
    count: Ints  # of the n-gram
    sums: Ints  # of its context, as in `Tally.sums`
    share: Floats
    weight: Floats


class Smoother(Protocol):
    @property
    def name(self) -> str: ...

    def terms(self, counts: NgramCounts, queries: Queries, n: int) -> Terms: ...


@dataclass(frozen=True)
class AddAlpha:
    """(c + alpha) / (C + alpha V) on the longest context (Lidstone; alpha = 1 is Laplace)."""

    alpha: float

    def __post_init__(self) -> None:
        if not SMALLEST_ALPHA <= self.alpha <= LARGEST_ALPHA:
            raise StudioError(f"Alpha must be from {SMALLEST_ALPHA:g} to {LARGEST_ALPHA:g}, not {self.alpha:g}.")

    @property
    def name(self) -> str:
        return "Add-one" if self.alpha == 1 else f"Add-alpha (α = {self.alpha:.3g})"

    def terms(self, counts: NgramCounts, queries: Queries, n: int) -> Terms:
        return _additive_terms(counts, queries, n, self.alpha * counts.outcomes)


@dataclass(frozen=True)
class MaximumLikelihood:
    """c / C on the longest context. An unseen context gives 0/0, taken as 1/V: add-alpha's limit."""

    name: ClassVar[str] = "Maximum likelihood"

    def terms(self, counts: NgramCounts, queries: Queries, n: int) -> Terms:
        return _additive_terms(counts, queries, n, 0.0)


def _additive_terms(counts: NgramCounts, queries: Queries, n: int, added: float) -> Terms:
    tally = raw_tally(counts, n)
    count, sums = tally.count(queries.grams[n - 1]), tally.sums.take(queries.contexts[n - 1], axis=0)
    used = queries.reach == n
    return _terms(used, count, sums, count, added, sums[:, TOTAL] + added)


@dataclass(frozen=True)
class Discounts:
    amounts: tuple[float, float, float]  # taken from counts of 1, 2, and 3 or more
    estimated: bool  # False where the counts were too few and the fallback stands in

    def of(self, count: Ints) -> Floats:
        return np.array([0.0, *self.amounts]).take(np.minimum(count, 3))


@dataclass(frozen=True)
class ModifiedKneserNey:
    """Interpolated, with three discounts an order (Chen and Goodman), as KenLM estimates it."""

    name: ClassVar[str] = "Modified Kneser-Ney"

    def terms(self, counts: NgramCounts, queries: Queries, n: int) -> Terms:
        order = len(queries.grams)
        tally, discounts = self._tally(counts, n, order), self.discounts(counts, n, order)
        count, sums = tally.count(queries.grams[n - 1]), tally.sums.take(queries.contexts[n - 1], axis=0)
        one, two, more = discounts.amounts
        freed = one * sums[:, ONCE] + two * sums[:, TWICE] + more * sums[:, MORE]
        return _terms(queries.reach >= n, count, sums, count - discounts.of(count), freed, sums[:, TOTAL])

    def discounts(self, counts: NgramCounts, n: int, order: int) -> Discounts:
        """D(k) = k - (k + 1) Y t(k+1) / t(k), with Y = t1 / (t1 + 2 t2) and t(k) n-grams of count k."""
        t = self._tally(counts, n, order).count_of_counts.tolist()
        if all(t[1:4]):
            y = t[1] / (t[1] + 2 * t[2])
            one, two, more = (k - (k + 1) * y * t[k + 1] / t[k] for k in (1, 2, 3))
            if min(one, two, more) >= 0:
                return Discounts((one, two, more), estimated=True)
        return Discounts(FALLBACK_DISCOUNTS, estimated=False)

    @staticmethod
    def _tally(counts: NgramCounts, n: int, order: int) -> Tally:
        return raw_tally(counts, n) if n == order else continuation_tally(counts, n)


def _terms(
    used: Flags, count: Ints, sums: Ints, kept: Floats | Ints, freed: Floats | float, total: Floats | Ints
) -> Terms:
    defined = used & (total > 0)
    share = np.divide(kept, total, out=np.zeros(len(count)), where=defined)
    weight = np.divide(freed, total, out=np.ones(len(count)), where=defined)
    return Terms(used, count, sums, share, weight)


SMOOTHINGS = {
    "mle": "Maximum likelihood",
    "add-one": "Add-one (Laplace)",
    "add-alpha": "Add-alpha (Lidstone)",
    "modified-kneser-ney": "Modified Kneser-Ney",
}
DEFAULT_SMOOTHING, DEFAULT_ALPHA = "modified-kneser-ney", 0.01


def make_smoother(key: str, alpha: float = DEFAULT_ALPHA) -> Smoother:
    """The smoother with this key in `SMOOTHINGS`."""
    match key:
        case "mle":
            return MaximumLikelihood()
        case "add-one":
            return AddAlpha(1.0)
        case "add-alpha":
            return AddAlpha(alpha)
        case "modified-kneser-ney":
            return ModifiedKneserNey()
    raise StudioError(f"There is no smoothing called {key!r}. Choose from {', '.join(SMOOTHINGS)}.")
