"""What several subjects need."""

from collections.abc import Iterable

from nlpstudio.core.errors import StudioError
from nlpstudio.core.exercises.question import Grid
from nlpstudio.core.wording import number
from nlpstudio.core.working import Block, Value, Working


def grid_of(*rows: Iterable[Value]) -> Grid:
    """The first row holds the headings."""
    return Grid([[cell if isinstance(cell, str) else number(cell) for cell in row] for row in rows])


def without_sentences(working: Working) -> list[Block]:
    """The headings and formulas of a cell's working. Its sentences speak of what is on the screen."""
    return [block for block in working if not isinstance(block, str)]


def require_small(size: int, most: int, things: str) -> None:
    """For a view that is to become a question."""
    if size > most:
        raise StudioError(f"This view has {size:,} {things}. A question to do by hand may have at most {most}.")
