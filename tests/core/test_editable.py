import pytest

from nlpstudio.core.errors import FileError
from nlpstudio.core.text import editable
from nlpstudio.core.text.editable import EditableFile

TEXT = "Ann’s\xa0café is open.\nIt shuts at ten.\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
def test_an_edit_changes_nothing_else(write, line_end, mark, encoding):
    written = mark + TEXT.replace("\n", line_end)
    file = EditableFile.open(write("a.txt", written.encode(encoding)))
    assert file.text == TEXT
    assert file.holding(TEXT.replace("ten", "six")).content == written.replace("ten", "six").encode(encoding)


@pytest.mark.parametrize("content", [b"", b" \r\n", b"a\r\nb\nc\r\n"])
def test_an_unedited_file_keeps_its_bytes(write, content):
    file = EditableFile.open(write("a.txt", content))
    assert file.holding(content.decode().replace("\r", "")).content == content


def test_a_character_that_the_encoding_lacks_is_not_lost(write):
    file = EditableFile.open(write("a.txt", TEXT.encode("cp1252")))
    assert file.holding("café 😀").content == "café 😀".encode()


def test_too_long_a_file_is_refused(write, monkeypatch):
    monkeypatch.setattr(editable, "MAX_BYTES", 3)
    with pytest.raises(FileError, match="too long to edit"):
        EditableFile.open(write("a.txt", "four"))
