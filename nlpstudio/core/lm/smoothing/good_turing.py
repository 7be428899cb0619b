"""Good-Turing's adjusted counts, c* = (c + 1) N(c+1) / N(c), where N(c) n-grams have count c."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, tally
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.queries import Matches
from nlpstudio.core.lm.smoothing.terms import Smoother, Terms, followers, is_longest, orders_text
from nlpstudio.core.lm.tallies import COUNT, TOTAL, sum_by_context

_FALLBACK_SLOPE = -2.0  # what Zipf's law gives


@dataclass(frozen=True, eq=False)
class Spectrum:
    """Arrays by count, for one order."""

    sizes: Ints  # N(c), with a 0 at each end
    unseen: float  # N(0): every word after every context that occurs, less the n-grams seen

    @property
    def tokens(self) -> int:
        return int(self.sizes @ np.arange(len(self.sizes)))

    @cached_property
    def raw(self) -> Floats:
        """c*, which is 0 wherever there is a hole: no n-gram has count c + 1."""
        adjusted: Floats = np.arange(1, len(self.sizes)) * self.sizes[1:] / np.maximum(self.sizes[:-1], 1)
        adjusted[0] /= self.unseen
        return adjusted

    @cached_property
    def slope(self) -> float | None:
        """Of log N(c) against log c, each N(c) spread over the gap round it. None unless it is under -1."""
        seen = np.flatnonzero(self.sizes)
        if len(seen) < 2:
            return None
        around = np.concatenate(([0], seen, [2 * seen[-1] - seen[-2]]))
        slope = float(np.polyfit(np.log(seen), np.log(2 * self.sizes[seen] / (around[2:] - around[:-2])), 1)[0])
        return slope if slope < -1 else None

    @cached_property
    def simple(self) -> Floats:
        """Simple Good-Turing (Gale and Sampson): raw while that differs significantly from the line, then the line."""
        sizes, c = self.sizes, np.arange(1.0, len(self.raw))
        adjusted = np.append(0, c * (1 + 1 / c) ** ((self.slope or _FALLBACK_SLOPE) + 1))
        for count in np.flatnonzero(sizes).tolist():
            ratio = sizes[count + 1] / sizes[count]
            deviation = (count + 1) * np.sqrt(ratio / sizes[count] * (1 + ratio))
            if not ratio or abs(self.raw[count] - adjusted[count]) <= 1.96 * deviation:
                break
            adjusted[count] = self.raw[count]
        # The unseen get N(1) tokens' worth, but neither nothing nor everything.
        for_unseen = min(max(float(sizes[1]), 0.5), max(self.tokens - 0.5, 0.5))
        adjusted *= max(self.tokens - for_unseen, 0.5) / (float(adjusted @ sizes[:-1]) or 1)
        adjusted[0] = for_unseen / self.unseen
        return adjusted


def spectrum_of(counts: NgramCounts, n: int) -> Spectrum:
    level = counts.levels[n - 1]
    if Spectrum not in level.derived:
        sizes = tally(level.counts, int(level.counts.max(initial=1)) + 2)
        sizes[0] = 0
        possible = int(np.count_nonzero(np.diff(level.bounds))) * counts.outcomes
        level.derived[Spectrum] = Spectrum(sizes, max(float(possible - sizes.sum()), 1))
    found: Spectrum = level.derived[Spectrum]
    return found


@dataclass(frozen=True)
class GoodTuring(Smoother):
    """c* over the sum of c* for every word after the longest context."""

    simple: bool

    @property
    def name(self) -> str:
        return "Simple Good-Turing" if self.simple else "Good-Turing"

    def adjusted(self, counts: NgramCounts, n: int) -> Floats:
        return spectrum_of(counts, n).simple if self.simple else spectrum_of(counts, n).raw

    def terms(self, counts: NgramCounts, order: int, n: int, matches: Matches) -> Terms:
        level, adjusted, evidence = counts.levels[n - 1], self.adjusted(counts, n), matches.evidence(counts, n)
        of_seen = np.append(0, adjusted[1:])
        if self not in level.derived:
            level.derived[self] = sum_by_context(level.bounds, level.counts, of_seen)
        total = level.derived[self][matches.contexts] + adjusted[0] * (counts.outcomes - followers(evidence))
        kept, freed = of_seen.take(evidence[COUNT]), float(adjusted[0]) * counts.outcomes
        used = is_longest(order, n, matches)
        return Terms(used, evidence, kept, freed, total * (evidence[TOTAL] > 0), backed=evidence[COUNT] == 0)

    def remarks(self, counts: NgramCounts, order: int) -> list[str]:
        spectrum = spectrum_of(counts, order)
        if self.simple:
            remark = (
                f"No line steeper than −1 fits the counts at {orders_text([order])}, so the fallback slope −2 is used."
            )
            return [remark] if spectrum.slope is None else []
        holes = np.flatnonzero((spectrum.sizes[:-1] > 0) & (spectrum.sizes[1:] == 0)).tolist()
        return [
            f"No {order}-gram has count {c + 1}, so those with count {c} get c* = 0: the first hole." for c in holes[:1]
        ]
