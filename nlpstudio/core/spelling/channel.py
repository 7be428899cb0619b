"""How likely each slip is. A cost is -ln P(slip), so the costs of a word's slips add up.

The costs are set by kind of slip, not learned: leaving a letter out is commoner than adding one,
and mistakes with vowels, double letters and apostrophes are the commonest of all.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from nlpstudio.core.alignment.costs import Prices

TRANSPOSITION = 5.5
WORD_START = ""
_AT_START = 2.5  # people seldom get the first letter wrong
_VOWELS = frozenset("aeiouy")
_SOUND_ALIKE = ["ckq", "cs", "sz", "gj", "dt", "bp", "fv", "mn", "ct", "st", "cx", "sx", "uw"]
_KEYBOARD = ["qwertyuiop", "asdfghjkl", "zxcvbnm"]
_KEY_PLACES = {key: (row, column + row / 3) for row, keys in enumerate(_KEYBOARD) for column, key in enumerate(keys)}


def omission(letter: str, previous: str) -> float:
    """The cost of leaving out `letter`, which follows `previous` in the word that was meant."""
    if letter == "'":
        return 2.0
    if letter == " ":
        return 6.0
    if letter == previous.lower():
        return 3.0
    return (4.5 if letter in _VOWELS else 5.5) + _AT_START * (previous == WORD_START)


def addition(letter: str, previous: str) -> float:
    """The cost of an extra `letter`, which follows `previous` in the word as typed."""
    letter = letter.lower()
    if letter == previous.lower() or letter == "'":
        return 4.5
    return (6.5 if letter in _VOWELS else 8.0) + _AT_START * (previous == WORD_START)


@cache
def replacement(meant: str, typed: str, at_start: bool) -> float:
    """The cost of typing one letter for another; nothing if they are the same."""
    lost_capital = 3.0 * (meant.isupper() and not typed.isupper())
    meant, typed = meant.lower(), typed.lower()
    if meant == typed:
        return lost_capital
    if unicodedata.normalize("NFD", meant)[0] == unicodedata.normalize("NFD", typed)[0]:
        return lost_capital + 2.0
    if meant in _VOWELS and typed in _VOWELS:
        cost = 5.5
    elif any(meant in group and typed in group for group in _SOUND_ALIKE):
        cost = 6.0
    elif _are_neighbours(meant, typed):
        cost = 7.5
    else:
        cost = 12.0 if meant == " " else 9.5
    return lost_capital + cost + _AT_START * at_start


def _are_neighbours(one: str, other: str) -> bool:
    if one not in _KEY_PLACES or other not in _KEY_PLACES:
        return False
    return all(abs(a - b) <= 1 for a, b in zip(_KEY_PLACES[one], _KEY_PLACES[other], strict=True))


@dataclass(frozen=True)
class SlipCosts:
    """The same costs for `align`, with the word that was meant as its source."""

    capitals: int = 0  # how many of the target's first letters were typed as capitals

    def prices(self, source: Sequence[str], target: Sequence[str]) -> Prices:
        as_typed = [letter.upper() if j < self.capitals else letter for j, letter in enumerate(target)]
        replaced = [[replacement(meant, typed, j == 0) for j, typed in enumerate(as_typed)] for meant in source]
        return Prices(
            deletion=np.array(list(map(omission, source, [WORD_START, *source]))),
            insertion=np.array(list(map(addition, target, [WORD_START, *target]))),
            substitution=np.array(replaced).reshape(len(source), len(target)),
            transposition=TRANSPOSITION,
        )


def english_channel() -> SlipCosts:
    return SlipCosts()
