"""Writing decimal numbers as bytes, for files that hold millions."""

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.kernels import helper, kernel

_PLUS, _MINUS, _DOT, _ZERO, _E, _LINE_FEED = b"+-.0e\n"
_DIGITS = 7
_LONGEST = len(" -0.0001234567")
_LOWEST_FIXED = -4  # smaller numbers are written with an exponent, as are those with more digits than are kept
_LOWEST = -45  # the exponent of the smallest float32
_SCALES = 10.0 ** (_DIGITS - 1 - np.arange(_LOWEST, -_LOWEST))  # by exponent: brings the digits before the point


def format_rows(matrix: Floats, separator: str) -> list[bytes]:
    """Each row of finite float32 numbers as text. A number reads as with `%.7g`, which takes five times as long."""
    values = matrix.astype(np.float32).astype(np.float64, order="C")
    if not np.isfinite(values).all():
        raise ValueError("Only finite numbers can be written.")
    sizes = np.abs(values)
    exponents = np.floor(np.log10(np.where(sizes > 0, sizes, 1))).astype(np.int64)
    text = np.empty(values.size * _LONGEST, np.uint8)
    end = _format_rows(values, exponents, ord(separator), text)
    return text[:end].tobytes().splitlines()


@helper
def _write_fixed(digits: int, whole: int, decimals: int, text: Ints, at: int) -> int:
    """Write `digits` with so many places before and after the point, less any zeros at the end. Returns the end."""
    ten = np.uint64(10)
    left = np.uint64(digits)  # unsigned division is quicker
    while decimals and left % ten == 0:
        left //= ten
        decimals -= 1
    point = at + whole
    for place in range(point + decimals, point, -1):
        text[np.uint64(place)] = _ZERO + left % ten
        left //= ten
    text[point] = _DOT
    for place in range(point - 1, at - 1, -1):
        text[np.uint64(place)] = _ZERO + left % ten
        left //= ten
    return point + decimals + (decimals > 0)


@kernel
def _format_rows(values: Floats, exponents: Ints, separator: int, text: Ints) -> int:
    at = 0
    for row in range(len(values)):
        for column in range(values.shape[1]):
            value = values[row, column]
            exponent = exponents[row, column]
            digits = int(np.rint(abs(value) * _SCALES[exponent - _LOWEST]))
            if digits == 10**_DIGITS:  # rounded up to the next power of ten
                digits //= 10
                exponent += 1
            text[at] = _MINUS
            at += np.signbit(value)
            if _LOWEST_FIXED <= exponent < _DIGITS:
                at = _write_fixed(digits, max(exponent, 0) + 1, _DIGITS - 1 - exponent, text, at)
            else:
                at = _write_fixed(digits, 1, _DIGITS - 1, text, at)
                text[at] = _E
                text[at + 1] = _MINUS if exponent < 0 else _PLUS
                at = _write_fixed(abs(exponent), 2, 0, text, at + 2)
            text[at] = separator
            at += 1
        text[at - 1] = _LINE_FEED
    return at
