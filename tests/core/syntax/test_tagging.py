import itertools
import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlpstudio.core.errors import StudioError
from nlpstudio.core.syntax.tagging.counts import TagCounts, english
from nlpstudio.core.syntax.tagging.evaluation import evaluate
from nlpstudio.core.syntax.tagging.model import Settings, TrainedHmm
from nlpstudio.core.syntax.tagging.sentences import TaggedSentences
from nlpstudio.core.syntax.tagging.trellis import Trellis
from nlpstudio.core.syntax.tagging.viterbi import tag_text
from nlpstudio.core.syntax.tagging.written import read_model
from nlpstudio.core.syntax.typed import typed_words
from nlpstudio.core.text.documents import Annotation

GIVEN = """START -> N [0.8] | V [0.2]
N -> N [0.1] | V [0.6] | END [0.3]
V -> N [0.5] | END [0.5]
N -> 'fish' [0.7] | 'swim' [0.3]
V -> 'fish' [0.4] | 'swim' [0.6]"""


def tags_of(model, sentence):
    return " ".join(model.tags.words[tag] for tag in Trellis(model, typed_words(sentence, model.words.index)).path)


def sentences(*lines):
    words, tags = zip(*(token.split("/") for line in lines for token in line.split()), strict=True)
    return TaggedSentences.of([Annotation(words, tags, [len(line.split()) for line in lines])], "text")


@pytest.mark.parametrize("order", [2, 3])
@pytest.mark.parametrize("unknown", ["wug", "blicks", "Zo"])
def test_an_unknown_word_takes_the_tag_that_its_neighbours_call_for(order, unknown):
    assert tags_of(read_model("the/D dog/N runs/V", order), f"the {unknown} runs") == "D N V"


def test_a_trellis_by_hand():
    trellis = Trellis(read_model(GIVEN, 2), ["fish", "swim"])
    expected = [[0.56, 0.56 * 0.1 * 0.3, 0], [0.08, 0.56 * 0.6 * 0.6, 0], [0, 0, 0.2016 * 0.5]]
    assert np.exp(trellis.scores) == pytest.approx(np.array(expected))
    assert trellis.path == [0, 1]
    assert [(a.previous, math.exp(a.before), a.transition) for a in trellis.arrivals(0, 1)] == [
        (0, pytest.approx(0.56), 0.1),
        (1, pytest.approx(0.08), 0.5),
    ]
    assert Trellis(read_model("START -> A [1]\nA -> 'x' [1]", 2), ["x", "x"]).path == []
    with pytest.raises(StudioError, match="No state emits “fly”"):
        Trellis(read_model(GIVEN, 2), ["Fish", "fly"])


def test_bigram_probabilities_by_hand():
    model = read_model("a/X b/Y\na/X a/X", 2)
    # X is followed once each by X, Y and the end. Alone, those have 3/6, 1/6 and 2/6.
    assert model.transitions.probabilities[0] == pytest.approx([(1 + 3 * p) / 6 for p in (3 / 6, 1 / 6, 2 / 6)])
    assert model.emissions(["a", "b"]).tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize("seed", range(12))
def test_viterbi_finds_the_best_of_all_tag_sequences(seed):
    rng = random.Random(seed)
    lines = [" ".join(f"{rng.choice('abcde')}/{rng.choice('XYZ')}" for _ in range(rng.randint(1, 5))) for _ in range(9)]
    model = read_model("\n".join(lines), 2 + seed % 2)
    steps, edge = model.transitions, len(model.tags)
    assert steps.probabilities.sum(axis=1) == pytest.approx(1)

    def probability(words, tags):
        padded = [edge, edge, *tags, edge]
        moves = (
            steps.probabilities[steps.rows[a, b], c] for a, b, c in zip(padded, padded[1:], padded[2:], strict=False)
        )
        return math.prod(moves) * math.prod(words[place, tag] for place, tag in enumerate(tags))

    texts = [rng.choices(range(6), k=size) for size in (4, 1, 2, 5)]
    together = tag_text(model, "abcdez", np.concatenate(texts), np.array([0, 4, 5, 7, 12]))
    for text, tags in zip(texts, np.split(together, [4, 5, 7]), strict=True):
        emissions = model.emissions(words := ["abcdez"[word] for word in text])
        best = max(probability(emissions, each) for each in itertools.product(range(edge), repeat=len(text)))
        assert probability(emissions, tags) == pytest.approx(best)
        assert math.exp(Trellis(model, words).log_probability) == pytest.approx(best)


def test_the_english_model_uses_context_endings_and_clitics():
    model = TrainedHmm(english(), Settings())
    assert tags_of(model, "They can’t work without work.") == "PRP MD RB VB IN NN ."
    assert tags_of(model, "Zorblat was glorping the snarfs blithily") == "NNP VBD VBG DT NNS RB"


def test_accuracy_and_confusions_leave_out_words_without_tags():
    model = TrainedHmm(TagCounts.of(sentences("the/D dog/N runs/V", "oh/_ the/D")), Settings())
    evaluation = evaluate(model, sentences("the/D wug/N runs/Q", "the/_"))
    assert {name: (s.right, s.total) for name, s in evaluation.scores.items() if name != "baseline"} == {
        "all": (2, 3),
        "known": (1, 2),
        "unknown": (1, 1),
    }
    index = evaluation.tags.index
    assert evaluation.confusion[index["Q"], index["V"]] == 1
    assert [len(each) for each in sentences(*["a/X"] * 30).split(0.1)] == [27, 3]


def test_stored_sentences_come_back_and_damaged_ones_are_refused():
    stored = sentences("the/D dog/N runs/V", "oh/_").stored
    assert tags_of(TrainedHmm(TagCounts.of(TaggedSentences.from_stored(stored)), Settings()), "the wug runs") == "D N V"
    for change in ({"tags": "D"}, {"starts": np.array([0, 9])}, {"word_ids": [1]}, {"words": 3}, {"tag_ids": "x"}):
        with pytest.raises((ValueError, TypeError)):
            TaggedSentences.from_stored(stored | change)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("V -> V [0.2]", "transitions from V add up to 1.2"), ("V -> fly [0]", "quotes"), ("V -> N V [0]", "one state")],
)
def test_errors_in_a_model_name_their_line(line, cause):
    with pytest.raises(StudioError, match=f"^Line 6: .*{cause}"):
        read_model(f"{GIVEN}\n{line}", 2)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"A|\n/_ x", "START -> ", "\nA -> ", "'x'", "[0.5]", "END", "x/A"]), max_size=12))
def test_damaged_models_give_a_message_or_a_trellis(pieces):
    try:
        assert Trellis(read_model("".join(pieces), 3), ["x"]).log_probability <= 0
    except StudioError as error:
        assert str(error)
