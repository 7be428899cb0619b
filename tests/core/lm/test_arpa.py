import gzip
import io
import math
import re
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nlpstudio.core.corpus.loading import corpus_from_text
from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm import backoff, evaluation
from nlpstudio.core.lm.arpa import is_arpa, read_arpa, write_arpa
from nlpstudio.core.lm.recipes import CLASS_BASED, METHODS
from nlpstudio.core.lm.sentences import score_sentence
from nlpstudio.core.text.readers import source
from tests.lm_helpers import contexts, distribution, orders, texts, train

ARPA = """\\data\\
ngram 1=4
ngram 2=2

\\1-grams:
-99\t<s>\t-0.5
-1\t</s>
-0.3\tcafé\t-0.25
-2\t<unk>

\\2-grams:
-0.1\t<s> café
-2e-1\tcafé </s>

\\end\\
"""
with_files = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])


def logs(model, *words):
    return [math.log10(p) if p else -math.inf for p in score_sentence(model, words).probabilities]


def written(model):
    write_arpa(model, stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        ARPA,
        ARPA.replace("\t", " ").replace("\n\n", "\n").replace("1=4", "1= 4"),
        "A comment\r\n" + ARPA.replace("\n", " \r\n").rstrip(),
        ARPA.replace("\n", "\r"),
        ARPA.replace("<unk>", "<UNK>").replace("-99", "-inf"),
        ARPA.encode("utf-16"),
        gzip.compress(ARPA.encode()),
    ],
    ids=range(7),
)
def test_a_model_by_hand_however_it_was_saved(write, content):
    path = write("model.txt", content)
    assert is_arpa(path)
    model = read_arpa(path)
    assert logs(model, "café", "café", "x") == pytest.approx([-0.1, -0.25 - 0.3, -0.25 - 2, -1], abs=1e-6)
    lookups = model.lookups(model.history(["café"]), model.vocabulary.index["café"])
    assert [(each.listed, math.log10(each.value)) for each in lookups] == [
        (False, pytest.approx(-0.25)),
        (True, pytest.approx(-0.3)),
    ]


@with_files
@given(texts, orders, contexts)
def test_searching_the_trie_gives_what_the_hash_tables_give(write, monkeypatch, sentences, order, words):
    model = read_arpa(write("m.arpa", written(train(sentences, order, "kneser-ney"))))
    monkeypatch.setattr(backoff, "_NGRAMS_A_TOKEN", 0)
    searched = logs(model, "a", *words)
    assert "_hashed" not in vars(model)
    monkeypatch.setattr(backoff, "_NGRAMS_A_TOKEN", 10**6)
    assert logs(model, "a", *words) == pytest.approx(searched)


def test_a_long_text_is_worth_hash_tables_though_its_pieces_are_short(write, monkeypatch):
    model = read_arpa(write("m.arpa", ARPA))
    monkeypatch.setattr(backoff, "_NGRAMS_A_TOKEN", 1)
    monkeypatch.setattr(evaluation, "_TOKENS_A_PIECE", 1)
    evaluation.evaluate(model, corpus_from_text("Hello.").sentences)
    assert "_hashed" not in vars(model)
    evaluation.evaluate(model, corpus_from_text("Hello. " * 10).sentences)
    assert "_hashed" in vars(model)


def test_a_model_without_unk_loads_and_says_so(write):
    model = read_arpa(write("m.arpa", ARPA.replace("-2\t<unk>\n", "").replace("1=4", "1=3")))
    assert logs(model, "café") == pytest.approx([-0.1, -0.2])
    assert "no <unk>" in model.remarks()[0]


def test_a_pruned_context_is_put_back(write):
    model = read_arpa(write("m.arpa", ARPA.replace("\\end", "\\3-grams:\n-0.7 café café </s>\n\\end")))
    assert logs(model, "café", "café") == pytest.approx([-0.1, -0.55, -0.7])
    assert logs(read_arpa(write("again.arpa", written(model))), "café", "café") == pytest.approx([-0.1, -0.55, -0.7])


def test_contexts_that_are_pruned_at_several_orders_are_put_back(write):
    higher = "\\3-grams:\n\\4-grams:\n-0.7 café café café </s>\n\\end"
    model = read_arpa(write("m.arpa", ARPA.replace("\\end", higher)))
    assert logs(model, "café", "café", "café") == pytest.approx([-0.1, -0.55, -0.55, -0.7])


def test_a_word_that_is_no_unigram_keeps_its_ngrams(write):
    model = read_arpa(write("m.arpa", ARPA.replace("\\end", "-0.4 <s> tea\n-0.6 tea </s>\n\\end")))
    assert logs(model, "tea") == pytest.approx([-0.4, -0.6])
    assert logs(model, "café", "tea")[1] == -math.inf


def test_a_word_may_first_appear_in_a_trigram(write):
    model = read_arpa(write("m.arpa", ARPA.replace("\\end", "\\3-grams:\n-0.7 tea café </s>\n\\end")))
    assert logs(model, "tea", "café") == pytest.approx([-math.inf, -0.3, -0.7])


def test_only_spaces_and_tabs_divide_fields(write):
    word = "a\x0cb\xa0c"
    assert logs(read_arpa(write("m.arpa", ARPA.replace("café", word))), word) == pytest.approx([-0.1, -0.2])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("block_bytes", [7, 16, 41])
def test_blocks_may_end_anywhere(write, monkeypatch, newline, block_bytes):
    monkeypatch.setattr(source, "BLOCK_BYTES", block_bytes)
    content = ARPA.replace("café", "tea").replace("\n", newline)
    assert logs(read_arpa(write("m.arpa", content.encode())), "tea", "tea") == pytest.approx([-0.1, -0.55, -0.2])
    with pytest.raises(StudioError, match="line 13 is not a log probability, 2 word"):
        read_arpa(write("bad.arpa", content.replace("-2e-1", "two").encode()))


def test_words_that_differ_only_in_the_middle_stay_apart(write):
    words = [f"{'a' * before}{middle}{'z' * 8}" for before in range(7, 19) for middle in "bc"]
    again = read_arpa(write("m.arpa", written(train([" ".join(words)], 2, "mle"))))
    assert logs(again, *words) == [0] * (len(words) + 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<html>A page</html>", "not an ARPA model"),
        (ARPA[:-12], "cut short"),
        (ARPA.replace("2=2", "2=3"), "declares 3 2-grams and lists 2"),
        (ARPA.replace("-0.1\t<s> café", "-0.1\t<s>"), "line 12"),
        (ARPA.replace("-0.3", "minus"), "line 8"),
        (ARPA.replace("-0.25", "-0.25 -1"), "line 8"),
        (ARPA.replace("-0.3", "0.3"), "line 8"),
        (ARPA.replace("2-grams", "3-grams"), "must list orders 1 to"),
        (ARPA[:-7], "cut short"),
        (ARPA.replace(".", ","), r"line 6 has a decimal comma \(-0,5\)"),
        ("iARPA\n\n" + ARPA, "IRSTLM's iARPA format.*compile-lm"),
        ("qARPA 2 256 256\n\n" + ARPA, "IRSTLM's quantized qARPA"),
        (b"blmt 2          4          2\n4\n<s> 0\n\0\0\0", "IRSTLM's binary format"),
        (b"Qblmt 2          4          2\nNumCenters 256 256\n", "IRSTLM's quantized binary"),
        ("nGrAm 2 7 ngram\n4\n<s> 2\n", "IRSTLM's table of n-gram counts"),
    ],
    ids=range(15),
)
def test_a_bad_file_is_named_with_its_cause(write, content, cause):
    with pytest.raises(StudioError, match=f"m.arpa: .*{cause}"):
        read_arpa(write("m.arpa", content))


@settings(with_files, max_examples=300)
@given(st.integers(0, len(ARPA)), st.integers(0, 9), st.text("\\1-.e \n<s>9", max_size=4))
def test_damage_gives_a_model_or_a_clear_error(write, place, cut, added):
    try:
        model = read_arpa(write("m.arpa", ARPA[:place] + added + ARPA[place + cut :]))
    except StudioError as error:
        assert "m.arpa" in str(error)
    else:
        assert not any(map(math.isnan, logs(model, "café", "x")))


@pytest.mark.parametrize("method", [method for method in METHODS if method != CLASS_BASED])
@with_files
@given(texts, orders, contexts)
def test_every_smoother_survives_the_round_trip(write, method, sentences, order, words):
    model = train(sentences, order, method)
    again = read_arpa(write("m.arpa", written(model)))
    assert logs(again, *words) == pytest.approx(logs(model, *words), abs=1e-5)


def test_what_is_written_by_hand():
    lines = written(train(["a"], 2, "add-one")).decode().splitlines()
    assert lines[:3] == ["\\data\\", "ngram 1=4", "ngram 2=2"]
    assert {"-99.000000\t<s>\t-0.124939", "-0.301030\t<s> a"} < set(lines)  # 3/4 and 2/4


def test_literal_markers_and_long_words_survive(write):
    words = ["<s>", "<unk>", "\\<s>", "⟨s⟩", "é" * 40]
    data = written(train([" ".join(words)], 2, "mle"))
    assert len(re.findall(r"(?m)^\S+\t<s>\t", data.decode())) == 1
    again = read_arpa(write("m.arpa", data))
    assert [distribution(again, one)[other] for one, other in pairwise(words)] == [1] * 4


def test_classes_do_not_fit_the_format():
    with pytest.raises(StudioError, match="cannot hold"):
        written(train(["a b"], 2, CLASS_BASED))
