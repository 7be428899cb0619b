"""Checks on values that came out of a workspace or a lesson. Each raises TypeError or ValueError."""

import math
from collections.abc import Collection
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from nlpstudio.core.arrays import Array

Kind = TypeVar("Kind")


def require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def exactly(value: object, kind: type[Kind]) -> Kind:
    """Unlike `isinstance`, it does not take True for a number."""
    if type(value) is not kind:
        raise TypeError(f"a value of type {kind.__name__} is needed")
    return value


def within(value: Any, low: float, high: float) -> float:
    number = value if type(value) is float else exactly(value, int)
    require(low <= number <= high and math.isfinite(number), f"it must be from {low:g} to {high:g}")
    return number


def integer(value: object, low: int = 0, high: int = 2**31) -> int:
    return exactly(within(value, low, high), int)


def items(value: object, kind: type[Kind]) -> tuple[Kind, ...]:
    if not isinstance(value, list | tuple):
        raise TypeError("a list is needed")
    return tuple(exactly(each, kind) for each in value)


def record(value: object, names: Collection[str]) -> dict[str, Any]:
    """A mapping with no other keys than these."""
    require(set(found := exactly(value, dict)) <= set(names), f"it may hold only {', '.join(names)}")
    return found


def vector(value: object, dtype: DTypeLike, size: int | None = None, below: int | None = None) -> Array:
    """An array of one dimension that a kernel can take. With `below`, its values are indices under that."""
    array = exactly(value, np.ndarray)
    require(array.dtype == dtype and array.ndim == 1, f"a row of {np.dtype(dtype).name} is needed")
    require(size in (None, len(array)), "an array has the wrong length")
    require(below is None or not len(array) or 0 <= array.min() <= array.max() < below, "an index is out of range")
    return np.require(array, requirements=["C", "W"])
