"""The word list: which spellings are words, and how common each is."""

import gzip
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.files import resource

WORD_LIST = resource("spelling/english.tsv.gz")
AMERICAN, BRITISH, NEVER_SUGGEST, PHRASE = 1, 2, 4, 8  # an entry's flags
DIALECTS = {"any": AMERICAN | BRITISH, "american": AMERICAN, "british": BRITISH}
_BYTES_A_SLICE = 1 << 17


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Words, and common two-word phrases for mending run-together words, in code point order."""

    entries: Sequence[str]
    flags: Ints
    probabilities: Floats

    @classmethod
    def of(cls, words: Iterable[str]) -> "Lexicon":
        """Equally likely words."""
        entries = sorted(set(words))
        return cls(entries, np.full(len(entries), DIALECTS["any"]), np.ones(len(entries)) / max(len(entries), 1))

    @cached_property
    def words(self) -> set[str]:
        return {entry for entry in self.entries if " " not in entry}

    @cached_property
    def _mixed_case(self) -> set[str]:
        return {word.upper() for word in self.words if not word[1:].islower()}

    def accepts(self, word: str) -> bool:
        """Whether a normalized word is spelt right. Capitals may be added to a word but not left out."""
        if word in self.words or word[0].lower() + word[1:] in self.words:
            return True
        if word.isupper() and (word.lower() in self.words or word.capitalize() in self.words):
            return True
        return word in self._mixed_case or (word[-2:] in ("'s", "'S") and len(word) > 2 and self.accepts(word[:-2]))


@cache
def english(dialect: str = "any") -> Lexicon:
    """The built-in word list, for a key of `DIALECTS`."""
    entries: list[str] = []
    numbers = []
    with gzip.open(WORD_LIST, "rt", encoding="utf-8") as stream:
        while lines := stream.read(_BYTES_A_SLICE) + stream.readline():
            fields = lines.replace("\n", "\t").split("\t")[:-1]
            entries += fields[::3]
            numbers.append(np.array([fields[1::3], fields[2::3]], np.int32))
    flags, centibels = np.concatenate(numbers, axis=1)
    chosen = np.flatnonzero(flags & DIALECTS[dialect])
    return Lexicon(tuple(entries[i] for i in chosen.tolist()), flags[chosen], 10 ** (-centibels[chosen] / 100))
