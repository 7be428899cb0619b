"""Relative counts on the longest context, with or without something added."""

from dataclasses import dataclass

from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.queries import Matches
from nlpstudio.core.lm.smoothing.terms import Smoother, Terms, is_longest
from nlpstudio.core.lm.tallies import COUNT, TOTAL

SMALLEST_ALPHA, LARGEST_ALPHA = 1e-12, 1e6


@dataclass(frozen=True)
class AddAlpha(Smoother):
    """(c + alpha) / (C + alpha V): Lidstone's rule, and Laplace's for alpha = 1."""

    alpha: float

    def __post_init__(self) -> None:
        if not SMALLEST_ALPHA <= self.alpha <= LARGEST_ALPHA:
            raise StudioError(f"Alpha must be from {SMALLEST_ALPHA:g} to {LARGEST_ALPHA:g}, not {self.alpha:g}.")

    @property
    def name(self) -> str:
        return "Add-one" if self.alpha == 1 else f"Add-alpha (α = {self.alpha:.2g})"

    def terms(self, counts: NgramCounts, order: int, n: int, matches: Matches) -> Terms:
        evidence, added = matches.evidence(counts, n), self.alpha * counts.outcomes
        return Terms(is_longest(order, n, matches), evidence, evidence[COUNT], added, evidence[TOTAL] + added)


@dataclass(frozen=True)
class MaximumLikelihood(Smoother):
    """c / C. An unseen context gives 0/0, which is taken as 1/V: add-alpha's limit."""

    @property
    def name(self) -> str:
        return "Maximum likelihood"

    def terms(self, counts: NgramCounts, order: int, n: int, matches: Matches) -> Terms:
        evidence = matches.evidence(counts, n)
        return Terms(is_longest(order, n, matches), evidence, evidence[COUNT], 0.0, evidence[TOTAL])
