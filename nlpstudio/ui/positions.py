"""Python counts code points and Qt counts UTF-16 units. This is the one place that converts."""

from collections.abc import Callable

import numpy as np

from nlpstudio.core.arrays import Ints


def to_qt_positions(text: str, offsets: Ints) -> Ints:
    """Code point offsets into `text`, as positions in a Qt document that holds it."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    return offsets + np.searchsorted(np.flatnonzero(codes > 0xFFFF), offsets)


def qt_slicer(text: str) -> Callable[[int, int], str]:
    """A function that gives the text between two of Qt's positions."""
    units = text.encode("utf-16-le", "surrogatepass")
    return lambda start, end: units[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")
