"""Tables of arrays: sorting, filtering and exporting them."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO

import numpy as np

from nlpstudio.core.arrays import Array, Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, silent, slices

_ROWS_A_SLICE = 2000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_XLSX_ROWS = 1_048_576  # Excel's limit, header included


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Array
    display: Callable[[Any], str] = str  # exports hold the values themselves
    bar: bool = False  # whether to draw each value as a bar too

    @property
    def is_text(self) -> bool:
        return self.values.dtype.kind in "TU"


def text_array(texts: Sequence[str]) -> Array:
    return np.array(texts, np.dtypes.StringDType())


def arrange(
    columns: Sequence[Column], wanted: str, sort_by: int | None, descending: bool, progress: Progress = silent
) -> Ints:
    """The rows whose text holds `wanted`, whatever its case, in the order of one column."""
    rows = np.arange(len(columns[0].values))
    if wanted := wanted.strip().lower().replace("’", "'"):
        matches = np.zeros(len(rows), np.bool_)
        for texts in (column.values for column in columns if column.is_text):
            for first, last in slices(len(rows), 10 * _ROWS_A_SLICE, progress, "Filtering"):
                matches[first:last] |= [wanted in text.lower() for text in texts[first:last].tolist()]
        rows = rows[matches]
    if sort_by is None:
        return rows
    # Reversed twice, a stable sort keeps ties in their first order.
    step = -1 if descending else 1
    return rows[::step][np.argsort(columns[sort_by].values[rows[::step]], kind="stable")][::step]


def write_delimited(
    columns: Sequence[Column], rows: Ints, stream: io.TextIOBase, delimiter: str, progress: Progress = silent
) -> None:
    """Text that a spreadsheet would take for a formula gets an apostrophe in front."""
    writer = csv.writer(stream, delimiter=delimiter)
    for record in _records(columns, rows, progress):
        writer.writerow(f"'{v}" if isinstance(v, str) and v.startswith(_FORMULA_STARTS) else v for v in record)


def write_csv(columns: Sequence[Column], rows: Ints, stream: BinaryIO, progress: Progress = silent) -> None:
    text = io.TextIOWrapper(stream, "utf-8-sig", newline="")  # without the mark, Excel assumes a code page
    try:
        write_delimited(columns, rows, text, ",", progress)
    finally:
        text.detach()


def write_xlsx(columns: Sequence[Column], rows: Ints, stream: BinaryIO, progress: Progress = silent) -> None:
    """Unlike CSV, this keeps words such as `=1+1`, `007` and `1-2` exactly as they are."""
    import xlsxwriter  # slow to import, and seldom needed

    if len(rows) >= _XLSX_ROWS:
        raise StudioError(f"A workbook holds at most {_XLSX_ROWS:,} rows. Filter the table, or save it as CSV.")
    with xlsxwriter.Workbook(stream, {"constant_memory": True, "nan_inf_to_errors": True}) as workbook:
        sheet = workbook.add_worksheet()
        for row, record in enumerate(_records(columns, rows, progress)):
            for place, value in enumerate(record):
                (sheet.write_string if isinstance(value, str) else sheet.write_number)(row, place, value)


def _records(columns: Sequence[Column], rows: Ints, progress: Progress) -> Iterator[Sequence[Any]]:
    yield [column.name for column in columns]
    for first, last in slices(len(rows), _ROWS_A_SLICE, progress, "Writing the table"):
        yield from zip(*(column.values[rows[first:last]].tolist() for column in columns), strict=True)
