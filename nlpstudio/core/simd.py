"""Several values as one inside kernels: eight bytes, or a "line" of sixteen float32 that fills a cache line.

LLVM splits the operations to fit the processor. Left to vectorise short loops by itself, it
reloads what could stay in registers, and skip-gram runs at half the speed.

Lines are added, subtracted and multiplied lane by lane with the usual signs, and a float32 can multiply a line.
"""

import operator
from collections.abc import Sized
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from nlpstudio.core.arrays import Floats

LANES = 16
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INT32 = ir.IntType(32)


def as_length(number: int, *, unrolled: bool) -> Sized:
    """A number for a kernel to read with `len`.

    A tuple's length is part of its type, so the kernel is compiled for that very number, with its loops unrolled.
    An array's is not, so one slightly slower version of the kernel serves every number without a wait.
    """
    return (0,) * number if unrolled else np.empty(number, np.uint8)


def padded_zeros(rows: int, dimensions: int) -> Floats:
    """A matrix whose rows start on cache lines and fill them."""
    width = -(-dimensions // LANES) * LANES
    memory = np.zeros(rows * width + LANES, np.float32)
    skip = -memory.ctypes.data // memory.itemsize % LANES
    return memory[skip : skip + rows * width].reshape(rows, width)


class _Line(types.Type):  # type: ignore[misc]
    pass


_LINE = _Line("Line")
register_model(_Line)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, of: Any = _FLOATS) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), of.as_pointer())


def _shuffle(builder: Any, line: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(line, line, ir.Constant(ir.VectorType(_INT32, len(lanes)), lanes))


@intrinsic
def load(_: Any, array: Any, at: Any) -> Any:
    """The line that starts `at` numbers into a float32 array, whose rows are counted end to end."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _LINE(array, types.int64), generate


@intrinsic
def store(_: Any, array: Any, at: Any, line: Any) -> Any:
    """The reverse of `load`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)
        return context.get_dummy_value()

    return types.void(array, types.int64, _LINE), generate


@intrinsic
def load_int64(_: Any, text: Any, at: Any) -> Any:
    """Eight bytes of a byte array as one number, on a little-endian machine."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments, ir.IntType(64)), align=1)

    return types.int64(text, types.int64), generate


@intrinsic
def store_int64(_: Any, text: Any, at: Any, value: Any) -> Any:
    """The reverse of `load_int64`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments, ir.IntType(64)), align=1)
        return context.get_dummy_value()

    return types.void(text, types.int64, types.int64), generate


def _prefetcher(to_write: bool) -> Any:
    @intrinsic
    def prefetch(_: Any, array: Any, at: Any) -> Any:
        """Start fetching the cache line that holds an element."""

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            address = _address(context, builder, signature, arguments, ir.IntType(8))
            kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT32, _INT32, _INT32])
            function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
            builder.call(function, [address, _INT32(int(to_write)), _INT32(3), _INT32(1)])  # keep it close; it is data
            return context.get_dummy_value()

        return types.void(array, types.int64), generate

    return prefetch


prefetch_to_read, prefetch_to_write = _prefetcher(False), _prefetcher(True)


@intrinsic
def spread(_: Any, value: Any) -> Any:
    """A line with `value` in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        line = builder.insert_element(ir.Constant(_FLOATS, None), arguments[0], _INT32(0))
        return _shuffle(builder, line, [0] * LANES)

    return _LINE(types.float32), generate


@intrinsic
def total(_: Any, line: Any) -> Any:
    """The sum of the lanes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        line, half = arguments[0], LANES // 2
        while half:
            lanes = list(range(2 * half))
            line = builder.fadd(_shuffle(builder, line, lanes[:half]), _shuffle(builder, line, lanes[half:]))
            half //= 2
        return builder.extract_element(line, _INT32(0))

    return types.float32(_LINE), generate


def _define_operator(operators: list[Any], instruction: str) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments, flags=["contract"])  # a + b * c may be one instruction

        return _LINE(_LINE, _LINE), generate

    def choose(left, right):  # type: ignore[no-untyped-def]  # numba wants the signature that the lambdas have
        if (left, right) == (_LINE, _LINE):
            return lambda left, right: apply(left, right)
        if (left, right) == (types.float32, _LINE):
            return lambda left, right: apply(spread(left), right)
        return None

    for each in operators:
        overload(each)(choose)


_define_operator([operator.add, operator.iadd], "fadd")
_define_operator([operator.sub], "fsub")
_define_operator([operator.mul], "fmul")
