"""A grammar as CKY uses it.

Unit and empty rules are not multiplied out, which could square the grammar's size. They become links that are
followed within each cell, in an order that gives the cell the same content as Chomsky normal form would.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints, offsets
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.syntax.grammar import Grammar
from nlpstudio.core.syntax.parsing import chains, empties
from nlpstudio.core.syntax.parsing.binary import NO_RULE, binarize

LOG_ZERO = -1e6
"""Stands for the log of a probability of 0, so that such a parse is still a parse."""
LARGEST_CYCLE = 400


@dataclass(frozen=True, eq=False)
class Weights:
    """What to multiply by, for one way of scoring parses."""

    rules: Array
    links: Array
    empties: Array  # by symbol


class NormalForm:
    """A cell has a slot for each symbol. One in a cycle has a second, its inlet, for what does not come round it."""

    def __init__(self, grammar: Grammar, progress: Progress = silent) -> None:
        self.grammar, self.binary = grammar, binarize(grammar, progress)
        self.names, self.rules = self.binary.names, self.binary.rules
        self.nullable = chains.nullable_symbols(self.rules)
        self.links = list(chains.links_of(self.rules, self.nullable))
        self.lexicon: dict[str, list[int]] = defaultdict(list)  # by word: its rules
        self.expansions: dict[int, list[int]] = defaultdict(list)  # by symbol: its other rules
        for number, rule in enumerate(self.rules):
            (self.expansions[rule.parent] if rule.word is None else self.lexicon[rule.word]).append(number)
        self.parents = np.array([rule.parent for rule in self.rules], np.int64)
        self._order_links()
        pairs = sorted((*rule.children, n) for n, rule in enumerate(self.rules) if len(rule.children) == 2)
        lefts, rights, self.pair_rules = np.array(pairs, np.int64).reshape(-1, 3).T
        self.pair_starts = offsets(np.bincount(lefts, minlength=len(self.names)))  # by left child
        self.pair_rights, self.pair_targets = rights.astype(np.uint32), self.inlets[self.parents[self.pair_rules]]

    @cached_property
    def best(self) -> Weights:
        """Logs of probabilities. Without any, each rule costs 1, so that the smallest tree is the best."""
        if not self.grammar.is_probabilistic:
            return self._in_logs(np.array([0.0 if rule.origin == NO_RULE else -1.0 for rule in self.rules]))
        with np.errstate(divide="ignore"):
            return self._in_logs(np.maximum(np.log([rule.probability for rule in self.rules]), LOG_ZERO))

    @cached_property
    def inside(self) -> Weights:
        def summed(_: Sequence[int], steps: Floats) -> Floats:
            # The margin within which probabilities add up to 1 lets a cycle gain weight; its best chains stand in.
            if (sums := chains.summed_chains(steps)) is not None:
                return sums
            with np.errstate(divide="ignore"):
                return np.exp(chains.best_chains(np.log(np.minimum(steps, 1))))

        rules = np.array([rule.probability for rule in self.rules])
        return self._in_products(rules, empties.summed_empties(self.binary, self._empty_groups), summed)

    @cached_property
    def counts(self) -> Weights:
        """Python's integers."""

        def counted(members: Sequence[int], steps: Array) -> Array:
            return chains.counted_chains(steps, [member < self.binary.categories for member in members])

        nothing = empties.counted_empties(self.binary, self._empty_groups)
        weights = self._in_products(np.ones(len(self.rules), object), nothing, counted)
        if weights.links.max(initial=0) > 10**200:
            raise StudioError("The unit and empty rules combine in over 10²⁰⁰ ways. Remove some.")
        return weights

    @cached_property
    def cycle_uses(self) -> Weights:
        """Logs under which the best parse scores above 0 if any parse has a symbol that is on a cycle."""
        return self._in_logs(np.zeros(len(self.rules)), (self.inlets[self.parents] != self.parents) * 1.0)

    def _order_links(self) -> None:
        outgoing = defaultdict(list)
        for number, link in enumerate(self.links):
            outgoing[link.parent].append(number)
        below = {parent: [self.links[number].child for number in numbers] for parent, numbers in outgoing.items()}
        self.inlets, self.slots = np.arange(len(self.names)), len(self.names)
        self.cycles: list[tuple[list[int], list[int]]] = []  # their symbols, and the links among those
        self._empty_groups: list[tuple[list[int], list[int]]] = []
        steps: list[tuple[int, int, int]] = []  # to a slot, from a slot, and the weight's place
        place = len(self.links)
        for members in chains.components([*below, *self.nullable], below):
            within, leaving = set(members), [number for member in members for number in outgoing.get(member, ())]
            if inner := [number for number in leaving if self.links[number].child in within]:
                if len(members) > LARGEST_CYCLE:
                    raise StudioError(
                        f"{len(members):,} symbols derive one another by unit or empty rules; "
                        f"the limit is {LARGEST_CYCLE}."
                    )
                self.cycles.append((members, inner))
                self.inlets[members] = np.arange(self.slots, self.slots + len(members))
                self.slots += len(members)
            for number in leaving:
                if (link := self.links[number]).child not in within:
                    steps.append((self.inlets.item(link.parent), link.child, number))
            for parent in members if inner else ():
                steps += ((parent, self.inlets.item(child), place + n) for n, child in enumerate(members))
                place += len(members)
            if members[0] in self.nullable:
                own = (number for member in members for number in self.expansions[member])
                self._empty_groups.append((members, [n for n in own if self.nullable >= set(self.rules[n].children)]))
        self.link_targets, self.link_sources, self._link_places = np.array(steps, np.int64).reshape(-1, 3).T.copy()

    def _in_logs(self, rules: Floats, bonuses: Floats | float = 0.0) -> Weights:
        """`bonuses` count for every use of a rule but that within a cycle, where they would grow without end."""
        nothing = empties.best_empties(self.binary, self._empty_groups, rules + bonuses)
        nothing = np.minimum(nothing, 1)
        single = self._single_links(np.add, rules + bonuses, nothing)
        closed = [chains.best_chains(np.minimum(self._matrix(*c, single, np.maximum, -np.inf), 0)) for c in self.cycles]
        return self._weights(rules + bonuses, single, closed, nothing)

    def _in_products(self, rules: Array, nothing: Array, close: Callable[[Sequence[int], Array], Array]) -> Weights:
        single = self._single_links(np.multiply, rules, nothing)
        closed = [close(members, self._matrix(members, inner, single, np.add, 0)) for members, inner in self.cycles]
        return self._weights(rules, single, closed, nothing)

    def _single_links(self, times: np.ufunc, rules: Array, nothing: Array) -> Array:
        columns: Ints = np.array(self.links, np.int64).reshape(-1, 4)
        weights: Array = times(rules[columns[:, 2]], nothing[columns[:, 3]])
        return weights

    def _matrix(self, members: list[int], inner: list[int], single: Array, plus: np.ufunc, zero: float) -> Array:
        places = {member: place for place, member in enumerate(members)}
        matrix = np.full((len(members), len(members)), zero, single.dtype)
        ends = [(places[self.links[number].parent], places[self.links[number].child]) for number in inner]
        plus.at(matrix, tuple(np.array(ends).T), single[inner])
        return matrix

    def _weights(self, rules: Array, single: Array, closed: list[Array], nothing: Array) -> Weights:
        return Weights(rules, np.concatenate([single, *map(np.ravel, closed)])[self._link_places], nothing[:-1])
