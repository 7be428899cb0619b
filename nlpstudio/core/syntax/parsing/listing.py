"""The conversion to Chomsky normal form written out, stage by stage, for people to read."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.syntax.grammar import Rule
from nlpstudio.core.syntax.parsing.chains import NOTHING, Link
from nlpstudio.core.syntax.parsing.chart import true_log
from nlpstudio.core.syntax.parsing.normal_form import NormalForm

MOST_LISTED = 400_000


class Derived(NamedTuple):
    """A rule made of a chain of links, and then a short rule unless the chain is all of it."""

    left: int
    chain: tuple[Link, ...]
    last: int | None
    probability: float  # of the likeliest such chain

    def spelt(self, form: NormalForm) -> Rule:
        if self.last is not None:
            right = form.binary.spelt(form.rules[self.last]).right
        else:
            right = tuple(form.names[link.child] for link in self.chain[-1:])
        return Rule(form.names[self.left], right, self.probability)


def short_rules(form: NormalForm) -> list[Derived]:
    """The grammar's own come first."""
    listed = [Derived(rule.parent, (), number, rule.probability) for number, rule in enumerate(form.rules)]
    return sorted(listed, key=lambda each: each.left >= form.binary.categories)


def without_empties(form: NormalForm) -> list[Derived]:
    kept = [each for each in short_rules(form) if not _is_empty(form, each.last or 0)]
    shortened = [link for link in form.links if link.dropped != NOTHING]
    return kept + [Derived(link.parent, (link,), None, _probability(form, [link])) for link in shortened]


def chomsky_rules(form: NormalForm, progress: Progress = silent) -> Iterator[Derived]:
    """If A reaches B by links, A gets each rule of B that has two symbols or a word."""
    own, outgoing = defaultdict(list), defaultdict(list)
    for number, rule in enumerate(form.rules):
        if len(rule.children) == 2 or rule.word is not None:
            own[rule.parent].append(number)
    for link in form.links:
        outgoing[link.parent].append(link)
    listed = work = 0
    for left in range(len(form.names)):
        progress(left / len(form.names), "Removing unit rules")
        for end, chain in _best_chains(form, left, outgoing):
            weight = _probability(form, chain)
            yield from (Derived(left, chain, rule, weight * form.rules[rule].probability) for rule in own[end])
            if (listed := listed + len(own[end])) > MOST_LISTED or (work := work + len(chain)) > 10 * MOST_LISTED:
                raise StudioError(f"This stage has over {MOST_LISTED:,} rules, too many to list. See the one before.")


def empty_probability(form: NormalForm, symbol: int) -> float:
    """Of its likeliest way to derive nothing."""
    return 1.0 if symbol == NOTHING else math.exp(true_log(form.best.empties[symbol]))


def _best_chains(form: NormalForm, top: int, outgoing: dict[int, list[Link]]) -> Iterator[tuple[int, tuple[Link, ...]]]:
    """Dijkstra's algorithm."""
    heap: list[tuple[float, int, tuple[Link, ...]]] = [(0.0, top, ())]
    reached = set()
    while heap:
        cost, symbol, chain = heapq.heappop(heap)
        if symbol not in reached:
            reached.add(symbol)
            yield symbol, chain
            for link in outgoing[symbol]:
                step = form.best.rules[link.rule] + (0 if link.dropped == NOTHING else form.best.empties[link.dropped])
                heapq.heappush(heap, (cost - step, link.child, (*chain, link)))


def _probability(form: NormalForm, chain: Sequence[Link]) -> float:
    return math.prod(form.rules[link.rule].probability * empty_probability(form, link.dropped) for link in chain)


def _is_empty(form: NormalForm, rule: int) -> bool:
    return not form.rules[rule].children and form.rules[rule].word is None
