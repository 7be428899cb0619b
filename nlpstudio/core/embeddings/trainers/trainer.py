"""What the training loop asks of a model."""

import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, falling_order, tally
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import silent, slices
from nlpstudio.core.simd import LANES, padded_zeros

LEFT_OUT = -1
PROBES = 2000  # the examples on which the loss is followed
USUAL_LINES = math.ceil(TrainingSettings().dimensions / LANES)  # kernels are unrolled for vectors of this length


@dataclass(frozen=True, eq=False)
class TrainingText:
    """Sentences, and which of their words get vectors. Rows are in order of falling count."""

    sentences: Sentences
    kept: Ints  # by row: the word
    counts: Ints  # by row
    rows: Ints  # by word: its row, or LEFT_OUT

    @classmethod
    def of(cls, sentences: Sentences, settings: TrainingSettings) -> "TrainingText":
        counts = tally(sentences.ids, len(sentences.vocabulary))
        min_count = settings.min_count_for(counts)
        kept = falling_order(counts)[: np.count_nonzero(counts >= min_count)]
        if len(kept) < 2:
            remedy = "Lower the minimum count" if min_count > 1 else "Open a longer text"
            raise StudioError(f"Fewer than two different words have a count of {min_count} or more. {remedy}.")
        if len(sentences) == len(sentences.ids):
            raise StudioError("Every sentence is a single word, so no word has a context to learn from.")
        rows = np.full(len(counts), LEFT_OUT, np.int32)
        rows[kept] = np.arange(len(kept))
        if not _any_pair(sentences, rows):
            raise StudioError("No two words that are common enough share a sentence. Lower the minimum count.")
        return cls(sentences, kept, counts[kept], rows)


def _any_pair(sentences: Sentences, rows: Ints) -> bool:
    for first, last in slices(len(sentences), 1000, silent, ""):
        starts = sentences.starts[first : last + 1]
        places = starts[0] + np.flatnonzero(rows[sentences.ids[starts[0] : starts[-1]]] != LEFT_OUT)
        if not np.diff(starts.searchsorted(places, side="right")).all():
            return True
    return False


class Trainer(Protocol):
    turns_an_epoch: int
    parameters: int

    def take(self, turn: int) -> None:
        """Do a few milliseconds of training. Several threads may, at once and without locks."""

    def loss(self) -> float:
        """The mean over one fixed sample of examples, so that it moves only when the vectors do."""

    def matrix(self) -> Floats:
        """The word vectors as they stand."""


def random_rows(rows: int, dimensions: int, random: np.random.Generator) -> Floats:
    """A padded matrix of small random numbers."""
    matrix = padded_zeros(rows, dimensions)
    matrix[:, :dimensions] = (2 * random.random((rows, dimensions), np.float32) - 1) / dimensions
    return matrix
