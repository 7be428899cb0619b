"""Skip-gram beside gensim in its fastest mode, both from the same file with the same settings and threads."""

import os
from functools import partial
from pathlib import Path

from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath

from benchmarks.common import Inputs, report, report_race, sample_lines, timed
from nlpstudio.core.corpus.loading import load_corpus
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.embeddings.training import train_skipgram

_THREADS = min(os.cpu_count() or 1, 8)


def run(inputs: Inputs) -> None:
    sample = inputs.scratch / "sample.txt"
    sample.write_text("".join(sample_lines()), encoding="utf-8")
    for path in filter(None, (sample, inputs.large)):
        trained: dict[str, KeyedVectors] = {}
        _ours(path, trained)
        ours, theirs = timed(partial(_ours, path, trained), partial(_gensim, path, trained), rounds=1)
        report_race(f"Skip-gram on {path.name}, {_THREADS} threads", ours, "gensim", theirs, "4x")
        for name, vectors in trained.items():
            pairs = [vectors.evaluate_word_pairs(datapath(f))[1][0] for f in ("wordsim353.tsv", "simlex999.txt")]
            analogies = vectors.evaluate_word_analogies(datapath("questions-words.txt"), restrict_vocab=30_000)[0]
            report(f"  {name}: WordSim-353, SimLex-999, analogies", f"{pairs[0]:.3f}, {pairs[1]:.3f}, {analogies:.3f}")


def _ours(path: Path, trained: dict[str, KeyedVectors]) -> None:
    sentences = load_corpus([path], CountingOptions(tokenized=True)).sentences
    vectors = train_skipgram(sentences, TrainingSettings(threads=_THREADS))
    trained["ours"] = KeyedVectors(vectors.matrix.shape[1])
    trained["ours"].add_vectors(list(vectors.vocabulary.words), vectors.matrix)


def _gensim(path: Path, trained: dict[str, KeyedVectors]) -> None:
    trained["gensim"] = Word2Vec(corpus_file=str(path), sg=1, workers=_THREADS).wv
