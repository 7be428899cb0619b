"""Recurring differences between the words of a vocabulary.

A cut is a word with one stretch taken out: walk[ed]. Two cuts that leave the same letters are a pair, and the
two stretches are its pattern. Strings are compared by 64-bit hashes, so that no pair of words is ever aligned.
"""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from nlpstudio.core.alignment.morphology import VOWELS
from nlpstudio.core.arrays import Array, Flags, Ints, offsets, ranges, repeat
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.progress import Progress, silent

MOST_WORDS, MOST_PATTERNS = 50_000, 500
_LONGEST_WORD, _LONGEST_AFFIX, _LONGEST_REPLACED = 24, 6, 2
_MOST_PAIRS_A_STEM = 150  # letters that begin more pairs than this, such as "con", are no stem
_BASE = np.uint64(0x9E3779B97F4A7C15)

Kind = Literal["suffix", "prefix", "vowel"]


@dataclass(frozen=True, eq=False)
class Pattern:
    kind: Kind
    old: str
    new: str
    firsts: Ints  # by pair: the word that has `old`
    seconds: Ints
    candidates: int  # the words that have `new` in such a place, paired or not

    @property
    def name(self) -> str:
        form = {"suffix": "-{}", "prefix": "{}-", "vowel": "-{}-"}[self.kind]
        return f"{form.format(self.old)} → {form.format(self.new)}" if self.old else form.format(self.new)


def find_patterns(vocabulary: Vocabulary, kind: Kind, shortest_stem: int, progress: Progress = silent) -> list[Pattern]:
    """Those with two pairs or more, the commonest first. The vocabulary's first words are taken to be its commonest."""
    progress(0, "Finding patterns")
    wanted = (place for place, word in enumerate(vocabulary.words) if word.isalpha() and len(word) <= _LONGEST_WORD)
    ids = np.fromiter(islice(wanted, MOST_WORDS), np.int32)
    texts = [vocabulary.words[place] for place in ids.tolist()]
    letters = np.array(texts, f"U{_LONGEST_WORD + 1}").view(np.uint32).reshape(-1, _LONGEST_WORD + 1)
    lengths = np.count_nonzero(letters, axis=1)
    words, starts, stops = _cuts(letters, lengths, kind, shortest_stem)
    hashes = _Hashes(letters)
    taken = hashes.of(words, starts, stops)
    left = hashes.of(words, np.zeros_like(starts), starts) * hashes.powers[-1] + hashes.of(words, stops, lengths[words])
    sizes = stops - starts
    old, new = _matches(left, sizes <= (0 if kind == "prefix" else _LONGEST_REPLACED))
    progress(0.5, "Finding patterns")
    # Each pair once, cut where its words part.
    initials = np.where(sizes > 0, letters[words, starts], 0)
    kept = (sizes[old] < sizes[new]) | (sizes[old] == sizes[new]) & (initials[old] < initials[new])
    kept &= initials[old] != initials[new]
    if kind == "vowel":
        kept |= (initials[old] == initials[new]) & (sizes[old] == sizes[new]) & (taken[old] < taken[new])
    old, new = old[kept], new[kept]
    keys = taken[old] * hashes.powers[-1] + taken[new]
    order = np.argsort(keys)
    _, firsts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    progress(0.8, "Finding patterns")
    patterns, everything_taken = [], np.sort(taken)
    for place in np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts > 1), MOST_PATTERNS)].tolist():
        pairs = order[firsts[place] : firsts[place] + counts[place]]
        pairs = pairs[np.argsort(np.maximum(words[old[pairs]], words[new[pairs]]), kind="stable")]
        before, after = (texts[words[cut]][starts[cut] : stops[cut]] for cut in (old[pairs[0]], new[pairs[0]]))
        affix = taken[new[pairs[0]]]
        having = int(everything_taken.searchsorted(affix, "right") - everything_taken.searchsorted(affix))
        patterns.append(Pattern(kind, before, after, ids[words[old[pairs]]], ids[words[new[pairs]]], having))
    return patterns


class _Hashes:
    def __init__(self, letters: Ints) -> None:
        self.powers = np.cumprod(np.array([1, *[_BASE] * 2 * letters.shape[1]], np.uint64))
        self._running = np.zeros((letters.shape[1] + 1, len(letters)), np.uint64)
        for place in range(letters.shape[1]):
            self._running[place + 1] = self._running[place] * _BASE + letters[:, place].astype(np.uint64)

    def of(self, words: Ints, starts: Ints, stops: Ints) -> Array:
        hashes: Array = self._running[stops, words] - self._running[starts, words] * self.powers[stops - starts]
        return hashes


def _cuts(letters: Ints, lengths: Ints, kind: Kind, shortest_stem: int) -> tuple[Ints, Ints, Ints]:
    """Each cut's word, and where its stretch starts and stops."""
    if kind == "vowel":  # a whole run of vowels, with letters on both sides
        edges = np.diff(np.isin(letters, [ord(vowel) for vowel in VOWELS]), prepend=False)
        words, places = np.nonzero(edges)
        words, starts, stops = words[::2], places[::2], places[1::2]
        kept = (starts > 0) & (stops < lengths[words]) & (lengths[words] >= shortest_stem)
        return words[kept], starts[kept], stops[kept]
    words, sizes = np.nonzero(lengths[:, None] - np.arange(_LONGEST_AFFIX + 1) >= shortest_stem)
    if kind == "prefix":
        return words, np.zeros_like(sizes), sizes
    return words, lengths[words] - sizes, lengths[words]


def _matches(keys: Array, replaceable: Flags) -> tuple[Ints, Ints]:
    """Every replaceable cut, with each cut that has the same key."""
    order = np.argsort(keys)
    _, groups, sizes = np.unique(keys[order], return_inverse=True, return_counts=True)
    pairs = sizes * np.bincount(groups, replaceable[order], len(sizes))
    olds = np.flatnonzero(replaceable[order] & ((sizes > 1) & (pairs <= _MOST_PAIRS_A_STEM))[groups])
    partners = sizes[groups[olds]]
    return repeat(order[olds], partners), order[ranges(offsets(sizes)[groups[olds]], partners)]
