"""A user's dictionary for another language: a Hunspell pair, or a list of words."""

import io
import math
import re
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from nlpstudio.core.errors import FileError
from nlpstudio.core.progress import Progress, let_go, part, silent, slices
from nlpstudio.core.spelling.lexicon import Lexicon
from nlpstudio.core.text.readers.headers import names_a_total
from nlpstudio.core.text.readers.source import unreadable
from nlpstudio.core.text.rows import MAX_BYTES, filled, read_list, rows_of, usual_width
from nlpstudio.core.text.tokenizer import normalize, normalize_forms

MOST_FORMS = 1_500_000  # that are made for suggesting; checking needs none
_LONGEST_WORD = 60
_STEMS_A_SLICE, _READING = 300, 0.3  # the share of the time that goes on reading
_HUNSPELL_START = re.compile(r"\s*\d+\s*\n(.*\n){0,200}?\w+/\w")
_LETTER = re.compile(r"[^\W\d_]")
_FIGURE = re.compile(r"\d[\d.,\s]{0,24}([eE][-+]?0?\d\d?)?")
_WHOLE_NUMBER = re.compile(r"\d+|[1-9]\d{0,2}([.,\s]\d{3})+")
_HEADINGS = ("word", "words", "term", "token", "lemma", "entry")
_COUNTS = ("count", "counts", "frequency", "freq", "occurrences", "probability")
_MOST_TITLE_ROWS = 10


@dataclass(frozen=True)
class DictionaryFiles:
    name: str
    words: bytes
    affixes: bytes | None = None  # None for a plain list, which is in UTF-8

    @classmethod
    def read(cls, path: Path) -> "DictionaryFiles":
        """From either file of a pair, or from a list."""
        try:
            beside = {each.suffix.lower(): each for each in path.parent.iterdir() if each.stem == path.stem}
            if path.suffix.lower() in (".dic", ".aff") and {".dic", ".aff"} <= set(beside):
                if max(beside[ending].stat().st_size for ending in (".dic", ".aff")) > MAX_BYTES:
                    raise FileError(path.name, f"is past the limit of {MAX_BYTES // 10**6} MB for a dictionary")
                return cls(path.stem, beside[".dic"].read_bytes(), beside[".aff"].read_bytes())
        except OSError as error:
            raise unreadable(path.name, error) from error
        if path.suffix.lower() == ".aff" or _HUNSPELL_START.match(text := read_list(path)):
            missing = path.with_suffix(".dic" if path.suffix.lower() == ".aff" else ".aff").name
            raise FileError(path.name, f"is half of a Hunspell dictionary. Put {missing} beside it")
        return cls(path.stem, text.encode())

    def lexicon(self, progress: Progress = silent) -> Lexicon:
        progress(0, f"Reading {self.name}")
        found = _word_list(self) if self.affixes is None else _hunspell(self, progress)
        if not found.alphabet or not any(map(str.isalpha, found.alphabet)):
            raise FileError(self.name, "holds no words")
        return found


@dataclass(frozen=True, eq=False)
class _Hunspell(Lexicon):
    """Its entries are only for suggesting: the dictionary's own rules say what is a word, compounds included."""

    lookup: Any = None

    @cached_property
    def shares(self) -> Mapping[str, float]:
        return _SearchedShares(self, self._with_capitals)

    def accepts(self, word: str) -> bool:
        return len(word) <= _LONGEST_WORD and bool(self.lookup(word))

    def allows_suggesting(self, entry: str) -> bool:
        """One that it does not list is the user's own."""
        return all(word not in self or self.lookup(word, allow_nosuggest=False) for word in entry.split())

    def spellings(self, key: str) -> dict[str, float]:
        return {entry: share for entry, share in super().spellings(key).items() if self.allows_suggesting(entry)}


@dataclass(frozen=True, eq=False)
class _SearchedShares(Mapping[str, float]):
    """Of equally likely entries, found by bisection: a dict of a million takes over 100 MB."""

    lexicon: Lexicon
    with_capitals: Mapping[str, tuple[str, ...]]

    def __getitem__(self, key: str) -> float:
        if not (count := (key == key.lower() and key in self.lexicon) + len(self.with_capitals.get(key, ()))):
            raise KeyError(key)
        return count / len(self.lexicon.entries)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(map(str.lower, self.lexicon.entries)))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _word_list(files: DictionaryFiles) -> Lexicon:
    """The last number beside a word is its count or frequency."""
    rows = _word_rows(rows_of(files.words.decode(errors="replace")))
    words = [" ".join(cell for cell in row if not cell[0].isdigit()) for row in rows]
    weights = _weights([next(filter(_FIGURE.fullmatch, reversed(row)), "0") for row in rows])
    if len(rows) > 2 and weights[-1] and names_a_total(words[-1]) and math.isclose(weights[-1], sum(weights[:-1])):
        del words[-1], weights[-1]
    let_go(rows)
    least = min(filter(None, weights), default=1)  # a word without a figure is as rare as any
    counts = defaultdict[str, float](float)
    for line, weight in zip(words, weights, strict=True):
        for word in filter(_LETTER.search, normalize(line).split()):
            counts[word[:_LONGEST_WORD]] += weight or least
    listed = Lexicon.of(counts)
    shares = np.fromiter((counts[entry] for entry in listed.entries), float)  # map would hold the GIL
    return Lexicon(listed.entries, listed.flags, shares / shares.sum())


def _word_rows(rows: list[list[str]]) -> list[list[str]]:
    """Their filled cells, without titles. Under a header, only those of the words and of their counts."""
    width = usual_width(rows)
    for number, row in enumerate(rows[:_MOST_TITLE_ROWS] if width > 1 else ()):
        names = [cell.lower() for cell in row]
        words, counts = ([at for at, name in enumerate(names) if name in known] for known in (_HEADINGS, _COUNTS))
        if words and not any(map(_FIGURE.fullmatch, names)):
            wanted = words[:1] + counts[:1] if counts else range(len(names))
            return [_cells(each, wanted, counts) for each in rows[number + 1 :]]
    rows = list(map(filled, rows))
    have_figures = [any(map(_FIGURE.fullmatch, row)) for row in rows[: 2 * _MOST_TITLE_ROWS]]
    if 2 * sum(have_figures) > len(have_figures):  # so a header of any names shows by having none
        return rows[have_figures.index(True) :]
    return rows[next((number for number, row in enumerate(rows[:_MOST_TITLE_ROWS]) if len(row) == width), 0) :]


def _cells(row: list[str], wanted: Iterable[int], counts: list[int]) -> list[str]:
    """Text in a column of counts, such as n/a, is no word."""
    return [row[at] for at in wanted if at < len(row) and row[at] and (at not in counts or row[at][0].isdigit())]


def _weights(figures: list[str]) -> list[float]:
    """The whole column tells whether 1,234 is a count or a fraction."""
    if all(_WHOLE_NUMBER.fullmatch(figure) for figure in figures):
        found = [float(re.sub(r"\D", "", figure)) for figure in figures]
    else:  # the last mark is the decimal one
        found = [float(re.sub(r"\s|[.,](?=.*[.,])", "", figure).replace(",", ".")) for figure in figures]
    if len(found) > 2 and found[0] <= 1 and all(b == a + 1 for a, b in pairwise(found)):  # only the lines' numbers
        return [1] * len(found)
    return found


def _hunspell(files: DictionaryFiles, progress: Progress) -> Lexicon:
    from spylls.hunspell import readers
    from spylls.hunspell.algo.lookup import Lookup

    from nlpstudio.core.spelling.stems import Stems

    class Reader(readers.FileReader):  # type: ignore[misc]
        def _open(self, content: bytes, encoding: str) -> io.TextIOWrapper:
            return io.TextIOWrapper(io.BytesIO(content), encoding.lower().removeprefix("microsoft-"), "replace")

    assert files.affixes is not None
    try:
        affixes, context = readers.read_aff(Reader(files.affixes.removeprefix(BOM_UTF8)))
        lines, stems = iter(Reader(files.words.removeprefix(BOM_UTF8), context.encoding)), Stems(affixes.casing)
        size = files.words.count(b"\n") + 1
        while some := list(islice(lines, _STEMS_A_SLICE)):  # each with its number
            progress(_READING * min(some[0][0] / size, 1), f"Reading {files.name}")
            for word in readers.read_dic(some, aff=affixes, context=context).words:
                stems.add(word.stem, frozenset(word.flags))
        lookup = Lookup(affixes, stems)
    except (ValueError, LookupError, TypeError, AttributeError, re.error) as error:  # it checks nothing itself
        raise FileError(files.name, f"is not a Hunspell dictionary that can be read ({error})") from error
    listed = Lexicon.of(_all_forms(stems, affixes, part(progress, _READING, 1)))
    return _Hunspell(listed.entries, listed.flags, listed.probabilities, lookup=lru_cache(100_000)(lookup))


def _all_forms(stems: Any, affixes: Any, progress: Progress) -> Iterator[str]:
    """Every stem, and the forms of as many as there is room for."""
    room, waiting = max(MOST_FORMS - len(stems), 0), iter(stems)
    for first, last in slices(len(stems), 200, progress, "Listing the forms of the words"):
        forms: list[str] = []
        for stem, homonyms in islice(waiting, last - first):
            made = list(islice((form for flags in homonyms for form in _forms(stem, flags, affixes)), room))
            forms += stem, *made
            room -= len(made)
        yield from (form for form in normalize_forms(forms, lower=False) if 0 < len(form) <= _LONGEST_WORD)


def _forms(stem: str, flags: set[str], affixes: Any) -> Iterator[str]:
    """With up to two suffixes and a prefix. Those that the dictionary forbids are weeded out when suggested."""
    crossing = [stem]
    for first, form in _suffixed(stem, flags, affixes):
        made = [form, *(longer for _, longer in _suffixed(form, first.flags, affixes))]
        crossing += made * first.crossproduct
        yield from made
    for prefix in (prefix for flag in flags for prefix in affixes.PFX.get(flag, ())):
        if prefix.cond_regexp.search(stem):
            yield from (
                prefix.add + form[len(prefix.strip) :] for form in (crossing if prefix.crossproduct else [stem])
            )


def _suffixed(stem: str, flags: set[str], affixes: Any) -> Iterator[tuple[Any, str]]:
    for suffix in (suffix for flag in flags for suffix in affixes.SFX.get(flag, ())):
        if stem.endswith(suffix.strip) and suffix.cond_regexp.search(stem):
            yield suffix, stem[: len(stem) - len(suffix.strip)] + suffix.add
