"""A result that is a table on a board."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, BinaryIO

import numpy as np

from nlpstudio.core.latex import Outliner
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.tables import Column, write_csv
from nlpstudio.core.wording import number
from nlpstudio.model.board.latex import write_sheet_latex
from nlpstudio.model.board.sheet import Sheet
from nlpstudio.model.results import Result


class SheetColumns(Sequence[Column]):
    """A sheet's row headings, then its columns. They are made when first read, since there may be millions of cells."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet

    def __len__(self) -> int:
        return len(self._sheet.columns) + 1

    def __getitem__(self, place: Any) -> Any:
        return self._headings if place == 0 else self._all[place]

    @cached_property
    def _headings(self) -> Column:
        return Column(self._sheet.corner, np.array(list(self._sheet.rows), object))

    @cached_property
    def _all(self) -> list[Column]:
        values = self._sheet.in_full.values()
        cells = (Column(name, values[:, place], _cell_text) for place, name in enumerate(self._sheet.columns))
        return [self._headings, *cells]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BoardResult(Result):
    """Unless they are given, its `columns` are the cells of its sheet, and its `working` is that of the last cell."""

    sheet: Sheet | str  # or why there is none, in a result that has other things to show

    def __post_init__(self) -> None:
        if isinstance(self.sheet, Sheet):
            object.__setattr__(self, "columns", self.columns or SheetColumns(self.sheet))
            object.__setattr__(self, "working", self.working or self.sheet.explain(self.sheet.last_cell(), None))

    def to_dict(self) -> dict[str, list[Any]]:
        """A heading that is repeated, as a letter may be, is numbered from its second time."""
        seen: Counter[str] = Counter()
        table = {}
        for column in self.columns:
            seen[column.name] += 1
            name = column.name if seen[column.name] == 1 else f"{column.name} ({seen[column.name]})"
            table[name] = [column.values.item(row) for row in range(self.row_count)]
        return table

    def _write_latex(self, stream: BinaryIO, outline_of: Outliner) -> None:
        if isinstance(self.sheet, Sheet) and isinstance(self.columns, SheetColumns):
            write_sheet_latex(self.sheet, stream, silent, outline_of=outline_of)
        else:
            super()._write_latex(stream, outline_of)


def _cell_text(value: object) -> str:
    return number(value) if isinstance(value, float) else str(value)


def write_sheet_csv(sheet: Sheet, stream: BinaryIO, progress: Progress) -> None:
    """The cells, under and beside their headings."""
    write_csv(list(SheetColumns(sheet)), range(len(sheet.rows)), stream, progress)
