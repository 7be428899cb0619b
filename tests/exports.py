"""One table as each of the usual programs saves it."""

import csv
import io

import xlsxwriter


def _delimited(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def exports(header, rows):
    """File names with their content."""
    table, like_r = [header, *rows], {"quoting": csv.QUOTE_NONNUMERIC}
    named = [[str(number), *row] for number, row in enumerate(rows, 1)]
    commas = [[str(cell).replace(".", ",") if isinstance(cell, float) else cell for cell in row] for row in table]
    with xlsxwriter.Workbook(workbook := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for place, row in enumerate(table):
            sheet.write_row(place, 0, row)
    return {
        "clean.csv": _delimited(table),
        "quoted.csv": _delimited(table, quoting=csv.QUOTE_ALL),
        "filtered-frame.csv": _delimited([["", *header], *([7 * place + 3, *row] for place, row in enumerate(rows))]),
        "unnamed-frame.csv": _delimited(
            [["", *range(len(header))], *([place, *row] for place, row in enumerate(rows))]
        ),
        "write-csv.csv": _delimited([["", *header], *named], **like_r),
        "write-table.tsv": _delimited([header, *named], delimiter="\t", **like_r),
        "write-table.txt": _delimited([header, *named], delimiter=" ", **like_r),
        "european.csv": ("sep=;\r\n" + _delimited(commas, delimiter=";")).encode("cp1252"),
        "unicode.txt": _delimited(table, delimiter="\t").encode("utf-16"),
        "workbook.xlsx": workbook.getvalue(),
    }
