"""How hot loops are compiled."""

import inspect
import pickle
import sys
import threading
import zlib
from collections.abc import Callable, Sequence
from functools import cache, partial, update_wrapper
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from llvmlite.binding import get_host_cpu_name
from numba.core import event

from nlpstudio.core.kernel_cache import CacheFiles
from nlpstudio.core.kernel_types import Types, types_of
from nlpstudio.core.version import __version__

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they do without numba's reference counting: it slows every call
# between kernels, and compiling too. `_nrt` is private, which is why numba's version has an upper bound.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_CACHE_ERRORS = (OSError, EOFError, pickle.UnpicklingError)  # of loading or saving machine code
_TOOLS = sys.version_info[:2], numba.__version__, get_host_cpu_name()  # machine code is good only for these


class Version:
    """A kernel for one combination of argument types. It uses numba's cache while that works.

    Each version has cache files of its own. numba would number a function's versions in one index without a lock,
    so two processes that compiled at once could leave one version's code under the other's name.
    """

    def __init__(self, function: Callable[..., Any], types: Types) -> None:
        self._function = FunctionType(function.__code__, function.__globals__)
        self._function.__qualname__ += f"_{zlib.crc32(repr((types, _TOOLS)).encode()):08x}"
        self._lock = threading.Lock()
        self.is_loaded = False
        source = Path(inspect.getfile(function))
        try:
            self._compiled = numba.njit(cache=True, **_OPTIONS)(self._function)
            name = f"{source.stem}.{self._function.__qualname__}"
            folder = Path(self._compiled.stats.cache_path)
            self._files: CacheFiles | None = CacheFiles(folder, name, _source_checksum(source))
        except (RuntimeError, OSError):  # no folder is writable
            self._do_without_cache()

    def __call__(self, *arguments: Any) -> Any:
        if not self.is_loaded:
            self.load(arguments)
        return self._compiled(*arguments)

    @property
    def can_be_cached(self) -> bool:
        """Whether the cache has worked so far."""
        return self._files is not None

    @property
    def is_cached(self) -> bool:
        """Whether it can be loaded without the compiler."""
        files = self._files
        return files is not None and files.are_as_recorded()

    def load(self, arguments: Sequence[Any]) -> None:
        """Load it from the cache, or else compile it and save it there. Only the arguments' types are used."""
        with self._lock:
            if self.is_loaded:  # another thread was first
                return
            signature = tuple(map(numba.typeof, arguments))
            try:
                if self._files:
                    self._files.remove_if_damaged()
                    self._compiled.compile(signature)
                    self._files.record()
            except _CACHE_ERRORS:  # such as a full disk, or a damaged file that cannot be deleted
                self._do_without_cache()
            self._compiled.compile(signature)  # which does nothing if it was done above
            self.is_loaded = True

    def _do_without_cache(self) -> None:
        self._files = None
        self._compiled = numba.njit(**_OPTIONS)(self._function)


class Kernel:
    """A function that is compiled for each combination of argument types that it is called with."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self._versions: dict[Types, Version] = {}
        update_wrapper(self, function)

    def __call__(self, *arguments: Any) -> Any:
        return self.version(types_of(arguments))(*arguments)

    def version(self, types: Types) -> Version:
        """The one for these types, which may not be compiled yet."""
        return self._versions.get(types) or self._versions.setdefault(types, Version(self.function, types))


def kernel(function: Function) -> Function:
    """Compile on first use, for Python to call, and to run without the GIL. It takes no keyword arguments.

    A kernel may call only helpers from its own file and from `simd.py`: the cache misses edits to any other.
    """
    return cast(Function, Kernel(function))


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


def _source_checksum(source: Path) -> int:
    """Of all that a kernel in this file is compiled from."""
    return zlib.crc32(source.read_bytes(), _shared_checksum())


@cache
def _shared_checksum() -> int:
    return zlib.crc32(Path(__file__).with_name("simd.py").read_bytes() + __version__.encode())
