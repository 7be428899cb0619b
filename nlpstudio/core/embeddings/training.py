"""Training word vectors: threads take stretches of text in turn and update shared matrices without locks."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np

from nlpstudio.core.arrays import falling_order, tally
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.embeddings.sampling import Sampler
from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.embeddings.skipgram import train_batch
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.simd import padded_zeros

_TOKENS_A_BATCH = 10_000
_FINAL_RATE = 0.004  # as a share of the first


def train_skipgram(sentences: Sentences, settings: TrainingSettings, progress: Progress = silent) -> WordVectors:
    progress(0, "Preparing")
    counts = tally(sentences.ids, len(sentences.vocabulary))
    min_count = settings.min_count_for(counts)
    kept = falling_order(counts)[: np.count_nonzero(counts >= min_count)]
    if len(kept) < 2:
        remedy = "Lower the minimum count" if min_count > 1 else "Open a longer text"
        raise StudioError(f"Fewer than two different words have a count of {min_count} or more. {remedy}.")
    if len(sentences) == len(sentences.ids):
        raise StudioError("Every sentence is a single word, so no word has a context to learn from.")
    sampler = Sampler(sentences, kept, counts[kept], settings)
    random = np.random.default_rng(settings.seed)
    dimensions, tokens = settings.dimensions, len(sentences.ids)
    inputs, outputs = padded_zeros(len(kept), dimensions), padded_zeros(len(kept), dimensions)
    inputs[:, :dimensions] = (2 * random.random((len(kept), dimensions), np.float32) - 1) / dimensions

    # Each epoch takes the stretches in a new order, lest the end of the corpus have the last word.
    stretches = -(-tokens // _TOKENS_A_BATCH)
    firsts = np.concatenate([random.permutation(stretches) for _ in range(settings.epochs)]) * _TOKENS_A_BATCH
    seeds = random.integers(2**63, size=len(firsts))
    rates = settings.learning_rate * np.linspace(1, _FINAL_RATE, len(firsts) + 1)
    turns = iter(range(len(firsts)))
    stopped = Event()

    def train_next() -> Iterator[int]:
        for turn in turns:
            if stopped.is_set():
                return
            first = int(firsts[turn])
            batch = sampler.draw(first, min(first + _TOKENS_A_BATCH, tokens), int(seeds[turn]))
            train_batch(inputs, outputs, batch, (rates[turn], rates[turn + 1]))
            yield turn

    threads = settings.threads_for(tokens)
    with ThreadPoolExecutor(threads, "training") as pool:
        helpers = [pool.submit(lambda: list(train_next())) for _ in range(threads - 1)]
        try:
            for turn in train_next():
                progress(turn / len(firsts), f"Training, epoch {turn // stretches + 1} of {settings.epochs}")
        finally:
            stopped.set()
        for helper in helpers:
            helper.result()
    return WordVectors(sentences.vocabulary.subset(kept), inputs[:, :dimensions].copy(), counts[kept])
