"""One sentence's Viterbi table, with the terms of every cell."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.syntax.tagging.model import Hmm
from nlpstudio.core.syntax.tagging.viterbi import Candidates, decode

_EDGES = 2  # before the first word


class Arrival(NamedTuple):
    """The best path into a cell by way of one tag of the word before. Scores are logs."""

    score: float
    earlier: int  # the tag two words back
    previous: int
    before: float  # the path's score up to the word before
    transition: float  # a probability


class Trellis:
    """Columns are the words, then the end of the sentence, whose only tag is `edge`."""

    def __init__(self, model: Hmm, words: Sequence[str]) -> None:
        if not words:
            raise StudioError("Type a sentence.")
        self.model, self.words, self.edge = model, words, len(model.tags)
        self.emissions = model.emissions(words)
        if len(mute := np.flatnonzero(~self.emissions.any(axis=1))):
            raise StudioError(f"No state emits “{words[mute[0]][:40]}”. Add it to the model, or type another word.")
        self._candidates = Candidates.of(model, words)
        self._lattice = decode(model, self._candidates, np.arange(len(words)), np.array([0, len(words)]))
        self.scores = np.full((self.edge + 1, len(words) + 1), -np.inf)  # by tag and column: its best path's
        for column in range(len(words) + 1):
            self.scores[self.candidates(column), column] = self._states(column).max(axis=0)
        self.log_probability = self.scores.item(-1, -1)
        choices = self._lattice.choices[_EDGES:-_EDGES].tolist() if self.log_probability > -math.inf else []
        self.path = [self.candidates(column).item(choice) for column, choice in enumerate(choices)]

    def candidates(self, column: int) -> Ints:
        word, starts = self._lattice.words[column + _EDGES], self._candidates.starts
        return self._candidates.tags[starts[word] : starts[word + 1]]

    def arrivals(self, tag: int, column: int) -> list[Arrival]:
        """Best first; none if the tag cannot emit the word."""
        if tag not in (here := self.candidates(column).tolist()):
            return []
        place, transitions, found = here.index(tag), self.model.transitions, []
        scores, before = self._states(column), self._states(column - 1)
        back = self._lattice.back[self._block(column)].reshape(scores.shape)
        for middle, previous in enumerate(self.candidates(column - 1).tolist()):
            earlier = self.candidates(column - 2).item(first := back.item(middle, place))
            step = transitions.probabilities.item(transitions.rows[earlier, previous], tag)
            found.append(Arrival(scores.item(middle, place), earlier, previous, before.item(first, middle), step))
        return sorted(found, key=lambda arrival: -arrival.score)

    def _block(self, column: int) -> slice:
        return slice(*self._lattice.blocks[column + _EDGES : column + _EDGES + 2])

    def _states(self, column: int) -> Floats:
        return self._lattice.scores[self._block(column)].reshape(-1, len(self.candidates(column)))
