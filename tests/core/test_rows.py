import pytest

from nlpstudio.core.text.rows import cells_of, lines_of, number_in, usual_separator


@pytest.mark.parametrize(
    ("line", "separator", "cells"),
    [
        ('"fed, up", -2 ', ",", ["fed, up", "-2"]),
        ('"New York" city', " ", ["New York", "city"]),
        ('",PUNCT', ",", ['"', "PUNCT"]),
        ('"\t"', "\t", ['"', '"']),
        ('"cat"\t"animal"', "\t", ["cat", "animal"]),
        (" a  b ", None, ["a", "b"]),
    ],
)
def test_quotes_are_undone_unless_they_are_the_word(line, separator, cells):
    assert cells_of(line, separator) == cells


def test_lines_separators_and_numbers():
    assert lines_of("a\r\nb\rc\x85d\n") == ["a", "b", "c\x85d", ""]
    assert usual_separator(["a b 1,5", "c d 2,5"], "\t,", times=2) is None
    assert usual_separator(["title", "a;b;1,5", "c;d;2,5"], "\t;,", times=2) == ";"
    assert [number_in(cell) for cell in ("−1,5", "+.5", "1e2", "nan", "1_0")] == [-1.5, 0.5, 100, None, None]
