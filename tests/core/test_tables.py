import io

import numpy as np
import openpyxl

from nlpstudio.core.tables import Column, arrange, text_array, write_csv, write_xlsx

COLUMNS = [Column("Word", text_array(["café", "=1+1", "A.c", "007"])), Column("Count", np.array([2, -1, 2, 5]))]


def test_sorting_keeps_ties_in_order():
    assert arrange(COLUMNS, "", 1, False).tolist() == [1, 0, 2, 3]
    assert arrange(COLUMNS, "", 1, True).tolist() == [3, 0, 2, 1]


def test_a_filter_is_plain_text_in_any_case():
    assert arrange(COLUMNS, "a.", None, False).tolist() == [2]
    assert arrange(COLUMNS, "C", 0, False).tolist() == [2, 0]


def test_csv_keeps_text_as_text():
    write_csv(COLUMNS, np.arange(2), stream := io.BytesIO())
    assert stream.getvalue().decode() == "\ufeffWord,Count\r\ncafé,2\r\n'=1+1,-1\r\n"


def test_a_workbook_keeps_text_exactly():
    write_xlsx(COLUMNS, np.arange(4), stream := io.BytesIO())
    cells = [row[0] for row in openpyxl.load_workbook(stream).active]
    assert [(cell.value, cell.data_type) for cell in cells[1:]] == [(text, "s") for text in COLUMNS[0].values]
