"""The channel's cost for hundreds of words against one typed word: `align` without the table kept."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.kernels import helper, kernel
from nlpstudio.core.spelling.letters import MULTIPLIER, Letters

LONGEST_PART = 4  # letters on either side of a rule, unless it is for a whole word
_MULTIPLIER, _SHIFT = np.uint64(MULTIPLIER), np.uint64(40)
_NONE = -1


@dataclass(frozen=True, eq=False)
class Matches:
    """Rules whose typed side is in a typed word. An omission has no place there: it starts and ends at its own."""

    typed: Ints
    keys: Ints  # the hash of the side that was meant
    starts: Ints
    ends: Ints
    costs: Floats
    insertion: Floats  # by typed letter


def alignment_costs(words: Letters, matches: Matches, unseen: float, swap: float) -> Floats:
    found = np.empty(len(words.starts) - 1)
    longest = int(np.diff(words.starts).max(initial=1))
    heads = np.full(2 << len(matches.keys).bit_length(), _NONE, np.int32)
    links, rows = np.empty(len(matches.keys), np.int32), np.empty((longest, len(matches.typed) + 1))
    rules = matches.keys, matches.starts, matches.ends, matches.costs, heads, links
    _align_all(words.codes, words.starts, matches.typed, matches.insertion, rules, unseen, swap, rows, found)
    return found


@helper
def _slot(keys: Ints, heads: Ints, key: np.uint64) -> int:
    """Where the chain of the rules with this key begins."""
    slot = int(np.int64(key >> _SHIFT)) & (len(heads) - 1)
    while heads[slot] != _NONE and keys[heads[slot]] != key:
        slot = (slot + 1) & (len(heads) - 1)
    return slot


@kernel
def _align_all(
    codes: Ints,
    bounds: Ints,
    typed: Ints,
    insertion: Floats,
    rules: tuple[Ints, Ints, Ints, Floats, Ints, Ints],
    unseen: float,
    swap: float,
    rows: Floats,
    found: Floats,
) -> None:
    keys, starts, ends, costs, heads, links = rules
    for rule in range(len(keys)):
        if costs[rule] < np.inf:
            slot = _slot(keys, heads, keys[rule])
            links[rule], heads[slot] = heads[slot], rule
    size = len(typed)
    rows[0, 0] = 0
    for j in range(size):
        rows[0, j + 1] = rows[0, j] + insertion[j]
    for k in range(len(found)):
        first, length, cell = bounds[k], bounds[k + 1] - bounds[k] - 1, rows[0, size]
        for i in range(1, length + 1):
            letter, omission, key = codes[first + i - 1], unseen, np.uint64(0)
            for j in range(size):
                rows[i, j + 1] = rows[i - 1, j] + (0 if typed[j] == letter else unseen)
            for j in range(1, size if i > 1 else 0):
                if typed[j - 1] == letter and typed[j] == codes[first + i - 2]:
                    rows[i, j + 1] = min(rows[i, j + 1], rows[i - 2, j - 1] + swap)
            for back in range(1, (i if i == length else min(i, LONGEST_PART)) + 1):
                key = (key + np.uint64(codes[first + i - back])) * _MULTIPLIER
                rule = heads[_slot(keys, heads, key)] if back <= LONGEST_PART or back == length else _NONE
                while rule != _NONE:
                    start, end = np.uint64(starts[rule]), np.uint64(ends[rule])
                    if start != end:
                        rows[i, end] = min(rows[i, end], rows[i - back, start] + costs[rule])
                    elif start == (i == 1) + 2 * (i == length):
                        omission = min(omission, costs[rule])
                    rule = links[np.uint64(rule)]
            cell = rows[i, 0] = rows[i - 1, 0] + omission
            for j in range(size):
                cell = rows[i, j + 1] = min(rows[i, j + 1], rows[i - 1, j + 1] + omission, cell + insertion[j])
        found[k] = cell
