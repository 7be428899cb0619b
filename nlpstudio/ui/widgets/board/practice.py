"""Hiding cells, and checking what a learner types for them."""

import math
import re
from collections.abc import Sequence

import numpy as np

from nlpstudio.core.lessons.marking import figure_in
from nlpstudio.ui.widgets.board.sheet import NO_CELL, Cell, Entry, Sheet

MOST_CELLS = 2500
_HIDDEN_SHARE = 0.3
_NOTHING = {"-", "–", "−", "0", "∅", "none", "no", "n", "empty", "nothing"}


class Practice:
    """The cells still hidden, and how the others went."""

    def __init__(self, sheet: Sheet, *, everything: bool) -> None:
        steps = sheet.steps_of(*map(np.arange, sheet.shape))
        cells = sorted(((r, c) for r, c in np.argwhere(steps != NO_CELL).tolist()), key=sheet.step_of)
        if not everything:
            # Cells with something in them first, or a sparse table would ask only for blanks.
            luck = np.random.default_rng(len(cells)).random(sheet.shape)
            full = {cell for cell in cells if sheet.entries(cell)}
            drawn = sorted(cells, key=lambda cell: luck[cell] * (1 if cell in full else 4))
            chosen = {sheet.last_cell(), *drawn[: math.ceil(_HIDDEN_SHARE * len(cells))]}
            cells = [cell for cell in cells if cell in chosen]
        self.sheet, self.asked = sheet, cells
        self.hidden = set(cells)
        self.missed: set[Cell] = set()  # answered wrongly at least once, or given up

    def next_cell(self) -> Cell:
        return next((cell for cell in self.asked if cell in self.hidden), None) or self.sheet.last_cell()

    def score(self) -> str:
        done = len(self.asked) - len(self.hidden)
        if self.hidden:
            return f"{done} of {len(self.asked)} done"
        return f"Done: {done - len(self.missed)} of {done} first time"


def is_right(entries: Sequence[Entry], typed: str) -> bool | None:
    """Whether `typed` gives a cell's number, or its symbols in any order. None if it is no number and should be."""
    answers = [entry.answer for entry in entries if entry.answer is not None]
    if not answers:
        return typed.strip().lower() in _NOTHING
    if not isinstance(value := answers[0], str):
        return None if (guess := _number(typed)) is None else _agrees(guess, value)
    wanted = {str(answer) for answer in answers}
    for given in ({typed.strip()}, set(typed.split()), set(re.findall(r"[^\s,;{}]+", typed))):  # "," is a tag too
        if len(given) == len(wanted) and set(map(str.casefold, given)) == set(map(str.casefold, wanted)):
            return True
    return False


def _number(typed: str) -> float | None:
    if typed.strip().lower() in _NOTHING:
        return 0
    figure = figure_in(typed)
    return None if figure is None else figure.value / (100 if figure.is_percentage else 1)


def _agrees(guess: float, value: float) -> bool:
    """A fraction may be rounded to two significant digits or more, but not to a whole number."""
    if math.isclose(guess, value):
        return True
    if not value or not math.isfinite(value) or float(guess).is_integer():
        return False
    units = (10.0 ** (math.floor(math.log10(abs(value))) - place) for place in range(1, 9))
    return any(
        unit > 0 and abs(guess - value) <= 0.500001 * unit and math.isclose(guess / unit, round(guess / unit))
        for unit in units
    )
