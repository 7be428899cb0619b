"""What a toy run is made of."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, falling_order
from nlpstudio.core.corpus.options import DEFAULT_OPTIONS
from nlpstudio.core.corpus.vocabulary import numbered
from nlpstudio.core.errors import StudioError

MOST_TOKENS, MOST_WORDS = 16, 12
X_MAX = 2


class Stage(Enum):
    START = auto()
    WINDOW = auto()
    PAIRS = auto()
    LOOKUP = auto()
    AVERAGE = auto()
    QUESTIONS = auto()
    COUNT = auto()
    WEIGH = auto()
    SCORE = auto()
    MOVE = auto()


@dataclass(frozen=True, eq=False)
class ToyText:
    words: tuple[str, ...]  # by row, the commonest first
    counts: Ints  # by row
    rows: tuple[int, ...]  # by place in the sentence

    @classmethod
    def of(cls, sentence: str) -> "ToyText":
        vocabulary, ids = numbered(DEFAULT_OPTIONS.words(sentence))
        if len(vocabulary) < 2:
            raise StudioError("Type a sentence with at least two different words.")
        if len(ids) > MOST_TOKENS or len(vocabulary) > MOST_WORDS:
            raise StudioError(
                f"The picture has room for {MOST_TOKENS} words, {MOST_WORDS} of them different. "
                f"This sentence has {len(ids):,}, {len(vocabulary):,} different. Shorten it."
            )
        order = falling_order(counts := np.bincount(ids))
        return cls(tuple(vocabulary.subset(order).words), counts[order], tuple(np.argsort(order)[ids].tolist()))

    def word_at(self, place: int) -> str:
        return self.words[self.rows[place]]

    def context(self, centre: int, window: int) -> tuple[int, ...]:
        places = range(max(centre - window, 0), min(centre + window + 1, len(self.rows)))
        return tuple(place for place in places if place != centre)


@dataclass(frozen=True, eq=False)
class Vectors:
    """A row each: x, y and, for GloVe, a bias."""

    inputs: Floats
    outputs: Floats  # of words, or of a Huffman tree's inner nodes


@dataclass(frozen=True, eq=False)
class Update:
    """One step of learning. `dots`, `wanted`, `got` and `steps` are by output row."""

    inputs: tuple[int, ...]  # rows
    hidden: Floats  # their mean
    outputs: tuple[int, ...]  # rows
    dots: Floats
    wanted: Floats  # word2vec: 1 for yes and 0 for no. GloVe: ln X
    got: Floats  # word2vec: the sigmoid of the dot. GloVe: the dot plus the biases
    rate: float
    steps: Floats  # each side moves by this times the other
    loss: float
    before: Vectors
    after: Vectors


@dataclass(frozen=True, eq=False)
class Frame:
    stage: Stage
    vectors: Vectors  # when the stage is over
    epoch: int = 0  # from 1; 0 before any learning
    centre: int | None = None  # like the next three, by place in the sentence
    context: tuple[int, ...] = ()
    chosen: tuple[int, ...] = ()  # the part of the context that is trained on
    target: int | None = None  # what is being predicted
    update: Update | None = None
    table: Floats | None = None  # GloVe's counts so far


def scattered(rows: int, radius: float, random: np.random.Generator) -> Floats:
    """Random points round a ring, so that their names do not start on top of each other."""
    angles = 2 * np.pi * (random.permutation(rows) + 0.5 * random.random(rows)) / rows
    points: Floats = np.column_stack([np.cos(angles), np.sin(angles)]) * radius * random.uniform(0.6, 1, (rows, 1))
    return points.round(2)


def learn(before: Vectors, inputs: tuple[int, ...], outputs: tuple[int, ...], steps: Floats) -> Vectors:
    """Move the input rows along the output rows, and those along the inputs' mean."""
    after = Vectors(before.inputs.copy(), before.outputs.copy())
    np.add.at(after.inputs[:, :2], list(inputs), steps @ before.outputs[list(outputs), :2])
    after.outputs[list(outputs), :2] += np.outer(steps, before.inputs[list(inputs), :2].mean(axis=0))
    return after
