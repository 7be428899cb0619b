"""The words that a typed word could stand for, before any context is looked at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, largest, offsets, stable_order
from nlpstudio.core.spelling.channel import HELD_KEY, Channel
from nlpstudio.core.spelling.letters import Letters
from nlpstudio.core.spelling.lexicon import Lexicon
from nlpstudio.core.spelling.scoring import Matches

SHORTLIST, _A_HALF = 350, 6
_MOST_A_LETTER, _MOST_BESIDES = 2.5, 14.0  # a candidate that costs more shares too little with what was typed


@dataclass(frozen=True, eq=False)
class Candidates:
    entries: list[str]
    frequencies: Floats
    costs: Floats  # of the channel

    @classmethod
    def joined(cls, several: Sequence["Candidates"]) -> "Candidates":
        if not any(each.entries for each in several[1:]):
            return several[0]
        return cls(
            [entry for each in several for entry in each.entries],
            np.concatenate([each.frequencies for each in several]),
            np.concatenate([each.costs for each in several]),
        )

    def take(self, chosen: list[int]) -> "Candidates":
        return Candidates([self.entries[at] for at in chosen], self.frequencies.take(chosen), self.costs.take(chosen))


def one_edit_candidates(typed: Sequence[str], lexicons: Sequence[Lexicon]) -> list[Candidates]:
    """One insertion, deletion, substitution or swap away, all equally likely to be mistyped so."""
    found = []
    for word in typed:
        entries: dict[str, float] = {}
        for lexicon in lexicons:
            for key in _one_edit_away(word, lexicon.alphabet):
                entries.update(lexicon.spellings(key))
        found.append(Candidates(list(entries), np.array(list(entries.values())), np.zeros(len(entries))))
    return found


def channel_candidates(
    typed: Sequence[str], lexicons: Sequence[Lexicon], channel: Channel, count: int
) -> list[Candidates]:
    """The best by frequency times channel: of any number of edits, or cut in two.

    Many words go to each kernel at once. Threads that took turns with the GIL at every word would gain little.
    """
    matches, found = channel.matches(typed), []
    sources = [_shortlisted(typed, lexicon, matches, count) for lexicon in lexicons]
    for word, *parts in zip(typed, *sources, _phrases(typed, lexicons[0], channel, matches), strict=True):
        if (every := Candidates.joined(parts)) is not parts[0]:
            every = every.take(_best(word, every.frequencies, every.costs, count).tolist())
        allowed = [at for at, entry in enumerate(every.entries) if lexicons[0].allows_suggesting(entry)]
        found.append(every if len(allowed) == len(every.entries) else every.take(allowed))
    return found


def _shortlisted(typed: Sequence[str], lexicon: Lexicon, matches: Matches, count: int) -> Iterator[Candidates]:
    chosen, bounds = lexicon.shortlister.likely([HELD_KEY.sub(r"\1", word) for word in typed], SHORTLIST)
    owners = np.arange(len(typed)).repeat(np.diff(bounds))
    by_spelling = stable_order((owners, len(typed)), (chosen, len(lexicon.entries)))
    frequencies, costs = lexicon.probabilities.take(chosen), np.empty(len(chosen))
    costs[by_spelling] = matches.costs_of(lexicon.letters_of(chosen[by_spelling]), bounds)
    for word, (first, last) in zip(typed, pairwise(bounds.tolist()), strict=True):
        best = first + _best(word, frequencies[first:last], costs[first:last], count)
        yield Candidates([lexicon.entries[at] for at in chosen[best].tolist()], frequencies[best], costs[best])


def _phrases(typed: Sequence[str], lexicon: Lexicon, channel: Channel, matches: Matches) -> Iterator[Candidates]:
    found = [
        dict(_half_by_half(word, lexicon, channel) if word.count(" ") == 1 else _cut_in_two(word, lexicon))
        for word in typed
    ]
    bounds = offsets(np.array(list(map(len, found))))
    every = [phrase for each in found for phrase in each]
    costs = matches.costs_of(Letters.of(every), bounds) if every else np.empty(0)
    for phrases, (first, last) in zip(found, pairwise(bounds.tolist()), strict=True):
        yield Candidates(list(phrases), np.array(list(phrases.values())), costs[first:last])


def _best(typed: str, frequencies: Floats, costs: Floats, count: int) -> Ints:
    [near] = (costs < _MOST_BESIDES + _MOST_A_LETTER * min(len(typed), 12)).nonzero()
    return near[largest((np.log(frequencies) - costs)[near], count)]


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
        if not (spellings := lexicon.spellings(half)):
            [found] = channel_candidates([half], [lexicon], channel, _A_HALF)
            spellings = dict(zip(found.entries, found.frequencies.tolist(), strict=True))
        halves.append(spellings)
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
