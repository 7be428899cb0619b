"""The words that a typed word could stand for, before any context is looked at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from nlpstudio.core.arrays import Floats, largest
from nlpstudio.core.spelling.channel import HELD_KEY, Channel
from nlpstudio.core.spelling.letters import Letters
from nlpstudio.core.spelling.lexicon import Lexicon

SHORTLIST, _A_HALF = 350, 6
_MOST_A_LETTER, _MOST_BESIDES = 2.5, 14.0  # a candidate that costs more shares too little with what was typed


@dataclass(frozen=True, eq=False)
class Candidates:
    entries: list[str]
    frequencies: Floats
    costs: Floats  # of the channel


def one_edit_candidates(typed: str, lexicons: Sequence[Lexicon]) -> Candidates:
    """One insertion, deletion, substitution or swap away, all equally likely to be mistyped so."""
    entries: dict[str, float] = {}
    for lexicon in lexicons:
        for key in _one_edit_away(typed, lexicon.alphabet):
            entries.update(lexicon.spellings(key))
    return Candidates(list(entries), np.array(list(entries.values())), np.zeros(len(entries)))


def channel_candidates(typed: str, lexicons: Sequence[Lexicon], channel: Channel, count: int) -> Candidates:
    """The best by frequency times channel: of any number of edits, or cut in two."""
    entries, frequencies = list[str](), []
    for lexicon in lexicons:
        chosen = lexicon.shortlister.likely(HELD_KEY.sub(r"\1", typed), SHORTLIST)
        entries += map(lexicon.entries.__getitem__, chosen.tolist())
        frequencies.append(lexicon.probabilities[chosen])
    phrases = dict(
        _half_by_half(typed, lexicons[0], channel) if typed.count(" ") == 1 else _cut_in_two(typed, lexicons[0])
    )
    entries += phrases
    all_frequencies = np.concatenate([*frequencies, list(phrases.values())])
    costs = channel.costs(Letters.of(entries), typed)
    near = costs < _MOST_BESIDES + _MOST_A_LETTER * min(len(typed), 12)
    best = largest(np.where(near, np.log(all_frequencies) - costs, -np.inf), count)
    kept = [at for at in best[near[best]].tolist() if lexicons[0].allows_suggesting(entries[at])]
    return Candidates([entries[at] for at in kept], all_frequencies[kept], costs[kept])


def _cut_in_two(typed: str, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    shares = lexicon.shares
    # English lists every letter as a word, but only two run into others.
    first_cut, last_cut = (1 + (lexicon.is_english and typed[end] not in "ai") for end in (0, -1))
    for cut in range(first_cut, len(typed) + 1 - last_cut):
        if (left := typed[:cut]) in shares and (right := typed[cut:]) in shares and f"{left} {right}" not in shares:
            firsts, seconds = lexicon.spellings(left), lexicon.spellings(right)
            if firsts and seconds:
                first, second = max(firsts, key=firsts.__getitem__), max(seconds, key=seconds.__getitem__)
                yield f"{first} {second}", firsts[first] * seconds[second]


def _half_by_half(typed: str, lexicon: Lexicon, channel: Channel) -> Iterator[tuple[str, float]]:
    """Two words that may be one, mended as two."""
    halves = []
    for half in typed.split(" "):
        found = channel_candidates(half, [lexicon], channel, _A_HALF)
        halves.append(lexicon.spellings(half) or dict(zip(found.entries, found.frequencies.tolist(), strict=True)))
    for (first, one), (second, other) in product(*(half.items() for half in halves)):
        yield f"{first} {second}", one * other


def _one_edit_away(word: str, alphabet: str) -> Iterator[str]:
    for cut in range(len(word) + 1):
        left, right = word[:cut], word[cut:]
        yield left + right[1:]
        yield left + right[1:2] + right[:1] + right[2:]
        for letter in alphabet:
            yield left + letter + right
            yield left + letter + right[1:]
