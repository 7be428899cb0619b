"""The word list: which spellings are words, and how common each is."""

import gzip
import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import compress

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.files import resource
from nlpstudio.core.spelling.channel import Channel, english_channel
from nlpstudio.core.spelling.letters import Letters
from nlpstudio.core.spelling.shortlist import Shortlister
from nlpstudio.core.text.tokenizer import normalize

WORD_LIST = resource("spelling/english.tsv.gz")
AMERICAN, BRITISH, NEVER_SUGGEST, PHRASE = 1, 2, 4, 8  # an entry's flags
DIALECTS = {"any": AMERICAN | BRITISH, "american": AMERICAN, "british": BRITISH}
PERSONAL_SHARE = 1e-5  # a word that the user took the trouble to add is no rare one
_BYTES_A_SLICE, _WORDS_A_SLICE = 1 << 17, 20_000
_MOST_KEPT_AS_LETTERS = 300_000
_PERSONAL_WORD = re.compile(r"[^\s,;-]+")


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Words, and common two-word phrases for mending run-together words, in code point order."""

    entries: Sequence[str]
    flags: Ints
    probabilities: Floats
    is_english: bool = False  # whether it is the built-in list
    language: str = ""  # an ISO 639 code, if it is known

    @classmethod
    def of(cls, words: Iterable[str], probability: float | None = None) -> "Lexicon":
        """Equally likely words."""
        entries = in_order(words)
        each = probability or 1 / max(len(entries), 1)
        return cls(entries, np.full(len(entries), DIALECTS["any"], np.int32), np.full(len(entries), each))

    @classmethod
    def personal(cls, lines: Iterable[str]) -> "Lexicon":
        """Each word of a phrase, and each part of a compound, is allowed alone."""
        return cls.of(_PERSONAL_WORD.findall(normalize("\n".join(lines))), PERSONAL_SHARE)

    def __contains__(self, word: str) -> bool:
        return self.place_of(word) is not None

    @property
    def channel(self) -> Channel:
        """The model of slips that goes with these words."""
        return english_channel()

    @cached_property
    def size(self) -> int:
        return int(np.count_nonzero(self.flags & PHRASE == 0))

    @cached_property
    def is_uniform(self) -> bool:
        return bool((self.probabilities == self.probabilities[:1]).all())

    def sample(self, size: int) -> list[str]:
        """Entries in lower case, evenly spread, each about as often as in running text."""
        totals = self.probabilities.cumsum()
        places = totals.searchsorted(np.linspace(0, totals[-1], size, endpoint=False))
        return [self.entries[place].lower() for place in places.tolist()]

    @cached_property
    def longest(self) -> int:
        return max(len(entry) for entry in self.entries or [""])

    @cached_property
    def alphabet(self) -> str:
        some = (self.entries[first : first + _WORDS_A_SLICE] for first in range(0, len(self.entries), _WORDS_A_SLICE))
        return "".join(sorted({letter for words in some for letter in set("".join(words).lower())} - {" "}))

    @cached_property
    def shares(self) -> Mapping[str, float]:
        """The probability of each entry in lower case, whatever its capitals."""
        shares: dict[str, float] = {}
        for first in range(0, len(self.entries), _WORDS_A_SLICE):
            some = slice(first, first + _WORDS_A_SLICE)
            shares.update(zip(self.entries[some], self.probabilities[some].tolist(), strict=True))
        for key, entries in self._with_capitals.items():
            shares[key] = shares.get(key, 0) + sum(map(shares.pop, entries))
        return shares

    @cached_property
    def shortlister(self) -> Shortlister:
        letters = self._letters or Letters.of(self.entries)
        return Shortlister(letters, np.where(self.flags & NEVER_SUGGEST, np.inf, -np.log(self.probabilities)))

    def letters_of(self, chosen: Ints) -> Letters:
        return self._letters.take(chosen) if self._letters else Letters.of([self.entries[at] for at in chosen.tolist()])

    def accepts(self, word: str) -> bool:
        """Whether a normalized word is spelt right. Capitals may be added to a word but not left out."""
        if (key := word.lower()) in self.shares and " " not in word:
            forms = self._with_capitals.get(key, ())
            if word.isupper() or word in forms or word[0].lower() + word[1:] in forms:
                return True
            if word[1:] == key[1:] and (not forms or key in self):
                return True
        return word[-2:] in ("'s", "'S") and len(word) > 2 and self.accepts(word[:-2])

    def judges(self, word: str) -> bool:
        """Numbers, identifiers, initials and other scripts are not for this list to judge."""
        if word.isascii() and word.isalpha():
            return "LATIN" in self._scripts
        return all(_script(letter) in self._scripts for letter in word)

    def accepts_in(self, text: str, start: int, end: int) -> bool:
        """Whether a stretch of a text that is no word by itself is right where it stands."""
        return False

    @property
    def joins_at_hyphens(self) -> bool:
        """Whether any words make a word when hyphens join them."""
        return True

    def lower(self, word: str) -> str:
        """In lower case, by the language's rules."""
        return word.lower()

    def upper(self, word: str) -> str:
        """In capitals, by the language's rules."""
        return word.upper()

    def capitalized(self, word: str) -> str:
        """With its first letter as a capital."""
        return word[:1].upper() + word[1:]

    def spellings(self, key: str) -> dict[str, float]:
        """The entries that may be suggested for a word in lower case, with their probabilities."""
        if key not in self.shares:
            return {}
        places = (self.place_of(entry) for entry in (key, *self._with_capitals.get(key, ())))
        usable = (place for place in places if place is not None and not self.flags.item(place) & NEVER_SUGGEST)
        return {self.entries[place]: self.probabilities.item(place) for place in usable}

    def place_of(self, entry: str) -> int | None:
        """Among the entries."""
        place = bisect_left(self.entries, entry)
        return place if place < len(self.entries) and self.entries[place] == entry else None

    @cached_property
    def _letters(self) -> Letters | None:
        """Keeping them speeds suggesting by a fifth, which for a long list is not worth 50 bytes a word."""
        return Letters.of(self.entries) if len(self.entries) <= _MOST_KEPT_AS_LETTERS else None

    @cached_property
    def _with_capitals(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for entry in self.entries:
            if not entry.islower() and (key := entry.lower()) != entry:
                found[key] = (*found.get(key, ()), entry)
        return found

    @cached_property
    def _scripts(self) -> set[str]:
        return {"", *(_script(letter) for letter in self.alphabet if letter.isalpha())}


def in_order(words: Iterable[str]) -> tuple[str, ...]:
    """Sorted, and each once."""
    by_start = defaultdict(list)  # sorted a few at a time, since a sort holds the GIL
    for word in words:
        by_start[word[:3]].append(word)
    # The garbage collector learns to pass over a tuple of strings, but visits every item of a list.
    return tuple(word for start in sorted(by_start) for word in sorted(set(by_start.pop(start))))


@cache
def _script(letter: str) -> str:
    """Empty for what goes with any script."""
    if letter in "'’ʼ-\u2010\u2011" or unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf"):
        return ""
    return unicodedata.name(letter, "?").partition(" ")[0] if letter.isalpha() else "?"


def english(dialect: str = "any") -> Lexicon:
    """The built-in word list, for a key of `DIALECTS`."""
    return _in_dialects(DIALECTS[dialect])


def indexed_english() -> Lexicon:
    """The built-in word list, with the tables that checking a text would otherwise have to make first."""
    lexicon = english()
    _ = lexicon.shares, lexicon.alphabet, lexicon.longest, lexicon.shortlister, lexicon.channel
    return lexicon


@lru_cache(1)  # with its indexes, each is large
def _in_dialects(dialects: int) -> Lexicon:
    everything = _every_dialect()
    chosen = everything.flags & dialects != 0
    entries = tuple(compress(everything.entries, chosen.tolist()))
    return Lexicon(entries, everything.flags[chosen], everything.probabilities[chosen], is_english=True, language="en")


@cache
def _every_dialect() -> Lexicon:
    entries: list[str] = []
    numbers = []
    with gzip.open(WORD_LIST, "rt", encoding="utf-8") as stream:
        while lines := stream.read(_BYTES_A_SLICE) + stream.readline():
            fields = lines.replace("\n", "\t").split("\t")[:-1]
            entries += fields[::3]
            numbers.append(np.array([fields[1::3], fields[2::3]], np.int32))
    flags, centibels = np.concatenate(numbers, axis=1)
    return Lexicon(tuple(entries), flags, 10 ** (-centibels / 100))
