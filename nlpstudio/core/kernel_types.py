"""The types of a kernel's arguments, in a plain form that can be compared and stored.

A number is the name of its type. An array is a text such as "int32[:,:]" or "read-only uint8[:]". A tuple is a
sequence that starts with the name of its class, and goes on with its items' types.
"""

from collections.abc import Sequence
from functools import cache
from pkgutil import resolve_name
from typing import Any

import numpy as np

Types = tuple[Any, ...]
_PYTHON_NUMBERS = {bool: "bool", int: "int64", float: "float64"}  # as numba takes them


def types_of(values: Sequence[Any]) -> Types:
    """These values' types. This runs at every call of a kernel, so it must stay quick."""
    found: list[Any] = []
    for value in values:
        kind: type = type(value)
        if isinstance(value, np.ndarray):
            flags = value.flags
            found.append(_array_type(value.dtype, value.ndim, flags.c_contiguous, flags.writeable))
        elif isinstance(value, tuple):
            found.append((_class_name(kind), *types_of(value)))
        else:
            found.append(_number_type(kind))
    return tuple(found)


def examples_of(types: Sequence[Any]) -> tuple[Any, ...]:
    """Values that have these types."""
    return tuple(_example_of(each) for each in types)


@cache
def _array_type(dtype: np.dtype[Any], dimensions: int, is_contiguous: bool, is_writable: bool) -> str:
    axes = ",".join(":" * dimensions)
    return f"{'' if is_writable else 'read-only '}{'' if is_contiguous else 'strided '}{dtype.name}[{axes}]"


@cache
def _class_name(kind: type) -> str:
    return "tuple" if kind is tuple else f"{kind.__module__}:{kind.__qualname__}"


@cache
def _number_type(kind: type) -> str:
    return _PYTHON_NUMBERS.get(kind) or np.dtype(kind).name


def _example_of(described: str | list[Any] | Types) -> Any:
    if not isinstance(described, str):
        name, *items = described
        return examples_of(items) if name == "tuple" else resolve_name(name)(*examples_of(items))
    *qualities, dtype = described.partition("[")[0].split()
    if "[" not in described:
        return np.dtype(dtype).type(0)
    array = np.zeros((4,) * described.count(":"), dtype)
    array.flags.writeable = "read-only" not in qualities
    return array[..., ::2] if "strided" in qualities else array
