"""The random part of word2vec: thinning out common words, window sizes, and negative samples."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Array, Ints
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.kernels import helper, kernel

_NOISE_POWER = 0.75
_NEVER_THINNED = 50  # occurrences: else a toy text, where every word is common, would lose nearly all
_DRAWS = 2**31


@dataclass(frozen=True, eq=False)
class Batch:
    """The words of a stretch of text that were kept, each with its window and its negatives."""

    words: Ints
    windows: Ints  # [word, 0] to [word, 1]: the part of `words` in the window, the word itself included
    targets: Ints  # [word, 0] is the word itself, and the rest are its negatives


class Sampler:
    def __init__(self, sentences: Sentences, kept: Ints, counts: Ints, settings: TrainingSettings) -> None:
        """`kept` are the ids of the words that get vectors, and `counts` their counts."""
        self._sentences, self._settings = sentences, settings
        self._rows = np.zeros(len(sentences.vocabulary), np.int32)
        self._rows[kept] = np.arange(len(kept))
        # A word with share f of the text is kept with probability sqrt(t/f) + t/f.
        threshold = max(settings.subsampling * counts.sum(), _NEVER_THINNED) if settings.subsampling else np.inf
        ratio = threshold / counts
        self._keep_below = np.zeros(len(sentences.vocabulary), np.int64)
        self._keep_below[kept] = np.minimum(np.sqrt(ratio) + ratio, 1) * _DRAWS
        noise = np.cumsum(counts**_NOISE_POWER)
        slots = np.rint(noise / noise[-1] * max(1 << 18, 32 * len(kept))).astype(np.int64)
        self._noise = np.repeat(np.arange(len(kept), dtype=np.int32), np.diff(slots, prepend=0))

    def draw(self, first: int, last: int, seed: int) -> Batch:
        """A batch from tokens `first` to `last`."""
        ids, starts = self._sentences.ids, self._sentences.starts
        inner = starts[np.searchsorted(starts, first, side="right") : np.searchsorted(starts, last)]
        bounds = np.concatenate(([first], inner, [last]))
        words, windows = np.empty(last - first, np.int32), np.empty((last - first, 2), np.int32)
        targets = np.empty((last - first, 1 + self._settings.negatives), np.int32)
        tables = self._rows, self._keep_below, self._noise
        size = _draw(ids, bounds, *tables, self._settings.window, seed, words, windows, targets)
        return Batch(words[:size], windows[:size], targets[:size])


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
    state: int,
    words: Ints,
    windows: Array,
    targets: Array,
) -> int:
    size = 0
    for sentence in range(len(bounds) - 1):
        start = size
        for token in range(bounds[sentence], bounds[sentence + 1]):
            state, draw = _random(state)
            words[size] = rows[ids[token]]
            size += draw < keep_below[ids[token]]
        for centre in range(start, size):
            state, draw = _random(state)
            radius = 1 + (draw * window >> 31)  # so nearer words are in the window more often
            windows[centre, 0], windows[centre, 1] = (max(centre - radius, start), min(centre + radius + 1, size))
            targets[centre, 0] = words[centre]
            for k in range(1, targets.shape[1]):
                state, draw = _random(state)
                targets[centre, k] = noise[draw * len(noise) >> 31]
    return size
