import contextlib
import hashlib
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nlpstudio.core.errors import StudioError
from nlpstudio.core.sentiment.annotations import digests, load_annotations, read_labels, save_annotations
from nlpstudio.core.sentiment.documents import Documents

FINE, POOR = (hashlib.sha256(text).hexdigest() for text in (b"Fine\nfilm.", b"Poor one"))


def test_a_digest_ignores_only_what_cannot_be_seen():
    assert digests(Documents.from_texts([" Fine\r\nfilm.\n", "Poor one"])) == [FINE, POOR]
    assert len(set(digests(Documents.from_texts(["a café", "a\xa0cafe\u0301"])))) == 1
    assert digests(Documents.from_texts(["poor one"])) != [POOR]


def test_saving_keeps_what_another_window_saved(home):
    save_annotations(lambda: {"Me": {FINE: "pos", POOR: "pos"}})
    save_annotations(lambda: {"Me": {POOR: ""}, "Ann": {POOR: "neg"}})
    people = {"Me": {FINE: "pos"}, "Ann": {POOR: "neg"}}
    assert json.loads((home / "annotations.json").read_bytes()) == {"version": 1, "people": people}


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"version": 2}', b'{"version": 1, "people": {"Me": {"x": 1}}}'])
def test_a_damaged_file_is_reported_and_never_overwritten(write, content):
    path = write("home/annotations.json", content)
    for action in (load_annotations, lambda: save_annotations(lambda: {"Me": {FINE: "pos"}})):
        with pytest.raises(StudioError, match=r"annotations\.json"):
            action()
    assert path.read_bytes() == content


def test_labels_are_imported_by_digest_or_by_text(write):
    by_digest = f"Document;text;Label;SHA256\na;changed;'+;{FINE}\nb;cut…;;{POOR}\n"
    assert read_labels(write("a.csv", by_digest)).labels == {FINE: "+"}
    imported = read_labels(write("b.csv", "text,label\nPoor one,neg\nPoor one,NEG\nOdd one,pos\nOdd one,neg\n"))
    assert (imported.labels, imported.conflicts) == ({POOR: "neg"}, 1)
    write("c/neg/1.txt", "Poor one\n")
    assert read_labels(write("c/pos/2.txt", "Fine\r\nfilm.").parents[1]).labels == {POOR: "neg", FINE: "pos"}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=50)
@given(
    st.sampled_from([b"", b"text,label\n", b"label,sha256\n"]),
    st.binary(max_size=30) | st.text('a,"\n').map(str.encode),
)
def test_damaged_labels_are_refused_or_well_formed(write, header, body):
    with contextlib.suppress(StudioError):
        assert all(len(digest) == 64 for digest in read_labels(write("labels.csv", header + body)).labels)
