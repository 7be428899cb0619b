import json

import pytest

from nlpstudio.core.errors import FileError
from nlpstudio.core.text.readers import read_paths
from tests.sample_files import REVIEWS, SAMPLES, workbook

CLEAN = 'text,label\n"Good, really good.",pos\nWe left early.,neg\nA fine garden.,pos\n'
ROWS = [("Good, really good.", "pos"), ("We left early.", "neg"), ("A fine garden.", "pos")]
RECORDS = [{"text": text, "label": label} for text, label in ROWS]


def rows(documents):
    return [(each.utf8.decode(), each.metadata.get("label")) for each in documents]


def joined(separator):
    return "".join(f"{text}{separator}{label}\n" for text, label in ROWS)


SAVED = {
    "clean.csv": CLEAN,
    "semicolons.CSV": "Text;Label\n" + joined(";"),
    "excel.csv": "sep=;\r\n" + ("text;label\n" + joined(";")).replace("\n", "\r\n"),
    "title.csv": "Reviews\nExported on May 2, 2024\n,\n\n" + CLEAN.replace("neg\n", "neg\n,\n\n"),
    "headless.csv": CLEAN.partition("\n")[2],
    "repeated.csv": CLEAN.replace("neg\n", "neg\ntext,label\n"),
    "fenced.csv": f"```csv\n{CLEAN}```\n",
    "old mac.csv": CLEAN.replace("\n", "\r"),
    "unfamiliar.csv": CLEAN.replace("text,label", "Avis,Note"),
    "wide.csv": CLEAN.encode("utf-16"),
    "headless.tsv": joined("\t"),
    "tabs.csv": joined("\t"),
    "list.json": json.dumps(RECORDS, indent=1),
    "wrapped.json": json.dumps({"description": "Some reviews", "tags": ["a"], "result": {"data": RECORDS}}),
    "keyed.json": json.dumps(dict(zip("abc", RECORDS, strict=True))),
    "columns.json": json.dumps({key: dict(enumerate(each[key] for each in RECORDS)) for key in ("text", "label")}),
    "rows.json": json.dumps(ROWS),
    "lines.json": "\n".join(map(json.dumps, RECORDS)),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "list.jsonl": json.dumps(RECORDS, indent=1),
    "title.xlsx": workbook(about=[["Notes"]], data=[["Reviews"], [], ["text", "label"], *ROWS]),
    "two sheets.xlsx": workbook(one=[["text", "label"], *ROWS[:2]], two=[["text", "label"], ROWS[2]]),
}


@pytest.mark.parametrize("name", SAVED)
def test_however_a_table_was_saved_it_has_the_same_rows(read, name):
    assert rows(read(name, SAVED[name])) == ROWS


def test_guesses_are_told_once_and_short_columns_are_metadata(write):
    reading = read_paths([write(name, workbook(reviews=REVIEWS)) for name in ("a.xlsx", "b.xlsx")])
    assert reading.notes == ["Text is from column “review” and labels from “stars”."]
    assert reading.documents[1].name == "a.xlsx #2"
    assert reading.documents[1].metadata == {"label": "1", "id": "2", "city": "Rome"}


def test_a_row_of_totals_is_no_document(write):
    reading = read_paths([write("a.csv", "text,stars\nA fine film,5\nToo long,2\nTotal,7\n")])
    assert (len(reading.documents), reading.notes[-1]) == (2, "The last row, a total, is left out.")
    assert len(read_paths([write("b.csv", "text,stars\nfine,5\nlong,2\ntotal,3\n")]).documents) == 3


def test_columns_can_be_chosen(read):
    assert rows(read("a.csv", SAMPLES["a.csv"], text_column="DATE", label_column="id"))[0] == ("2024-01-02", "1")
    assert read("a.csv", CLEAN, label_column="")[0].metadata == {"label column": "pos"}
    with pytest.raises(FileError, match=r"has no column “body”\. It has “text”, “label”"):
        read("a.csv", CLEAN, text_column="body")


def test_cells_may_be_long_or_have_line_ends(read):
    long = "word " * 29_999 + "words"
    assert rows(read("a.csv", f'text,label\n{long},a\n"one\r\ntwo",b')) == [(long, "a"), ("one\ntwo", "b")]


def test_quotes_as_different_programs_write_them(read):
    assert rows(read("a.tsv", 'text\tlabel\n"Great film\ta\nso "so"\tb\n')) == [('"Great film', "a"), ('so "so"', "b")]
    assert rows(read("a.csv", 'text,label\n"a \\"b\\", c",x\n')) == [('a "b", c', "x")]


def test_one_column_keeps_its_commas(read):
    assert rows(read("a.csv", "text\nYes, please\nNo, thanks\n")) == [("Yes, please", None), ("No, thanks", None)]


def test_a_row_with_too_many_cells_is_reported(write):
    reading = read_paths([write("a.csv", CLEAN + "Well, no,neg\n")])
    assert rows(reading.documents) == ROWS
    assert "more cells than columns in 1 row, which starts “Well”" in reading.skipped[0].reason


def test_json_fields_may_be_nested_or_missing(read):
    text = '{"user": {"name": "Ann"}, "tokens": ["so", "good", "\\ud83d"], "stars": 4.50}\n{"tokens": ["a", "b"]}'
    first, second = read("a.jsonl", text)
    assert (first.utf8, first.metadata, second.metadata) == (b"so good ?", {"label": "4.50", "user.name": "Ann"}, {})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'text,label\n"open,a\nnext,b\n', "quote on line 2 that is not closed"),
        ("a.csv", "x,y\n1,2\n3,4\n", "no column of text"),
        ("a.csv", "text,label\n,pos\n,neg\n", "no column of text"),
        ("a.csv", "text,label\n", "a header but no rows"),
        ("a.json", '[{"text": "a"},\n{"text" "b"}]', "line 2"),
        ("a.json", '[{"text": "a"}', "not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": \n', "line 3"),
        ("a.xlsx", "text,label", "is not a workbook"),
    ],
)
def test_a_bad_table_names_the_cause(read, name, content, cause):
    with pytest.raises(FileError, match=cause):
        read(name, content)


def test_a_stray_far_off_cell_is_refused_before_it_takes_the_memory(read):
    with pytest.raises(FileError, match="Clear stray cells"):
        read("a.xlsx", workbook(data={0: ["text"], 1_000_000: [None] * 99 + ["stray"]}))
