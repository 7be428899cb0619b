"""Short lists that people type or export: a few cells a line, with whatever between them."""

import csv
from collections import Counter
from pathlib import Path

from nlpstudio.core.errors import FileError
from nlpstudio.core.text.readers import read_utf8

MAX_BYTES = 50_000_000
_SEPARATORS = ("\t", "->", "→", "=>", ";", "|", ",", ": ")
_SAMPLE_LINES = 500


def read_list(path: Path) -> str:
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise FileError(path.name, f"is larger than the limit of {MAX_BYTES // 10**6} MB for a list")
    return read_utf8(path, path.name).decode()


def rows_of(text: str) -> list[list[str]]:
    """The stripped cells of each line, but for empty lines and # comments. Spaces divide them if nothing else does."""
    lines = [
        line for line in text.replace("\r", "\n").split("\n") if line.strip(' \t,;|"') and line.lstrip()[:2] != "# "
    ]
    sample = lines[:_SAMPLE_LINES]
    separator = next((each for each in _SEPARATORS if 2 * sum(each in line for line in sample) >= len(sample)), None)
    return [[cell.strip() for cell in _cells(line, separator)] for line in lines]


def usual_width(rows: list[list[str]]) -> int:
    """Titles above a table are narrower."""
    widths = Counter(
        len(row) - next((k for k, cell in enumerate(reversed(row)) if cell), 0) for row in rows[:_SAMPLE_LINES]
    )
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _cells(line: str, separator: str | None) -> list[str]:
    if separator and len(separator) == 1 and '"' in line and len(line) < csv.field_size_limit():
        try:
            return next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
        except csv.Error:  # the quotes are only text
            pass
    return line.split(separator)
