import errno
import json
import os
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np
import pytest

from nlpstudio.core import kernel_list
from nlpstudio.core.kernel_types import examples_of, types_of
from nlpstudio.core.kernels import watch_compiler

SOURCE = """
from nlpstudio.core.kernels import kernel

@kernel
def add_one(numbers):
    numbers[0] += 1
    if numbers[0] < 0:
        raise ValueError("negative")
    return numbers[0]
"""
DAMAGE = {
    "emptied": lambda content: b"",
    "cut off": lambda content: content[: len(content) // 2],
    "overwritten": lambda content: np.random.default_rng(0).bytes(len(content)),
    "zeros in the machine code": lambda content: content[:200] + bytes(len(content[200:700])) + content[700:],
}


class Pair(NamedTuple):
    numbers: np.ndarray
    size: int


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def load(write, cache):
    """Gives the kernel afresh, as a new process has it."""
    source = write("adding.py", SOURCE)
    return lambda: runpy.run_path(source, run_name=__name__)["add_one"]


def compiles(add_one, dtype=np.int64):
    """Whether a call needs the compiler. It must run exactly once, and give the right answer."""
    numbers = np.array([41], dtype)
    changes = []
    stop_watching = watch_compiler(changes.append)
    try:
        assert add_one(numbers) == numbers[0] == 42
    finally:
        stop_watching()
    return bool(changes)


def refusal(number):
    def refuse(*_, **__):
        raise OSError(number, os.strerror(number))

    return refuse


def test_each_version_of_a_kernel_is_compiled_once(load):
    assert compiles(load())
    assert compiles(load(), np.float32)
    assert not compiles(load())
    assert not compiles(load(), np.float32)


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_damaged_cache_heals(load, cache, ending, damage):
    assert compiles(load())
    [path] = cache.rglob(f"*.{ending}")
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert compiles(load())
    assert not compiles(load())


def test_versions_share_no_file_so_two_processes_cannot_mix_them_up(load, cache):
    assert compiles(add_one := load())
    before = {path: path.read_bytes() for path in cache.rglob("*.*") if path.is_file()}
    assert compiles(add_one, np.float32)
    assert {path: path.read_bytes() for path in before} == before
    for path in before:
        path.write_bytes(b"")
    assert not compiles(load(), np.float32)
    assert compiles(load())


def test_a_version_is_cached_until_its_source_changes(load, write):
    def is_cached():
        return load().version(("int64[:]",)).is_cached

    assert not is_cached()
    assert compiles(load())
    assert is_cached()
    write("adding.py", f"{SOURCE}\n")
    assert not is_cached()


def test_examples_have_the_types_that_numba_sees():
    matrix = np.zeros((3, 5), np.float32)
    values = True, 1, 0.5, np.float32(1), matrix, matrix[:, 1], np.frombuffer(b"ab", np.uint8), (0, 0), Pair(matrix, 1)
    types = types_of(values)
    assert types[4:8] == ("float32[:,:]", "strided float32[:]", "read-only uint8[:]", ("tuple", "int64", "int64"))
    examples = examples_of(json.loads(json.dumps(types)))
    assert types_of(examples) == types
    assert list(map(numba.typeof, examples)) == list(map(numba.typeof, values))


def test_a_damaged_file_that_cannot_be_deleted_is_not_used(load, cache, monkeypatch):
    assert compiles(load())
    next(cache.rglob("*.nbc")).write_bytes(b"junk")
    monkeypatch.setattr(Path, "unlink", refusal(errno.EPERM))
    assert compiles(load())


def test_no_folder_is_writable(load, monkeypatch):
    monkeypatch.setattr(os, "makedirs", refusal(errno.EROFS))
    assert compiles(add_one := load())
    assert not compiles(add_one)


def test_a_full_disk_leaves_no_old_code_in_use(load, write, monkeypatch):
    """numba writes the index first, which then points to the data file of the source as it was before."""
    write("adding.py", SOURCE.replace("+= 1", "+= 2"))
    assert load()(np.array([41])) == 43
    write("adding.py", f"{SOURCE}\n")
    replace = os.replace
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", lambda old, new: refusal(errno.ENOSPC)() if ".nbc" in new else replace(old, new))
        assert compiles(load())
    assert compiles(load())
    assert not compiles(load())


def test_a_kernel_that_raises_is_not_run_again(load):
    numbers = np.array([-5])
    with pytest.raises(ValueError, match="negative"):
        load()(numbers)
    assert numbers[0] == -4


def test_threads_may_make_the_first_call_together(load):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(load(), [np.array([n]) for n in range(4)])) == [1, 2, 3, 4]
    assert not compiles(load())


@pytest.fixture
def listed(load, write, monkeypatch):
    """Two versions of the kernel are listed, and each look at the list finds it afresh."""
    lines = '["adding:add_one", "int64[:]"]\n["adding:add_one", "float32[:]"]\n'
    monkeypatch.setattr(kernel_list, "KERNEL_LIST", write("kernels.jsonl", lines))
    monkeypatch.setattr(kernel_list, "resolve_name", lambda _: load())


def test_listed_versions_are_compiled_ahead_for_as_long_as_they_are_wanted(load, listed):
    kernel_list.compile_missing(lambda: False)
    assert not compiles(load())
    assert kernel_list.is_cache_incomplete()
    kernel_list.compile_missing(lambda: True)
    assert not kernel_list.is_cache_incomplete()
    assert not compiles(load(), np.float32)


def test_nothing_is_compiled_ahead_if_no_folder_is_writable(listed, monkeypatch):
    monkeypatch.setattr(os, "makedirs", refusal(errno.EROFS))
    assert not kernel_list.is_cache_incomplete()


def test_a_command_runs_on_an_emptied_cache(cache):
    def align():
        command = [sys.executable, "-m", "nlpstudio", "align", "kitten", "sitting"]
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(cache)}
        done = subprocess.run(command, env=environment, capture_output=True, check=True)
        return done.stdout, done.stderr

    expected = align()
    files = list(cache.rglob("*.nb[ic]"))
    for path in files:
        path.write_bytes(b"")
    assert align() == expected
    assert files and all(path.stat().st_size for path in files)
