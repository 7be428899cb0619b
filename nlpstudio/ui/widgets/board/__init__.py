"""The one dynamic-programming table: a `Board` shows a `Sheet` under the step player."""

from nlpstudio.ui.widgets.board.board import Board
from nlpstudio.ui.widgets.board.sheet import Cell, Entry, Sheet

__all__ = ["Board", "Cell", "Entry", "Sheet"]
