"""Keeping BLAS to one thread: its threads wait for each other by spinning, so that on a busy computer the networks'
small products take many times as long as on one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

_lock, _limit = Lock(), ExitStack()
_jobs: list[None] = []  # the limit is the whole process's, so it lasts from the first job in to the last out


@contextmanager
def one_blas_thread() -> Iterator[None]:
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    with _lock:
        if not _jobs:
            _limit.enter_context(threadpool_limits(1, "blas"))
        _jobs.append(None)
    try:
        yield
    finally:
        with _lock:
            _jobs.pop()
            if not _jobs:
                _limit.close()
