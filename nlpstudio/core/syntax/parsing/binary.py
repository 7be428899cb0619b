"""The first half of the way to normal form: no rule longer than two symbols, and words only on their own."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.syntax.grammar import WORD, Grammar, Rule, is_word

NO_RULE = -1


class ShortRule(NamedTuple):
    parent: int
    children: tuple[int, ...]  # two, one or none
    word: str | None
    probability: float  # 1 if the grammar has none
    origin: int  # the grammar's rule that this completes; `NO_RULE` if the parent is a helper


@dataclass(frozen=True, eq=False)
class BinaryGrammar:
    """Symbols are numbered: the grammar's own categories from its start symbol on, then the helpers."""

    grammar: Grammar
    names: Sequence[str]
    categories: int
    rules: Sequence[ShortRule]  # the helpers' in their order, then the grammar's in theirs

    def spelt(self, rule: ShortRule) -> Rule:
        right = tuple(self.names[child] for child in rule.children) if rule.word is None else (WORD + rule.word,)
        return Rule(self.names[rule.parent], right, rule.probability)

    def meaning(self, symbol: int) -> tuple[str, ...]:
        """The run of the grammar's symbols that a helper stands for."""
        parts, waiting = [], [symbol]
        while waiting:
            if (symbol := waiting.pop()) < self.categories:
                parts.append(self.names[symbol])
            elif (rule := self.rules[symbol - self.categories]).word is not None:
                parts.append(WORD + rule.word)
            else:
                waiting += reversed(rule.children)
        return tuple(parts)


def binarize(grammar: Grammar, progress: Progress = silent) -> BinaryGrammar:
    """A → B C D becomes A → X1 D and X1 → B C. Rules that begin alike share their helpers."""
    used = (name for rule in grammar.rules for name in (rule.left, *rule.right) if not is_word(name))
    names = list(dict.fromkeys([grammar.start, *used]))
    numbers = {name: number for number, name in enumerate(names)}
    fresh = (name for number in count(1) if (name := f"X{number}") not in numbers)
    helpers: dict[tuple[tuple[int, ...], str | None], int] = {}

    def helper(children: tuple[int, ...], word: str | None = None) -> int:
        if (children, word) not in helpers:
            helpers[children, word] = len(names)
            names.append(next(fresh))
        return helpers[children, word]

    rules = []
    for origin, (left, right, probability, _) in enumerate(grammar.rules):
        if origin % 2000 == 0:
            progress(origin / len(grammar.rules), "Converting to normal form")
        word = right[0][1:] if len(right) == 1 and is_word(right[0]) else None
        symbols = [] if word is not None else [helper((), s[1:]) if is_word(s) else numbers[s] for s in right]
        for middle in symbols[1:-1]:
            symbols[0] = helper((symbols[0], middle))
        del symbols[1:-1]
        rules.append(
            ShortRule(numbers[left], tuple(symbols), word, 1.0 if probability is None else probability, origin)
        )
    own = [ShortRule(parent, *right, 1.0, NO_RULE) for right, parent in helpers.items()]
    return BinaryGrammar(grammar, names, len(numbers), own + rules)
