"""The NNLM and RNNLM."""

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from nlpstudio.core.corpus.loading import corpus_from_text
from nlpstudio.core.embeddings.neural.bench import RARE, Bench, NeuralSettings
from nlpstudio.core.embeddings.neural.contest import compete
from nlpstudio.core.embeddings.neural.networks import Examples, FeedForward, Recurrent
from nlpstudio.core.embeddings.neural.storage import contest_as_plain, contest_from_plain
from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.recipes import Recipe
from nlpstudio.core.lm.stream import END, START
from tests.texts import ANIMALS, lines, two_topics

STREAM = np.array([START, 3, 4, 3, 5, END, START, 5, END, START, 4, 4, 3, 5, END])


def small_network(kind):
    random = np.random.default_rng(0)
    network = FeedForward(np.ones(6), 3, 4, 2, random) if kind == "NNLM" else Recurrent(np.ones(6), 3, 4, random)
    network.weights = {name: random.normal(0, 0.7, values.shape) for name, values in network.weights.items()}
    return network


def test_histories_stop_at_the_start_of_the_sentence():
    examples = Examples.of(STREAM, 2)
    assert examples.targets[:7].tolist() == [3, 4, 3, 5, END, 5, END]
    expected = [[START, START], [START, 3], [3, 4], [4, 3], [3, 5], [START, START], [START, 5]]
    assert examples.histories[:7].tolist() == expected


@pytest.mark.parametrize("kind", ["NNLM", "RNNLM"])
def test_every_gradient_equals_the_finite_difference(kind):
    network, random = small_network(kind), np.random.default_rng(1)
    batch = Examples.of(STREAM, 2).take(np.arange(12).reshape(2, 6).T[1:])
    given = batch, random.normal(size=(2, 4)), 1.25 * (random.random((5, 2, 4)) > 0.2)
    gradients = network.gradients(*given)[1]
    assert gradients.keys() == network.weights.keys()
    for name, values in network.weights.items():
        numeric = np.empty_like(values)
        for place in np.ndindex(values.shape):
            losses = []
            for change in (1e-6, -2e-6, 1e-6):
                values[place] += change
                losses.append(network.gradients(*given)[0])
            numeric[place] = (losses[0] - losses[1]) / 2e-6
        assert np.abs(numeric).max() > 0.01
        assert gradients[name] == pytest.approx(numeric, abs=1e-7), name


@pytest.mark.parametrize("kind", ["NNLM", "RNNLM"])
def test_probabilities_equal_the_textbook_forward_pass(kind):
    network, stream, expected = small_network(kind), np.tile(STREAM, 60), []  # longer than is scored at once
    weights = network.weights
    for word in stream:
        if word == START:
            history, hidden = [START, START], np.zeros(4)
            continue
        vectors = weights["vectors"][history[-2:]]
        inputs = vectors.ravel() if kind == "NNLM" else np.append(vectors[-1], hidden)
        hidden = np.tanh(inputs @ weights["hidden"] + weights["hidden_bias"])
        scores = np.exp(hidden @ weights["output"] + weights["output_bias"])
        expected.append(scores[word] / scores.sum())
        history.append(word)
    assert network.probabilities(Examples.of(stream, 2)) == pytest.approx(expected)


def test_the_networks_match_kneser_ney_where_the_best_perplexity_is_known():
    bench = Bench(corpus_from_text(two_topics()).sentences, NeuralSettings(hidden=60, epochs=8))
    contest = compete(bench)
    entries = {entry.name: entry for entry in contest.entries}
    best = (2 * 4 * 3 * 2) ** (1 / 7)  # 48 sentences, equally likely, of six words and an end
    for name in ("NNLM", "RNNLM", "Kneser-Ney"):
        assert contest.perplexity(entries[name].bits) == pytest.approx(best, rel=0.04)
    scores = bench.experiment.evaluate(bench.experiment.fit(Recipe(order=4)).model)
    assert (scores.tokens, scores.bits) == pytest.approx((contest.tokens[2], entries["Kneser-Ney"].bits))
    words = contest.vocabulary
    assert entries["NNLM"].parameters == words * 100 + 301 * 60 + 61 * words
    assert entries["RNNLM"].parameters == words * 100 + 161 * 60 + 61 * words
    for vectors in contest.vectors.values():
        assert set(vectors.words(vectors.neighbours(vectors.vocabulary.index["cat"], 3).ids)) == set(ANIMALS)
    again = contest_from_plain(contest_as_plain(contest))
    assert again.entries == contest.entries
    assert (again.vectors["NNLM"].matrix == contest.vectors["NNLM"].matrix).all()


def test_rare_words_are_one_word_and_long_texts_are_drawn_from():
    text = " ".join(f"w{n % 30} once{n}" for n in range(5000))
    bench = Bench(lines(text), NeuralSettings(tokens=2000, words=10))
    assert bench.vocabulary.words[13:] == (RARE,)
    assert [len(part) for part in (bench.training, bench.held_out, bench.test)] == [8 * 201, 201, 201]


def test_three_sentences_are_the_least():
    threads = threadpool_info()
    contest = compete(Bench(lines("a b", "c d", "e f"), NeuralSettings(epochs=1)))
    assert all(each in threadpool_info() for each in threads)
    assert all(1 < contest.perplexity(entry.bits) < 1000 for entry in contest.entries if entry.bits)
    with pytest.raises(StudioError, match="three sentences"):
        Bench(lines("a b", "c d"), NeuralSettings())
