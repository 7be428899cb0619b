"""Katz back-off: small counts are discounted by Good-Turing, and unseen words share what that frees."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.queries import Matches
from nlpstudio.core.lm.smoothing.good_turing import spectrum_of
from nlpstudio.core.lm.smoothing.terms import Smoother, Terms, orders_text
from nlpstudio.core.lm.tallies import COUNT, sum_by_context

_RELIABLE_ABOVE = 5
_FALLBACK_DISCOUNT = 0.5


@dataclass(frozen=True, eq=False)
class KatzTables:
    adjusted: Floats  # by count
    threshold: int  # k, above which counts stay as they are; 0 if the fallback stands in
    totals: Floats  # by context, then a 0 for ABSENT
    left: Floats  # by context: the count that discounting frees
    room: Floats  # by context: the probability that the order below gives the words unseen here


@dataclass(frozen=True)
class Katz(Smoother):
    @property
    def name(self) -> str:
        return "Katz back-off"

    def terms(self, counts: NgramCounts, order: int, n: int, matches: Matches) -> Terms:
        tables, evidence, contexts = self.tables(counts, n), matches.evidence(counts, n), matches.contexts
        kept, freed = tables.adjusted.take(evidence[COUNT]), tables.left[contexts] / tables.room[contexts]
        return Terms(matches.reach >= n, evidence, kept, freed, tables.totals[contexts], backed=evidence[COUNT] == 0)

    def tables(self, counts: NgramCounts, n: int) -> KatzTables:
        level = counts.levels[n - 1]
        if KatzTables not in level.derived:
            adjusted, threshold = _adjust(counts, n)
            raw = np.arange(len(adjusted), dtype=np.float64)
            totals, left = (sum_by_context(level.bounds, level.counts, table) for table in (raw, raw - adjusted))
            # A context with only large counts frees nothing. As in SRILM, one is added to its total.
            frees_nothing = (left <= 0) & (totals > 0)
            room = np.ones(len(totals))
            if n == 1:
                room[0] = 1 - level.distinct / counts.outcomes
            else:
                lower, below = self.tables(counts, n - 1), counts.levels[n - 2]
                taken = sum_by_context(level.bounds, below.counts.take(level.suffixes), lower.adjusted)
                room[:-1] -= taken[:-1] / np.maximum(lower.totals.take(below.suffixes), 1)
            level.derived[KatzTables] = KatzTables(
                adjusted, threshold, totals + frees_nothing, left + frees_nothing, room
            )
        found: KatzTables = level.derived[KatzTables]
        return found

    def remarks(self, counts: NgramCounts, order: int) -> list[str]:
        orders = [n for n in range(1, order + 1) if not self.tables(counts, n).threshold]
        remark = f"Good-Turing gives no usable discounts at {orders_text(orders)}, so fallback discounts are used"
        return [f"{remark}: {_FALLBACK_DISCOUNT}."] if orders else []


def _adjust(counts: NgramCounts, n: int) -> tuple[Floats, int]:
    """d(c) = (c*/c - A) / (1 - A), with A = (k + 1) N(k+1) / N(1), for the highest k that keeps each d in (0, 1)."""
    spectrum = spectrum_of(counts, n)
    sizes, adjusted = spectrum.sizes, np.arange(len(spectrum.raw), dtype=np.float64)
    for k in range(min(_RELIABLE_ABOVE, len(sizes) - 3), 1, -1):
        if sizes[1 : k + 2].all() and (beyond := (k + 1) * sizes[k + 1] / sizes[1]) < 1:
            ratios = (spectrum.raw[1 : k + 1] / adjusted[1 : k + 1] - beyond) / (1 - beyond)
            if ((ratios > 0) & (ratios < 1)).all():
                adjusted[1 : k + 1] *= ratios
                return adjusted, k
    return np.maximum(adjusted - _FALLBACK_DISCOUNT, 0), 0
