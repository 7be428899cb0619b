"""Sentences as a model sees them: one array of its own word ids, with sentence boundaries."""

from collections.abc import Iterable

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.corpus.vocabulary import Vocabulary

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
    bounds = stream_bounds(sentences)
    stream = np.zeros(bounds[-1], np.int32)
    stream[bounds[:-1]], stream[bounds[1:] - 1] = START, END
    stream[stream == 0] = model_ids(vocabulary, sentences.vocabulary.words)[sentences.ids]
    return stream
