"""Cutting two related forms into stem, affixes and changes.

The stems are the two substrings that align most cheaply, when the letters left outside them are cheap too.
"""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, product
from typing import Literal

import numpy as np

from nlpstudio.core.alignment.costs import Prices
from nlpstudio.core.alignment.table import TIE, Alignment, align, graphemes
from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.errors import StudioError

MAX_LETTERS = 40
VOWELS = "aeiouy"
_VOWEL_CHANGE, _CONSONANT_CHANGE, _OTHER_CHANGE, _GAP, _FINAL_E = 0.7, 1.1, 1.4, 1.0, 0.4
_ADDED = 0.3, 0.2  # for having an affix on the longer form, and for each of its letters
_REMOVED = 0.6, 0.35  # likewise on the shorter, which is more likely to be a bare stem; twice this for a prefix
_DOUBLING_SUFFIXES = ("ed", "ing", "er", "est", "en", "able", "ish", "ance")

Role = Literal["prefix", "stem", "change", "suffix"]


@dataclass(frozen=True)
class Piece:
    role: Role
    first: str  # in the first form
    second: str
    cost: float


def analyse(first: str, second: str) -> list[Piece]:
    """Forms that share no stem, such as go and went, are one change."""
    sides = [graphemes(form.strip()) for form in (first, second)]
    if not all(sides) or max(map(len, sides)) > MAX_LETTERS:
        raise StudioError(f"Type two forms of 1 to {MAX_LETTERS} letters, such as walk and walked.")
    if len(sides[0]) > len(sides[1]):
        return [Piece(piece.role, piece.second, piece.first, piece.cost) for piece in analyse(second, first)]
    pieces = list(_cheapest_cut(*sides))
    stems = [piece.first for piece in pieces if piece.role == "stem"]
    shared = len("".join(stems))
    if 3 * shared < len(sides[0]) or (shared < min(2, len(sides[0])) and pieces[0].role != "stem"):
        return [Piece("change", "".join(sides[0]), "".join(sides[1]), sum(piece.cost for piece in pieces))]
    return _with_doubling(pieces)


def is_vowel(letter: str) -> bool:
    return unicodedata.normalize("NFD", letter.lower())[0] in VOWELS


class _StemCosts:
    def prices(self, source: Sequence[str], target: Sequence[str]) -> Prices:
        vowels = [np.array([is_vowel(letter) for letter in side], np.int64) for side in (source, target)]
        changes = np.array([_CONSONANT_CHANGE, _OTHER_CHANGE, _VOWEL_CHANGE])[vowels[0][:, None] + vowels[1]]
        deletion = np.full(len(source), _GAP)
        deletion[-1] = _FINAL_E if source[-1] == "e" else _GAP
        differ = np.array(source, object)[:, None] != np.array(target, object)
        return Prices(deletion, np.full(len(target), _GAP), changes * differ, math.inf)


def _affix_costs(lengths: Ints, rates: tuple[float, float]) -> Floats:
    return rates[0] * (lengths > 0) + rates[1] * lengths


def _cheapest_cut(short: list[str], long: list[str]) -> Iterator[Piece]:
    """One table for each place where the stems could start; each of its cells is a place where they could end."""
    source, target = ([letter.lower() for letter in side] for side in (short, long))
    removed, added = _affix_costs(np.arange(len(short) + 1), _REMOVED), _affix_costs(np.arange(len(long) + 1), _ADDED)
    best: tuple[float, int, int, Alignment, int, int] | None = None
    for i, j in product(range(len(source)), range(len(target))):
        if source[i] == target[j] or i == j == 0:
            table = align(source[i:], target[j:], _StemCosts())
            totals = table.distances + removed[len(source) - i :: -1, None] + added[len(target) - j :: -1]
            totals[: min(2, len(source) - i)] = totals[:, 0] = math.inf  # one letter is no stem if there are more
            rows, columns = divmod(int(totals.argmin()), totals.shape[1])
            if (cost := totals[rows, columns] + 2 * removed[i] + added[j]) < (best[0] if best else math.inf) - TIE:
                best = cost, i, j, table, rows, columns
    assert best
    _, i, j, table, rows, columns = best
    if i or j:
        yield Piece("prefix", "".join(short[:i]), "".join(long[:j]), 2 * removed.item(i) + added.item(j))
    stems = Alignment(
        table.source[:rows], table.target[:columns], table.prices, table.distances[: rows + 1, : columns + 1]
    )
    for kept, group in groupby(stems.edits, lambda edit: edit.kind == "match"):
        edits = list(group)
        (top, left), (bottom, right) = edits[0].origin, edits[-1].cell
        parts = "".join(short[i + top : i + bottom]), "".join(long[j + left : j + right])
        yield Piece("stem" if kept else "change", *parts, sum(edit.cost for edit in edits))
    if any(ends := (short[i + rows :], long[j + columns :])):
        yield Piece("suffix", "".join(ends[0]), "".join(ends[1]), removed.item(len(ends[0])) + added.item(len(ends[1])))


def _with_doubling(pieces: list[Piece]) -> list[Piece]:
    """The second p of stopped belongs to the stem's spelling, not to the suffix."""
    if [piece.role for piece in pieces[-2:]] != ["stem", "suffix"] or pieces[-1].first:
        return pieces
    stem, suffix, letter = pieces[-2].second.lower(), pieces[-1].second, pieces[-1].second[0]
    if letter.lower() == stem[-1] and not is_vowel(letter) and suffix[1:].lower().startswith(_DOUBLING_SUFFIXES):
        doubled = Piece("change", "", letter, _ADDED[1])
        return [*pieces[:-1], doubled, Piece("suffix", "", suffix[1:], pieces[-1].cost - doubled.cost)]
    return pieces
