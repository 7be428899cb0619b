"""Searching the whole word list for the cheapest explanations of a typed word.

Words that share a prefix share rows of the edit-distance table. A branch is dropped when its best
cell, plus the cost of its commonest word, cannot beat the words found so far.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.kernels import kernel

_LETTER, _DEPTH, _NEXT, _ENTRY = range(4)  # a node's columns; _NEXT is the first node after its branch
_NO_ENTRY = -1


@dataclass(frozen=True, eq=False)
class Slips:
    """The costs of all slips for one typed word, over the trie's alphabet."""

    typed: Ints  # by typed position: its letter, or -1 if no word has that letter
    omission: Floats  # by previous letter (0 at the start) and letter
    addition: Floats  # by typed position
    replacement: Floats  # by letter and typed position
    transposition: float


class Trie:
    """The nodes in depth-first order, so that a search is one pass that skips ahead."""

    def __init__(self, entries: Sequence[str], costs: Floats) -> None:
        """`entries` are sorted; `costs` are their -ln P, infinite for those never to be found."""
        codes = np.frombuffer(("\n".join(entries) + "\n").encode("utf-32-le"), np.uint32)
        present = np.zeros(codes.max() + 1, np.bool_)
        present[codes] = True
        self.alphabet = ["", *map(chr, np.flatnonzero(present)[1:].tolist())]
        letters = (np.cumsum(present, dtype=np.int32) - 1)[codes]  # 0 ends an entry
        self.longest = int(np.diff(np.flatnonzero(letters == 0), prepend=-1).max()) - 1
        self._costs = costs
        nodes, least = np.empty((len(letters), 4), np.int32), np.empty(len(letters))
        size = _build(letters, costs, np.zeros(self.longest + 2, np.int64), nodes, least)
        self._nodes, self._least = nodes[:size].copy(), least[:size].copy()

    def cheapest(self, slips: Slips, count: int, ceiling: float) -> tuple[Ints, Floats]:
        """Up to `count` entries whose own cost plus slips is under `ceiling`, cheapest first."""
        rows = np.zeros((self.longest + 1, len(slips.typed) + 1))
        rows[0, 1:] = np.cumsum(slips.addition)
        path, floors = np.zeros(self.longest + 1, np.int64), np.zeros(self.longest + 1)
        entries, totals = np.full(count, _NO_ENTRY), np.full(count, ceiling)
        costs = slips.typed, slips.omission, slips.addition, slips.replacement, slips.transposition
        _search(self._nodes, self._least, self._costs, *costs, rows, path, floors, entries, totals)
        return entries[entries != _NO_ENTRY], totals[entries != _NO_ENTRY]


@kernel
def _build(letters: Ints, costs: Floats, path: Ints, nodes: Array, least: Floats) -> int:
    size = entry = depth = open_depth = 0
    for i in range(len(letters)):
        if letters[i] == 0:
            nodes[path[depth], _ENTRY] = entry
            for above in range(1, depth + 1):
                least[path[above]] = min(least[path[above]], costs[entry])
                nodes[path[above], _NEXT] = size
            entry, depth = entry + 1, 0
            continue
        depth += 1
        if depth > open_depth or nodes[path[depth], _LETTER] != letters[i]:
            nodes[size, _LETTER], nodes[size, _DEPTH], nodes[size, _ENTRY] = letters[i], depth, _NO_ENTRY
            least[size], path[depth], open_depth = np.inf, size, depth
            size += 1
    return size


@kernel
def _search(
    nodes: Array,
    least: Floats,
    costs: Floats,
    typed: Ints,
    omission: Floats,
    addition: Floats,
    replacement: Floats,
    transposition: float,
    rows: Floats,
    path: Ints,
    floors: Floats,
    entries: Ints,
    totals: Floats,
) -> None:
    node, last = 0, len(totals) - 1
    while node < len(nodes):
        letter, depth = nodes[node, _LETTER], nodes[node, _DEPTH]
        if floors[depth - 1] + least[node] >= totals[last]:
            node = nodes[node, _NEXT]
            continue
        previous, path[depth] = path[depth - 1], letter
        omitted = omission[previous, letter]
        floor = cell = rows[depth, 0] = rows[depth - 1, 0] + omitted
        for j in range(len(typed)):
            cell = min(
                cell + addition[j], rows[depth - 1, j] + replacement[letter, j], rows[depth - 1, j + 1] + omitted
            )
            if j and typed[j - 1] == letter and typed[j] == previous and previous != letter:
                cell = min(cell, rows[depth - 2, j - 1] + transposition)
            if typed[j] == letter and j:  # the next letter may complete a swap, which skips this row
                floor = min(floor, rows[depth - 1, j - 1] + transposition)
            rows[depth, j + 1] = cell
            floor = min(floor, cell)
        floors[depth] = floor
        entry = nodes[node, _ENTRY]
        if entry != _NO_ENTRY and cell + costs[entry] < totals[last]:
            place = last
            while place and totals[place - 1] > cell + costs[entry]:
                entries[place], totals[place] = entries[place - 1], totals[place - 1]
                place -= 1
            entries[place], totals[place] = entry, cell + costs[entry]
        node += 1
