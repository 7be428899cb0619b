"""The vector operations on this processor, and their machine code for others."""

import llvmlite.binding as llvm
import numba
import numpy as np
import pytest

from nlpstudio.core import simd


@numba.njit(error_model="numpy", _nrt=False)
def every_operation(first, second, text):
    simd.prefetch_to_read(second, 0)
    simd.prefetch_to_write(first, 0)
    simd.store_int64(text, 1, simd.load_int64(text, 9))
    left, right = simd.load(first, simd.LANES), simd.load(second, 0)
    simd.store(first, 0, left + np.float32(2.5) * right - simd.spread(0.5))
    return simd.total(left * right)


@pytest.fixture(scope="module")
def outcome():
    first, second = np.arange(32, dtype=np.float32), np.full(16, 3, np.float32)
    text = np.frombuffer(b"-abcdefgh12345678", np.uint8).copy()
    return every_operation(first, second, text), first, text


def test_each_operation_gives_the_plain_answer(outcome):
    product, first, text = outcome
    assert product == 3 * sum(range(16, 32))
    assert first.tolist() == [*range(23, 39), *range(16, 32)]
    assert text.tobytes() == b"-1234567812345678"


@pytest.mark.parametrize(
    ("triple", "processor", "instructions"),
    [
        ("arm64-apple-macos12", "apple-m1", ["fmla", ".4s", "prfm"]),
        ("x86_64-pc-windows-msvc", "x86-64", ["mulps", "prefetch"]),
    ],
)
def test_they_compile_for_arm_and_for_x86_without_avx(outcome, triple, processor, instructions):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(triple).create_target_machine(cpu=processor)
    [code] = every_operation.inspect_llvm().values()
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = triple, str(machine.target_data)
    assembly = machine.emit_assembly(module)
    assert all(instruction in assembly for instruction in instructions)
    assert "%ymm" not in assembly
