import pytest

from nlpstudio.core.text.readers.delimited import Dialect
from nlpstudio.core.text.rows import lines_of, parse_list, read_list


@pytest.mark.parametrize(
    ("line", "separator", "cells"),
    [
        ('"fed, up", -2 ', ",", ["fed, up", "-2"]),
        ('"fed, up" ,-2', ",", ["fed, up", "-2"]),
        ('"New York" city', " ", ["New York", "city"]),
        ('"New York" city', None, ["New York", "city"]),
        ('",PUNCT', ",", ['"', "PUNCT"]),
        ('"\t"', "\t", ['"', '"']),
        ('" "', None, ['"', '"']),
        ('"cat"\t"animal"', "\t", ["cat", "animal"]),
        (" a  b ", None, ["a", "b"]),
    ],
)
def test_quotes_are_undone_unless_they_are_the_word(line, separator, cells):
    assert Dialect(separator).cells(line) == cells


def test_lines_are_numbered_as_an_editor_numbers_them():
    assert lines_of("a\r\nb\rc\x85d\n") == ["a", "b", "c\x85d", ""]
    listing = parse_list("```csv\nsep=;\n# mine\n\na;1\n;\nb;2\n```")
    assert (listing.lines, listing.rows) == ([5, 7], [["a", "1"], ["b", "2"]])


@pytest.mark.parametrize(
    ("text", "last_row"),
    [
        ("a b 1,5\nc d 2,5", ["c", "d", "2,5"]),
        ("the 12,500\ncat 1,000", ["cat", "1,000"]),
        ("My words, by me\ngood;1,5;a note\nbad;-2,5", ["bad", "-2,5"]),
        ("1,5;good\n2,5;great", ["2,5", "great"]),
        ("good->1,5\nbad->-2,5", ["bad", "-2,5"]),
        ("good,1,adjective: nice\nbad,-2,adjective: nasty", ["bad", "-2", "adjective: nasty"]),
        ("cat,1,5\ndog,2,5", ["dog", "2", "5"]),
        ("teh->the, ten\nwrng->wrong, wring", ["wrng", "wrong, wring"]),
        ("Lexicon: sentiment\ngood 1\nbad -1", ["bad", "-1"]),
        ("good\t1\t[1, 2]\nbad\t-1\t[3, 4]", ["bad", "-1", "[3, 4]"]),
        (";) 1\ngood 2\n:| 0", [":|", "0"]),
    ],
)
def test_the_separator_of_a_list(text, last_row):
    assert parse_list(text).rows[-1] == last_row


def test_a_list_from_a_terminal_loses_its_colour_codes_and_a_stray_nul(write):
    path = write("words.txt", "\x1b[01;31m\x1b[Kcat\x1b[m\x1b[Ks\ndog\0\n")
    assert read_list(path).split() == ["cats", "dog"]
