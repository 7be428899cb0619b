"""Damage to what the studio keeps for itself, or reads for one feature, gives a result or a clear error."""

import json
import random
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpstudio.core.alignment.table import align
from nlpstudio.core.corpus.library import LIBRARY, read_package
from nlpstudio.core.embeddings.history import Glimpse, History, recall, remember
from nlpstudio.core.embeddings.neural.bench import Bench, NeuralSettings
from nlpstudio.core.embeddings.neural.contest import compete
from nlpstudio.core.embeddings.neural.storage import contest_as_plain, contest_from_plain
from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.errors import StudioError
from nlpstudio.core.sentiment.annotations import load_annotations
from nlpstudio.core.sentiment.labels import label_key, rating_of
from nlpstudio.core.spelling.channel import Channel
from nlpstudio.core.spelling.letters import Letters
from nlpstudio.core.spelling.personal import personal_words
from nlpstudio.core.syntax.grammar import read_grammar
from nlpstudio.core.syntax.parsing.induction import induce_grammar
from nlpstudio.core.syntax.parsing.sentence import fitted
from nlpstudio.core.text.editable import EditableFile
from nlpstudio.core.text.readers import read_content
from tests.damage import altered, damaged
from tests.index_server import PACKAGES
from tests.sample_files import zipped
from tests.texts import TREEBANK, lines

MALFORMED = TypeError, ValueError, LookupError, OverflowError, AttributeError  # which `setting` turns into a message


@pytest.fixture
def rng():
    return random.Random(1)


@pytest.mark.parametrize("package", LIBRARY, ids=lambda package: package.key)
def test_a_package_of_the_library(package, write, rng):
    files = {f"{package.key}/{name}": content for name, content in PACKAGES[package.key].items()}
    for _ in range(40):
        name = rng.choice(list(files))
        content = files[name].encode() if isinstance(files[name], str) else files[name]
        for data in (damaged(zipped(files), rng), zipped({**files, name: damaged(content, rng)})):
            write(f"home/nltk_data/corpora/{package.key}.zip", data)
            with suppress(StudioError):
                assert [each.utf8.decode() for each in read_package(package).documents]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_to_edit_and_the_personal_words(encoding, write, rng):
    for _ in range(60):
        path = write("home/dictionary.txt", data := damaged("Ann’s café\r\nis open\r\n".encode(encoding), rng))
        with suppress(StudioError):
            assert all(word == word.strip() != "" for word in personal_words())
        with suppress(StudioError):
            file = EditableFile.open(path)
            assert file.holding(file.text).content == data
            assert file.holding(file.text + "x").content


def test_stored_annotations(write, rng):
    stored = {"version": 1, "people": {"A": {"0" * 64: "positive"}}}
    write("home/annotations.json", whole := json.dumps(stored).encode())
    assert load_annotations() == stored["people"]
    for _ in range(150):
        for data in (damaged(whole, rng), json.dumps(altered(stored, rng), default=repr).encode()):
            write("home/annotations.json", data)
            with suppress(StudioError):
                assert all(isinstance(label, str) for each in load_annotations().values() for label in each.values())


@given(st.text("0159./-−+e ★☆⭐²٣starsof", max_size=24) | st.text(max_size=6))
def test_any_label(label):
    assert isinstance(label_key(label), str)
    assert (rating := rating_of(label)) is None or np.isfinite(rating)


def test_a_stored_channel(rng):
    arrays = Channel.of({slip: np.full(4, 0.1) for slip in [("ph", "f"), ("e", ""), ("", "e"), ("a", "o")]}).arrays
    for _ in range(300):
        try:
            channel = Channel.from_arrays(altered(arrays, rng))
        except MALFORMED:
            continue
        assert channel.matches(["fose"]).costs_of(Letters.of(["phase"]), np.arange(2))[0] >= 0
        assert align("phase", "fose", channel).distance >= 0


def test_the_kept_vectors(home, rng):
    sentences, settings = lines("a b a b", "b a"), TrainingSettings(dimensions=2, min_count=1)
    history = History(settings, (Glimpse(1.0, 6, 0.1, 2.0, "a", ("b",), (0.5,)),))
    remember(sentences, WordVectors(sentences.vocabulary, np.ones((2, 2), np.float32)), history)
    assert recall(sentences, settings)[1] == history
    (path,) = (each for each in home.rglob("*") if each.is_file())
    whole = path.read_bytes()
    for _ in range(400):
        path.write_bytes(damaged(whole, rng))
        assert (kept := recall(sentences, settings)) is None or (kept[0].matrix == 1).all()
        with suppress(*MALFORMED):
            assert History.from_plain(altered(json.loads(json.dumps(history.as_plain())), rng)).glimpses[-1].speed >= 0


def test_a_stored_contest_of_neural_models(rng):
    plain = contest_as_plain(compete(Bench(lines("a b", "c d", "e f"), NeuralSettings(epochs=1))))
    for _ in range(300):
        try:
            contest = contest_from_plain(altered(plain, rng))
        except MALFORMED:
            continue
        assert all(contest.perplexity(entry.bits) >= 1 for entry in contest.entries if entry.bits)


def test_a_grammar_induced_from_damaged_trees_can_be_read(rng):
    for _ in range(200):
        try:
            documents = read_content("a.mrg", damaged(TREEBANK.encode(), rng))
            induced = induce_grammar([each.annotation for each in documents if each.annotation], "Trees")
        except StudioError:
            continue
        assert read_grammar(induced.text).rules


@given(
    st.lists(
        st.sampled_from([*"New York ca n't can't ’ . ? \" <unk> İ".split(), " ", "\n", "\0"]) | st.text(max_size=3)
    )
)
def test_any_sentence_to_parse(pieces):
    with suppress(StudioError):
        words, _ = fitted("".join(pieces), read_grammar("S -> 'New York' | 'ca' \"n't\" | '<unk>'"))
        assert all(word.strip() for word in words)
