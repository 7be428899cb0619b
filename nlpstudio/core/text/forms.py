"""Numbering the distinct spellings ("forms") in a text, with a hash table over its bytes."""

import numpy as np

from nlpstudio.core.arrays import Ints, offsets, ranges
from nlpstudio.core.kernels import helper, kernel
from nlpstudio.core.progress import Progress, slices
from nlpstudio.core.simd import load_int64

PADDING = b"\n" * 8
"""Forms are read eight bytes at a time, so at least seven must follow the last one."""

_HEAD, _TAIL, _SIZE, _START, _KIND, _COLUMNS = range(6)  # of a form's record
_FREE = -1
_MULTIPLIER = 0x9E3779B97F4A7C15 - 2**64  # 2^64 / golden ratio, as a signed number


@helper
def _chunk(text: Ints, at: int, size: int) -> int:
    """Up to eight bytes as one number."""
    chunk: int = load_int64(text, at) << (64 - 8 * min(size, 8))
    return chunk


@kernel
def _number(
    text: Ints,
    starts: Ints,
    ends: Ints,
    kinds: Ints,
    own_text: Ints,
    slots: Ints,
    records: Ints,
    known: int,
    ids: Ints,
) -> int:
    """Write each token's form number to `ids`; return how many forms are known then.

    New forms are added if there are `kinds`, and are otherwise given -1. The known ones are in `own_text`.
    A token's first and last eight bytes are the whole of nearly every word, so the loops over the rest seldom run.
    """
    mask = len(slots) - 1
    for token in range(len(starts)):
        start = starts[token] + 0
        size = ends[token] - start
        head = _chunk(text, start, size)
        tail = _chunk(text, start + max(size - 8, 0), size)
        digest, at = (head ^ head >> 32) * _MULTIPLIER + tail, 8
        while at + 8 < size:
            digest = (digest ^ digest >> 32) * _MULTIPLIER + load_int64(text, start + at)
            at += 8
        slot = (digest ^ digest >> 32) * _MULTIPLIER >> 32 & mask
        while True:
            form = slots[np.uint64(slot)] + 0
            if form == _FREE:
                break
            record = records[np.uint64(form)]
            if (record[_HEAD] == head) & (record[_TAIL] == tail) & (record[_SIZE] == size):
                at = 8
                while at + 8 < size and load_int64(text, start + at) == load_int64(own_text, record[_START] + at):
                    at += 8
                if at + 8 >= size:
                    break
            slot = slot + 1 & mask
        if form == _FREE and len(kinds):
            form = slots[slot] = known
            records[form, _HEAD], records[form, _TAIL] = head, tail
            records[form, _START], records[form, _SIZE] = start, size
            records[form, _KIND] = kinds[token]
            known += 1
        ids[token] = form
    return known


class FormTable:
    """The forms of one text, numbered in order of first appearance."""

    def __init__(self, text: Ints) -> None:
        self._text = text
        self._known = 0
        self._slots = np.full(1, _FREE, np.int32)
        self._records = np.empty((0, _COLUMNS), np.int64)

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
        self._known = _number(self._text, starts, ends, kinds, self._text, self._slots, self._records, self._known, ids)
        return ids

    def find(self, text: Ints, starts: Ints, ends: Ints) -> Ints:
        """The form number of each of these tokens of another padded text, or -1. This changes nothing."""
        ids = np.empty(len(starts), np.int32)
        _number(text, starts, ends, np.empty(0, np.uint8), self._text, self._slots, self._records, self._known, ids)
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
        self._records = np.empty((capacity, _COLUMNS), np.int64)
        self._known = 0
        self.number(starts, ends, kinds)
