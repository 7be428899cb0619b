import io
import threading

import numpy as np
import pytest

from nlpstudio.core.corpus.loading import corpus_from_text
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.embeddings.formats import write_word2vec_text
from nlpstudio.core.embeddings.projection import principal_components
from nlpstudio.core.embeddings.sampling import Sampler
from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.embeddings.skipgram import train_batch
from nlpstudio.core.embeddings.training import train_skipgram
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Cancelled
from nlpstudio.core.simd import padded_zeros
from tests.texts import ANIMALS, FOODS, lines, two_topics


@pytest.fixture(scope="module")
def corpus():
    return corpus_from_text(two_topics())


def sampler(corpus, **settings):
    return Sampler(corpus.sentences, np.arange(len(corpus.counts)), corpus.counts, TrainingSettings(**settings))


def textbook_update(inputs, outputs, batch, rate):
    for centre, ((first, last), targets) in enumerate(zip(batch.windows, batch.targets, strict=True)):
        labels, block = np.arange(len(targets)) == 0, outputs[targets]
        for word in (batch.words[place] for place in range(first, last) if place != centre):
            errors = rate * (labels - 1 / (1 + np.exp(-block @ inputs[word])))
            errors[~labels & (targets == targets[0])] = 0
            inputs[word], block = inputs[word] + errors @ block, block + np.outer(errors, inputs[word])
        np.add.at(outputs, targets, block - outputs[targets])


@pytest.mark.parametrize("dimensions", [7, 100])
def test_the_kernel_equals_the_textbook_update(corpus, dimensions):
    batch = sampler(corpus, subsampling=0).draw(0, 60, seed=1)
    inputs, outputs = (padded_zeros(len(corpus.counts), dimensions) for _ in range(2))
    inputs[:, :dimensions], outputs[:, :dimensions] = np.random.default_rng(0).normal(
        0, 0.2, (2, len(inputs), dimensions)
    )
    before, expected = inputs.copy(), (inputs.astype(float), outputs.astype(float))
    textbook_update(*expected, batch, 0.01)
    train_batch(inputs, outputs, batch, (0.01, 0.01))
    assert np.abs(inputs - before).max() > 0.02
    assert inputs == pytest.approx(expected[0], abs=1e-3)
    assert outputs == pytest.approx(expected[1], abs=1e-3)


def test_windows_stay_within_their_sentence(corpus):
    batch = sampler(corpus, subsampling=0, window=3).draw(3, 3000, seed=1)
    assert batch.words.tolist() == batch.targets[:, 0].tolist() == corpus.sentences.ids[3:3000].tolist()
    sentence = np.searchsorted(corpus.sentences.starts, np.arange(3, 3000), side="right")
    assert (sentence[batch.windows[:, 0]] == sentence[batch.windows[:, 1] - 1]).all()
    assert set((np.arange(len(sentence)) - batch.windows[:, 0]).tolist()) == {0, 1, 2, 3}


def test_negatives_and_subsampling_follow_their_formulas(corpus):
    negatives = sampler(corpus, subsampling=0, negatives=20).draw(0, corpus.size, seed=1).targets[:, 1:].ravel()
    noise = corpus.counts**0.75
    assert np.bincount(negatives) / len(negatives) == pytest.approx(noise / noise.sum(), rel=0.06)
    kept = sampler(corpus, subsampling=0.02).draw(0, corpus.size, seed=1).words
    ratio = 0.02 * corpus.size / corpus.counts[0]
    assert np.sum(kept == 0) / corpus.counts[0] == pytest.approx(ratio**0.5 + ratio, rel=0.06)


@pytest.mark.parametrize("threads", [1, 2])
def test_words_in_like_company_become_neighbours(corpus, threads):
    vectors = train_skipgram(corpus.sentences, TrainingSettings(epochs=10, threads=threads, subsampling=0))
    for group in (ANIMALS, FOODS):
        found = vectors.neighbours(vectors.vocabulary.index[group[0]], 3)
        assert {vectors.vocabulary.words[word] for word in found.ids} == set(group)


def test_a_toy_text_is_not_thinned_to_nothing():
    text = [f"the {pet} {act}" for pet in ("cat", "dog") for act in ("chased a ball", "ate its food")]
    text += [f"the {ruler} {act}" for ruler in ("king", "queen") for act in ("wore a crown", "ruled his land")]
    vectors = train_skipgram(lines(*text), TrainingSettings(epochs=50))
    assert vectors.lengths.min() > 0.2


def test_one_thread_and_a_seed_reproduce_a_run(corpus):
    first, again, other = (
        train_skipgram(corpus.sentences, TrainingSettings(threads=1, seed=s)).matrix for s in (1, 1, 2)
    )
    assert (first == again).all()
    assert (first != other).any()


def test_cancelling_ends_every_thread(corpus):
    def cancel(share, activity):
        if activity.startswith("Training"):
            raise Cancelled

    before = threading.active_count()
    with pytest.raises(Cancelled):
        train_skipgram(corpus.sentences, TrainingSettings(epochs=1000, threads=3), cancel)
    assert threading.active_count() == before


def test_tiny_texts_train_or_say_why_not():
    assert train_skipgram(lines("a b c"), TrainingSettings()).matrix.shape == (3, 100)
    repeated = train_skipgram(lines("a b " * 2000), TrainingSettings(window=50, subsampling=0, epochs=20))
    assert np.isfinite(repeated.lengths).all()
    for text, settings, cause in [
        (["a a"], {}, "longer text"),
        (["a b"], {"min_count": 2}, "Lower the minimum count"),
        (["a", "b"], {}, "single word"),
    ]:
        with pytest.raises(StudioError, match=cause):
            train_skipgram(lines(*text), TrainingSettings(**settings))


def test_neighbours_and_saving_by_hand():
    matrix = np.array([[1, 0], [0, 0], [1.6, 1.2], [-1, 0]], np.float32)
    vectors = WordVectors(Vocabulary(["cat", "nil", "café", "anti"]), matrix, np.ones(4, int))
    found = vectors.neighbours(0, 10)
    assert found.ids.tolist() == [0, 2, 1, 3]
    assert found.cosines == pytest.approx([1, 0.8, 0, -1])
    write_word2vec_text(vectors, stream := io.BytesIO())
    assert stream.getvalue().decode().splitlines()[::3] == ["4 2", "café 1.600000 1.200000"]


def test_projection_keeps_distances_within_a_plane():
    projection = principal_components(np.array([[2.0, 0, 0], [0, 0, 3], [-1, 0, 0]]))
    assert sum(projection.explained) == pytest.approx(1)
    assert np.linalg.norm(projection.points[0] - projection.points[1:], axis=1) == pytest.approx([2**0.5, 2])
