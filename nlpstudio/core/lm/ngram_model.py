"""Counts, an order and a smoother."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.queries import Queries, Text, next_word_queries
from nlpstudio.core.lm.smoothing.terms import Smoother, Terms
from nlpstudio.core.lm.stream import START
from nlpstudio.core.lm.tallies import COUNT, MORE, ONCE, TOTAL, TWICE


@dataclass(frozen=True)
class Step:
    """The working of one order: probability = kept / denominator + weight * lower."""

    context: tuple[str, ...]
    context_id: int
    count: int
    total: int
    followers: tuple[int, int, int]  # words that follow the context with count 1, 2, and 3 or more
    kept: float
    denominator: float  # 0 if the order below decides alone
    weight: float  # 0 if the smoother does not back off for this word
    lower: float
    probability: float

    @property
    def order(self) -> int:
        return len(self.context) + 1


@dataclass(frozen=True, eq=False)
class NgramModel(LanguageModel):
    counts: NgramCounts
    order: int  # the counts may go higher
    smoother: Smoother

    def __post_init__(self) -> None:
        if not 1 <= self.order <= self.counts.order:
            raise StudioError(f"These counts allow orders 1 to {self.counts.order}, not {self.order}.")

    @property
    def name(self) -> str:
        return f"{self.smoother.name}, order {self.order}"

    @property
    def vocabulary(self) -> Vocabulary:
        return self.counts.vocabulary

    @property
    def reach(self) -> int:
        return self.order

    def score(self, text: Text) -> Floats:
        return self.probabilities(text.queries(self.counts))

    def probabilities(self, queries: Queries) -> Floats:
        probabilities = self._floor(queries)
        for _, share, weight in self._recursion(queries):
            probabilities = share + weight * probabilities
        return probabilities

    def distribution(self, history: Ints) -> Floats:
        return self.probabilities(self._after(history))

    def sources(self, history: Ints) -> dict[str, Floats]:
        parts = {"1/V": self._floor(queries := self._after(history))}
        for n, (_, share, weight) in enumerate(self._recursion(queries), 1):
            parts = {f"{n}-gram": share} | {name: part * weight for name, part in parts.items()}
        return parts

    def steps(self, history: Ints, word: int) -> list[Step]:
        """How a word's probability comes about, from the longest context down."""
        context, queries = self.spell(self.visible(history)), self._after(history)
        steps, lower = [], self._floor(queries).item(word)
        for size, (terms, share, weight) in enumerate(self._recursion(queries)):
            probability, evidence = share.item(word) + weight.item(word) * lower, terms.evidence[:, word].tolist()
            if terms.used[word]:
                seen = evidence[COUNT], evidence[TOTAL], (evidence[ONCE], evidence[TWICE], evidence[MORE])
                numbers = terms.kept.item(word), terms.total.item(word), weight.item(word), lower, probability
                steps.append(Step(context[len(context) - size :], queries[size].contexts.item(word), *seen, *numbers))
            lower = probability
        return steps[::-1]

    def remarks(self) -> list[str]:
        return self.smoother.remarks(self.counts, self.order)

    def _after(self, history: Ints) -> Queries:
        return next_word_queries(self.counts, self.visible(history), self.order)

    def _floor(self, queries: Queries) -> Floats:
        return np.where(queries[0].grams == START, 0, 1 / self.counts.outcomes)

    def _recursion(self, queries: Queries) -> Iterator[tuple[Terms, Floats, Floats]]:
        for n, matches in enumerate(queries[: self.order], 1):
            terms = self.smoother.terms(self.counts, self.order, n, matches)
            share, weight = terms.share_and_weight()
            yield terms, share, terms.applied(weight)
