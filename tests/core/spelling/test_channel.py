import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpstudio.core.alignment.table import align
from nlpstudio.core.corpus.loading import corpus_from_text
from nlpstudio.core.lm.packed import PackedModel
from nlpstudio.core.spelling.channel import AT_END, AT_START, INSIDE, Channel, english_channel
from nlpstudio.core.spelling.errors import Error, as_slips, parse_errors
from nlpstudio.core.spelling.evaluation import inject_typos, score
from nlpstudio.core.spelling.general import general_english
from nlpstudio.core.spelling.learning import count_slips, estimate, retrain
from nlpstudio.core.spelling.letters import Letters
from nlpstudio.core.spelling.lexicon import english

WORDS = st.text("aehtsior' é", min_size=1, max_size=8) | st.sampled_from(
    ["there", "their", "they're", "taught", "teached"]
)


def quick_costs(channel, words, typed):
    """As the second of two typed words, which must not affect each other."""
    bounds = np.array([0, 1, len(words) + 1])
    return channel.matches(["phottto\n", typed]).costs_of(Letters.of(["photo", *words]), bounds)[1:]


@given(st.lists(WORDS, min_size=1, max_size=4), WORDS)
def test_the_quick_costs_are_those_of_the_alignment(words, typed):
    channel = english_channel()
    words = [each for word in words for each in (word, word + words[0], word)]  # they share rows of the table
    assert quick_costs(channel, words, typed) == pytest.approx([align(word, typed, channel).distance for word in words])


def test_a_rule_holds_only_at_its_place():
    channel = Channel.of({("ph", "f"): np.array([0, math.exp(-2), 0, 0]), ("e", ""): np.array([0, 0, math.exp(-1), 0])})
    assert align("phone", "fon", channel).distance == 3
    assert align("graphs", "grafs", channel).distance == 24  # two edits that were never seen


def test_slips_are_counted_with_their_neighbours_and_places():
    counts = count_slips([("the", "teh"), ("cat", "kat"), ("cat", "ca"), ("same", "same")])
    assert counts.slips["he", "eh"][AT_END] == counts.slips["ca", "ka"][AT_START] == counts.slips["t", ""][AT_END] == 1
    assert counts.chances["t"].tolist() == [0, 1, 2, 0]
    anywhere = 1 / (2 + 30)  # one slip in two chances, and no prior
    assert estimate(counts, {})["c", "k"][[INSIDE, AT_START]] == pytest.approx([anywhere, (1 + 40 * anywhere) / 42])


def test_retraining_learns_the_new_slip_and_keeps_the_old_ones():
    before = english_channel()
    after = Channel.from_arrays(retrain(before, [("little", "liqqle"), ("water", "waqer")] * 20).arrays)
    assert align("butter", "buqqer", after).distance < align("butter", "buqqer", before).distance - 8
    assert align("phony", "fony", after).distance == pytest.approx(align("phony", "fony", before).distance, abs=0.5)


def test_a_packed_model_backs_off_by_what_is_left():
    unigrams = np.arange(3), np.arange(3), np.array([0.5, 0.3, 0.2])
    bigrams = np.array([0, 1]), np.array([1, 2]), np.array([0.65, 0.6])
    model = PackedModel.of([unigrams, bigrams, (np.array([0]), np.array([2]), np.array([0.9]))])
    expected = [0.5, 0.65, 0.9, 0.5, 0.35 / 0.7 * 0.5, 0.65, 0.1 / 0.4 * 0.4 / 0.8 * 0.3]
    assert model.score(np.array([0, 1, 2, 0, 0, 1, 1], np.int32)) == pytest.approx(expected, rel=0.1)


def test_general_english_is_a_distribution():
    model = general_english()
    for words in (["one", "of"], ["purple", "zzz"]):
        assert model.distribution(model.history(words)).sum() == pytest.approx(1, abs=0.05)


def test_scores_count_ranks(suggester):
    [found] = score(
        [Error("teh", "The"), Error("teh", suggester.suggest("teh")[2].text), Error("teh", "giraffe")], [suggester]
    )
    assert (found.hits(), found.hits(5), found.firsts) == (1, 2, ["the"] * 3)


def test_injected_typos_are_seeded_non_words_in_their_sentences(suggester):
    sentences = corpus_from_text("Seven green bottles stand against that wall. " * 30).sentences
    errors = inject_typos(sentences, suggester, 25, seed=1)
    assert errors == inject_typos(sentences, suggester, 25, seed=1)
    assert len(errors) == 25
    for each in errors:
        assert not suggester.accepts(each.typed)
        assert f"{each.left} {each.meant} {each.right}".strip() == "seven green bottles stand against that wall"


def stored(meant, typed, steps=None):
    sides = {"meant": meant, "typed": typed}
    arrays = {name: np.frombuffer("\n".join(side).encode(), np.uint8) for name, side in sides.items()}
    return {**arrays, "steps": np.full((len(meant), 4), 20, np.uint8) if steps is None else steps}


@pytest.mark.parametrize(
    "arrays",
    [
        stored([""], [""]),
        stored(["ab"], [""]),
        stored([""], ["ab"]),
        stored(["a"], ["a"]),
        stored(["a", "a"], ["b", "b"]),
        stored(["a", "a"], ["c", "b"]),
        stored(["a" * 13], ["b"]),
        stored(["a"], ["b", "c"]),
        stored(["a"], ["b"], np.zeros((1, 4), np.uint8)),
        stored(["a"], ["b"], np.full((1, 4), -1.5)),
        stored(["a"], ["b"], np.ones(4, np.uint8)),
        stored(["a"], ["b"]) | {"meant": 10**12},
    ],
)
def test_a_malformed_stored_channel_is_refused(arrays):
    with pytest.raises((ValueError, TypeError)):
        Channel.from_arrays(arrays)


def test_a_retrained_channel_can_be_stored():
    errors = parse_errors("a", "typed,meant\nc\0t,ct\nкат,кот\nab,abcde\nalot,a lot\n", english())
    channel = retrain(Channel.from_arrays(stored(["a"], ["b"])), as_slips(errors))
    assert Channel.from_arrays(channel.arrays).meant.tolist() == channel.meant.tolist()


def test_the_table_agrees_with_the_corrector_where_a_vowel_sign_is_mistyped():
    channel = retrain(Channel.from_arrays(stored(["a"], ["b"])), [("किताब", "कीताब")] * 30)
    [cost] = quick_costs(channel, ["दिन"], "दीन")
    assert align("दिन", "दीन", channel).distance == pytest.approx(cost)
    assert cost < 3
