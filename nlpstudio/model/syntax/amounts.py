"""Numbers that are known by their logs, as the tab writes them."""

import math
from collections.abc import Sequence

import numpy as np

from nlpstudio.core.syntax.magnitudes import decimal_parts
from nlpstudio.core.wording import number, times_ten_to
from nlpstudio.core.working import Block, Value, joined

_LARGEST_WHOLE = math.log(1e12)
_SMALLEST_FLOAT = math.log(1e-300)


def amount(log: float, digits: int = 3) -> str:
    """The number whose natural log is given. One above 1 is a count, and so is whole."""
    if not _fits_a_float(log):
        mantissa, exponent = decimal_parts(log, digits)
        return times_ten_to(f"{mantissa:g}", exponent)
    if log > 1e-9:
        return number(round(math.exp(log)), digits)
    return number(float(f"{math.exp(log):.10g}"), digits)


def value(log: float) -> Value:
    """For a formula."""
    return float(f"{math.exp(log):.12g}") if _fits_a_float(log) else amount(log)


def sum_of(logs: Sequence[float], total: float, *, most: int) -> list[Block]:
    """A sum whose terms are known by their logs. Those after the first `most` stand as one."""
    terms = list(logs[:most])
    rest = logs[most:]
    if rest:
        terms.append(float(np.logaddexp.reduce(rest)))
    remark = [f"The last term stands for the other {len(rest):,}."] if len(rest) > 1 else []
    return [joined([value(term) for term in terms], "+", value(total)), *remark]


def _fits_a_float(log: float) -> bool:
    return log == -math.inf or _SMALLEST_FLOAT < log < _LARGEST_WHOLE
