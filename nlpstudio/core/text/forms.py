"""Numbering the distinct spellings ("forms") in a text, with a hash table over its bytes."""

import numpy as np

from nlpstudio.core.arrays import Ints, offsets, ranges
from nlpstudio.core.kernels import helper, simd_kernel
from nlpstudio.core.progress import Progress, slices
from nlpstudio.core.simd import load_int64

PADDING = b"\n" * 8
"""Forms are read eight bytes at a time, so at least seven must follow the last one."""

_HEAD, _START, _SIZE, _KIND = range(4)  # the columns of a form's record
_FREE = -1
_MULTIPLIER = 0x9E3779B97F4A7C15 - 2**64  # 2^64 / golden ratio, as a signed number


@helper
def _chunk(text: Ints, at: int, size: int) -> int:
    """Up to eight bytes as one number."""
    chunk: int = load_int64(text, at) << (64 - 8 * min(size, 8))
    return chunk


@simd_kernel
def _number(
    text: Ints, starts: Ints, ends: Ints, kinds: Ints, slots: Ints, records: Ints, known: int, ids: Ints
) -> int:
    """Write each token's form number to `ids`, adding new forms; return how many are known then."""
    mask = len(slots) - 1
    token = 0
    while token < len(starts):
        start = starts[token] + 0
        size = ends[token] - start
        head = _chunk(text, start, size)
        digest, at = head, 8
        while at < size:
            digest = (digest ^ digest >> 32) * _MULTIPLIER + _chunk(text, start + at, size - at)
            at += 8
        slot = (digest ^ digest >> 32) * _MULTIPLIER >> 32 & mask
        while True:
            form = slots[slot] + 0
            if form == _FREE:
                form = slots[slot] = known
                records[form, _HEAD], records[form, _START] = head, start
                records[form, _SIZE], records[form, _KIND] = size, kinds[token]
                known += 1
                break
            if records[form, _HEAD] == head and records[form, _SIZE] == size:
                other, at = records[form, _START], 8
                while at < size and _chunk(text, start + at, size - at) == _chunk(text, other + at, size - at):
                    at += 8
                if at >= size:
                    break
            slot = slot + 1 & mask
        ids[token] = form
        token += 1
    return known


class FormTable:
    """The forms of one text, numbered in order of first appearance."""

    def __init__(self, text: Ints) -> None:
        self._text = text
        self._known = 0
        self._slots = np.empty(0, np.int32)
        self._records = np.empty((0, 4), np.int64)

    @property
    def sizes(self) -> Ints:
        return self._records[: self._known, _SIZE].astype(np.uint32)

    @property
    def kinds(self) -> Ints:
        return self._records[: self._known, _KIND].astype(np.uint8)

    def number(self, starts: Ints, ends: Ints, kinds: Ints) -> Ints:
        """The form number of each of these tokens."""
        if self._known + len(starts) > len(self._records):
            self._grow(self._known + len(starts))
        ids = np.empty(len(starts), np.int32)
        self._known = _number(self._text, starts, ends, kinds, self._slots, self._records, self._known, ids)
        return ids

    def spellings(self, progress: Progress) -> tuple[str, ...]:
        forms: list[str] = []
        for first, last in slices(self._known, 30_000, progress, "Listing words"):
            sizes = self._records[first:last, _SIZE] + 1
            lines = self._text[ranges(self._records[first:last, _START], sizes)]
            lines[offsets(sizes)[1:] - 1] = ord("\n")
            forms += lines[:-1].tobytes().decode().split("\n")
        return tuple(forms)

    def _grow(self, needed: int) -> None:
        starts = self._records[: self._known, _START].astype(np.uint32)
        ends, kinds = starts + self.sizes, self.kinds
        capacity = 1 << needed.bit_length()
        self._slots = np.full(2 * capacity, _FREE, np.int32)
        self._records = np.empty((capacity, 4), np.int64)
        self._known = 0
        self.number(starts, ends, kinds)
