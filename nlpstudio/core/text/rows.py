"""Short lists that people type or export: a few cells a line, with whatever between them."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from nlpstudio.core.errors import FileError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.text.readers import read_utf8

MAX_BYTES = 50_000_000
_SEPARATORS = ("\t", "->", "→", "=>", ";", "|", ",", ": ")
_SAMPLE_LINES = 500
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?", re.I)
_NEGATIVE = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")


def read_list(path: Path, progress: Progress = silent, most_bytes: int = MAX_BYTES) -> str:
    if path.is_file() and path.stat().st_size > most_bytes:
        raise FileError(path.name, f"is larger than the limit of {most_bytes // 10**6} MB for a list")
    return read_utf8(path, path.name or str(path), progress).decode()


def rows_of(text: str) -> list[list[str]]:
    """The stripped cells of each line, but for empty lines and # comments. Spaces divide them if nothing else does."""
    lines = [line for line in lines_of(text) if has_cells(line) and line.lstrip()[:2] != "# "]
    separator = usual_separator(lines, _SEPARATORS)
    return [cells_of(line, separator) for line in lines]


def lines_of(text: str) -> list[str]:
    """As an editor numbers them. `str.splitlines` also breaks at characters that a word may hold."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def has_cells(line: str) -> bool:
    """A spreadsheet writes an empty row as its separators."""
    return bool(line.strip().strip(' \t,;|"'))


def usual_separator(lines: Sequence[str], separators: Iterable[str], times: int = 1) -> str | None:
    """The first of `separators` that half of the lines have so many times."""
    sample = lines[:_SAMPLE_LINES]
    return next(
        (each for each in separators if 2 * sum(line.count(each) >= times for line in sample) >= len(sample)), None
    )


def cells_of(line: str, separator: str | None) -> list[str]:
    """Stripped, and without the quotes of CSV. A quotation mark that CSV cannot account for is text."""
    cells = line.split(separator)
    if separator and len(separator) == 1 and '"' in line and len(line) < csv.field_size_limit():
        with suppress(csv.Error):
            unquoted = next(csv.reader([line.strip(" ")], delimiter=separator, strict=True, skipinitialspace=True))
            cells = cells if any("\t" in cell for cell in unquoted) and separator == "\t" else unquoted
    return [cell.strip() for cell in cells]


def filled_cells(line: str, separator: str | None) -> list[str]:
    return [cell for cell in cells_of(line, separator) if cell]


def number_in(cell: str) -> float | None:
    """With a decimal point or comma. Besides -2 and −2, spreadsheets write a negative number as (2) or 2-."""
    cell = cell if cell.isascii() else unicodedata.normalize("NFKC", cell).replace("−", "-")
    if negative := _NEGATIVE.fullmatch(cell):
        cell = f"-{negative[1] or negative[2]}"
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def usual_width(rows: list[list[str]]) -> int:
    """Titles above a table are narrower."""
    widths = Counter(
        len(row) - next((k for k, cell in enumerate(reversed(row)) if cell), 0) for row in rows[:_SAMPLE_LINES]
    )
    return max(widths, key=lambda width: (widths[width], width), default=0)
