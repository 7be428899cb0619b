"""Things in a corpus, from characters to grammar rules, in order of falling frequency."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from nlpstudio.core.arrays import Ints, falling_order, tally
from nlpstudio.core.corpus.annotations import rule_uses, tag_uses
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.lm.counting import count_ngrams
from nlpstudio.core.lm.stream import MARKERS
from nlpstudio.core.progress import Progress, silent, slices

LEVELS = {"words": "word", "characters": "character", "bigrams": "bigram", "trigrams": "trigram"}
LEVELS |= {"tags": "tag", "rules": "grammar rule"}
"""The levels that have a ranking, each with the name of one of its things."""


@dataclass(frozen=True, eq=False)
class Ranking:
    items: Phrases
    counts: Ints

    @classmethod
    def of(cls, items: Phrases, counts: Ints) -> "Ranking":
        order = falling_order(counts)[: np.count_nonzero(counts)]
        return cls(items.select(order), counts[order])

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    def at_least(self, count: int) -> int:
        """How many items have this count or more."""
        return int(np.count_nonzero(self.counts >= count))


_ngrams: WeakKeyDictionary[Corpus, dict[int, Ranking]] = WeakKeyDictionary()


def rank(corpus: Corpus, level: str, progress: Progress = silent) -> Ranking:
    """`level` is a key of `LEVELS`."""
    if level == "characters":
        return _rank_characters(corpus, progress)
    if level in ("tags", "rules"):
        marks = (tag_uses if level == "tags" else rule_uses)(corpus, progress)
        return Ranking.of(Phrases.listing(marks.names), tally(marks.ids, len(marks.names)))
    return rank_ngrams(corpus, ["words", "bigrams", "trigrams"].index(level) + 1, progress)


def rank_ngrams(corpus: Corpus, n: int, progress: Progress = silent) -> Ranking:
    """Runs of n words within a sentence. The vocabulary of the items is the corpus's."""
    if n == 1:
        return Ranking(Phrases.listing(corpus.vocabulary), corpus.counts)
    known = _ngrams.setdefault(corpus, {})
    if n not in known:
        # Counted under alphabetical ids, the n-grams come out in alphabetical order.
        alphabetical = corpus.vocabulary.alphabetical_places
        by_place = np.argsort(alphabetical).astype(np.int32)
        renumbered = Sentences(
            corpus.vocabulary.subset(by_place), alphabetical[corpus.sentences.ids], corpus.sentences.starts
        )
        places, counts = count_ngrams(renumbered, n, progress).inner_counts(n)
        corpus_ids = np.append(np.zeros(len(MARKERS), np.int32), by_place)
        items = Phrases(
            corpus.vocabulary, tuple(corpus_ids[ids] for ids in places), np.arange(len(counts), dtype=np.int32)
        )
        known[n] = Ranking.of(items, counts)
    return known[n]


def _rank_characters(corpus: Corpus, progress: Progress) -> Ranking:
    """The code points of the counted words."""
    counts = np.zeros(0x110000)
    for first, last in slices(len(corpus.vocabulary), 50_000, progress, "Counting characters"):
        words = corpus.vocabulary.words[first:last]
        codes = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
        found = np.bincount(codes, np.repeat(corpus.counts[first:last], list(map(len, words))))
        counts[: len(found)] += found
    present = np.flatnonzero(counts)
    return Ranking.of(Phrases.listing(Vocabulary(tuple(map(chr, present.tolist())))), counts[present].astype(np.int64))
