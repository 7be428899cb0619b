import pytest

from nlpstudio.core.corpus.loading import corpus_from_text, load_corpus, recount
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.progress import Cancelled
from tests.texts import lines


def counts(corpus):
    return list(zip(corpus.vocabulary.words, corpus.counts.tolist(), strict=True))


def test_words_are_ranked_by_count_then_by_first_appearance():
    corpus = corpus_from_text("A dog, the cat. The end!")
    assert counts(corpus) == [("the", 2), ("a", 1), ("dog", 1), ("cat", 1), ("end", 1)]
    assert (corpus.size, len(corpus.sentences)) == (6, 2)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (CountingOptions(lower_case=False), [("Go", 1), ("go", 1)]),
        (CountingOptions(punctuation=True), [("go", 2), (",", 1), ("!", 1)]),
        (CountingOptions(tokenized=True), [("Go,", 1), ("go!", 1)]),
    ],
)
def test_recounting_equals_counting_afresh(options, expected):
    again = recount(corpus_from_text("Go, go!"), options)
    assert counts(again) == counts(corpus_from_text("Go, go!", options)) == expected
    assert counts(recount(again, CountingOptions())) == [("go", 2)]


def test_a_sentence_never_runs_into_the_next_document(write):
    corpus = load_corpus([write("a.txt", "No stop here"), write("b.txt", "nor here.")])
    assert corpus.sentences.lengths.tolist() == [3, 2]


def test_the_sample_has_its_metadata():
    corpus = load_corpus()
    assert corpus.source.metadata(0) == {"year": "1790", "president": "George Washington", "party": "Nonpartisan"}
    assert len(corpus.documents) == 249
    assert corpus.vocabulary.words[:2] == ("the", "of")


def test_loading_can_be_cancelled():
    def stop_halfway(share, activity):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        load_corpus(progress=stop_halfway)


def test_a_split_is_seeded_and_loses_nothing():
    sentences = lines(*(f"w{i} x" for i in range(50)))
    training, held_out = sentences.split(0.1, seed=3)
    assert (len(training), len(held_out)) == (45, 5)
    assert len({side.words(i)[0] for side in (training, held_out) for i in range(len(side))}) == 50
    assert held_out.ids.tolist() == sentences.split(0.1, seed=3)[1].ids.tolist()
    assert held_out.ids.tolist() != sentences.split(0.1, seed=4)[1].ids.tolist()
