"""What each model costs, and how well those that are language models predict."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

import numpy as np

from nlpstudio.core.arrays import Floats
from nlpstudio.core.embeddings.neural.bench import Bench, NeuralSettings
from nlpstudio.core.embeddings.neural.fitting import fit
from nlpstudio.core.embeddings.neural.networks import FeedForward, Network, Recurrent
from nlpstudio.core.embeddings.neural.threads import one_blas_thread
from nlpstudio.core.embeddings.settings import CBOW, GLOVE, MODELS, SKIPGRAM, TrainingSettings
from nlpstudio.core.embeddings.training import train
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.lm.experiment import Experiment
from nlpstudio.core.lm.queries import Text
from nlpstudio.core.lm.recipes import Recipe
from nlpstudio.core.lm.stream import as_stream
from nlpstudio.core.progress import Progress, part, silent

KNESER_NEY = "Kneser-Ney"
NAMES = (FeedForward.name, Recurrent.name, *(MODELS[each] for each in (CBOW, SKIPGRAM, GLOVE)), KNESER_NEY)
_TIMED_BATCHES, _TIMED_WORDS = 12, 500_000
_CHECKS = 12  # of the held-out text, in a run


@dataclass(frozen=True)
class Entry:
    """A model's line in the table."""

    name: str
    parameters: int
    words: int  # that were timed
    seconds: float  # that they took to train on
    bits: float | None = None  # the sum of -log2 p over the test text
    mixed_bits: float | None = None  # the same for an even mixture with Kneser-Ney
    curve: tuple[tuple[float, float], ...] = ()  # epochs done, and the perplexity of the held-out text


@dataclass(frozen=True, eq=False)
class Contest:
    settings: NeuralSettings
    vocabulary: int  # what the language models choose among, markers included
    tokens: tuple[int, int, int]  # to train on, held out and to test on, with sentence ends
    entries: tuple[Entry, ...]
    vectors: Mapping[str, WordVectors] = field(default_factory=dict)  # of the networks that are trained

    def perplexity(self, bits: float | None) -> float:
        return math.nan if bits is None else float(2 ** (bits / self.tokens[2]))

    def with_entry(self, entry: Entry) -> "Contest":
        return replace(self, entries=tuple(entry if each.name == entry.name else each for each in self.entries))


@one_blas_thread()
def survey(bench: Bench, progress: Progress = silent) -> Contest:
    """Every model timed briefly on one thread and the same text, with Kneser-Ney trained and tested."""
    settings, entries = bench.settings, list[Entry]()
    for network in bench.networks():
        progress(0.2 * len(entries), f"Timing the {network.name}")
        batches = fit(network, bench.training, _TIMED_BATCHES + 1, np.random.default_rng(0))
        next(batches)  # which may have to compile
        began, words = time.perf_counter(), sum(size for _, size in islice(batches, _TIMED_BATCHES))
        entries.append(Entry(network.name, network.parameters, words, time.perf_counter() - began))
    text = bench.experiment.training
    epochs = min(max(_TIMED_WORDS // len(text.ids), 3), 50)
    for model in (CBOW, SKIPGRAM, GLOVE):
        progress(0.2 * len(entries), f"Timing {MODELS[model]}")
        plain = TrainingSettings(settings.dimensions, epochs=1, min_count=1, subsampling=0, threads=1, model=model)
        train(text, plain)  # likewise
        run = train(text, replace(plain, epochs=epochs))
        entries.append(Entry(MODELS[model], run.parameters, epochs * len(text.ids), run.seconds))
    _kneser_ney(bench)  # likewise
    sizes = len(bench.training), len(bench.held_out), len(bench.test)
    return Contest(settings, len(bench.vocabulary), sizes, (*entries, _kneser_ney(bench)[0]))


@one_blas_thread()
def compete(bench: Bench, progress: Progress = silent, watch: Callable[[Contest], object] = lambda _: None) -> Contest:
    """The survey, with both networks trained in full and tested."""
    watch(contest := survey(bench, part(progress, 0, 0.04)))
    counted = _kneser_ney(bench)[1]
    for place, network in enumerate(bench.networks()):
        stage = part(progress, 0.04 + 0.48 * place, 0.52 + 0.48 * place)
        for entry in _training(network, bench, stage):
            watch(contest := contest.with_entry(entry))
        learnt = network.probabilities(bench.test, partial(stage, 1, f"Testing the {network.name}"))
        contest = contest.with_entry(replace(entry, bits=_bits(learnt), mixed_bits=_bits((learnt + counted) / 2)))
        watch(contest := replace(contest, vectors={**contest.vectors, network.name: bench.vectors(network)}))
    return contest


def _training(network: Network, bench: Bench, progress: Progress) -> Iterator[Entry]:
    """The entry at each check. The network ends with the weights that did best on the held-out text."""
    epochs, activity = bench.settings.epochs, f"Training the {network.name}"
    entry, best, best_weights = Entry(network.name, network.parameters, 0, 0), math.inf, network.weights
    began, words = time.perf_counter(), 0
    for share, size in fit(network, bench.training, epochs, np.random.default_rng(bench.settings.seed)):
        progress(share, activity)
        words += size
        if share * _CHECKS >= len(entry.curve) + 1 or share == 1:
            seconds = entry.seconds + time.perf_counter() - began
            bits = _bits(network.probabilities(bench.held_out, partial(progress, share, activity)))
            if bits < best:
                best, best_weights = bits, {name: values.copy() for name, values in network.weights.items()}
            point = share * epochs, 2 ** (bits / len(bench.held_out))
            yield (entry := replace(entry, words=words, seconds=seconds, curve=(*entry.curve, point)))
            began = time.perf_counter()
    network.weights = best_weights


def _kneser_ney(bench: Bench) -> tuple[Entry, Floats]:
    """Its entry, and its probability for each test token."""
    given, order = bench.experiment, bench.settings.context + 1
    experiment, began = Experiment(given.training, given.held_out, given.test), time.perf_counter()
    model = experiment.fit(Recipe(order=order)).model
    seconds = time.perf_counter() - began
    held_out, test = (model.score(Text(as_stream(each, bench.vocabulary))) for each in (given.held_out, given.test))
    ngrams = sum(level.distinct for level in experiment.counts(order).levels)
    level = (0.0, 2 ** (_bits(held_out) / len(held_out)))
    return Entry(KNESER_NEY, ngrams, len(bench.training), seconds, _bits(test), curve=(level,)), test


def _bits(probabilities: Floats) -> float:
    return -float(np.log2(probabilities.clip(1e-45)).sum())
