"""A filled CKY chart, and what can be read from it."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.syntax.parsing.cky import BEST, SUM, Scores, cell_number, exact_count, fill
from nlpstudio.core.syntax.parsing.normal_form import LOG_ZERO, NormalForm


class Item(NamedTuple):
    """A symbol over the words from `start` up to `end`."""

    start: int
    end: int
    symbol: int


class Way(NamedTuple):
    """One rule that makes an item, with the best score that it can give."""

    score: float
    rule: int
    children: tuple[Item, ...]


class Ways(Sequence[Way]):
    """Best first. There can be thousands, so each is made only when it is asked for."""

    def __init__(self, form: NormalForm, item: Item, scores: Floats, rules: Ints, splits: Ints) -> None:
        order = np.argsort(-scores, kind="stable")
        self._form, self._item = form, item
        self.scores, self.rules, self.splits = scores[order], rules[order], splits[order]

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, place: int) -> Way:  # type: ignore[override]
        (start, end, _), rule, split = self._item, self.rules.item(place), self.splits.item(place)
        symbols = self._form.rules[rule].children
        spans = [(start, split), (split, end)] if len(symbols) == 2 else [(start, end)] * len(symbols)
        children = tuple(Item(*span, symbol) for span, symbol in zip(spans, symbols, strict=True))
        return Way(self.scores.item(place), rule, children)


class Chart:
    def __init__(self, form: NormalForm, words: Sequence[str], progress: Progress = silent) -> None:
        self.form, self.words, self.root = form, words, Item(0, len(words), 0)
        self.best = fill(form, words, form.best, BEST, progress).values
        self._ways: dict[Item, Ways] = {}
        self._expansions: dict[int, tuple[Ints, Ints]] = {}

    @cached_property
    def succeeded(self) -> bool:
        return self.score(self.root) > -math.inf

    def score(self, item: Item) -> float:
        """The log probability of its best tree; −∞ if it has none."""
        return self.best.item(cell_number(item.start, item.end), item.symbol)

    def symbols(self, start: int, end: int) -> Ints:
        """Those in a cell: the grammar's own first, and otherwise the likeliest."""
        scores = self.best[cell_number(start, end), : len(self.form.names)]
        found = np.flatnonzero(scores > -np.inf)
        return found[np.lexsort((-scores[found], found >= self.form.binary.categories))]

    def ways(self, item: Item) -> Ways:
        if item not in self._ways:
            self._ways[item] = self._find_ways(item)
        return self._ways[item]

    def inside(self, progress: Progress = silent) -> Scores:
        """The total probability of each item's trees."""
        return fill(self.form, self.words, self.form.inside, SUM, progress)

    def counts(self, progress: Progress = silent) -> Scores:
        """The number of each item's trees, to fifteen digits. Those that go round a cycle are left out."""
        return fill(self.form, self.words, self.form.counts, SUM, progress)

    def parse_count(self, progress: Progress = silent) -> int:
        return exact_count(self.form, self.words, self.counts(), progress) if self.succeeded else 0

    def is_endless(self, progress: Progress = silent) -> bool:
        """Whether a cycle of unit or empty rules can be gone round in some parse, any number of times."""
        if not (self.succeeded and self.form.cycles):
            return False
        uses = fill(self.form, self.words, self.form.cycle_uses, BEST, progress)
        return bool(uses.values[cell_number(0, len(self.words)), 0] > 0)

    def _find_ways(self, item: Item) -> Ways:
        (start, end, symbol), form, weights = item, self.form, self.form.best.rules
        if symbol not in self._expansions:
            own = [(number, *form.rules[number].children) for number in form.expansions.get(symbol, ())]
            pairs = np.array([each for each in own if len(each) == 3], np.int64).reshape(-1, 3).T
            units = np.array([each for each in own if len(each) == 2], np.int64).reshape(-1, 2).T
            self._expansions[symbol] = pairs, units
        (pair_rules, lefts, rights), (unit_rules, children) = self._expansions[symbol]
        splits = np.arange(start, end + 1)
        scores = self.best[cell_number(start, splits), lefts[:, None]] + weights[pair_rules, None]
        scores += self.best[cell_number(splits, end), rights[:, None]]
        rows, columns = np.nonzero(scores > -np.inf)
        if end == start + 1:
            leaves = [n for n in form.lexicon.get(self.words[start], ()) if form.rules[n].parent == symbol]
        else:
            leaves = [n for n in form.expansions[symbol] if not form.rules[n].children] if end == start else []
        below = self.best[cell_number(start, end), children]
        others = np.concatenate([np.array(leaves, np.int64), unit_rules[below > -np.inf]])
        other_scores = weights[others] + np.concatenate([np.zeros(len(leaves)), below[below > -np.inf]])
        return Ways(
            form,
            item,
            np.concatenate([other_scores, scores[rows, columns]]),
            np.concatenate([others, pair_rules[rows]]),
            np.concatenate([np.zeros_like(others), splits[columns]]),
        )


def true_log(score: float) -> float:
    """A score, with a probability of 0 as −∞ again."""
    return score if score > LOG_ZERO / 2 else -math.inf
