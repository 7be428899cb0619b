"""The weight with which each symbol derives no words at all."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from nlpstudio.core.arrays import Array, Floats
from nlpstudio.core.errors import StudioError
from nlpstudio.core.syntax.parsing.binary import BinaryGrammar
from nlpstudio.core.syntax.parsing.chains import summed_chains

Groups = Sequence[tuple[Sequence[int], Sequence[int]]]
"""The symbols that derive nothing, with the numbers of their rules that do. Those of a cycle make one group, and a
group comes after those that it uses. Each result is by symbol, and ends with the weight of `NOTHING`."""

_MOST_WAYS = 10**100
_LARGEST_COUNTED = 12
_NEWTON_STEPS = 60


def best_empties(binary: BinaryGrammar, groups: Groups, weights: Floats) -> Floats:
    best = np.append(np.full(len(binary.names), -np.inf), 0)
    for members, rules in groups:
        for _ in members:
            for number in rules:
                rule = binary.rules[number]
                best[rule.parent] = max(best[rule.parent], weights[number] + sum(best[c] for c in rule.children))
    return best


def summed_empties(binary: BinaryGrammar, groups: Groups) -> Floats:
    """A cycle makes a system of quadratics. Newton's method climbs from 0 to its least solution."""
    sums = np.append(np.zeros(len(binary.names)), 1)
    for members, rules in groups:
        places = {symbol: place for place, symbol in enumerate(members)}
        for _ in range(_NEWTON_STEPS):
            values, slopes = np.zeros(len(members)), np.zeros((len(members), len(members)))
            for rule in (binary.rules[number] for number in rules):
                factors = [sums[child] for child in rule.children]
                values[places[rule.parent]] += rule.probability * math.prod(factors)
                for side, child in enumerate(rule.children):
                    if child in places:
                        others = math.prod(factors[:side] + factors[side + 1 :])
                        slopes[places[rule.parent], places[child]] += rule.probability * others
            if (inverse := summed_chains(slopes)) is None or np.allclose(values, sums[members], 1e-15, 0):
                break
            sums[members] = np.minimum(sums[members] + inverse @ (values - sums[members]), 1)
    return sums


def counted_empties(binary: BinaryGrammar, groups: Groups) -> Array:
    """The empty trees in which no category lies within itself; 1, a lower bound, in a cycle too large to count."""
    counts = np.zeros(len(binary.names) + 1, object)
    counts[-1] = 1
    for members, rules in groups:
        counts[members] = _counted(binary, members, rules, counts) if len(members) <= _LARGEST_COUNTED else 1
        if max(counts[members]) > _MOST_WAYS:
            name = " ".join(binary.meaning(members[0]))
            raise StudioError(f"{name[:60]} derives nothing in over 10¹⁰⁰ ways. Remove some empty rules.")
    return counts


def _counted(binary: BinaryGrammar, members: Sequence[int], rules: Sequence[int], known: Array) -> list[int]:
    @cache
    def trees(symbol: int, above: frozenset[int]) -> int:
        if symbol not in members or symbol in above:
            return 0 if symbol in above else int(known[symbol])
        above |= {symbol} if symbol < binary.categories else set()
        own = (binary.rules[number] for number in rules if binary.rules[number].parent == symbol)
        return sum(math.prod(trees(child, above) for child in rule.children) for rule in own)

    return [trees(symbol, frozenset()) for symbol in members]
