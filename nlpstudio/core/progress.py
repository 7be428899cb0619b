"""The one callback through which a job reports progress and learns that it was cancelled."""

from collections.abc import Callable, Iterator
from typing import Any

Progress = Callable[[float, str], None]
"""Takes the share done (0 to 1) and what is going on. Raises `Cancelled` to stop the job."""


class Cancelled(Exception):
    """The job's result is no longer wanted."""


def silent(share: float, activity: str) -> None:
    """The callback for callers that do not care."""


def part(progress: Progress, start: float, stop: float) -> Progress:
    """The callback for a stage that takes the job from `start` to `stop`."""
    return lambda share, activity: progress(start + share * (stop - start), activity)


def slices(total: int, size: int, progress: Progress, activity: str) -> Iterator[tuple[int, int]]:
    """Cut `range(total)` into (start, stop) pieces, reporting before each."""
    for start in range(0, total, size):
        progress(start / total, activity)
        yield start, min(start + size, total)


def let_go(items: list[Any]) -> None:
    """Empty a list a little at a time: freeing a great many objects in one step holds the GIL."""
    while items:
        del items[-10_000:]
