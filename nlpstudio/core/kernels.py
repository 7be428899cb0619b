"""How hot loops are compiled."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they do without numba's reference counting: it slows every call
# between kernels, and compiling too.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_QUICK_CACHE_CHECKED_WITH = (0, 68)  # it overrides private parts of numba


class _QuickCache(caching.FunctionCache):  # type: ignore[misc]
    """Before it reads its cache, numba imports all that its compiler knows and builds its allocator.

    That is a quarter of a command's start. A cached kernel needs neither, and the compiler sees to both itself.
    """

    def load_overload(self, signature: object, context: object) -> object:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def kernel(function: Function) -> Function:
    """Compile on first use, to run without the GIL.

    A kernel may call only helpers from its own file: numba's cache misses edits to any other.
    """
    compiled = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # no cache folder is writable
        if numba.version_info.short == _QUICK_CACHE_CHECKED_WITH:
            compiled._cache = _QuickCache(function)
        else:
            compiled.enable_caching()
    return cast(Function, compiled)


def simd_kernel(function: Function) -> Function:
    """A kernel that uses `nlpstudio.core.simd`. Its name in the cache changes when that file does."""
    function.__qualname__ += f"_{zlib.crc32(Path(__file__).with_name('simd.py').read_bytes()):x}"
    return kernel(function)


def helper(function: Function) -> Function:
    """Compile for kernels to call. Python cannot call it, which saves compiling a wrapper."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def watch_compiler(on_change: Callable[[bool], None]) -> Callable[[], None]:
    """Call `on_change` on the compiling thread when compilation starts (True) and ends (False).

    Loading a kernel from the cache is not reported. Returns the function that ends the watch.
    """

    class Listener(event.Listener):  # type: ignore[misc]
        depth = 0  # a kernel compiles its helpers while it is being compiled

        def on_start(self, _: object) -> None:
            self.depth += 1
            on_change(True)

        def on_end(self, _: object) -> None:
            self.depth -= 1
            on_change(self.depth > 0)

    event.register("numba:compile", listener := Listener())
    return partial(event.unregister, "numba:compile", listener)
