"""word2vec and GloVe."""

import threading
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from numba.core import event

from nlpstudio.core.corpus.loading import corpus_from_text
from nlpstudio.core.embeddings.history import Glimpse, History, recall, remember
from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.embeddings.trainers import cooccurrence
from nlpstudio.core.embeddings.trainers.glove import train_tile, weighting
from nlpstudio.core.embeddings.trainers.sampling import Sampler
from nlpstudio.core.embeddings.trainers.trainer import TrainingText
from nlpstudio.core.embeddings.trainers.updates import Paths, train_batch
from nlpstudio.core.embeddings.training import train
from nlpstudio.core.errors import StudioError
from nlpstudio.core.huffman import huffman_tree
from nlpstudio.core.progress import Cancelled, silent
from nlpstudio.core.simd import padded_zeros
from tests.texts import ANIMALS, FOODS, lines, two_topics

WORD2VEC = [{"model": m, "objective": o} for m in ("skipgram", "cbow") for o in ("negative", "hierarchical")]
KINDS = [*WORD2VEC, {"model": "glove"}]


@pytest.fixture(scope="module")
def corpus():
    return corpus_from_text(two_topics())


def sampler(corpus, **changes):
    settings = TrainingSettings(**changes)
    return Sampler(TrainingText.of(corpus.sentences, settings), settings)


def random_matrix(rows, seed, dimensions=100):
    matrix = padded_zeros(rows, dimensions)
    matrix[:, :dimensions] = np.random.default_rng(seed).normal(0, 0.2, (rows, dimensions))
    return matrix


def textbook_update(inputs, outputs, batch, tree, cbow, rate):
    for centre, (window, targets) in enumerate(zip(batch.windows, batch.targets, strict=True)):
        if tree:
            rows = np.array(tree.path(targets[0])[:-1]) - tree.outcomes
            labels = np.array([int(bit) for bit in tree.code(targets[0])])
        else:
            rows = np.append(targets[0], targets[targets != targets[0]])
            labels = np.arange(len(rows)) == 0
        context, block = [batch.words[place] for place in range(*window) if place != centre], outputs[rows]
        for given in [context] * bool(context) if cbow else [[word] for word in context]:
            hidden = inputs[given].mean(axis=0)
            errors = rate * (labels - 1 / (1 + np.exp(-block @ hidden)))
            np.add.at(inputs, given, errors @ block)
            block = block + np.outer(errors, hidden)
        np.add.at(outputs, rows, block - outputs[rows])


@pytest.mark.parametrize("dimensions", [100, 130])
@pytest.mark.parametrize("kind", [*WORD2VEC, {"num_skips": 2}, {"negatives": 3}], ids=str)
def test_the_kernels_equal_the_textbook_update(corpus, kind, dimensions):
    batch, cbow = sampler(corpus, subsampling=0, **kind).draw(0, 60, seed=1), kind.get("model") == "cbow"
    tree = huffman_tree(corpus.counts * 1.0) if kind.get("objective") == "hierarchical" else None
    inputs, outputs = (random_matrix(len(corpus.counts), seed, dimensions) for seed in (0, 1))
    before, expected = inputs.copy(), (inputs.astype(float), outputs.astype(float))
    textbook_update(*expected, batch, tree, cbow, 0.01)
    train_batch(inputs, outputs, batch, tree and Paths.through(tree), (0.01, 0.01), cbow=cbow)
    assert np.abs(inputs - before).max() > 0.02
    assert np.abs(inputs - expected[0]).max() < 1e-3
    assert np.abs(outputs - expected[1]).max() < 1e-3


@pytest.mark.parametrize("model", ["skipgram", "cbow", "glove"])
def test_a_new_size_compiles_nothing(corpus, model):
    train(corpus.sentences, TrainingSettings(model=model, dimensions=20, negatives=2, epochs=1))
    with event.install_recorder("numba:compile") as compilations:
        for dimensions, negatives in ((40, 2), (700, 17)):
            train(corpus.sentences, TrainingSettings(model=model, dimensions=dimensions, negatives=negatives, epochs=1))
    assert compilations.buffer == []


def test_windows_stay_within_their_sentence(corpus):
    batch = sampler(corpus, subsampling=0, window=3).draw(3, 3000, seed=1)
    assert batch.words[:2997].tolist() == batch.targets[:, 0].tolist() == corpus.sentences.ids[3:3000].tolist()
    sentence = np.searchsorted(corpus.sentences.starts, np.arange(3, 3000), side="right")
    assert (sentence[batch.windows[:, 0]] == sentence[batch.windows[:, 1] - 1]).all()
    assert set((np.arange(len(sentence)) - batch.windows[:, 0]).tolist()) == {0, 1, 2, 3}


def test_num_skips_draws_two_of_the_four_pairs_evenly():
    text, settings = lines(*["a b c d e f"] * 1200), TrainingSettings(window=2, num_skips=2, subsampling=0)
    batch = Sampler(TrainingText.of(text, settings), settings).draw(0, len(text.ids), seed=1)
    drawn = ["".join(text.vocabulary.words[w] for w in batch.words[slice(*window)]) for window in batch.windows]
    assert set(drawn[::6]) == {"bc"}
    around_c = Counter(drawn[2::6])
    assert set(around_c) == {"ab", "ad", "ae", "bd", "be", "de"}
    assert list(around_c.values()) == pytest.approx([200] * 6, rel=0.2)


def test_negatives_and_subsampling_follow_their_formulas(corpus):
    negatives = sampler(corpus, subsampling=0, negatives=20).draw(0, corpus.size, seed=1).targets[:, 1:].ravel()
    noise = corpus.counts**0.75
    assert np.bincount(negatives) / len(negatives) == pytest.approx(noise / noise.sum(), rel=0.06)
    kept = sampler(corpus, subsampling=0.02).draw(0, corpus.size, seed=1).targets[:, 0]
    ratio = 0.02 * corpus.size / corpus.counts[0]
    assert np.sum(kept == 0) / corpus.counts[0] == pytest.approx(ratio**0.5 + ratio, rel=0.06)


def counted_pairs(sentences, window, min_count):
    text = TrainingText.of(sentences, TrainingSettings(min_count=min_count))
    words = sentences.vocabulary.subset(text.kept).words
    tiles = [tile for strip in cooccurrence.count_pairs(text, window, 1, silent) for tile in strip]
    cells = [((words[i], words[j]), x) for t in tiles for i, j, x in zip(t.rows, t.columns, t.counts, strict=True)]
    assert len(dict(cells)) == len(cells)
    return dict(cells)


def test_cooccurrences_by_hand():
    # x is too rare, and is dropped before distances are taken.
    assert counted_pairs(lines("a b x a", "b"), 2, 2) == {("a", "b"): 2, ("b", "a"): 2, ("a", "a"): 1}
    assert weighting(np.array([0, 1, 16, 99.0]), 16).tolist() == [0, 0.125, 1, 1]


def test_tiles_hold_the_textbook_counts(corpus, monkeypatch):
    monkeypatch.setattr(cooccurrence, "_PAIRS_A_TILE", 1000)
    expected = Counter()
    for words in map(corpus.sentences.words, range(len(corpus.sentences))):
        for i, j in np.ndindex(len(words), len(words)):
            if 0 < abs(i - j) <= 3:
                expected[words[i], words[j]] += 1 / abs(i - j)
    assert counted_pairs(corpus.sentences, 3, 1) == pytest.approx(expected)


def test_the_glove_kernel_equals_adagrad_on_the_textbook_loss():
    random, settings = np.random.default_rng(0), TrainingSettings(model="glove")
    tile = cooccurrence.Tile(*random.integers(5, size=(2, 40), dtype=np.int32), 20 * random.random(40, np.float32))
    vectors, extras = random_matrix(10, 0), np.tile(np.float32([0, 1, 1, 1]), (10, 1))
    expected, biases, squares, bias_squares = vectors.astype(float), np.zeros(10), np.ones(10), np.ones(10)
    for i, j, x in zip(tile.rows, tile.columns + 5, tile.counts, strict=True):
        slope = min(x / 10, 1) ** 0.75 * (expected[i] @ expected[j] + biases[i] + biases[j] - np.log(x))
        gradients = slope * expected[[j, i]]
        squares[[i, j]] += (gradients**2).sum(axis=1) / 100
        bias_squares[[i, j]] += slope**2
        expected[[i, j]] -= settings.rate * gradients / np.sqrt(squares[[i, j], None])
        biases[[i, j]] -= settings.rate * slope / np.sqrt(bias_squares[[i, j]])
    train_tile(vectors, extras, tile, settings)
    assert np.abs(vectors - expected).max() < 1e-4
    assert extras[:, 0] == pytest.approx(biases, abs=1e-4)


@pytest.mark.parametrize("kind", [*KINDS, {"num_skips": 2}], ids=str)
def test_the_loss_falls_and_words_in_like_company_become_neighbours(corpus, kind):
    moments = []
    settings = TrainingSettings(epochs=30, threads=2, subsampling=0, **kind)
    vectors = train(corpus.sentences, settings, watch=moments.append).vectors
    for group in (ANIMALS, FOODS):
        nearest = vectors.words(vectors.neighbours(vectors.vocabulary.index[group[0]], 30).ids)
        if settings.model == "glove":  # its sum of two vectors also brings near the words that a word occurs with
            nearest = [word for word in nearest if word in ANIMALS + FOODS]
        assert set(nearest[:4]) == set(group)
    assert [moments[0].share, moments[-1].share, moments[-1].words] == [0, 1, 30 * corpus.size]
    assert moments[-1].loss < 0.9 * moments[0].loss


def test_the_untrained_loss_is_a_coin_toss_for_each_question():
    moments = []
    train(lines(*["a b c d"] * 5), TrainingSettings(objective="hierarchical"), watch=moments.append)
    assert moments[0].loss == pytest.approx(2 * np.log(2))


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_one_thread_and_a_seed_reproduce_a_run_watched_or_not(corpus, kind):
    first, again, other = (
        train(corpus.sentences, TrainingSettings(threads=1, seed=seed, **kind), watch=watch).vectors.matrix
        for seed, watch in ((1, None), (1, lambda _: None), (2, None))
    )
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.parametrize("model", ["skipgram", "glove"])
def test_cancelling_ends_every_thread(corpus, model):
    def cancel(share, activity):
        if activity.startswith("Training"):
            raise Cancelled

    before = threading.active_count()
    with pytest.raises(Cancelled):
        train(corpus.sentences, TrainingSettings(epochs=1000, threads=3, model=model), cancel)
    assert threading.active_count() == before


def test_a_toy_text_is_not_thinned_to_nothing():
    text = [f"the {pet} {act}" for pet in ("cat", "dog") for act in ("chased a ball", "ate its food")]
    text += [f"the {ruler} {act}" for ruler in ("king", "queen") for act in ("wore a crown", "ruled his land")]
    assert train(lines(*text), TrainingSettings(epochs=50)).vectors.lengths.min() > 0.2


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_tiny_texts_train_or_say_why_not(kind):
    assert train(lines("a b c"), TrainingSettings(**kind), watch=lambda _: None).vectors.matrix.shape == (3, 100)
    repeated = train(lines("a b " * 2000), TrainingSettings(window=50, subsampling=0, epochs=20, **kind))
    assert np.isfinite(repeated.vectors.lengths).all()
    for text, settings, cause in [
        (["a a"], {}, "longer text"),
        (["a b"], {"min_count": 2}, "Lower the minimum count"),
        (["a", "b"], {}, "single word"),
        (["a x", "a y", "b z", "b"], {"min_count": 2}, "share a sentence"),
        (["a b"], {"subsampling": float("nan")}, "Subsampling must be"),
    ]:
        with pytest.raises(StudioError, match=cause):
            train(lines(*text), TrainingSettings(**settings, **kind))


def test_a_run_is_recalled_only_if_whole_and_of_the_same_text_and_settings(corpus, home):
    settings, glimpses = TrainingSettings(), []
    run = train(corpus.sentences, settings, watch=lambda moment: glimpses.append(Glimpse.of(moment, "the", 0)))
    assert recall(corpus.sentences, settings) is None
    remember(corpus.sentences, run.vectors, history := History(settings, tuple(glimpses)))
    vectors, recalled = recall(corpus.sentences, settings)
    assert (vectors.matrix == run.vectors.matrix).all()
    assert (vectors.vocabulary.words, recalled) == (run.vectors.vocabulary.words, history)
    assert recall(corpus.sentences, replace(settings, seed=2)) is None
    assert recall(corpus.sentences.split(0.1, 0)[0], settings) is None
    (path,) = (home / "cache").iterdir()
    whole = path.read_bytes()
    for damaged in (b"", whole[:500], whole[:3000] + b"damage" + whole[3006:]):
        path.write_bytes(damaged)
        assert recall(corpus.sentences, settings) is None


def test_time_left_ignores_a_slow_start():
    glimpses = (Glimpse(share, 0, seconds, 1, "", (), ()) for share, seconds in ((0, 0), (0.1, 30), (0.4, 33)))
    assert History(TrainingSettings(), tuple(glimpses)).seconds_left == pytest.approx(6)
