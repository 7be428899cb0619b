"""Good-Turing smoothing: each count c is replaced by an adjusted count c*."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, tally
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.smoothing.smoother import Estimate, Observed, Smoother
from nlpstudio.core.lm.smoothing.step import Step
from nlpstudio.core.lm.tallies import sum_by_context
from nlpstudio.core.working import Block, Formula, Heading, Working

_FALLBACK_SLOPE = -2.0  # what Zipf's law gives
_SIGNIFICANT = 1.96  # standard deviations


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The frequencies of frequencies at one order. Its arrays are indexed by count."""

    sizes: Ints  # N(c), the number of n-grams with count c, with a 0 at each end
    unseen: float  # N(0): every word after every context that occurs, less the n-grams seen

    @property
    def tokens(self) -> int:
        """The sum of the counts of all the n-grams."""
        return int(self.sizes @ np.arange(len(self.sizes)))

    @cached_property
    def raw(self) -> Floats:
        """c*, which is 0 wherever there is a hole: no n-gram has count c + 1."""
        count = np.arange(len(self.sizes) - 1)
        with_count = np.maximum(self.sizes[count], 1.0)  # a count that no n-gram has is never asked for
        with_count[0] = self.unseen
        with_next_count = self.sizes[count + 1]
        adjusted: Floats = (count + 1) * with_next_count / with_count
        return adjusted

    @property
    def slope(self) -> float | None:
        """Of the `line`."""
        return self.line[0] if self.line else None

    @cached_property
    def line(self) -> tuple[float, float] | None:
        """The slope and intercept of log N(c) against log c. None unless the slope is under -1."""
        count = np.flatnonzero(self.sizes)
        if len(count) < 2:
            return None
        # Large counts are far apart, so each N(c) is spread over the gap round it.
        previous = np.append(0, count[:-1])
        following = np.append(count[1:], 2 * count[-1] - count[-2])
        density = 2 * self.sizes[count] / (following - previous)
        slope, intercept = np.polyfit(np.log(count), np.log(density), 1)
        return (float(slope), float(intercept)) if slope < -1 else None

    @cached_property
    def simple(self) -> Floats:
        """c* by Simple Good-Turing (Gale and Sampson): raw while that differs from the line, then the line."""
        return self._rescaled(self._before_rescaling)

    def explain_raw(self, count: int, symbol: str = "c*") -> Formula:
        """Good-Turing's formula for one count."""
        return Formula(
            symbol + r" = (c + 1) \frac{N_{c + 1}}{N_c} = #next × \frac{#M}{#N} = #raw",
            next=count + 1,
            M=self.sizes.item(count + 1),
            N=self.sizes.item(count) or self.unseen,
            raw=self.raw.item(count),
        )

    def explain_share(self, count: int) -> Working:
        """The textbook's estimate c*/n, and for a count of 0, what all the unseen get together."""
        raw = self.raw.item(count)
        n = self.tokens
        blocks: list[Block] = [
            self.explain_raw(count),
            Formula(r"P_{GT} = \frac{c*}{n} = \frac{#raw}{#n} = #result", raw=raw, n=n, result=raw / n),
        ]
        if count == 0:
            once = self.sizes.item(1)
            blocks.append("All the unseen together get the share of those seen once:")
            blocks.append(Formula(r"\frac{N_1}{n} = \frac{#N}{#n} = #result", N=once, n=n, result=once / n))
        elif raw == 0:
            blocks.append(f"Nothing has count {count + 1}. This hole makes c* zero, so the formula breaks here.")
        return blocks

    def explain_simple(self, count: int) -> Working:
        """How Simple Good-Turing comes to its c*."""
        simple = self.simple.item(count)
        if count == 0:
            template = r"c* = \frac{N_1}{N_0} = \frac{#kept}{#N} = #simple"
            return [
                "The unseen share N₁ tokens, though never less than half a token nor quite all of them.",
                Formula(template, kept=self._for_unseen, N=self.unseen, simple=simple),
            ]
        before = self._before_rescaling.item(count)
        blocks: list[Block] = ["At this count, c* differs clearly from a fitted line, so it stands."]
        if count >= self._first_from_line:
            blocks = [
                "N is taken from a line of slope b through log N against log c, which has no holes.",
                Formula(
                    r"c* = c (1 + \frac{1}{c})^{b + 1} = #c × (1 + \frac{1}{#c})^{#b + 1} = #line",
                    c=count,
                    b=self.slope or _FALLBACK_SLOPE,
                    line=before,
                ),
            ]
        return [
            *blocks,
            "The counts of seen n-grams are then scaled by s, so that all the probabilities add up to 1.",
            Formula("c* × s = #before × #s = #simple", before=before, s=simple / before, simple=simple),
        ]

    @cached_property
    def _first_from_line(self) -> int:
        """The lowest count whose raw c* does not differ clearly from the line's."""
        from_line = self._from_line()
        counts: list[int] = np.flatnonzero(self.sizes).tolist()
        return next((count for count in counts if not self._raw_differs_from(from_line[count], count)), 0)

    @cached_property
    def _before_rescaling(self) -> Floats:
        return np.where(np.arange(len(self.raw)) < self._first_from_line, self.raw, self._from_line())

    @property
    def _for_unseen(self) -> float:
        """N(1) tokens' worth, but neither nothing nor everything."""
        return float(np.clip(self.sizes[1], 0.5, max(self.tokens - 0.5, 0.5)))

    def _from_line(self) -> Floats:
        """c* = (c + 1) N(c+1) / N(c), with each N taken from the line."""
        slope = self.slope or _FALLBACK_SLOPE
        count = np.arange(1.0, len(self.raw))
        return np.append(0, count * (1 + 1 / count) ** (slope + 1))

    def _raw_differs_from(self, from_line: float, count: int) -> bool:
        ratio = self.sizes[count + 1] / self.sizes[count]
        if ratio == 0:
            return False
        deviation = (count + 1) * np.sqrt(ratio / self.sizes[count] * (1 + ratio))
        return bool(abs(self.raw[count] - from_line) > _SIGNIFICANT * deviation)

    def _rescaled(self, adjusted: Floats) -> Floats:
        """The seen share what the unseen leave."""
        for_unseen = self._for_unseen
        for_seen = max(self.tokens - for_unseen, 0.5)
        adjusted_tokens = float(adjusted @ self.sizes[:-1]) or 1
        rescaled = adjusted * (for_seen / adjusted_tokens)
        rescaled[0] = for_unseen / self.unseen
        return rescaled


def spectrum_of(counts: NgramCounts, order: int) -> Spectrum:
    """It is made once, and kept with the counts."""
    level = counts.levels[order - 1]
    if Spectrum not in level.derived:
        sizes = tally(level.counts, int(level.counts.max(initial=1)) + 2)
        sizes[0] = 0
        contexts = int(np.count_nonzero(np.diff(level.bounds)))
        unseen = float(contexts * counts.outcomes - sizes.sum())
        level.derived[Spectrum] = Spectrum(sizes, max(unseen, 1))
    spectrum: Spectrum = level.derived[Spectrum]
    return spectrum


@dataclass(frozen=True)
class GoodTuring(Smoother):
    """Re-estimates each count from how many n-grams were seen once more often."""

    simple: bool = False
    longest_context_only = True
    backs_off = True

    @property
    def name(self) -> str:
        """What a model is called after it."""
        return "Simple Good-Turing" if self.simple else "Good-Turing"

    def adjusted_counts(self, counts: NgramCounts, order: int) -> Floats:
        """c* for each count c."""
        spectrum = spectrum_of(counts, order)
        return spectrum.simple if self.simple else spectrum.raw

    def estimate(self, seen: Observed, lower: Floats) -> Estimate:
        """A word's adjusted count, over the sum of those of every word after the context."""
        adjusted = self.adjusted_counts(seen.counts, seen.order)
        adjusted_total = self._adjusted_total(seen.counts, seen.order, seen.context_ids, seen.followers)
        probability = adjusted.take(seen.count) / adjusted_total
        return Estimate(probability, backoff_weight=adjusted[0] * seen.vocabulary_size / adjusted_total)

    def remarks(self, counts: NgramCounts, model_order: int) -> list[str]:
        """Names the first hole, or says that no line fits."""
        spectrum = spectrum_of(counts, model_order)
        if self.simple:
            if spectrum.slope is not None:
                return []
            return [
                f"No line steeper than −1 fits the counts at order {model_order}, so the fallback slope −2 is used."
            ]
        before_holes = np.flatnonzero((spectrum.sizes[:-1] > 0) & (spectrum.sizes[1:] == 0))
        if len(before_holes) == 0:
            return []
        count = before_holes[0]
        return [f"No {model_order}-gram has count {count + 1}, so those with count {count} get c* = 0: the first hole."]

    def explain_step(self, step: Step) -> Working:
        """The textbook's c*/n, and then the steps that make a distribution of it."""
        spectrum = spectrum_of(step.counts, step.order)
        adjusted = self.adjusted_counts(step.counts, step.order).item(step.count)
        total = self._adjusted_total(step.counts, step.order, np.array(step.context_id), np.array(sum(step.followers)))
        noun = f"{step.order}-grams" if step.order > 1 else "words"
        blocks: list[Block] = [
            f"{step.counts_text()} N is how many different {noun} have a given count, and n is the sum of all counts.",
            *spectrum.explain_share(step.count),
        ]
        if step.order > 1:
            raw = spectrum.raw.item(step.count)
            blocks.append(f"That is its share of all {noun}. Its share of those with this context is")
            blocks.append(step.formula(r"\frac{c*}{C} = \frac{#raw}{#C} = #share", raw=raw, share=raw / step.total))
        if self.simple:
            blocks += [Heading("Further step: a line through the holes"), *spectrum.explain_simple(step.count)]
        return [
            *blocks,
            Heading("Further step: rescaling" if self.simple else "Further step: rescaling for the holes"),
            "So that the probabilities sum to 1, the model divides by the sum of c* for all the possible words.",
            step.formula(r"P = \frac{c*}{Σ c*} = \frac{#adjusted}{#Z} = #result", adjusted=adjusted, Z=float(total)),
        ]

    def _adjusted_total(self, counts: NgramCounts, order: int, context_ids: Ints, followers: Ints) -> Floats:
        """The sum of c* for every word after each context, or 0 if the context is unseen."""
        level = counts.levels[order - 1]
        adjusted = self.adjusted_counts(counts, order)
        if self not in level.derived:
            level.derived[self] = sum_by_context(level.bounds, level.counts, np.append(0, adjusted[1:]))
        of_seen_words = level.derived[self][context_ids]
        of_unseen_words = adjusted[0] * (counts.outcomes - followers)
        return np.where(followers > 0, of_seen_words + of_unseen_words, 0)
