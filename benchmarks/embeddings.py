"""Training beside gensim in its fastest mode, both from the same file with the same settings and threads.

With a large text only that is used, and else the sample. EMBEDDING_SEEDS says how many seeds to average (default 1).
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath

from benchmarks.common import Inputs, report, report_race, sample_lines, timed
from nlpstudio.core.corpus.loading import corpus_from_text, load_corpus
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.embeddings.neural.bench import Bench, NeuralSettings
from nlpstudio.core.embeddings.neural.contest import compete
from nlpstudio.core.embeddings.settings import (
    CBOW,
    GLOVE,
    HIERARCHICAL,
    NEGATIVE,
    SKIPGRAM,
    TrainingSettings,
    usual_settings,
)
from nlpstudio.core.embeddings.training import train
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.parallel import THREADS

_TARGETS = {
    (SKIPGRAM, NEGATIVE): "6x",
    (CBOW, NEGATIVE): "3x",
    (SKIPGRAM, HIERARCHICAL): "2.5x",
    (CBOW, HIERARCHICAL): "2.5x",
}
_GENSIMS_RATE = 0.025
_SCORES = "WordSim-353, SimLex-999, analogies"
_GENSIMS_COMMAND = """
import sys
from gensim.models import Word2Vec
_, text, out, threads = sys.argv
Word2Vec(corpus_file=text, sg=0, workers=int(threads)).wv.save_word2vec_format(out)
"""
_STANFORDS = "0.370, 0.151, 0.120 on big.txt"


def run(inputs: Inputs) -> None:
    if not (path := inputs.large):
        (path := inputs.scratch / "sample.txt").write_text("".join(sample_lines()), encoding="utf-8")
    seeds, gensims_times = range(1, 1 + int(os.environ.get("EMBEDDING_SEEDS", "1"))), []
    report(f"Training on {path.name}", f"{THREADS} threads; means over seeds 1 to {seeds[-1]}")
    for (model, objective), target in _TARGETS.items():
        settings = TrainingSettings(model=model, objective=objective, min_count=5, learning_rate=_GENSIMS_RATE)
        ours, theirs = _trials(path, settings, seeds, _ours, _gensim)
        report_race(settings.name, ours[0], "gensim", theirs[0], target)
        report(f"  {_SCORES}", _listed(ours[1:]), "at most 0.015 below gensim's")
        report("  gensim's", _listed(theirs[1:]))
        gensims_times.append(theirs[0])
    (ours,) = _trials(path, replace(usual_settings(GLOVE), min_count=5), seeds, _ours)
    report("GloVe", f"{ours[0]:.3f} s: {ours[0] / gensims_times[0]:.2f} of gensim's skip-gram", "at most 0.55")
    report(f"  {_SCORES}", _listed(ours[1:]), f"Stanford's {_STANFORDS}")
    _race_command(path, inputs.scratch / "vectors.txt")
    _neural()


def _race_command(path: Path, out: Path) -> None:
    """Whole processes, from the text to a file of vectors. gensim's default sizes are ours."""
    ours: list[str | Path] = [sys.executable, "-m", "nlpstudio", "embed", path, "--tokenized", "--out", out]
    ours += ["--model", CBOW, "--threads", str(THREADS)]
    theirs: list[str | Path] = [sys.executable, "-c", _GENSIMS_COMMAND, path, out, str(THREADS)]
    runs = [partial(subprocess.run, command, capture_output=True, check=True) for command in (ours, theirs)]
    runs[0]()  # compiles its kernels
    our_seconds, their_seconds = timed(*runs, rounds=1)
    report_race("The whole `embed --model cbow` command", our_seconds, "gensim", their_seconds, "5x")


def _trials(
    path: Path, settings: TrainingSettings, seeds: range, *contenders: Callable[[Path, TrainingSettings], object]
) -> np.ndarray:
    """By contender: the mean seconds, reading included, then the mean scores."""
    train(corpus_from_text("to be compiled " * 5).sentences, settings)
    results = [
        [_trial(partial(each, path, replace(settings, seed=seed, threads=THREADS))) for each in contenders]
        for seed in seeds
    ]
    means: np.ndarray = np.mean(results, axis=0)
    return means


def _trial(contender: Callable[[], object]) -> list[float]:
    began, trained = time.perf_counter(), contender()
    seconds, keyed = time.perf_counter() - began, trained if isinstance(trained, KeyedVectors) else None
    if isinstance(trained, WordVectors):
        keyed = KeyedVectors(trained.dimensions)
        keyed.add_vectors(list(trained.vocabulary.words), trained.matrix)
    assert keyed
    pairs = [keyed.evaluate_word_pairs(datapath(name))[1][0] for name in ("wordsim353.tsv", "simlex999.txt")]
    return [seconds, *pairs, keyed.evaluate_word_analogies(datapath("questions-words.txt"), restrict_vocab=30_000)[0]]


def _ours(path: Path, settings: TrainingSettings) -> WordVectors:
    return train(load_corpus([path], CountingOptions(tokenized=True)).sentences, settings).vectors


def _gensim(path: Path, settings: TrainingSettings) -> object:
    hierarchical = settings.objective == HIERARCHICAL
    return Word2Vec(
        corpus_file=str(path),
        sg=int(settings.model == SKIPGRAM),
        hs=int(hierarchical),
        negative=0 if hierarchical else settings.negatives,
        vector_size=settings.dimensions,
        window=settings.window,
        epochs=settings.epochs,
        min_count=settings.min_count,
        sample=settings.subsampling,
        alpha=settings.rate,
        seed=settings.seed,
        workers=settings.threads,
    ).wv


def _neural() -> None:
    sentences, began = load_corpus([]).sentences, time.perf_counter()
    contest = compete(Bench(sentences, NeuralSettings()))
    report("NNLM and RNNLM with their defaults, on the sample", f"{time.perf_counter() - began:.1f} s", "120 s")
    for entry in contest.entries:
        perplexity = f"; perplexity {contest.perplexity(entry.bits):.1f}" * (entry.bits is not None)
        report(
            f"  {entry.name}, {entry.parameters:,} parameters",
            f"{1e6 * entry.seconds / entry.words:.2f} µs a word{perplexity}",
        )


def _listed(scores: np.ndarray) -> str:
    return ", ".join(f"{score:.3f}" for score in scores)
