"""Parsing the lines of one section of an ARPA file."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.lm.arpa.spelling import LOG_OF_ZERO
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.progress import Progress
from nlpstudio.core.text.characters import ascii_space_classes
from nlpstudio.core.text.forms import FormTable
from nlpstudio.core.text.numbers import parse_numbers
from nlpstudio.core.text.scanner import LINE_GAP, scan_between

_BYTES_A_SLICE = 1 << 19


class BadLine(Exception):
    """Its argument is the line's byte offset."""


@dataclass(frozen=True, eq=False)
class Entries:
    words: Ints  # by place and n-gram
    probabilities: Floats
    weights: Floats


def read_entries(text: bytes, forms: FormTable, n: int, start: int, stop: int, progress: Progress) -> Entries:
    """The n-grams between two byte offsets. Their words are numbered by `forms`."""
    data = np.frombuffer(text, np.uint8)

    def spans() -> Iterator[tuple[int, int]]:
        at = start
        while at < stop:
            progress(at / len(text), f"Reading {n}-grams")
            yield at, (at := min(text.find(b"\n", min(at + _BYTES_A_SLICE, stop) - 1) + 1, stop))

    parts: list[tuple[Ints, Floats, Floats]] = [
        (np.empty((n, 0), np.int32), np.empty(0, np.float32), np.empty(0, np.float32))
    ]
    for words, values in in_parallel(partial(_read_lines, data, n), spans()):
        parts.append((forms.number(*words).reshape(n, -1), values[0], values[1]))
    return Entries(*(np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)))


def _read_lines(data: Ints, n: int, span: tuple[int, int]) -> tuple[tuple[Ints, Ints, Ints], Floats]:
    """The starts, ends and kinds of the words, place by place; and the probabilities and the weights."""
    starts, ends, kinds, gaps = scan_between(data, ascii_space_classes(), span)
    gaps[:1] = LINE_GAP
    firsts = np.flatnonzero(gaps >= LINE_GAP)
    extra = np.diff(firsts, append=len(gaps)) - n - 1  # 1 where there is a back-off weight
    logs = np.zeros((2, len(firsts)), np.float32)
    if not (bad := (extra < 0) | (extra > 1)).any():
        weights = firsts[extra > 0] + n + 1
        with np.errstate(over="ignore"):
            logs[0], logs[1, extra > 0] = (parse_numbers(data, starts[each], ends[each]) for each in (firsts, weights))
        bad = ~(logs[0] <= 1e-3) | ~(logs[1] < 30)
    if bad.any():
        raise BadLine(starts.item(firsts[bad.argmax()]))
    places = (firsts + np.arange(1, n + 1)[:, None]).ravel()
    return (starts[places], ends[places], kinds[places]), np.power(np.float32(10), logs) * (logs > LOG_OF_ZERO)
