"""The underlined stretches of the editor's text."""

from dataclasses import dataclass, field

import numpy as np

from nlpstudio.core.arrays import Array, Flags, Ints


@dataclass(frozen=True, eq=False)
class Marks:
    """In order, at Qt's positions."""

    words: Array = field(default_factory=lambda: np.empty(0, object))
    starts: Ints = field(default_factory=lambda: np.arange(0))
    ends: Ints = field(default_factory=lambda: np.arange(0))
    are_hints: Flags = field(default_factory=lambda: np.empty(0, np.bool_))

    def __len__(self) -> int:
        return len(self.starts)

    def only(self, kept: Flags) -> "Marks":
        return Marks(self.words[kept], self.starts[kept], self.ends[kept], self.are_hints[kept])

    def after_edit(self, position: int, removed: int, added: int) -> "Marks":
        """They move with the text, and those that the edit touched go."""
        shift = np.where(self.starts > position, added - removed, 0)
        moved = Marks(self.words, self.starts + shift, self.ends + shift, self.are_hints)
        return moved.only((self.ends < position) | (self.starts > position + removed))

    def at(self, position: int) -> int | None:
        mark = int(np.searchsorted(self.ends, position))
        return mark if mark < len(self) and self.starts[mark] <= position else None
