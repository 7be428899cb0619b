"""Short lists that people type or export: a few cells a line, with whatever between them."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

from nlpstudio.core.errors import FileError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.text.readers import FORMATS, ReadOptions, read_utf8
from nlpstudio.core.text.readers.delimited import LIST_SEPARATORS, SAMPLE_LINES, list_dialect
from nlpstudio.core.text.readers.formats.xlsx import fullest_sheet
from nlpstudio.core.text.readers.frames import without_numbering
from nlpstudio.core.text.readers.source import Source, printable, unreadable

MAX_BYTES = 50_000_000
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")  # as in a list that was saved from a terminal


@dataclass(frozen=True, eq=False)
class Listing:
    """The rows of a list, titles and header included."""

    rows: list[list[str]]
    lines: list[int]  # the number of each row's line
    separator: str | None  # None for white space, which may have divided a phrase too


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
    text = _COLOUR_CODE.sub("", text).replace("\0", " ")
    if text.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            members = json.loads(text, parse_int=str, parse_float=str).items()
            return printable(_with_tabs(member for member in members if isinstance(member[1], str)))
    return text


def _with_tabs(rows: Iterable[Sequence[str]]) -> str:
    csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def parse_list(
    text: str,
    separators: Sequence[str] = LIST_SEPARATORS,
    least_cells: int = 2,
    comments: tuple[str, ...] = ("# ",),
) -> Listing:
    """Its rows, but for empty ones and lines that start with one of `comments`. Row numbers are left out."""
    lines = lines_of(text)
    numbers = [
        number for number, line in enumerate(lines, 1) if line.strip() and not line.lstrip().startswith(comments)
    ]
    dialect = list_dialect([lines[number - 1] for number in numbers[:SAMPLE_LINES]], separators, least_cells)
    rows = [dialect.cells(lines[number - 1]) for number in numbers]
    numbers, rows = _without_empty(numbers, rows)
    numbers, rows = _without_empty(numbers, without_numbering(rows))
    return Listing(rows, numbers, dialect.separator)


def _without_empty(numbers: list[int], rows: list[list[str]]) -> tuple[list[int], list[list[str]]]:
    is_filled = [any(row) for row in rows]
    return list(compress(numbers, is_filled)), list(compress(rows, is_filled))


def lines_of(text: str) -> list[str]:
    """As an editor numbers them. `str.splitlines` also breaks at characters that a word may hold."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def filled(cells: Iterable[str]) -> list[str]:
    """Those that are not empty."""
    return [cell for cell in cells if cell]


def usual_width(rows: list[list[str]]) -> int:
    """Titles above a table are narrower."""
    widths = Counter(
        len(row) - next((k for k, cell in enumerate(reversed(row)) if cell), 0) for row in rows[:SAMPLE_LINES]
    )
    return max(widths, key=lambda width: (widths[width], width), default=0)
