"""Saving over a file that something else has open, which only Windows refuses."""

import os
import time

import pytest

from nlpstudio.core.errors import FileError
from nlpstudio.core.files import saving
from nlpstudio.core.workspaces.last_state import LastState


def test_a_save_outlasts_a_short_reader(write, monkeypatch):
    path = write("table.csv", "old")
    with path.open("rb") as reader:
        monkeypatch.setattr(time, "sleep", lambda seconds: reader.close() if seconds else None)
        with saving(path) as stream:
            stream.write(b"new")
    assert path.read_bytes() == b"new"


@pytest.mark.skipif(os.name != "nt", reason="other systems replace an open file")
def test_a_file_that_stays_open_is_kept_and_the_remedy_named(write, tmp_path):
    path = write("table.csv", "old")
    with path.open("rb"), pytest.raises(FileError, match="close it there"), saving(path) as stream:
        stream.write(b"new")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_part_that_another_window_reads_is_removed_by_a_later_save(tmp_path):
    last = LastState(tmp_path)
    last.write({"text": b"first"})
    [part] = (tmp_path / "parts").iterdir()
    with part.open("rb"):
        last.write({"text": b"second"})
    assert LastState(tmp_path).read()["text"] == b"second"
    last.write({"text": b"third"})
    assert not part.exists()
