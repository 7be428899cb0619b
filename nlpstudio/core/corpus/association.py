"""Collocations and keywords: counts that are further from chance than they should be."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Flags, Floats, Ints, tally
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.rankings import rank_ngrams
from nlpstudio.core.corpus.vocabulary import ABSENT, Vocabulary
from nlpstudio.core.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Contingencies:
    """A 2 x 2 table for each item, given by its top left cell and its margins."""

    items: Phrases
    joint: Ints
    row: Ints  # the total of the top row
    column: Ints  # of the left column
    total: int

    @cached_property
    def expected(self) -> Floats:
        """What the top left cell would hold if row and column were independent."""
        return self.row * (self.column / self.total)

    @cached_property
    def pmi(self) -> Floats:
        """Pointwise mutual information in bits (Church and Hanks)."""
        with np.errstate(divide="ignore"):
            return np.log2(self.joint / self.expected)

    @cached_property
    def log_likelihood(self) -> Floats:
        """Dunning's G2 = 2 sum O ln(O / E), made negative where the top left cell is under its expectation."""
        score = np.zeros(len(self.joint))
        for observed, expected in self.cells(slice(None)):
            score += observed * np.log(np.divide(observed, expected, out=np.ones(len(score)), where=observed > 0))
        signed: Floats = np.copysign(2 * np.maximum(score, 0), self.joint - self.expected)
        return signed

    def cells(self, items: slice) -> list[tuple[Ints, Floats]]:
        """The observed and expected counts of the four cells, row by row."""
        joint, row, column, total = self.joint[items], self.row[items], self.column[items], self.total
        return [
            (joint, row * (column / total)),
            (row - joint, row * ((total - column) / total)),
            (column - joint, (total - row) * (column / total)),
            (total - row - column + joint, (total - row) * ((total - column) / total)),
        ]

    def select(self, items: Ints) -> "Contingencies":
        return Contingencies(
            self.items.select(items), self.joint[items], self.row[items], self.column[items], self.total
        )


def adjacent_pairs(corpus: Corpus, min_count: int, progress: Progress = silent) -> Contingencies:
    """Of all bigrams, the row is those that start with the first word; the column, those that end in the second."""
    bigrams = rank_ngrams(corpus, 2, progress)
    items = bigrams.items.select(np.arange(bigrams.at_least(min_count)))
    ids, starts, size = corpus.sentences.ids, corpus.sentences.starts, len(corpus.vocabulary)
    as_first, as_second = (corpus.counts - tally(ids[edge], size) for edge in (starts[1:] - 1, starts[:-1]))
    joint = bigrams.counts[: len(items)].astype(np.int64)
    return Contingencies(items, joint, as_first[items.places[0]], as_second[items.places[1]], bigrams.total)


def near(corpus: Corpus, word: int, span: int) -> Flags:
    """By counted token: whether it is another word within `span` of this one in a sentence."""
    ids, starts = corpus.sentences.ids, corpus.sentences.starts
    places = np.flatnonzero(ids == word)
    sentences = np.searchsorted(starts, places, side="right")
    first, end, is_near = starts[sentences - 1], starts[sentences], np.zeros(len(ids), np.bool_)
    for distance in range(1, span + 1):
        is_near[np.maximum(places - distance, first)] = is_near[np.minimum(places + distance, end - 1)] = True
    is_near[places] = False
    return is_near


def collocates(corpus: Corpus, word: int, span: int, min_count: int) -> Contingencies:
    """Of all other tokens, the row is those `near` the word; the column, each collocate's."""
    joint = tally(corpus.sentences.ids[near(corpus, word, span)], len(corpus.vocabulary))
    found = np.flatnonzero(joint >= min_count)
    items, others = Phrases(corpus.vocabulary, (found,)), corpus.size - corpus.counts.item(word)
    return Contingencies(items, joint[found], np.full(len(found), joint.sum()), corpus.counts[found], others)


def keywords(target: Corpus, reference: Corpus, min_count: int) -> Contingencies:
    """Of the tokens of both, the row is the target's; the column, each word's. `min_count` is over both."""
    in_target = target.vocabulary.ids(reference.vocabulary.words)
    new = np.flatnonzero(in_target == ABSENT)
    vocabulary = Vocabulary((*target.vocabulary.words, *reference.vocabulary.subset(new).words))
    in_target[new] = len(target.vocabulary) + np.arange(len(new))
    joint = np.append(target.counts, np.zeros(len(new), np.int64))
    both = joint.copy()
    both[in_target] += reference.counts
    all_words = Contingencies(
        Phrases.listing(vocabulary), joint, np.full(len(both), target.size), both, target.size + reference.size
    )
    return all_words.select(np.flatnonzero(both >= min_count))
