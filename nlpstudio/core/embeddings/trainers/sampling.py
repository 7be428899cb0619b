"""The random part of word2vec: thinning out common words, window sizes, skips and negative samples."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.embeddings.settings import NEGATIVE, SKIPGRAM, TrainingSettings
from nlpstudio.core.embeddings.trainers.trainer import TrainingText
from nlpstudio.core.kernels import helper, kernel

_NOISE_POWER = 0.75
_NEVER_THINNED = 50  # occurrences: else a toy text, where every word is common, would lose nearly all
_DRAWS = 2**31


@dataclass(frozen=True, eq=False)
class Batch:
    """A window for each word that was kept from a stretch of text."""

    words: Ints  # the windows' centres, then any words that `num_skips` picked
    windows: Ints  # [centre, 0] to [centre, 1]: the part of `words` in the window, which may include the centre
    targets: Ints  # [centre, 0] is the centre word, and the rest are its negatives


def noise_distribution(counts: Ints) -> Floats:
    """How often each word is drawn as a negative."""
    weights: Floats = counts**_NOISE_POWER
    return weights / float(weights.sum())


class Sampler:
    def __init__(self, text: TrainingText, settings: TrainingSettings) -> None:
        self._text, self._window, counts = text, settings.window, text.counts
        self._negatives = settings.negatives * (settings.objective == NEGATIVE)
        self._skips = min(settings.num_skips or 0, 2 * settings.window) * (settings.model == SKIPGRAM)
        # A word with share f of the text is kept with probability sqrt(t/f) + t/f.
        threshold = max(settings.subsampling * counts.sum(), _NEVER_THINNED) if settings.subsampling else np.inf
        ratio = threshold / counts
        self._keep_below = np.zeros(len(text.rows), np.int64)
        self._keep_below[text.kept] = np.minimum(np.sqrt(ratio) + ratio, 1) * _DRAWS
        slots = np.rint(np.cumsum(noise_distribution(counts)) * max(1 << 18, 32 * len(counts))).astype(np.int64)
        self._noise = np.repeat(np.arange(len(counts), dtype=np.int32), np.diff(slots, prepend=0))
        # Shuffled once, the table can be read straight on from a random place, which spares a cache miss a negative.
        np.random.default_rng(settings.seed).shuffle(self._noise)

    def draw(self, first: int, last: int, seed: int) -> Batch:
        """A batch from tokens `first` to `last`."""
        ids, starts, most = self._text.sentences.ids, self._text.sentences.starts, last - first
        inner = starts[starts.searchsorted(first, side="right") : starts.searchsorted(last)]
        bounds = np.concatenate(([first], inner, [last]))
        words, windows = np.empty(most * (1 + self._skips) + 1, np.int32), np.empty((most, 2), np.int32)
        targets = np.empty((most, 1 + self._negatives), np.int32)
        tables = self._text.rows, self._keep_below, self._noise
        size = _draw(ids, bounds, *tables, self._window, self._skips, seed, words, windows, targets)
        return Batch(words, windows[:size], targets[:size])


@helper
def _random(state: int) -> tuple[int, int]:
    """The next state of Knuth's 64-bit linear congruential generator, and its top 31 bits."""
    state = state * 6364136223846793005 + 1442695040888963407
    return state, state >> 33 & _DRAWS - 1


@kernel
def _draw(
    ids: Ints,
    bounds: Ints,
    rows: Ints,
    keep_below: Ints,
    noise: Ints,
    window: int,
    skips: int,
    state: int,
    words: Ints,
    windows: Array,
    targets: Array,
) -> int:
    size, picked = 0, len(windows)
    state, draw = _random(state)
    next_noise = draw * len(noise) >> 31
    for sentence in range(len(bounds) - 1):
        start = size
        for token in range(bounds[sentence], bounds[sentence + 1]):
            state, draw = _random(state)
            words[size] = rows[ids[token]]
            size += draw < keep_below[ids[token]]
        for centre in range(start, size):
            state, draw = _random(state)
            radius = window if skips else 1 + (draw * window >> 31)  # so nearer words are in the window more often
            first, last = max(centre - radius, start), min(centre + radius + 1, size)
            if skips:  # selection sampling: each word is taken with probability wanted / left
                wanted, left, began = skips, last - first - 1, picked
                for place in range(first, last):
                    if place != centre:
                        state, draw = _random(state)
                        taken = (draw * left >> 31) < wanted
                        words[picked] = words[place]
                        picked, wanted, left = picked + taken, wanted - taken, left - 1
                first, last = began, picked
            windows[centre, 0], windows[centre, 1], targets[centre, 0] = first, last, words[centre]
            for k in range(1, targets.shape[1]):
                targets[centre, k] = noise[next_noise]
                next_noise = next_noise + 1 if next_noise + 1 < len(noise) else 0
    return size
