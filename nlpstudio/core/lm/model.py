"""A language model: counts, an order and a smoother."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.queries import Queries, next_word_queries
from nlpstudio.core.lm.smoothing import ModifiedKneserNey, Smoother, Terms
from nlpstudio.core.lm.stream import START, model_ids
from nlpstudio.core.lm.tallies import MORE, ONCE, TOTAL, TWICE, raw_tally


@dataclass(frozen=True)
class Step:
    """The working of one order: probability = share + weight * lower."""

    context: tuple[str, ...]
    count: int
    total: int
    followers: tuple[int, int, int]  # words that follow the context with count 1, 2, and 3 or more
    share: float
    weight: float
    lower: float
    probability: float

    @property
    def order(self) -> int:
        return len(self.context) + 1


@dataclass(frozen=True, eq=False)
class LanguageModel:
    counts: NgramCounts
    order: int  # the counts may go higher
    smoother: Smoother

    def __post_init__(self) -> None:
        if not 1 <= self.order <= self.counts.order:
            raise StudioError(f"These counts allow orders 1 to {self.counts.order}, not {self.order}.")

    def probabilities(self, queries: Queries) -> Floats:
        *_, (_, _, probabilities) = self.recursion(queries)
        return probabilities

    def recursion(self, queries: Queries) -> Iterator[tuple[Terms, Floats, Floats]]:
        """From order 1 up: its terms, the probabilities of the order below, and its own."""
        lower: Floats = np.where(queries.words == START, 0, 1 / self.counts.outcomes)
        for n in range(1, self.order + 1):
            terms = self.smoother.terms(self.counts, queries, n)
            probabilities = terms.share + terms.weight * lower
            yield terms, lower, probabilities
            lower = probabilities

    def predict(self, words: Sequence[str], *, at_start: bool = False) -> "Prediction":
        """What comes after these words, which may be `at_start` of their sentence."""
        history = model_ids(self.counts.vocabulary, words)
        if at_start:
            history = np.append(np.int32(START), history)
        history = history[max(len(history) - self.order + 1, 0) :]
        queries = next_word_queries(self.counts, history, self.order)
        seen = raw_tally(self.counts, len(history) + 1).count(queries.grams[len(history)])
        return Prediction(self, history, seen, tuple(self.recursion(queries)))

    def fallback_orders(self) -> list[int]:
        """The orders whose discounts could not be estimated from so few counts."""
        if not isinstance(self.smoother, ModifiedKneserNey):
            return []
        orders = range(1, self.order + 1)
        return [n for n in orders if not self.smoother.discounts(self.counts, n, self.order).estimated]


@dataclass(frozen=True, eq=False)
class Prediction:
    """The distribution of the next word, by the model's word ids, with its working."""

    model: LanguageModel
    history: Ints
    seen: Ints  # how often each word followed the whole history in training
    levels: tuple[tuple[Terms, Floats, Floats], ...]

    @property
    def context(self) -> tuple[str, ...]:
        return tuple(self.model.counts.vocabulary.words[word] for word in self.history.tolist())

    @property
    def probabilities(self) -> Floats:
        return self.levels[-1][2]

    def contributions(self, words: Ints) -> Floats:
        """How much of each word's probability comes from the uniform floor (row 0) and from each order."""
        parts = [self.levels[0][1][words]]
        for terms, _, _ in self.levels:
            parts = [*(lower * terms.weight[words] for lower in parts), terms.share[words]]
        return np.array(parts)

    def steps(self, word: int) -> list[Step]:
        """How the word's probability came about, from the longest context down."""
        steps = []
        for size, (terms, lower, probabilities) in enumerate(self.levels):
            if terms.used[word]:
                sums = terms.sums[word].tolist()
                steps.append(
                    Step(
                        context=self.context[len(self.history) - size :],
                        count=int(terms.count[word]),
                        total=sums[TOTAL],
                        followers=(sums[ONCE], sums[TWICE], sums[MORE]),
                        share=float(terms.share[word]),
                        weight=float(terms.weight[word]),
                        lower=float(lower[word]),
                        probability=float(probabilities[word]),
                    )
                )
        return steps[::-1]
