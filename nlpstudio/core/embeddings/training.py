"""Training word vectors: threads take turns at updating shared matrices, without locks."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from threading import Event

import numpy as np

from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.embeddings.settings import GLOVE, TrainingSettings
from nlpstudio.core.embeddings.trainers.glove import Glove
from nlpstudio.core.embeddings.trainers.trainer import Trainer, TrainingText
from nlpstudio.core.embeddings.trainers.word2vec import Word2Vec
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, part, silent

_COUNTING_SHARE = 0.1  # of GloVe's progress
_HOPELESS_LOSS = 1e6
_DIVERGED = "The vectors grew without limit. Lower the learning rate."
_MOMENTS = 40
_LONGEST_SILENCE = 1.0  # seconds between moments, on a long run


@dataclass(frozen=True, eq=False)
class Moment:
    """A run as it stands."""

    share: float  # of the training that is done
    words: int  # of text that have been gone through, over all epochs
    seconds: float  # that they took
    loss: float
    vectors: WordVectors  # still changing: valid only until the watcher returns


@dataclass(frozen=True, eq=False)
class Run:
    vectors: WordVectors
    settings: TrainingSettings
    parameters: int
    seconds: float


def train(
    sentences: Sentences,
    settings: TrainingSettings,
    progress: Progress = silent,
    watch: Callable[[Moment], object] | None = None,
) -> Run:
    """`watch` is called before, during and after training. Being watched does not change the result."""
    progress(0, "Preparing")
    began, text = time.perf_counter(), TrainingText.of(sentences, settings)
    trainer: Trainer
    if settings.model == GLOVE:
        trainer = Glove(text, settings, part(progress, 0, _COUNTING_SHARE))
        progress = part(progress, _COUNTING_SHARE, 1)
    else:
        trainer = Word2Vec(text, settings)
    vocabulary, turns = sentences.vocabulary.subset(text.kept), trainer.turns_an_epoch * settings.epochs
    started = shown = time.perf_counter()

    def show(done: int) -> None:
        if watch:
            words, seconds = len(sentences.ids) * done // trainer.turns_an_epoch, time.perf_counter() - started
            vectors = WordVectors(vocabulary, trainer.matrix(), text.counts)
            with np.errstate(all="ignore"):
                loss = trainer.loss()
            if not loss < _HOPELESS_LOSS:
                raise StudioError(_DIVERGED)
            watch(Moment(done / turns, words, seconds, loss, vectors))

    show(due := 0)
    with closing(_taking_turns(trainer, turns, settings.threads_for(len(sentences.ids)))) as taken:
        for turn in taken:
            progress(turn / turns, f"Training, epoch {turn // trainer.turns_an_epoch + 1} of {settings.epochs}")
            if turn + 1 < turns and (turn >= due or time.perf_counter() - shown > _LONGEST_SILENCE):
                show(turn + 1)
                due, shown = turn + min(turn + 2, turns // _MOMENTS), time.perf_counter()  # most changes early
    matrix = trainer.matrix().copy()
    if not np.isfinite(np.einsum("ij,ij->i", matrix, matrix)).all():
        raise StudioError(_DIVERGED)
    show(turns)
    return Run(WordVectors(vocabulary, matrix, text.counts), settings, trainer.parameters, time.perf_counter() - began)


def _taking_turns(trainer: Trainer, count: int, threads: int) -> Generator[int, None, None]:
    """The turns that this thread takes, each when it is done. The other threads take the rest."""
    turns, stopped = iter(range(count)), Event()
    first = list(islice(turns, 1))  # kept for this thread, which alone can report and be cancelled

    def take(own: Iterable[int]) -> Iterator[int]:
        for turn in takewhile(lambda _: not stopped.is_set(), own):
            trainer.take(turn)
            yield turn

    with ThreadPoolExecutor(threads, "training") as pool:
        helpers = [pool.submit(lambda: list(take(turns))) for _ in range(threads - 1)]
        try:
            yield from take(chain(first, turns))
        finally:
            stopped.set()
        for helper in helpers:
            helper.result()
