"""Two labellings of the same documents, compared on those that both have labelled."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.sentiment.confusion import Confusion
from nlpstudio.core.sentiment.labels import NEGATIVE, POSITIVE, UNLABELLED, Gold, label_key

_POLAR = {POSITIVE, NEGATIVE}


@dataclass(frozen=True, eq=False)
class Agreement:
    names: tuple[str, ...]
    rows: Ints  # the documents
    first: Ints
    second: Ints

    @property
    def confusion(self) -> Confusion:
        return Confusion.of(self.first, self.second, len(self.names))


def compare(first: Gold, second: Gold) -> Agreement:
    """One side's `1` and `0` meet the other's `positive` and `negative`."""
    rows, names, sides = first.rows[second.codes[first.rows] != UNLABELLED], dict[str, str](), []
    for gold, other in ((first, second), (second, first)):
        ours, theirs = (set(map(label_key, each.names)) for each in (gold, other))
        is_same_scheme = (
            (ours <= theirs or theirs <= ours) and not (gold.polarities and other.polarities) and not ours & _POLAR
        )
        spelt = gold.names if is_same_scheme else gold.plain_names
        for name in spelt:
            names.setdefault(label_key(name), name)
        sides.append(np.array([list(names).index(label_key(name)) for name in spelt], np.int64)[gold.codes[rows]])
    return Agreement(tuple(names.values()), rows, *sides)
