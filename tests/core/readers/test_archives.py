import gzip

import pytest

from nlpstudio.core.errors import FileError, StudioError
from nlpstudio.core.text import tokenizer
from nlpstudio.core.text.readers import folders, limits, read_paths
from tests.sample_files import SAMPLES, tarred, zipped

FILES = {"neg/b.txt": "Bad.", "pos/a.txt": "Good.", "pos/empty.txt": "", "pos/photo.JPG": "x"}
JUNK = {"__MACOSX/pos/._a.txt": "x", "pos/.DS_Store": "x", "Thumbs.db": "x", "pos/~$a.docx": "x"}
WRAPPED = {f"reviews/{name}": text for name, text in (FILES | JUNK).items()}


def labelled(reading):
    return [(each.utf8.decode(), dict(each.metadata)) for each in reading.documents]


@pytest.mark.parametrize("kind", ["reviews", "a.ZIP", "a.tar.gz", "a.tgz"])
def test_sub_folders_are_labels_however_they_are_packed(write, tmp_path, kind):
    for name, text in WRAPPED.items():
        write(name, text)
    if kind != "reviews":
        write(kind, zipped(WRAPPED) if kind == "a.ZIP" else gzip.compress(tarred(WRAPPED)))
    reading = read_paths([tmp_path / kind])
    assert labelled(reading) == [("Bad.", {"label": "neg"}), ("Good.", {"label": "pos"})]
    assert [error.reason for error in reading.skipped] == ["is empty", "is a picture, not text"]
    assert reading.notes == ["Labels are the names of the folders."]


def test_the_innermost_folder_is_the_label_unless_a_table_has_its_own(write, tmp_path):
    write("all/train/pos/a.txt", "Good.")
    write("all/test/b.csv", "text,label\nBad.,neg\n")
    expected = [("Bad.", {"label": "neg", "folder": "test"}), ("Good.", {"label": "pos", "folder": "train"})]
    assert labelled(read_paths([tmp_path / "all"])) == expected
    assert labelled(read_paths([tmp_path / "all/test", tmp_path / "all/train"])) == expected


def test_a_compressed_file_keeps_its_format(read):
    assert read("a.tsv.gz", gzip.compress(SAMPLES["a.tsv"].encode()))[1].metadata == {"label": "neg"}
    assert read("a.zip", zipped({"a.pdf": SAMPLES["a.pdf"]}))[0].name == "a.zip/a.pdf"


def test_a_download_that_was_cut_short_says_so(read):
    for name, data in (("a.zip", SAMPLES["a.zip"]), ("a.gz", gzip.compress(b"some words"))):
        with pytest.raises(FileError, match="cut short"):
            read(name, data[:-9])


def test_archives_nest_only_so_deep(read):
    data = b"words"
    for _ in range(limits.MAX_ARCHIVE_DEPTH):
        data = zipped({"a": data})
    assert read("a.zip", data)[0].utf8 == b"words"
    with pytest.raises(FileError, match="inside 5 others"):
        read("a.zip", zipped({"a": data}))


def test_folders_nest_only_so_deep(write, tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MAX_FOLDER_DEPTH", 1)
    write("top/a/near.txt", "Near.")
    write("top/a/b/far.txt", "Far.")
    reading = read_paths([tmp_path / "top"])
    assert (labelled(reading), [error.name for error in reading.skipped]) == ([("Near.", {})], ["a/b"])


def test_the_unpacked_size_is_limited(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    for name, data in (("a.zip", zipped({"a": "a " * 300, "b": "b " * 300})), ("a.gz", gzip.compress(b"a " * 600))):
        with pytest.raises(StudioError, match=f"{name} unpacks to more than the limit"):
            read(name, data)


def test_a_huge_gzip_is_refused_from_its_start(read):
    with pytest.raises(StudioError, match="more than the limit of 4 GB"):
        read("a.gz", gzip.compress(b"word " * 200_000) * 5000)


def test_only_text_counts_toward_the_total(write, tmp_path, monkeypatch):
    monkeypatch.setattr(tokenizer, "MAX_BYTES", 1000)
    write("all/film.mp4", "x" * 5000)
    write("all/a.txt", "a " * 300)
    assert len(read_paths([tmp_path / "all"]).documents) == 1
    write("all/b.zip", zipped({"b.txt": "b " * 300}))
    with pytest.raises(StudioError, match="the limit is"):
        read_paths([tmp_path / "all"])
