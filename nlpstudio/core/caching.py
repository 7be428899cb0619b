"""Results that are functions of their arguments, and so are cached by them.

Such a function takes hashable arguments, then a progress callback. It reads nothing else, and nobody changes what it
returns. Two threads that want the same result share one computation.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Generic, Self, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from nlpstudio.core.memory import Blocks, large_blocks
from nlpstudio.core.progress import Cancelled, Progress, silent

Value_co = TypeVar("Value_co", covariant=True)
Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")

MOST_BYTES = 200_000_000  # of results that nothing is using
MOST_RESULTS = 200
MOST_OF_A_SERIES = 2  # the one on show, and the one that Undo brings back
_POLL_SECONDS = 0.02


class Call(Generic[Value_co]):
    """A function with its arguments: the name of a result. Equal calls have equal results."""

    def __init__(self, function: Callable[[*Arguments, Progress], Value_co], *arguments: *Arguments) -> None:
        self.function: Callable[..., Value_co] = getattr(function, "__wrapped__", function)
        self.arguments: tuple[Any, ...] = arguments
        self.series: Hashable = None
        self.draft: Call[Any] | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Call) and (self.function, self.arguments) == (other.function, other.arguments)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Settings are slow to hash, and the cache hashes all its calls whenever it keeps a result."""
        return hash((self.function, self.arguments))

    def __repr__(self) -> str:
        return f"Call({self.function.__name__})"

    def in_series(self, *key: Hashable) -> Self:
        """For a call that changes with every key typed: of this function's results with one `key`, few are kept."""
        self.series = self.function, key
        return self

    def with_draft(self, draft: "Call[Any]") -> Self:
        """For a slow call: a quicker result of the same kind, which the window shows until this one is ready."""
        self.draft = draft
        return self

    def value(self, progress: Progress = silent) -> Value_co:
        """The result, from the cache if it is there."""
        return CACHE.compute(self, progress).value


def cached(function: Callable[[*Arguments, Progress], Value]) -> Callable[[*Arguments, Progress], Value]:
    """For a costly step that several results need, such as training a model."""

    @wraps(function)
    def look_up(*given: Any) -> Value:
        *arguments, progress = given
        call: Call[Value] = Call(function, *arguments)
        return call.value(progress)

    return look_up  # type: ignore[return-value]


@dataclass(frozen=True, eq=False)
class Computed(Generic[Value_co]):
    """A value with the call that gave it. While anything holds it, it and all that it was made from stay cached."""

    call: Call[Value_co]
    value: Value_co
    sources: tuple["Computed[Any]", ...]
    blocks: Blocks


@dataclass(eq=False)
class _UnderWay:
    ended: threading.Event = field(default_factory=threading.Event)
    waiters: int = 0
    report: tuple[float, str] = 0, "Working"


class Cache:
    """It holds what is in use, and besides that the most recent results, within `MOST_BYTES` and `MOST_RESULTS`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._alive: WeakValueDictionary[Call[Any], Computed[Any]] = WeakValueDictionary()
        self._recent: OrderedDict[Call[Any], Computed[Any]] = OrderedDict()
        self._under_way: dict[Call[Any], _UnderWay] = {}
        self._thread = threading.local()  # its `sources` are what the innermost computation has used

    def find(self, call: Call[Value]) -> Computed[Value] | None:
        """The result if it is at hand. This never waits."""
        with self._lock:
            return self._find(call)

    def compute(self, call: Call[Value], progress: Progress = silent) -> Computed[Value]:
        """Find the result, wait for the thread that is making it, or make it."""
        computed = None
        while computed is None:
            with self._lock:
                computed = self._find(call)
                under_way = self._under_way.get(call)
                if computed is None and under_way is None:
                    self._under_way[call] = _UnderWay()
            if computed is None and under_way:
                self._wait(under_way, progress)
            elif computed is None:
                computed = self._make(call, progress)
        getattr(self._thread, "sources", []).append(computed)
        return computed

    def clear(self) -> None:
        """Let go of the results that nothing is using."""
        with self._lock:
            self._recent.clear()

    def _find(self, call: Call[Value]) -> Computed[Value] | None:
        computed = self._alive.get(call)
        if call in self._recent:
            self._recent.move_to_end(call)
        return computed

    def _wait(self, under_way: _UnderWay, progress: Progress) -> None:
        with self._lock:
            under_way.waiters += 1
        try:
            while not under_way.ended.wait(_POLL_SECONDS):
                progress(*under_way.report)
        finally:
            with self._lock:
                under_way.waiters -= 1

    def _make(self, call: Call[Value], progress: Progress) -> Computed[Value]:
        under_way = self._under_way[call]

        def shared_progress(share: float, activity: str) -> None:
            under_way.report = share, activity
            try:
                progress(share, activity)
            except Cancelled:
                if not under_way.waiters:  # else another thread still wants it
                    raise

        outer_sources = getattr(self._thread, "sources", None)
        sources: list[Computed[Any]] = []
        self._thread.sources = sources
        try:
            value = call.function(*call.arguments, shared_progress)
            blocks = large_blocks(value, call.arguments)
            for source in sources:
                self._measure_again(source)
                blocks |= source.blocks
            computed = Computed(call, value, tuple(sources), blocks)
            self._keep(computed)
            return computed
        finally:
            if outer_sources is None:
                del self._thread.sources
            else:
                self._thread.sources = outer_sources
            with self._lock:
                del self._under_way[call]
            under_way.ended.set()

    def _measure_again(self, source: Computed[Any]) -> None:
        """A value may make tables when it is first used, as an experiment makes its counts."""
        blocks = large_blocks(source.value)
        with self._lock:
            source.blocks.update(blocks)

    def _keep(self, newest: Computed[Any]) -> None:
        """What the newest result needs, such as its corpus, is in use, and so is not counted against the others."""
        with self._lock:
            self._alive[newest.call] = newest
            self._recent[newest.call] = newest
            counted = set(newest.blocks)
            total = 0
            in_series = 0
            dropped = []
            for age, computed in enumerate(reversed(list(self._recent.values()))):
                call = computed.call
                own = computed.blocks.keys() - counted
                size = sum(map(computed.blocks.__getitem__, own))
                is_in_series = call.series is not None and call.series == newest.call.series
                in_series += is_in_series
                is_superseded = is_in_series and in_series > MOST_OF_A_SERIES
                if not is_superseded and age < MOST_RESULTS and total + size <= MOST_BYTES:
                    total += size
                    counted.update(own)
                else:
                    dropped.append(self._recent.pop(call))  # freed once the lock is released


CACHE = Cache()
