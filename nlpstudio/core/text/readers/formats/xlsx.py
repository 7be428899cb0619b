"""Excel workbooks."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from nlpstudio.core.text.readers.headers import SAMPLE_ROWS, Row, Table, distinct_names, table_of
from nlpstudio.core.text.readers.limits import MAX_SHEET_CELLS
from nlpstudio.core.text.readers.source import Log, Source
from nlpstudio.core.text.readers.unpacking import open_office, part_blocks

_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,9})(\d{1,12})"[^<>]*(?<!/)>')


def read(source: Source) -> Table:
    """The fullest visible sheet, and any others that have the same header."""
    fullest = _fullest(sheets := _sheets(source))
    header = table_of(source, _rows(fullest)).header
    tables = {sheet.name: table_of(_unheard(source), _rows(sheet)) for sheet in sheets}
    alike = {name: table for name, table in tables.items() if table.header == header}
    if len(alike) < len(tables):
        source.note(f"Sheets with other columns than “{fullest.name}” are left out.")
    if len(alike) == 1:
        return alike[fullest.name]
    rows = ([name, *row] for name, table in alike.items() for row in chain(table.sample, table.rest))
    return Table(distinct_names(["sheet", *header]), list(islice(rows, SAMPLE_ROWS)), rows)


def fullest_sheet(source: Source) -> Iterator[Row]:
    """All its rows, titles and header included."""
    return _rows(_fullest(_sheets(source)))


def _fullest(sheets: list[Any]) -> Any:
    return max(sheets, key=lambda sheet: sheet.height * sheet.width)


def _unheard(source: Source) -> Source:
    return replace(source, log=Log())


def _sheets(source: Source) -> list[Any]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with open_office(source, "workbook", "xl/workbook") as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                _refuse_sprawl(source, archive, name)
    sheets = []
    try:
        with CalamineWorkbook.from_filelike(source.whole()) as workbook:
            for each in workbook.sheets_metadata:
                if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
                    source.report(0.5)
                    sheets.append(workbook.get_sheet_by_name(each.name, load_merged_cells=False))
    except (CalamineError, OSError) as error:
        raise source.error("is damaged. Open it in a spreadsheet and save it again") from error
    if not (filled := [sheet for sheet in sheets if sheet.height and any(map(any, _rows(sheet)))]):
        raise source.error("holds no text")
    return filled


def _refuse_sprawl(source: Source, archive: zipfile.ZipFile, name: str) -> None:
    """The library keeps a sheet as a full rectangle: one far-off cell would take all the memory."""
    rows = columns = 0
    overlap = b""
    for block in part_blocks(source, archive, name):
        cells = _FILLED_CELL.findall(overlap + block)
        overlap = block[-200:]
        rows = max([rows, *(int(row) for _, row in cells)])
        columns = max([columns, *map(_column_number, {letters for letters, _ in cells})])
        if rows * columns > MAX_SHEET_CELLS:
            raise source.error(
                f"has a sheet that spans more than the limit of {MAX_SHEET_CELLS:,} cells. "
                "Clear stray cells, or save it as CSV"
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def _rows(sheet: Any) -> Iterator[Row]:
    for row in sheet.iter_rows():
        yield [cell.strip() if isinstance(cell, str) else _shown(cell) for cell in row]


def _shown(value: object) -> str:
    """Excel keeps every number as a float, but 5 stars are not 5.0."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)
