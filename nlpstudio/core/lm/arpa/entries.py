"""Parsing the lines of an ARPA file: a log probability, the words of an n-gram, and perhaps a log weight."""

import re
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.kernels import kernel
from nlpstudio.core.lm.arpa.sections import Block
from nlpstudio.core.lm.arpa.spelling import LOG_OF_ZERO
from nlpstudio.core.text.forms import PADDING
from nlpstudio.core.text.numbers import parse_numbers

_SPACE, _TAB, _LINE_FEED = b" \t\n"
_DECIMAL_COMMA = re.compile(rb"[-+]?\d{0,9},\d{1,30}(?:[eE][-+]?\d{1,3})?")
_HIGHEST_LOG_PROBABILITY = 1e-3  # some programs round a probability of 1 upwards
_HIGHEST_LOG_WEIGHT = 30


class BadLine(Exception):
    """Its argument says which line it is, and what is wrong with it."""


@dataclass(frozen=True, eq=False)
class Lines:
    """Parsed lines whose words are still places in the text."""

    text: Ints  # padded
    starts: Ints  # of the first word of each line, then of the second word of each, and so on
    ends: Ints
    probabilities: Floats
    weights: Floats


def parse_lines(block: Block) -> Lines:
    """Empty lines are left out. Raises `BadLine` for the first line that is not an n-gram of the block's order."""
    n = block.order
    text = np.frombuffer(block.text + PADDING, np.uint8)
    breaks = np.flatnonzero(text <= _SPACE)
    # By field and line. A line has a break after each of its fields, so there are no more lines than this.
    starts, ends = np.empty((2, n + 2, len(breaks) // (n + 1) + 1), np.uint32)
    lines, stop = _split(text, breaks, starts, ends)
    starts, ends = starts[:, :lines], ends[:, :lines]

    with np.errstate(over="ignore"):
        log_probabilities = parse_numbers(text, starts[0], ends[0]).astype(np.float32)
        log_weights = parse_numbers(text, starts[-1], ends[-1]).astype(np.float32)
    log_weights[starts[-1] == ends[-1]] = 0
    is_sound = (log_probabilities <= _HIGHEST_LOG_PROBABILITY) & (log_weights < _HIGHEST_LOG_WEIGHT)  # nor NaN
    if not is_sound.all():
        raise BadLine(_fault(block, starts.item(0, is_sound.argmin())))
    if stop < len(text):
        raise BadLine(_fault(block, stop))
    return Lines(text, starts[1:-1].ravel(), ends[1:-1].ravel(), _antilog(log_probabilities), _antilog(log_weights))


def _antilog(logs: Floats) -> Floats:
    values: Floats = np.power(np.float32(10), logs) * (logs > LOG_OF_ZERO)
    return values


def _fault(block: Block, at: int) -> str:
    line = block.text.count(b"\n", 0, at)
    number = block.first_line + line
    fields = block.text.split(b"\n")[line].split()
    for figure in [*fields[:1], *fields[block.order + 1 :]]:
        if _DECIMAL_COMMA.fullmatch(figure):
            return f"line {number:,} has a decimal comma ({figure.decode()}). Write the model with decimal points"
    return f"line {number:,} is not a log probability, {block.order} word(s) and perhaps a weight"


@kernel
def _split(text: Ints, breaks: Ints, starts: Ints, ends: Ints) -> tuple[int, int]:
    """Find the fields of each line. A weight that is left out gets an empty field.

    Returns the number of lines, and where it stopped: at the end of one with too few or too many fields, if any.
    """
    most = len(starts)
    line = field = start = 0
    for end in breaks:
        code = text[np.uint64(end)]
        if not (code == _SPACE) | (code == _TAB) | (code == _LINE_FEED):  # a word may hold any other kind of space
            continue
        if end > start:
            if field == most:
                return line, end
            starts[np.uint64(field), np.uint64(line)] = start
            ends[np.uint64(field), np.uint64(line)] = end
            field += 1
        start = end + 1
        if code == _LINE_FEED and field:
            if field < most - 1:
                return line, end
            if field < most:
                starts[field, line] = ends[field, line] = end
            line += 1
            field = 0
    return line, len(text)
