"""Short lists that people type or export: a few cells a line, with whatever between them."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from nlpstudio.core.errors import FileError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.text.readers import FORMATS, ReadOptions, read_utf8
from nlpstudio.core.text.readers.formats.xlsx import fullest_sheet
from nlpstudio.core.text.readers.frames import first_numbered_row, numbers_the_columns
from nlpstudio.core.text.readers.source import Source, printable, unreadable

MAX_BYTES = 50_000_000
SEPARATORS = ("\t", "->", "→", "=>", " = ", ": ", ";", "|", ",", " - ", " – ")
_SAMPLE_LINES = 500
_QUOTED_FIRST = re.compile(r'"[^"]+"(?: |$)')
_NOT_A_ROW = re.compile(r'"?sep=.|#TYPE ')  # the first lines that Excel reads and PowerShell writes
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?", re.I)
_NEGATIVE = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")


def read_list(path: Path, progress: Progress = silent, most_bytes: int = MAX_BYTES) -> str:
    """Its text. A workbook or a JSON object is written out with tabs."""
    if path.is_file() and path.stat().st_size > most_bytes:
        raise FileError(path.name, f"is larger than the limit of {most_bytes // 10**6} MB for a list")
    if path.suffix[1:].lower() in FORMATS["xlsx"].endings:
        try:
            with path.open("rb") as file:
                return _with_tabs(fullest_sheet(Source(path.name, file.read, 0, ReadOptions(), progress, file=file)))
        except OSError as error:
            raise unreadable(path.name, error) from error
    text = read_utf8(path, path.name or str(path), progress).decode()
    if text.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            members = json.loads(text, parse_int=str, parse_float=str).items()
            return printable(_with_tabs(member for member in members if isinstance(member[1], str)))
    return text


def _with_tabs(rows: Iterable[Sequence[str]]) -> str:
    csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def rows_of(text: str) -> list[list[str]]:
    """The stripped cells of each line, but for empty lines and # comments. Spaces divide them if nothing else does."""
    lines = [line for line in lines_of(text) if has_cells(line) and line.lstrip()[:2] != "# "]
    return list(filter(None, split_lines(lines, usual_separator(lines, SEPARATORS))))


def split_lines(lines: Sequence[str], separator: str | None) -> list[list[str]]:
    """The cells of each line, without row numbers. A line that only the exporting program put there has none."""
    separator = separator or (" " if are_quoted(lines) else None)
    rows = [cells_of(line, separator) for line in lines]
    start = first_numbered_row(rows)
    if rows[1:] and (numbers_the_columns(rows[0]) or _NOT_A_ROW.match(lines[0])):
        rows[0] = []
    if start is None:
        return rows
    first = start - 1 if start and len(rows[start - 1]) >= len(rows[start]) else start  # the header may lack the cell
    return rows[:first] + [row[1:] for row in rows[first:]]


def are_quoted(lines: Sequence[str]) -> bool:
    """Whether most start with a cell in quotes that a space or nothing follows, as R's write.table has them."""
    sample = lines[:_SAMPLE_LINES]
    return 2 * sum(_QUOTED_FIRST.match(line.strip()) is not None for line in sample) > len(sample)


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


def filled(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell]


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
