"""Array types, and the index arithmetic that several topics share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def offsets(lengths: Ints) -> Ints:
    """Where consecutive runs of these lengths start, followed by where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The indices of all the runs `start, ..., start + length - 1`, one run after another."""
    bounds = offsets(lengths)
    return np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], lengths)


def largest(values: Array, count: int) -> Ints:
    """Indices of the `count` largest values, largest first and ties in index order."""
    threshold = np.partition(values, -count)[-count] if count < len(values) else -np.inf
    chosen = np.flatnonzero(values >= threshold)
    return chosen[np.argsort(-values[chosen], kind="stable")[:count]]
