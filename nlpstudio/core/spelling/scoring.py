"""The channel's cost for hundreds of words against each typed word: `align` without the table kept."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.kernels import helper, kernel
from nlpstudio.core.spelling.letters import MULTIPLIER, Letters

LONGEST_PART = 4  # letters on either side of a rule, unless it is for a whole word
UNSEEN_COST, SWAP_COST = 12.0, 7.0
FIRST, COUNT, START, END, PLACE = range(5)  # the columns of a group of rules
_MULTIPLIER, _SHIFT = np.uint64(MULTIPLIER), np.uint64(40)
_NONE = -1

# Where each key's chain of rules begins; then by rule, its key, the next of its chain, its start, end and cost.
_Chains = tuple[Ints, Ints, Ints, Ints, Ints, Floats]


@dataclass(frozen=True, eq=False)
class Matches:
    """The rules whose typed side is in each of some typed words, in groups that share that side and its place.

    An omission has no place there: it starts and ends at its own.
    """

    typed: Letters
    insertion: Floats  # by typed letter
    groups: Ints
    bounds: Ints  # by typed word: its first group
    keys: Ints  # by rule of the channel: the hash of the side that was meant
    costs: Floats  # by rule of the channel, and place

    def costs_of(self, words: Letters, bounds: Ints) -> Floats:
        """What `align` would give for each word. `bounds` divide them among the typed words; sorted is quickest."""
        found = np.empty(len(words.starts) - 1)
        most = int(np.add.reduceat(self.groups[:, COUNT], self.bounds[:-1]).max())
        heads, keys = np.empty(2 << most.bit_length(), np.int32), np.empty(most, np.uint64)
        links, starts, ends = np.empty((3, most), np.int32)
        chains = heads, keys, links, starts, ends, np.empty(most)
        rows = np.empty([np.diff(side.starts).max(initial=1) for side in (words, self.typed)])
        typed, rules = (self.typed.codes, self.typed.starts, self.insertion), (self.groups, self.keys, self.costs)
        _align_all((words.codes, words.starts), bounds, typed, rules, self.bounds, chains, rows, found)
        return found


@kernel
def _align_all(
    words: tuple[Ints, Ints],
    word_bounds: Ints,
    typed: tuple[Ints, Ints, Floats],
    rules: tuple[Ints, Ints, Floats],
    group_bounds: Ints,
    chains: _Chains,
    rows: Floats,
    found: Floats,
) -> None:
    (codes, starts), (letters, letter_bounds, insertion), (groups, keys, costs) = words, typed, rules
    for k in range(len(word_bounds) - 1):
        first, last, opening, closing = word_bounds[k], word_bounds[k + 1], letter_bounds[k], letter_bounds[k + 1] - 1
        if first < last:
            _chain(groups[group_bounds[k] : group_bounds[k + 1]], keys, costs, chains)
            _align(
                codes, starts[first:], letters[opening:closing], insertion[opening:], chains, rows, found[first:last]
            )


@helper
def _slot(keys: Ints, heads: Ints, key: np.uint64) -> int:
    """Where the chain of the rules with this key begins."""
    slot = int(np.int64(key >> _SHIFT)) & (len(heads) - 1)
    while heads[slot] != _NONE and keys[heads[slot]] != key:
        slot = (slot + 1) & (len(heads) - 1)
    return slot


@helper
def _chain(groups: Ints, all_keys: Ints, all_costs: Floats, chains: _Chains) -> None:
    """Put the rules for one typed word in a hash table, by what was meant."""
    heads, keys, links, starts, ends, costs = chains
    for slot in range(len(heads)):
        heads[slot] = _NONE
    size = 0
    for group in range(len(groups)):
        for rule in range(groups[group, FIRST], groups[group, FIRST] + groups[group, COUNT]):
            cost = all_costs[rule, groups[group, PLACE]]
            if cost < np.inf:
                slot = _slot(keys, heads, all_keys[rule])
                keys[size], links[size], costs[size] = all_keys[rule], heads[slot], cost
                starts[size], ends[size], heads[slot] = groups[group, START], groups[group, END], size
                size += 1


@helper
def _align(
    codes: Ints, bounds: Ints, typed: Ints, insertion: Floats, chains: _Chains, rows: Floats, found: Floats
) -> None:
    heads, keys, links, starts, ends, costs = chains
    size = len(typed)
    rows[0, 0] = 0
    for j in range(size):
        rows[0, j + 1] = rows[0, j] + insertion[j]
    before = length = 0
    for k in range(len(found)):
        # The rows for the letters that it shares with the word before still stand, but for either word's last.
        first, shared, most_shared = bounds[k], 0, min(length, bounds[k + 1] - bounds[k] - 1) - 1
        while shared < most_shared and codes[first + shared] == codes[before + shared]:
            shared += 1
        before, length, cell = first, bounds[k + 1] - first - 1, rows[0, size]
        for i in range(shared + 1, length + 1):
            letter, omission, key = codes[first + i - 1], UNSEEN_COST, np.uint64(0)
            for j in range(size):
                rows[i, j + 1] = rows[i - 1, j] + (0 if typed[j] == letter else UNSEEN_COST)
            for j in range(1, size if i > 1 else 0):
                if typed[j - 1] == letter and typed[j] == codes[first + i - 2]:
                    rows[i, j + 1] = min(rows[i, j + 1], rows[i - 2, j - 1] + SWAP_COST)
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
