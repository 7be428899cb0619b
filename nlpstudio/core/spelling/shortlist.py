"""A few hundred likely words out of the whole list, however many edits away they are.

Each word is summed up in three sets of 64 bits: its letters, its pairs of letters, and its pairs of consonant sounds.
The bits in which two words differ give a guess at the channel's cost, for a nanosecond a word.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.kernels import helper, kernel
from nlpstudio.core.spelling.letters import Letters

# In eighths of a nat: for each bit that only the word has, then each that only the typed word has.
WEIGHTS = np.array([[6, 8], [3, 4], [3, 4], [8, 4]])  # letters, pairs, sounds; then first sound, and length
_STEPS_A_NAT, _MOST_STEPS, _BLOCK = 8, 2047, 64
_SOUNDS = ("aeiouyhw'", "bp", "cgjkqx", "dt", "fv", "l", "mn", "r", "sz")  # the first are left out
_TIES = 4  # how many times as long they may make a list
_ONE = np.uint64(1)


class Shortlister:
    def __init__(self, words: Letters, costs: Floats) -> None:
        """`costs` are the words' -ln P: infinite for those never to be listed."""
        usable = np.flatnonzero(np.isfinite(costs))
        steps = (_STEPS_A_NAT * costs[usable]).astype(np.int16)
        self._order = usable[np.argsort(steps, kind="stable")].astype(
            np.int32
        )  # the commonest first, so that a search can stop early
        self._steps = np.sort(steps)
        self._sets = _summaries(words, self._order)

    def likely(self, typed: Sequence[str], count: int) -> tuple[Ints, Ints]:
        """About `count` words for each typed one, more if some tie; and the bounds that divide them among those."""
        own = _summaries(Letters.as_written(typed), np.arange(len(typed), dtype=np.int32))
        guesses, tally = np.empty(len(self._order) + _BLOCK, np.int64), np.empty(_MOST_STEPS + 1, np.int64)
        kept, bounds = np.empty(len(self._order) + _TIES * count * len(typed), np.int32), np.zeros(len(typed) + 1, int)
        _scan_all(self._sets, self._steps, own, WEIGHTS, count, tally, guesses, kept, bounds)
        return self._order.take(kept[: bounds[-1]]), bounds


def _summaries(words: Letters, chosen: Ints) -> Array:
    sets = np.zeros((4, len(chosen)), np.uint64)
    _summarize(words.codes, words.starts, chosen, _letter_table(), sets)
    return sets


@cache
def _letter_table() -> Ints:
    """By Latin code point: the letter without its accent, and its sound."""
    plain = [unicodedata.normalize("NFD", chr(code))[0] for code in range(0x250)]
    sounds = {letter: sound for sound, letters in enumerate(_SOUNDS) for letter in letters}
    return np.array([(ord(letter), sounds.get(letter, 0)) for letter in plain])


@helper
def _bit(number: int) -> np.uint64:
    return _ONE << np.uint64(number & 63)


@kernel
def _summarize(codes: Ints, starts: Ints, chosen: Ints, table: Ints, sets: Array) -> None:
    for k in range(len(chosen)):
        first, last = starts[chosen[k]], starts[chosen[k] + 1] - 1
        letters = pairs = sounds = np.uint64(0)
        previous = previous_sound = opening = 0
        for at in range(first, last):
            code = codes[at] + 0
            letter, sound = (table[code, 0], table[code, 1]) if code < len(table) else (code, code)
            if letter == 39 or letter == 32:  # apostrophes and spaces are the first things to be left out
                continue
            letters |= _bit(letter % 32) | (letters & _bit(letter % 32)) << np.uint64(32)
            if letter != previous:  # a pair has no order, so that a swap changes less
                pairs |= _bit((letter * previous * 7 + (letter + previous) * 31) * 2654435761 >> 16)
            if sound and sound != previous_sound:
                sounds |= _bit(previous_sound * 7 + sound)
                previous_sound = sound
            opening, previous = sound if previous == 0 else opening, letter
        sets[0, k], sets[1, k] = letters, pairs | _bit(previous * 2654435761 >> 20)
        sets[2, k], sets[3, k] = sounds, np.uint64(opening << 32 | last - first)


@helper
def _count(bits: np.uint64) -> int:
    """The compiler knows this for a population count."""
    bits -= bits >> _ONE & np.uint64(0x5555555555555555)
    bits = (bits & np.uint64(0x3333333333333333)) + (bits >> np.uint64(2) & np.uint64(0x3333333333333333))
    bits = (bits + (bits >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int(np.int64(bits * np.uint64(0x0101010101010101) >> np.uint64(56)))


@helper
def _unlikeness(theirs: np.uint64, measure: tuple[np.uint64, int, int]) -> int:
    mine, for_lost, for_added = measure
    return for_lost * _count(theirs & ~mine) + for_added * _count(mine & ~theirs)


@kernel
def _scan_all(
    sets: Array,
    steps: Ints,
    own: Array,
    weights: Ints,
    count: int,
    tally: Ints,
    guesses: Ints,
    kept: Ints,
    bounds: Ints,
) -> None:
    for word in range(len(bounds) - 1):
        for guess in range(len(tally)):
            tally[guess] = 0
        bounds[word + 1] = bounds[word] + _scan(
            sets, steps, own[:, word], weights, count, tally, guesses, kept[bounds[word] :]
        )


@helper
def _scan(
    sets: Array, steps: Ints, own: Array, weights: Ints, count: int, tally: Ints, guesses: Ints, kept: Ints
) -> int:
    """`tally` counts the guesses so far, to know the bar that a word must pass."""
    size = passing = 0
    bar, shape, block = _MOST_STEPS, np.int64(own[3]), guesses[len(steps) :]
    by_letters, by_pairs = (own[0], weights[0, 0], weights[0, 1]), (own[1], weights[1, 0], weights[1, 1])
    by_sounds, for_opening, for_length = (own[2], weights[2, 0], weights[2, 1]), weights[3, 0], weights[3, 1]
    for first in range(0, len(steps), _BLOCK):
        if steps[first] > bar:
            break
        width, priors = min(_BLOCK, len(steps) - first), steps[first:]
        letters, pairs, sounds, shapes = sets[0, first:], sets[1, first:], sets[2, first:], sets[3, first:]
        least = _MOST_STEPS + 1
        for k in range(width):
            other = np.int64(shapes[k])
            guess = priors[k] + for_opening * (other >> 32 != shape >> 32)
            guess += for_length * abs((other & 0xFFFFFFFF) - (shape & 0xFFFFFFFF))
            guess += _unlikeness(letters[k], by_letters) + _unlikeness(pairs[k], by_pairs)
            block[k] = guess = guess + _unlikeness(sounds[k], by_sounds)
            least = min(least, guess)
        for k in range(width if least <= bar else 0):
            if block[k] <= bar:
                kept[size], guesses[size] = first + k, block[k]
                tally[block[k]] += 1
                size, passing = size + 1, passing + 1
                while passing - tally[bar] >= count:
                    passing, bar = passing - tally[bar], bar - 1
    passing = 0
    for k in range(size):
        kept[passing] = kept[k]
        passing += guesses[k] <= bar
    return min(passing, _TIES * count)
