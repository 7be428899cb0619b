"""Python counts code points and Qt counts UTF-16 units. This is the one place that converts."""

import numpy as np

from nlpstudio.core.arrays import Ints


def to_qt_positions(text: str, offsets: Ints) -> Ints:
    """Code point offsets into `text`, as positions in a Qt document that holds it."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    return offsets + np.searchsorted(np.flatnonzero(codes > 0xFFFF), offsets)
