"""Sentences as a model sees them: one array of its own word ids, with sentence boundaries."""

from collections.abc import Iterable

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.kernels import kernel

UNKNOWN, START, END = range(3)
# Not `<s>` and so on, which a text may contain as ordinary words.
MARKERS = ("⟨unk⟩", "⟨s⟩", "⟨/s⟩")


def model_vocabulary(sentences: Sentences) -> Vocabulary:
    """The markers, then the words that occur in these sentences."""
    occurs = np.zeros(len(sentences.vocabulary), np.bool_)
    occurs[sentences.ids] = True
    return Vocabulary((*MARKERS, *sentences.vocabulary.subset(np.flatnonzero(occurs)).words))


def model_ids(vocabulary: Vocabulary, words: Iterable[str]) -> Ints:
    ids = vocabulary.ids(words)
    ids[ids < len(MARKERS)] = UNKNOWN
    return ids


def stream_bounds(sentences: Sentences) -> Ints:
    """Where each sentence's START is in the stream, then the stream's length."""
    return sentences.starts + 2 * np.arange(len(sentences) + 1)


def as_stream(sentences: Sentences, vocabulary: Vocabulary) -> Ints:
    """START, words, END for each sentence in turn."""
    return translated_stream(sentences.ids, sentences.starts, model_ids(vocabulary, sentences.vocabulary.words))


def translated_stream(ids: Ints, starts: Ints, translation: Ints) -> Ints:
    """`as_stream` for the sentences between some `starts`, given the model's id for each of theirs."""
    stream = np.empty(starts[-1] - starts[0] + 2 * (len(starts) - 1), np.int32)
    _fill(ids, starts, translation, stream)
    return stream


@kernel
def _fill(ids: Ints, starts: Ints, translation: Ints, stream: Ints) -> None:
    for sentence in range(len(starts) - 1):
        shift = 2 * sentence + 1 - starts[0]
        stream[starts[sentence] + shift - 1], stream[starts[sentence + 1] + shift] = START, END
        for word in range(starts[sentence], starts[sentence + 1]):
            stream[np.uint64(word + shift)] = translation[np.uint32(ids[np.uint64(word)])]
