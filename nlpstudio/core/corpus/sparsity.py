"""Three views of sparse data: new words keep coming, most are rare, and most n-grams are never seen."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.counting import count_ngrams
from nlpstudio.core.lm.queries import match
from nlpstudio.core.lm.stream import as_stream, stream_bounds
from nlpstudio.core.progress import Progress, part, silent, slices

UNSEEN_ORDERS = 5
_TOKENS_A_SLICE = 1 << 18
_MOST_HELD_OUT = 100_000  # tokens: enough for shares to a tenth of a per cent or so


@dataclass(frozen=True, eq=False)
class Growth:
    """The number of types after each of `tokens`, and Heaps' law V = K N^beta fitted to them."""

    tokens: Ints
    types: Ints
    scale: float  # K
    exponent: float  # beta

    def expected(self, tokens: Array) -> Floats:
        types: Floats = self.scale * np.asarray(tokens, np.float64) ** self.exponent
        return types


def vocabulary_growth(corpus: Corpus, progress: Progress = silent) -> Growth:
    """In text order, at up to 200 even steps. The fit is least squares on their logarithms."""
    ids, first_seen = corpus.sentences.ids, np.full(len(corpus.vocabulary), corpus.size)
    for first, last in slices(len(ids), _TOKENS_A_SLICE, progress, "Following the vocabulary"):
        np.minimum.at(first_seen, ids[first:last], np.arange(first, last))
    tokens = np.unique(np.ceil(np.arange(1, 201) * corpus.size / 200).astype(np.int64))
    types = np.searchsorted(np.sort(first_seen), tokens)
    exponent, log_scale = np.polyfit(np.log(tokens), np.log(types), 1) if len(tokens) > 1 else (1, 0)
    return Growth(tokens, types, float(np.exp(log_scale)), float(exponent))


def frequency_of_frequencies(counts: Ints) -> tuple[Ints, Ints]:
    """Each count c that occurs, in rising order, and N_c: how many items have it. `counts` are falling."""
    ends = np.flatnonzero(np.diff(counts, append=0))
    return counts[ends][::-1].astype(np.int64), np.diff(ends, prepend=-1)[::-1]


@dataclass(frozen=True, eq=False)
class Unseen:
    """How many n-gram tokens of held-out sentences are not in training texts of growing size."""

    sizes: Ints  # of the training texts, in tokens
    tested: Ints  # by n - 1
    unseen: Ints  # by n - 1 and size

    @property
    def shares(self) -> Floats:
        return self.unseen / np.maximum(self.tested, 1)[:, None]


def unseen_ngrams(corpus: Corpus, progress: Progress = silent, seed: int = 1) -> Unseen:
    """Training sentences are added in random order.

    Only the held-out n-grams are counted. One pass over the training text notes how early each is met.
    """
    training, held_out = corpus.sentences.split(min(0.1, _MOST_HELD_OUT / corpus.size), seed)
    if not len(held_out):
        raise StudioError(f"“{corpus.name}” is a single sentence, so nothing can be held out. Open a longer text.")
    counts = count_ngrams(held_out, UNSEEN_ORDERS, part(progress, 0, 0.1))
    order, lengths = np.random.default_rng(seed).permutation(len(training)), training.lengths
    reached = np.cumsum(lengths[order])
    size_with = np.empty(len(training), np.int64)  # by sentence: the training size once it is added
    size_with[order] = reached

    first_met = [np.full(len(level.words), corpus.size + 1) for level in counts.levels]
    stream, bounds = as_stream(training, counts.vocabulary), stream_bounds(training)
    for first, last in slices(len(stream), _TOKENS_A_SLICE, part(progress, 0.1, 1), "Looking for held-out n-grams"):
        start, stop = np.searchsorted(bounds, [first, last])
        sizes = np.repeat(size_with[start:stop], lengths[start:stop] + 2)
        for met, grams in zip(
            first_met, match(counts, stream[bounds[start] : bounds[stop]], UNSEEN_ORDERS)[1], strict=True
        ):
            np.minimum.at(met, grams[grams != ABSENT], sizes[grams != ABSENT])

    steps = reached[-1] / 2.0 ** np.arange(13)
    sizes = np.unique(reached[np.searchsorted(reached, steps[steps >= min(100, reached[-1] / 8)])])
    tested, unseen = [], []
    for n, met in enumerate(first_met, 1):
        _, tokens = counts.inner_counts(n)
        tested.append(tokens.sum())
        unseen.append([tokens[met > size].sum() for size in sizes])
    return Unseen(sizes, np.array(tested), np.array(unseen))
