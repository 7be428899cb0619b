import contextlib
import hashlib
import json
import random
import zipfile
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from nlpstudio.core.corpus.loading import load_corpus
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.corpus.packing import pack_documents, unpack_documents
from nlpstudio.core.corpus.rankings import LEVELS, rank
from nlpstudio.core.corpus.search import find_item
from nlpstudio.core.corpus.subsets import suggested_subsets
from nlpstudio.core.errors import FileError, StudioError
from nlpstudio.core.lm.arpa import read_arpa
from nlpstudio.core.lm.packing import pack_model, unpack_model
from nlpstudio.core.lm.queries import Text
from nlpstudio.core.workspaces import file as workspace_file
from nlpstudio.core.workspaces.file import read_workspace, write_workspace
from nlpstudio.core.workspaces.last_state import MOST_ASIDE, LastState
from nlpstudio.core.workspaces.values import same
from tests.damage import altered, damaged
from tests.sample_files import SAMPLES
from tests.workspace_samples import ARPA, TREES

MALFORMED = StudioError, ValueError, TypeError, LookupError
STATE = {"text": "é" * 20_000, "words": tuple(map(str, range(2500))), "ids": np.arange(9), "tabs": {"a": [1, b"x"]}}
KEYS = st.text(max_size=2) | st.just("$")
NUMBERS = (
    arrays.boolean_dtypes() | arrays.integer_dtypes() | arrays.unsigned_integer_dtypes() | arrays.floating_dtypes()
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(exclude_categories=["Cs"]))
    | st.binary()
    | arrays.arrays(NUMBERS, arrays.array_shapes(min_dims=0, min_side=0, max_side=3)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("workspaces") / "a.nlpstudio"


def through(path, state):
    with path.open("wb") as stream:
        write_workspace(state, stream)
    return read_workspace(path)


def crafted(path, node, part=b"", method=zipfile.ZIP_DEFLATED):
    """A file made by the documentation alone. `PART` in the JSON stands for the part's name."""
    name = hashlib.sha256(part).hexdigest()
    manifest = '{"format": "NLP Studio workspace", "version": 1, "state": {"x": ' + node + "}}"
    with zipfile.ZipFile(path, "w", method) as archive:
        archive.writestr("nlpstudio.json", manifest.replace("PART", name))
        archive.writestr(f"parts/{name}", part)
    return path


@given(VALUES)
def test_any_value_comes_back(path, value):
    np.testing.assert_equal(through(path, {"x": value})["x"], value)


def test_what_is_large_or_deferred_comes_back_fit_for_kernels(path):
    strided, wide = np.arange(12, dtype=">i4").reshape(3, 4).T, {str(n): [b"x"] for n in range(2100)}
    state = through(path, {**STATE, "late": lambda: {"strided": strided}, "wide": wide})
    assert (state["text"], state["words"], state["wide"]) == (STATE["text"], list(STATE["words"]), wide)
    found = state["late"]["strided"]
    assert (found.tolist(), found.dtype, found.flags.carray) == (strided.tolist(), np.int32, True)


def test_the_format_is_as_documented(path):
    node = '{"$": "array", "type": "int16", "shape": [2], "part": "PART"}'
    assert read_workspace(crafted(path, node, b"\x01\x00\x00\x01"))["x"].tolist() == [1, 256]


@pytest.mark.parametrize(
    ("node", "cause"),
    [
        ('{"$": "array", "type": "object", "shape": [1], "part": "PART"}', "malformed"),
        ('{"$": "array", "type": "int64", "shape": [1000000000000], "part": "PART"}', "not of the size"),
        ('{"$": "bytes", "part": "../outside"}', "misnamed"),
        ('{"$": "pickle"}', "unknown kind"),
        ("[" * 100 + "]" * 100, "nested"),
        ("[" * 100_000, "damaged"),
    ],
    ids=lambda each: each[:20],
)
def test_a_crafted_file_is_refused(path, node, cause):
    with pytest.raises(FileError, match=cause):
        read_workspace(crafted(path, node, bytes(8)))


def test_bombs_are_refused_but_our_own_repetitive_files_open(path, monkeypatch):
    monkeypatch.setattr(workspace_file, "FREE_WEIGHT", 100_000)
    once = '{"$": "bytes", "part": "PART"}'
    for node, part in ((once, bytes(2_000_000)), (f"[{','.join([once] * 100)}]", random.Random(1).randbytes(10_000))):
        with pytest.raises(FileError, match="would unpack to more than"):
            read_workspace(crafted(path, node, part))
    with pytest.raises(FileError, match="not deflated"):
        read_workspace(crafted(path, once, method=zipfile.ZIP_BZIP2))
    assert through(path, {"x": bytes(2_000_000)})["x"] == bytes(2_000_000)


def test_a_damaged_file_gives_the_same_state_or_a_message(path):
    state, whole, rng = through(path, STATE), path.read_bytes(), random.Random(1)
    for data in [*(whole[:size] for size in range(0, len(whole), 97)), *(damaged(whole, rng) for _ in range(400))]:
        path.write_bytes(data)
        with contextlib.suppress(FileError):
            assert same(read_workspace(path), state)


def test_an_altered_manifest_gives_a_state_or_a_message(tmp_path):
    (last := LastState(tmp_path)).write({**STATE, "$": float("inf")})
    manifest, rng = json.loads((tmp_path / "nlpstudio.json").read_bytes()), random.Random(2)
    for _ in range(400):
        (tmp_path / "nlpstudio.json").write_text(json.dumps(altered(manifest, rng), default=repr), encoding="utf-8")
        with contextlib.suppress(FileError):
            assert isinstance(last.read(), dict)


def test_the_last_state_packs_only_what_changed_and_keeps_only_what_is_needed(tmp_path):
    last, calls = LastState(tmp_path), []

    def pack(size):
        calls.append(size)
        return [bytes(size)] * 2001

    for seed in range(3):
        last.write({"seed": seed, "corpus": partial(pack, 5)})
    assert (calls, last.read()["seed"], last.read()["corpus"][-1]) == ([5], 2, bytes(5))
    for place in range(MOST_ASIDE + 3):
        last.write({"title": place, "data": bytes([place])}, aside=True)
    last.write({})
    assert [aside.title for aside in last.asides()] == [str(n) for n in range(MOST_ASIDE + 2, 2, -1)]
    assert len(list((tmp_path / "parts").iterdir())) == MOST_ASIDE
    last.write({"corpus": partial(pack, 5)})
    assert last.read()["corpus"][0] == bytes(5)


def test_two_windows_do_not_lose_each_others_work(tmp_path):
    first, second = LastState(tmp_path), LastState(tmp_path)
    for turn in range(3):
        for name, window in (("a", first), ("b", second)):
            window.write({"title": f"{name}{turn}", "unsaved": True, "text": name.encode() * turn})
    assert [aside.title for aside in first.asides()] == ["a2", "b1"]
    assert first.read(manifest=first.asides()[0].manifest)["text"] == b"aa"
    (third := LastState(tmp_path)).write({**third.read(), "title": "b3"})
    assert len(third.asides()) == 2


@pytest.mark.parametrize("options", [CountingOptions(), CountingOptions(tokenized=True)])
def test_a_corpus_of_every_format_comes_back_as_it_was(path, write, tmp_path, options):
    for place, (name, content) in enumerate(SAMPLES.items()):
        write(f"all/{'xy'[place % 2]}/{name}", content)
    before = load_corpus([tmp_path / "all"])
    packed = through(path, pack_documents(before.source, before.tokens))
    after = unpack_documents(packed, options)
    assert after.source.annotations == before.source.annotations != {}
    assert list(map(after.source.metadata, after.documents)) == list(map(before.source.metadata, before.documents))
    assert after.tokens.text == before.tokens.text
    if options == before.options:
        assert after.vocabulary.words == before.vocabulary.words
        np.testing.assert_equal(after.sentences.starts, before.sentences.starts)
        np.testing.assert_equal(after.document_sentences, before.document_sentences)


def test_a_workspace_among_the_texts_is_not_counted(write, tmp_path):
    through(write("class/mine.nlpstudio", b""), STATE)
    write("class/a.txt", "one two three")
    corpus = load_corpus([tmp_path / "class"])
    assert (corpus.size, corpus.source.skipped[0].reason[:14]) == (3, "is a workspace")


def test_an_altered_corpus_is_refused_or_works(path, write, tmp_path):
    for name, text in TREES.items():
        write(f"bank/{name}.mrg", text)
    whole, rng, opened = load_corpus([tmp_path / "bank"]), random.Random(3), 0
    packed = through(path, pack_documents(whole.source, whole.tokens))
    for _ in range(500):
        try:
            corpus = unpack_documents(altered(packed, rng), CountingOptions())
        except MALFORMED:
            continue
        opened += 1
        with contextlib.suppress(StudioError):
            assert all(subset.documents(corpus.source).any() for subset in suggested_subsets(corpus.source))
            for level in LEVELS:
                hits = find_item(corpus, level, rank(corpus, level).items.words(0))
                assert hits.lasts.max() < len(hits.corpus.tokens.form_ids)
    assert 10 < opened < 250


def test_an_altered_model_is_refused_or_works(path, write):
    whole, rng, opened = read_arpa(write("a.arpa", ARPA)), random.Random(4), 0
    packed, text = through(path, pack_model(whole)), Text(np.array([1, 3, 4, 0, 2], np.int32))
    assert unpack_model(packed).score(text).tolist() == whole.score(text).tolist()
    for _ in range(1000):
        try:
            model = unpack_model(altered(packed, rng))
        except MALFORMED:
            continue
        opened += 1
        assert np.isfinite(model.score(text)).all()
        assert (model.distribution(model.history(["the"])) >= 0).all()
    assert 10 < opened < 500


def test_states_set_aside_within_one_tick_of_the_clock_are_all_kept(tmp_path, monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 1_800_000_000 * 10**9)
    last = LastState(tmp_path)
    for title in "abc":
        last.write({"title": title}, aside=True)
    assert [aside.title for aside in last.asides()] == ["c", "b", "a"]
