"""Guessing a word's tag from the rare words that look like it, after Brants's TnT (2000)."""

from collections.abc import Iterator, Sequence

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.syntax.tagging.counts import Lexicon, TagCounts
from nlpstudio.core.syntax.tagging.transitions import Blend

SHAPES = {
    "a": "in lower case",
    "A": "capitalised",
    "B": "in capitals",
    "9": "with a digit first",
    "-": "with a hyphen",
    "@": "with digits or signs",
    ".": "without letters",
}
_LAST_CHARACTER = "\U0010ffff"


class SuffixModel:
    """Rare words are sorted by shape and then backwards, so that those with one ending lie together."""

    def __init__(self, counts: TagCounts, rare: int, letters: int, weight: float) -> None:
        self._letters, self._weight = letters, weight
        words, tags, _ = counts.uses[:, counts.word_totals[counts.uses[0]] <= max(rare, counts.word_totals.min())]
        self._keys, rows = np.unique(self._keys_of(counts.words.subset(words).words), return_inverse=True)
        self._lexicon = Lexicon.of(rows, tags, np.ones_like(tags), (len(self._keys), len(counts.tags)))
        # A little for every tag, lest a tiny corpus rule one out.
        totals = np.bincount(tags, minlength=len(counts.tags)) + counts.tag_totals / counts.tag_totals.sum()
        self.prior: Floats = totals / totals.sum()

    def guess(self, words: Sequence[str]) -> Floats:
        """By word: P(tag | its shape and ending)."""
        *_, (blend, rows) = self.steps(words)
        return blend.result[rows]

    def steps(self, words: Sequence[str]) -> Iterator[tuple[Blend, Ints]]:
        """The estimate from the shape, then from one more letter at a time, each with every word's row in it."""
        keys = self._keys_of(words)
        estimates, rows = self.prior[None], np.zeros(len(keys), np.int64)
        for length in range(1, self._letters + 2):
            endings, examples, places = np.unique(keys.astype(f"U{length}"), return_index=True, return_inverse=True)
            firsts = self._keys.searchsorted(endings)
            ends = self._keys.searchsorted(np.strings.add(endings, _LAST_CHARACTER))
            ends = np.where(np.strings.str_len(endings) == length, ends, firsts)  # else the word has run out
            blend = Blend.of(self._lexicon.sums(firsts, ends), self._weight, estimates[rows[examples]])
            estimates, rows = blend.result, places
            yield blend, rows

    def _keys_of(self, words: Sequence[str]) -> Array:
        return np.array([shape(word) + word[: -self._letters - 1 : -1].lower() for word in words], np.str_)


def shape(word: str) -> str:
    """A key of `SHAPES`."""
    if word.isalpha():
        return "a" if not word[0].isupper() else "B" if len(word) > 1 and word.isupper() else "A"
    if word[:1].isdigit():
        return "9"
    if not any(map(str.isalpha, word)):
        return "."
    return "A" if word[0].isupper() else "-" if "-" in word else "@"
