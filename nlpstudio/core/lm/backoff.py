"""A model as stored numbers: a probability for each n-gram and a back-off weight for each context.

This is what an ARPA file holds, and the fastest form to score with.
"""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.corpus.vocabulary import ABSENT, Vocabulary
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.hashing import HashedModel
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.ngram_model import NgramModel
from nlpstudio.core.lm.queries import Matches, Queries, Text, match, next_word_queries
from nlpstudio.core.lm.stream import START
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.progress import Progress, part, silent, slices

_NGRAMS_A_SLICE = 1 << 15  # so that numpy's temporaries stay in the cache
_NGRAMS_A_TOKEN = 20  # with more, searching the trie for a text a few times is quicker than making the hash tables


@dataclass(frozen=True)
class Lookup:
    """One order's part in a probability: the n-gram's own if it is listed, else its context's weight."""

    context: tuple[str, ...]
    listed: bool
    value: float


@dataclass(frozen=True, eq=False)
class BackoffModel(LanguageModel):
    title: str
    trie: NgramCounts  # only its words and bounds are used
    probabilities: tuple[Floats, ...]  # by order and n-gram; NaN for one that is listed only as a context
    weights: tuple[Floats, ...]  # by order and n-gram, but for the highest order
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.title}, order {self.reach}"

    @property
    def vocabulary(self) -> Vocabulary:
        return self.trie.vocabulary

    @property
    def reach(self) -> int:
        return len(self.probabilities)

    def score(self, text: Text) -> Floats:
        if text.whole_length * _NGRAMS_A_TOKEN < sum(map(len, self.probabilities)):
            return self._back_off(text.queries(self.trie))
        found: Floats = self._hashed.score(text.stream)[text.is_predicted]
        return found

    def sources(self, history: Ints) -> dict[str, Floats]:
        found = self._back_off(next_word_queries(self.trie, self.visible(history), self.reach))
        found[START] = 0
        return {self.title: found}

    def lookups(self, history: Ints, word: int) -> list[Lookup]:
        """From the longest context down to the first n-gram that is listed. Their product is the probability."""
        history = self.visible(history)
        contexts, grams = (
            rows[:, -1].tolist() for rows in match(self.trie, np.append(history, np.int32(word)), self.reach)
        )
        found: list[Lookup] = []
        for size in range(len(history), -1, -1):
            context = self.spell(history[len(history) - size :])
            if grams[size] != ABSENT and not np.isnan(probability := self.probabilities[size].item(grams[size])):
                return [*found, Lookup(context, True, probability)]
            found.append(
                Lookup(context, False, 1 if contexts[size] == ABSENT else self.weights[size - 1].item(contexts[size]))
            )
        return found

    def remarks(self) -> list[str]:
        return list(self.notes)

    def _back_off(self, queries: Queries) -> Floats:
        """At each order, a word has its n-gram's probability, or else that of the order below times a weight."""
        found = self.probabilities[0][queries[0].grams].astype(np.float64)
        for row, matches in enumerate(queries[1 : self.reach], 1):
            seen = np.flatnonzero(matches.contexts != ABSENT)
            found[seen] *= self.weights[row - 1][matches.contexts[seen]]
            listed = np.flatnonzero(matches.grams != ABSENT)
            own = self.probabilities[row][matches.grams[listed]]
            found[listed[own >= 0]] = own[own >= 0]
        return found

    @cached_property
    def _hashed(self) -> HashedModel:
        return HashedModel(self.trie.levels, self.probabilities, self.weights)


def compile_model(model: NgramModel, progress: Progress = silent) -> BackoffModel:
    """Every smoother has this form, because an unseen word gets a multiple of what the order below gives it."""
    counts, order = model.counts, model.order
    probabilities: list[Floats] = [np.array([1 / counts.outcomes], np.float32)]
    weights: list[Floats] = []
    for n, level in enumerate(counts.levels[:order], 1):
        probabilities.append(np.empty(len(level.words), np.float32))
        weights.append(np.ones(len(level.bounds) - 1, np.float32))
        spans = slices(
            len(level.words), _NGRAMS_A_SLICE, part(progress, (n - 1) / order, n / order), f"Smoothing {n}-grams"
        )
        _fill(model, n, probabilities, weights, (0, 0))  # makes the smoother's tables before the threads want them
        list(in_parallel(partial(_fill, model, n, probabilities, weights), spans))
    probabilities[1][START] = 0
    return BackoffModel(model.smoother.name, counts, tuple(probabilities[1:]), tuple(weights[1:]))


def _fill(model: NgramModel, n: int, probabilities: list[Floats], weights: list[Floats], span: tuple[int, int]) -> None:
    first, last = span
    level, (opening, after_opening) = model.counts.levels[n - 1], model.counts.opening(n)
    contexts, reach = level.prefixes(first, last), np.full(last - first, model.order, np.int32)
    if n > 1:
        reach[max(opening - first, 0) : max(after_opening - first, 0)] = n
    matches = Matches(contexts, np.arange(first, last, dtype=np.int32), reach)
    lower = probabilities[n - 1].take(level.suffixes[first:last])
    smoothed = model.smooth(n, matches, lower.astype(np.float64))
    probabilities[n][first:last] = smoothed.probability
    weights[n - 1][contexts] = smoothed.backoff_weight
