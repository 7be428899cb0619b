"""What a learner has changed in a step's example."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from PySide6.QtCore import QObject

from nlpstudio.core.lessons.lesson import is_view
from nlpstudio.core.workspaces.values import State, same
from nlpstudio.ui.keeping.desk import Desk
from nlpstudio.ui.widgets.lazy_tabs import LazyTabs

Address = tuple[str, ...]  # of a field: the titles of the views that it is in, then its name
_SHORT = 60  # characters
_TRIED = "lm", "earlier"  # it only lists settings that the controls have had


class Changes(QObject):
    """Compares each field with its value when it was first seen."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._first: dict[Address, Any] = {}
        self._watched: set[LazyTabs] = set()
        desk.built.connect(self._note_new_fields)
        self.forget()

    def forget(self, which: Callable[[Address], bool] = lambda at: True) -> None:
        self._first = {at: value for at, value in self._first.items() if not which(at)}
        self._note_new_fields()

    def changed(self) -> dict[Address, Any]:
        now, first = self._now(), self._first
        return {at: value for at, value in now.items() if at not in first or not same(value, first[at])}

    def hold_work(self) -> bool:
        """Whether something was written, opened or trained, as opposed to a control moved."""
        changed = self.changed().items()
        return any(is_written(at, value) or not _is_slight(value) for at, value in changed if at != _TRIED)

    def _now(self) -> dict[Address, Any]:
        return {(key, *at): value for key, state in self._desk.states().items() for at, value in addressed(state)}

    def _note_new_fields(self) -> None:
        self._first = self._now() | self._first
        for tabs in {
            each for page in self._desk.pages.values() for each in page.findChildren(LazyTabs)
        } - self._watched:
            self._watched.add(tabs)
            tabs.visited.connect(self._note_new_fields)


def addressed(state: State) -> Iterator[tuple[Address, Any]]:
    for name, value in state.items():
        if is_view(name) and isinstance(value, Mapping):
            yield from (((name, *at), each) for at, each in addressed(value))
        else:
            yield (name,), value


def is_written(at: Address, value: object) -> bool:
    """Whether it is the text of an editor, which no job changes."""
    return isinstance(value, str) and at[-1] in ("text", "review", "alternatives")


def _is_slight(value: object) -> bool:
    if isinstance(value, list | tuple):
        return all(not isinstance(each, list | tuple) and _is_slight(each) for each in value)
    if isinstance(value, str):
        return len(value) <= _SHORT and "\n" not in value
    return value is None or isinstance(value, int | float)
