"""A pruned back-off model at one byte a probability, small enough to ship and quick to load."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints, offsets
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.kernels import kernel
from nlpstudio.core.lm.searching import find

STEPS_A_NAT = 10
_PROBABILITIES = np.exp(-np.arange(1024) / STEPS_A_NAT)


@dataclass(frozen=True, eq=False)
class PackedModel:
    """N-grams of all orders in one sorted trie: the unigrams by id, then the bigrams, and so on."""

    words: Ints  # by n-gram: its last word
    costs: Ints  # by n-gram: -ln P, in steps
    penalties: Ints  # by context: -ln of its back-off weight, in steps
    bounds: Ints  # by context: the first n-gram that continues it; then the number of n-grams

    @classmethod
    def of(cls, levels: Sequence[tuple[Ints, Ints, Floats]]) -> "PackedModel":
        """From each order's sorted contexts (their places in the order below), words and probabilities.

        Each n-gram's suffix must be listed. The back-off weights are made to give what is left to the order below.
        """
        sizes = offsets(np.array([len(words) for _, words, _ in levels]))
        contexts = np.concatenate([contexts + sizes[n] for n, (contexts, _, _) in enumerate(levels[1:])])
        words, probabilities = (np.concatenate([level[part] for level in levels]) for part in (1, 2))
        keys, suffixes = contexts << 16 | words[sizes[1] :], words.astype(np.int64)
        for first, last in zip(sizes[2:-1] - sizes[1], sizes[3:] - sizes[1], strict=True):
            wanted = suffixes[contexts[first:last]] << 16 | keys[first:last] & 0xFFFF
            suffixes[sizes[1] :][first:last] = sizes[1] + keys.searchsorted(wanted)
        own, below = (
            np.bincount(contexts, shares[sizes[1] :], sizes[-2]) for shares in (probabilities, probabilities[suffixes])
        )
        weights = np.maximum(1 - own, 1e-6) / np.maximum(1 - below, 1e-6)
        continuations = np.bincount(contexts, minlength=sizes[-2])
        return cls.from_arrays(
            {"words": words, "costs": _steps(probabilities), "penalties": _steps(weights), "sizes": continuations}
        )

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "PackedModel":
        words, bounds = arrays["words"].astype(np.uint16, copy=False), np.append(np.int32(0), arrays["sizes"])
        bounds = np.cumsum(bounds, dtype=np.int32)
        return cls(words, arrays["costs"], arrays["penalties"], bounds + np.int32(len(words) - bounds[-1]))

    def arrays(self) -> dict[str, Array]:
        sizes = np.diff(self.bounds).astype(np.uint16)
        return {"words": self.words, "costs": self.costs, "penalties": self.penalties, "sizes": sizes}

    def score(self, stream: Ints) -> Floats:
        """The probability at every place, from at most the two words before it."""
        grams, found = np.full((3, len(stream)), ABSENT, np.int32), np.empty(len(stream))
        grams[0] = stream
        for n in 1, 2:
            find(self.bounds, self.words, grams[n - 1, :-1], grams[0, 1:], grams[n, 1:])
        _back_off(self.costs, self.penalties, _PROBABILITIES, grams, found)
        return found


def _steps(probabilities: Array) -> Ints:
    return np.round(-STEPS_A_NAT * np.log(np.maximum(probabilities, 1e-30))).clip(0, 255).astype(np.uint8)


@kernel
def _back_off(costs: Ints, penalties: Ints, table: Floats, grams: Ints, found: Floats) -> None:
    """`grams` are those of each order that end at each place. Products stand in for branches, which would miss."""
    for place in range(len(found)):
        cost = np.int64(costs[np.uint64(grams[0, place])])
        for n in range(1, 3 if place else 0):
            context, gram = grams[n - 1, place - 1], grams[n, place]
            is_context, is_listed = np.uint64(context) < np.uint64(len(penalties)), gram != ABSENT
            cost += penalties[np.uint64(context * is_context)] * is_context
            cost += (costs[np.uint64(gram * is_listed)] - cost) * is_listed
        found[place] = table[np.uint64(cost)]
