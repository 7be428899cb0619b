"""Python counts code points and Qt counts UTF-16 units. This is the one place that converts."""

from collections.abc import Callable

import numpy as np

from nlpstudio.core.arrays import Ints

_CHARACTERS_A_SLICE = 200_000  # encoding holds the GIL


def to_qt_positions(text: str, offsets: Ints) -> Ints:
    """Code point offsets into `text`, as positions in a Qt document that holds it."""
    pairs = [np.arange(0)]
    for start in range(0, 0 if text.isascii() else len(text), _CHARACTERS_A_SLICE):
        codes = np.frombuffer(text[start : start + _CHARACTERS_A_SLICE].encode("utf-32-le", "surrogatepass"), np.uint32)
        pairs.append(start + np.flatnonzero(codes > 0xFFFF))
    return offsets + np.searchsorted(np.concatenate(pairs), offsets)


def qt_slicer(text: str) -> Callable[[int, int], str]:
    """A function that gives the text between two of Qt's positions."""
    units = text.encode("utf-16-le", "surrogatepass")
    return lambda start, end: units[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")
