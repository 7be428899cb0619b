"""Reading trees out of a chart, best first, in the terms of the grammar as it was written."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.syntax.parsing.binary import NO_RULE
from nlpstudio.core.syntax.parsing.chart import Chart, Item, Way, true_log

_MOST_STEPS = 200_000
_MOST_TIES = 500
_TIE = 1e-9
_ROOT = -1


class Node(NamedTuple):
    label: str  # a category, or a word
    parent: int
    start: int
    end: int
    rule: int  # among the grammar's; `NO_RULE` for a word


@dataclass(frozen=True, eq=False)
class Parse:
    """A tree as a list, parents first, since it can be deeper than Python recurses."""

    nodes: Sequence[Node]
    children: Sequence[Sequence[int]]  # by node
    probabilities: Sequence[float]  # by node: of the tree under it. These can underflow
    log_probability: float
    items: frozenset[Item]  # its entries in the chart, helpers included

    def __str__(self) -> str:
        pieces: list[str] = []
        open_nodes = [_ROOT]
        for number, node in enumerate(self.nodes):
            while open_nodes[-1] != node.parent:
                open_nodes.pop()
                pieces.append(")")
            if node.rule == NO_RULE:
                pieces.append(f" {node.label}")
            else:
                pieces.append(f" ({node.label}" + " " * (not self.children[number]))  # as NLTK writes an empty one
                open_nodes.append(number)
        return "".join(pieces)[1:] + ")" * (len(open_nodes) - 1)


def best_parses(chart: Chart, most: int, progress: Progress = silent) -> list[Parse]:
    """Parses that go round a cycle of unit or empty rules are left out."""
    parses: list[Parse] = []
    ranked, last_regret = chart.form.grammar.is_probabilistic, 0.0
    for regret, choices in _derivations(chart, progress) if chart.succeeded else ():
        if len(parses) < most:
            last_regret = regret
        elif not ranked or regret > last_regret + _TIE or len(parses) >= most + _MOST_TIES:
            break
        parses.append(_restored(chart, choices, true_log(chart.score(chart.root) - regret) if ranked else 0.0))
    if chart.succeeded and not parses:
        raise StudioError(f"The best parse takes over {_MOST_STEPS:,} rules to write out. Remove some empty rules.")
    if ranked and len(parses) > 1 and parses[0].probabilities[0] > 1e-290:
        parses.sort(key=_precedence)
    return parses[:most]


def _derivations(chart: Chart, progress: Progress) -> Iterator[tuple[float, list[tuple[Item, Way]]]]:
    """A* from the top down, each with how far its score falls short of the best.

    The chart knows the best way to finish any partial tree, so one that is taken from the heap is finished at once,
    and leaves behind the next best way for each of its items. Lists are linked, so that they share their tails.
    """
    form, clock = chart.form, count()
    heap: list[tuple[float, int, float, int, Any, Any]] = [(0.0, 0, 0.0, 0, (chart.root, (), None), None)]
    while heap:
        regret, _, before, rank, waiting, chosen = heapq.heappop(heap)
        while waiting:
            item, above, rest = waiting
            if (step := next(clock)) > _MOST_STEPS:
                return
            if step % 200 == 0:
                progress(step / _MOST_STEPS, "Ranking the parses")
            if item in above:
                break
            ways = chart.ways(item)
            if rank + 1 < len(ways):
                loss = ways.scores.item(0) - ways.scores.item(rank + 1)
                heapq.heappush(heap, (before + loss, -step, before, rank + 1, waiting, chosen))
            way = ways[rank]
            if item.symbol < form.binary.categories and form.inlets[item.symbol] != item.symbol:
                above = (*above, item)
            for child in reversed(way.children):
                rest = (child, above if child[:2] == item[:2] else (), rest)
            waiting, chosen, before, rank = rest, ((item, way), chosen), regret, 0
        else:
            choices = []
            while chosen:
                choice, chosen = chosen
                choices.append(choice)
            yield regret, choices[::-1]


def _restored(chart: Chart, choices: Sequence[tuple[Item, Way]], log_probability: float) -> Parse:
    """A helper's children go to the category above it."""
    form, parents = chart.form, [_ROOT]
    nodes: list[Node] = []
    for (start, end, symbol), way in choices:
        rule, parent = form.rules[way.rule], parents.pop()
        if rule.origin != NO_RULE:
            nodes.append(Node(form.names[symbol], parent, start, end, rule.origin))
            parent = len(nodes) - 1
        if rule.word is not None:
            nodes.append(Node(rule.word, parent, start, end, NO_RULE))
        parents += [parent] * len(way.children)
    children: list[list[int]] = [[] for _ in nodes]
    for number, node in enumerate(nodes[1:], 1):
        children[node.parent].append(number)
    probabilities = [1.0] * len(nodes)
    for number in reversed(range(len(nodes))):
        if (origin := nodes[number].rule) != NO_RULE:
            own = form.grammar.rules[origin].probability
            below = (probabilities[child] for child in children[number])
            probabilities[number] = math.prod(below, start=1.0 if own is None else own)
    return Parse(nodes, children, probabilities, log_probability, frozenset(item for item, _ in choices))


def _precedence(parse: Parse) -> list[object]:
    """Ties go as in NLTK's Viterbi parser: by the rounded product, then unit rules, the rule's place and the splits."""
    nodes, units = parse.nodes, [0] * len(parse.nodes)
    for number in reversed(range(len(nodes))):
        if len(below := parse.children[number]) == 1 and nodes[below[0]].rule != NO_RULE:
            units[number] = units[below[0]] + 1
    return [
        (-parse.probabilities[number], units[number], node.rule, [nodes[c].end for c in parse.children[number]])
        for number, node in enumerate(nodes)
    ]
