"""Substitutions that cost more the further apart two keys are."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from nlpstudio.core.alignment.costs import Prices, UniformCosts, symbol_ids

FURTHEST = 2.0  # as much as a deletion and an insertion
SHIFT = 0.3
# A US keyboard: each row's keys, what they type with Shift, and where the row starts, in key widths.
_ROWS = [
    ("`1234567890-=", "~!@#$%^&*()_+", 0),
    ("qwertyuiop[]\\", "QWERTYUIOP{}|", 1.5),
    ("asdfghjkl;'", 'ASDFGHJKL:"', 1.75),
    ("zxcvbnm,./", "ZXCVBNM<>?", 2.25),
]
_KEYS = {
    symbol: ((row, start + place), is_shifted)
    for row, (*levels, start) in enumerate(_ROWS)
    for is_shifted, level in enumerate(levels)
    for place, symbol in enumerate(str(level))
}


def key_distance(one: str, other: str) -> float | None:
    """From centre to centre, in key widths. None unless both are on the keyboard."""
    return math.dist(_KEYS[one][0], _KEYS[other][0]) if one in _KEYS and other in _KEYS else None


def shift_differs(one: str, other: str) -> bool:
    return _KEYS[one][1] != _KEYS[other][1]


def _cost(one: str, other: str) -> float:
    distance = math.dist(_KEYS[one][0], _KEYS[other][0])
    return min(round(distance / 2 + SHIFT * shift_differs(one, other), 1), FURTHEST)


class KeyboardCosts:
    """A substitution costs half the distance between its keys. An insertion or a deletion costs 1."""

    name = "Keyboard"

    def prices(self, source: Sequence[str], target: Sequence[str]) -> Prices:
        plain, symbols = UniformCosts().prices(source, target), list(dict.fromkeys([*source, *target]))
        ids = symbol_ids(source, target)
        table = np.full((len(set(source)), len(symbols)), FURTHEST)
        np.fill_diagonal(table, 0)
        keys = [place for place, symbol in enumerate(symbols) if symbol in _KEYS]
        for one, other in product(keys, keys):
            if one < len(table):
                table[one, other] = _cost(symbols[one], symbols[other])
        return replace(plain, substitution=table, classes=ids)
