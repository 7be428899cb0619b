"""Tokenizing and counting, beside scikit-learn."""

from functools import partial

from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.common import Inputs, report_race, timed
from nlpstudio.core.corpus.loading import build_corpus
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.corpus.sample import read_sample
from nlpstudio.core.text.readers import read_paths


def run(inputs: Inputs) -> None:
    for reading in [read_sample(), *([read_paths([inputs.large])] if inputs.large else [])]:
        texts = [document.utf8.decode() for document in reading.documents]
        count = partial(build_corpus, reading, CountingOptions())
        tokens = count().size
        ours, theirs = timed(count, partial(CountVectorizer().fit_transform, texts))
        report_race(f"Tokenize and count {tokens:,} tokens", ours, "CountVectorizer", theirs, "3x")
