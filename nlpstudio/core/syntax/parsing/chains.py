"""How one symbol turns into another over the same words: by a unit rule, or beside a symbol that derives nothing.

Such links can form cycles, and so infinitely many parses. Probabilities are summed over all of them; counts take in
only the parses in which no category lies within itself over the same words.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from nlpstudio.core.arrays import Array, Floats
from nlpstudio.core.syntax.parsing.binary import ShortRule

NOTHING = -1
_MOST_STEPS = 100_000


class Link(NamedTuple):
    parent: int
    child: int
    rule: int
    dropped: int  # the symbol beside the child that derives nothing, or `NOTHING`


def nullable_symbols(rules: Sequence[ShortRule]) -> set[int]:
    waiting = [rule.parent for rule in rules if not rule.children and rule.word is None]
    users, nullable = defaultdict(list), set()
    for rule in rules if waiting else ():
        for child in rule.children:
            users[child].append(rule)
    while waiting:
        if (symbol := waiting.pop()) not in nullable:
            nullable.add(symbol)
            waiting += (rule.parent for rule in users[symbol] if nullable.issuperset(rule.children))
    return nullable


def links_of(rules: Sequence[ShortRule], nullable: set[int]) -> Iterator[Link]:
    for number, rule in enumerate(rules):
        if len(rule.children) == 1:
            yield Link(rule.parent, rule.children[0], number, NOTHING)
        elif rule.children:
            for child, other in (rule.children, rule.children[::-1]):
                if other in nullable:
                    yield Link(rule.parent, child, number, other)


def components(roots: Iterable[int], below: Mapping[int, Sequence[int]]) -> Iterator[list[int]]:
    """Tarjan's strongly connected components, each after all that it leads to."""
    numbers: dict[int, int] = {}
    lowest: dict[int, int] = {}  # of the nodes on the stack
    stack: list[int] = []
    path = [(NOTHING, iter(roots))]
    while path:
        node, children = path[-1]
        if (child := next(children, None)) is None:
            path.pop()
            if path and lowest[node] == numbers[node]:
                members = stack[numbers[node] :]
                del stack[numbers[node] :]
                for member in members:
                    del lowest[member]
                yield members
            elif path:
                lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[node])
        elif child not in numbers:
            numbers[child] = lowest[child] = len(stack)
            stack.append(child)
            path.append((child, iter(below.get(child, ()))))
        elif child in lowest:
            lowest[node] = min(lowest[node], numbers[child])


def best_chains(steps: Floats) -> Floats:
    """From the log weights of single links, those of the best chains (Floyd and Warshall)."""
    best = steps.copy()
    np.fill_diagonal(best, 0)
    for middle in range(len(best)):
        np.maximum(best, best[:, middle, None] + best[middle], out=best)
    return best


def summed_chains(steps: Floats) -> Floats | None:
    """I + M + M² + … = (I − M)⁻¹, or None if the sum has no limit."""
    try:
        sums = np.linalg.inv(np.eye(len(steps)) - steps)
    except np.linalg.LinAlgError:
        return None
    return np.maximum(sums, 0) if np.isfinite(sums).all() and sums.min() > -1e-9 else None


def counted_chains(steps: Array, is_category: Sequence[bool]) -> Array:
    """How many chains that repeat no category lead from each symbol of a cycle to each other.

    The work can be exponential, so a tangle too large to count gives 1 for each pair: a lower bound.
    """
    size, work = len(steps), 0
    onward = [[(int(to), row[to]) for to in np.flatnonzero(row)] for row in steps]
    counts = np.zeros((size, size), object)
    for source in range(size):
        ends = Counter({(source, is_category[source] << source): 1})
        while ends:
            longer: Counter[tuple[int, int]] = Counter()
            for (end, visited), ways in ends.items():
                counts[source, end] += ways
                if (work := work + len(onward[end])) > _MOST_STEPS:
                    return np.ones((size, size), object)
                for to, weight in onward[end]:
                    if not visited >> to & 1:
                        longer[to, visited | is_category[to] << to] += ways * weight
            ends = longer
    return counts
