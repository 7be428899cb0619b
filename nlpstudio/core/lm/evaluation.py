"""Cross-entropy and perplexity on test sentences."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.queries import stream_queries
from nlpstudio.core.lm.stream import END, MARKERS, START, UNKNOWN, as_stream, stream_bounds
from nlpstudio.core.progress import Progress, silent, slices

_WORDS_A_SLICE = 1 << 16
_EXAMPLES = 5


@dataclass(frozen=True)
class Evaluation:
    """Scores over words and sentence ends. An unknown word is scored as the unknown marker."""

    tokens: int
    unknown: int
    bits: float  # the sum of -log2 p
    known_bits: float  # the same, leaving out the unknown words
    impossible: int  # tokens with probability 0
    impossible_examples: tuple[tuple[str, ...], ...]  # the first few such n-grams

    @property
    def cross_entropy(self) -> float:
        return self.bits / self.tokens

    @property
    def perplexity(self) -> float:
        return float(2**self.cross_entropy)

    @property
    def perplexity_without_unknown(self) -> float:
        return float(2 ** (self.known_bits / (self.tokens - self.unknown)))

    @property
    def unknown_rate(self) -> float:
        return self.unknown / self.tokens


def evaluate(model: LanguageModel, test: Sentences, progress: Progress = silent) -> Evaluation:
    stream, bounds = as_stream(test, model.counts.vocabulary), stream_bounds(test)
    bits = np.empty(len(stream) - len(test))
    done = 0
    for first, last in slices(len(stream), _WORDS_A_SLICE, progress, "Scoring"):
        start, stop = bounds[np.searchsorted(bounds, [first, last])]  # whole sentences
        probabilities = model.probabilities(stream_queries(model.counts, stream[start:stop], model.order))
        with np.errstate(divide="ignore"):
            bits[done : done + len(probabilities)] = -np.log2(probabilities)
        done += len(probabilities)
    places = np.flatnonzero(stream != START)
    known = stream[places] != UNKNOWN
    impossible = places[np.isinf(bits)]
    examples = (_ngram_at(test, bounds, place, model.order) for place in impossible[:_EXAMPLES].tolist())
    return Evaluation(
        tokens=len(bits),
        unknown=len(bits) - int(known.sum()),
        bits=float(bits.sum()),
        known_bits=float(bits[known].sum()),
        impossible=len(impossible),
        impossible_examples=tuple(dict.fromkeys(examples)),
    )


def _ngram_at(test: Sentences, bounds: Ints, place: int, order: int) -> tuple[str, ...]:
    sentence = int(np.searchsorted(bounds, place, side="right")) - 1
    words = [MARKERS[START], *test.words(sentence), MARKERS[END]]
    return tuple(words[: place - bounds[sentence] + 1][-order:])
