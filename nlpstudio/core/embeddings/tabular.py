"""Vectors in a table, as spreadsheets, pandas and R save them, rewritten as a word and its numbers on each line."""

import codecs
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from nlpstudio.core.text.readers.decoding import lines, texts
from nlpstudio.core.text.readers.frames import first_numbered_row, numbers_the_columns
from nlpstudio.core.text.readers.source import Source
from nlpstudio.core.text.rows import are_quoted, cells_of, filled, has_cells, lines_of, number_in

_ROWS_JUDGED = 30
_CELLS_A_BLOCK = 100_000
_HEADINGS = ("", "word", "words", "token", "term")
_BAD_ROW = "?\n"  # too short, so it is reported


@dataclass(frozen=True)
class Columns:
    separator: str | None
    word: int
    numbers: slice
    width: int  # up to the last cell that is filled

    def line(self, cells: list[str]) -> str:
        word, numbers = "".join(cells[self.word : self.word + 1]), cells[self.numbers]
        if not word or len(cells) < self.numbers.stop or not all(numbers) or any(cells[self.width :]):
            return _BAD_ROW if any(cells) else "\n"
        spaced = " ".join(numbers)
        return f"{word} {spaced.replace('−', '-')}\n" if spaced.count(" ") < len(numbers) else _BAD_ROW

    def is_row(self, cells: list[str]) -> bool:
        """As against a title or a header, whose names may be 0, 1, 2…"""
        numbers = cells[self.numbers]
        if len(cells) <= self.word or all(number_in(cell) is None for cell in numbers):
            return False
        is_counted = numbers_the_columns(numbers) and cells[self.word].lower() in _HEADINGS
        return not is_counted and not numbers_the_columns(cells)


def columns_of(source: Source) -> Columns | None:
    """None unless the file is a table with a column of words beside columns of numbers."""
    is_wide = source.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    start = source.head.decode("utf-16" if is_wide else "utf-8-sig", "replace")
    sample = list(islice(filter(has_cells, lines_of(start)), _ROWS_JUDGED))
    spaces = [" "] if are_quoted(sample) else [None] if any(" −" in line for line in sample) else []
    for separator in ("\t", ";", ",", *spaces):
        rows = [cells_of(line, separator) for line in sample]
        columns = _columns_in([row for row in rows if len(filled(row)) > 2], separator)
        if columns and 2 * sum(map(columns.is_row, rows)) >= len(rows) - 3:
            return columns
    return None


def plain_blocks(source: Source, columns: Columns) -> Iterator[bytes]:
    """Each line keeps its number. Titles and names are blanked, but word2vec's two sizes stay."""
    rows = (cells_of(line.rstrip("\n"), columns.separator) for line in lines(texts(source)))
    block: list[str] = []
    for cells in rows:
        if len(sizes := filled(cells)) == 2 and all(map(str.isdecimal, sizes)) and sizes != ["0", "1"]:
            block.append(f"{' '.join(sizes)}\n")
        elif columns.is_row(cells):
            block.append(columns.line(cells))
            break
        else:
            block.append("\n")
    while block := block + list(map(columns.line, islice(rows, _CELLS_A_BLOCK // columns.width + _ROWS_JUDGED))):
        yield "".join(block).encode()
        block = []


def _columns_in(rows: list[list[str]], separator: str | None) -> Columns | None:
    """The numbers are the longest run of columns that are numbers in most rows."""
    rows = [row for row in rows if sum(number_in(cell) is not None for cell in row) > 1]
    if not rows:
        return None
    [(width, _)] = Counter(map(len, reversed(rows))).most_common(1)
    is_numbered = first_numbered_row(rows[1:] if numbers_the_columns(rows[0]) else rows) is not None
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    kinds = "".join(map(_kind, columns))
    if "w" not in kinds:
        return None
    kinds = " " + kinds[1:] if is_numbered and kinds[0] == "n" else kinds
    run = max(kinds.replace("w", " ").split(), key=len, default="")
    first = kinds.find(run)
    found = Columns(separator, kinds.index("w"), slice(first, first + len(run)), len(kinds.rstrip()))
    return found if len(run) > 1 else None


def _kind(cells: tuple[str, ...]) -> str:
    """Of a column: n for numbers, w for words, a space for nothing."""
    if 2 * sum(number_in(cell) is not None for cell in cells) > len(cells):
        return "n"
    return "w" if any(cells) else " "
