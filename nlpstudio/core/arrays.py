"""Array types, and the index arithmetic that several topics share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

_A_SLICE = 1 << 18


def offsets(lengths: Ints) -> Ints:
    """Where consecutive runs of these lengths start, followed by where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def repeat(values: Array, times: Ints) -> Array:
    """`np.repeat`, which holds the GIL, a slice at a time."""
    bounds = offsets(times)
    repeated = np.empty(bounds[-1], values.dtype)
    first = 0
    while first < len(values):
        last = min(int(bounds.searchsorted(bounds[first] + _A_SLICE, side="right")) - 1, first + _A_SLICE)
        if last <= first + 1:
            repeated[bounds[first] : bounds[last := first + 1]] = values[first]
        else:
            repeated[bounds[first] : bounds[last]] = np.repeat(values[first:last], times[first:last])
        first = last
    return repeated


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The indices of all the runs `start, ..., start + length - 1`, one run after another."""
    bounds = offsets(lengths)
    return np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], lengths)


def largest(values: Array, count: int) -> Ints:
    """Indices of the `count` largest values, largest first and ties in index order."""
    threshold = np.partition(values, -count)[-count] if count < len(values) else -np.inf
    chosen = np.flatnonzero(values >= threshold)
    return chosen[np.argsort(-values[chosen], kind="stable")[:count]]


def stable_order(*keys: tuple[Ints, int]) -> Ints:
    """The order that sorts by the first key, then the next, with ties in index order.

    Each key comes with a bound that its values, none negative, stay under. Keys and index are packed
    into one integer, because sorting values is many times as fast as `argsort`.
    """
    size = len(keys[0][0])
    index_bits = size.bit_length()
    order: Ints | None = None
    waiting = list(keys)
    while waiting:  # the last keys first, as many at a time as fit
        shifts, used = [], index_bits
        while waiting and used + (waiting[-1][1] - 1).bit_length() < 64:
            values, bound = waiting.pop()
            shifts.append((values if order is None else values[order], used))
            used += (bound - 1).bit_length()
        packed = np.arange(size)
        for first in range(0, size, _A_SLICE):  # whole-array temporaries would cost more than the sort
            for values, shift in shifts:
                packed[first : first + _A_SLICE] |= np.left_shift(
                    values[first : first + _A_SLICE], shift, dtype=np.int64
                )
        packed.sort()
        packed &= (1 << index_bits) - 1
        order = packed if order is None else order[packed]
    assert order is not None
    return order


def sortable(numbers: Array) -> list[tuple[Ints, int]]:
    """Numbers as keys for `stable_order`. Fractions are compared to seven digits."""
    if numbers.dtype.kind == "f":
        bits = numbers.astype(np.float32).view(np.int32).astype(np.int64)
        return [((bits ^ (bits >> 31 & 0x7FFFFFFF)) + 2**31, 2**32)]  # negative floats count the other way
    low, high = int(numbers.min(initial=0)), int(numbers.max(initial=0))
    keys = np.subtract(numbers, low, dtype=np.int64) if low else numbers
    return [(keys, high - low + 1)] if high - low < 2**32 else [(keys >> 32, 2**31), (keys & 2**32 - 1, 2**32)]


def falling_order(numbers: Array) -> Ints:
    """The order from the highest number down, with ties in index order."""
    return stable_order(*((bound - 1 - key, bound) for key, bound in sortable(numbers)))


def tally(ids: Ints, size: int) -> Ints:
    """`np.bincount`, without the 64-bit copy that it makes of a long array."""
    counts, step = np.zeros(size, np.int64), max(_A_SLICE, size)
    for first in range(0, len(ids), step):
        counts += np.bincount(ids[first : first + step], minlength=size)
    return counts
