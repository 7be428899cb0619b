"""Hidden Markov models of tags and words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Floats
from nlpstudio.core.corpus.vocabulary import Vocabulary, numbered
from nlpstudio.core.syntax.tagging.counts import Lexicon, TagCounts
from nlpstudio.core.syntax.tagging.suffixes import SuffixModel
from nlpstudio.core.syntax.tagging.transitions import Blend, Transitions, estimate_transitions

MOST_GUESSES = 20


@dataclass(frozen=True)
class Settings:
    """The defaults were chosen by cross-validation within a training file: see docs/syntax.md."""

    order: int = 3
    caution: float = 8  # see `estimate_transitions`
    rare: int = 3  # the words seen at most this often teach the suffix model
    letters: int = 5
    suffix_weight: float = 8  # of a shorter ending against a longer one's words
    case_weight: float = 1  # of the ending against the word's uses in any letter case
    guess_weight: float = 0.5  # of both against the uses of the word as it is written
    least_share: float = 0.005  # a tag that was only guessed is dropped below this share of the likeliest


class Hmm:
    """What Viterbi's algorithm needs of a model."""

    name: str
    order: int = 2
    tags: Vocabulary
    words: Vocabulary
    transitions: Transitions
    has_end: bool = True  # whether ending the sentence has a probability of its own

    def emissions(self, words: Sequence[str]) -> Floats:
        """By word and tag: P(word | tag)."""
        raise NotImplementedError

    @cached_property
    def log_transitions(self) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.transitions.probabilities)


@dataclass(frozen=True, eq=False)
class Lexical:
    """The working of P(word | tag) for some words: rows are words and columns tags."""

    counts: Floats
    any_case: Blend | None  # the trigram model's first estimate of P(tag | word)
    as_written: Blend | None  # and its second
    shares: Floats  # P(tag | word)
    emissions: Floats


class TrainedHmm(Hmm):
    def __init__(self, counts: TagCounts, settings: Settings) -> None:
        self.counts, self.settings, self.order = counts, settings, settings.order
        self.name, self.tags, self.words = counts.name, counts.tags, counts.words
        self.transitions = estimate_transitions(counts, settings.order, settings.caution)
        self.suffixes = SuffixModel(counts, settings.rare, settings.letters, settings.suffix_weight)
        self._folded, of_words = numbered(counts.words.lowered)
        words, tags, times = counts.uses
        self._folded_lexicon = Lexicon.of(of_words[words], tags, times, (len(self._folded), len(self.tags)))

    def emissions(self, words: Sequence[str]) -> Floats:
        return self.lexical(words).emissions

    def lexical(self, words: Sequence[str]) -> Lexical:
        """By Bayes' rule P(word | tag) = P(tag | word) c(word) / c(tag). An unknown word counts as seen once."""
        counts, settings = self.counts.lexicon.rows(self.words.ids(words)), self.settings
        totals = np.maximum(counts.sum(axis=1, keepdims=True), 1)
        any_case = as_written = None
        if self.order == 2:
            shares = np.where(counts.any(axis=1, keepdims=True), counts / totals, self.suffixes.prior)
        else:
            folded = self._folded_lexicon.rows(self._folded.ids(map(str.lower, words)))
            any_case = Blend.of(folded, settings.case_weight, self.suffixes.guess(words))
            as_written = Blend.of(counts, settings.guess_weight, any_case.result)
            shares = as_written.result
        kept = (counts > 0) | (shares >= settings.least_share * shares.max(axis=1, keepdims=True))
        if len(self.tags) > MOST_GUESSES:
            kept &= (counts > 0) | (shares >= np.partition(shares, -MOST_GUESSES, axis=1)[:, -MOST_GUESSES, None])
        return Lexical(counts, any_case, as_written, shares, kept * shares * totals / self.counts.tag_totals)
