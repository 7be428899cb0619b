"""All that a tagger keeps of its training text: how often each tag follows two others, and goes with each word."""

import gzip
import json
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints, offsets, ranges
from nlpstudio.core.corpus.vocabulary import ABSENT, Vocabulary
from nlpstudio.core.errors import StudioError
from nlpstudio.core.files import resource
from nlpstudio.core.syntax.tagging.sentences import TaggedSentences

ENGLISH = "syntax/english-tags.json.gz"
MAX_TAGS = 1500


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A sparse table of counts, with a row for each word and a column for each tag."""

    starts: Ints  # by row: its first entry
    tags: Ints
    counts: Ints
    width: int

    @classmethod
    def of(cls, rows: Ints, tags: Ints, counts: Ints, shape: tuple[int, int]) -> "Lexicon":
        order = np.argsort(rows, kind="stable")
        return cls(offsets(np.bincount(rows, minlength=shape[0])), tags[order], counts[order], shape[1])

    def sums(self, firsts: Ints, ends: Ints) -> Floats:
        """For each run of rows, the total of each tag."""
        lengths = self.starts[ends] - self.starts[firsts]
        entries = ranges(self.starts[firsts], lengths)
        cells = np.repeat(np.arange(len(firsts)) * self.width, lengths) + self.tags[entries]
        return np.bincount(cells, self.counts[entries], len(firsts) * self.width).reshape(-1, self.width) * 1.0

    def rows(self, ids: Ints) -> Floats:
        """The row of `ABSENT` is all zeros."""
        return self.sums(np.maximum(ids, 0), ids + 1)


@dataclass(frozen=True, eq=False)
class TagCounts:
    """Tags are in order of falling frequency. The number after the last stands for a sentence's start and end."""

    name: str
    tags: Vocabulary
    words: Vocabulary
    trigrams: Ints  # four rows: three tags, and a count
    uses: Ints  # three rows: a word, a tag and a count

    @classmethod
    def of(cls, text: TaggedSentences) -> "TagCounts":
        tagged = text.tag_ids != ABSENT
        frequencies = np.bincount(text.tag_ids[tagged], minlength=len(text.tags))
        if not 0 < (edge := int(np.count_nonzero(frequencies))) <= MAX_TAGS:
            raise StudioError(
                f"“{text.name}” has {edge:,} different tags to train on. A tagger takes 1 to {MAX_TAGS:,}."
            )
        by_rank = np.argsort(-frequencies, kind="stable")
        tags = np.append(np.argsort(by_rank), ABSENT)[text.tag_ids]
        # Two edges stand between sentences, so that a trigram never reaches across.
        padded = np.insert(tags, np.repeat(text.starts, 2), edge)
        first, second, third = padded[:-2], padded[1:-1], padded[2:]
        whole = (np.minimum(np.minimum(first, second), third) != ABSENT) & ((second != edge) | (third != edge))
        seen = np.bincount(text.word_ids[tagged], minlength=len(text.words)) > 0
        return cls(
            text.name,
            text.tags.subset(by_rank[:edge]),
            text.words.subset(np.flatnonzero(seen)),
            _tallied((first[whole], second[whole], third[whole]), (edge + 1,) * 3),
            _tallied(((np.cumsum(seen) - 1)[text.word_ids[tagged]], tags[tagged]), (len(seen), edge)),
        )

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.of(self.uses[0], self.uses[1], self.uses[2], (len(self.words), len(self.tags)))

    @cached_property
    def tag_totals(self) -> Array:
        return np.bincount(self.uses[1], self.uses[2], len(self.tags))

    @cached_property
    def word_totals(self) -> Array:
        return np.bincount(self.uses[0], self.uses[2], len(self.words))


@cache
def english() -> TagCounts:
    stored = json.loads(gzip.decompress(resource(ENGLISH).read_bytes()))
    tables = (np.array(stored[key], np.int64) for key in ("trigrams", "uses"))
    return TagCounts("MASC", Vocabulary(stored["tags"]), Vocabulary(stored["words"]), *tables)


def _tallied(columns: tuple[Ints, ...], bounds: tuple[int, ...]) -> Ints:
    keys, counts = np.unique(np.ravel_multi_index(columns, bounds), return_counts=True)
    return np.array([*np.unravel_index(keys, bounds), counts], np.int64)
