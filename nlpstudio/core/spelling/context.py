"""How well a word fits between its neighbours, by any language model."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from nlpstudio.core.arrays import Floats, offsets, ranges
from nlpstudio.core.corpus.sentences import SPACE
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.queries import Text
from nlpstudio.core.lm.stream import MARKERS, START, UNKNOWN
from nlpstudio.core.spelling.general import NUMBER, OTHER

REACH = 2  # neighbours on each side
# Of a word's own frequency: what stands in for a model that lacks the word, and what keeps any model from 0.
FOR_UNKNOWN, FLOOR = 0.2, 0.002
RAREST = 1e-8


@dataclass(frozen=True)
class Neighbours:
    """The tokens nearest a word, within its sentence."""

    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Fits:
    """The chain rule through each candidate and the tokens after it."""

    own: Floats  # by place and candidate: P(candidate | before)
    onward: Floats  # by place and candidate: P(after | before, candidate)


class ContextModel:
    """A model of words or of characters, however its text was counted."""

    def __init__(self, model: LanguageModel) -> None:
        self.model, self._index = model, model.vocabulary.index
        self._unknown = self._index.get(OTHER, UNKNOWN)

    @cached_property
    def _spells(self) -> bool:
        return SPACE in self._index and all(len(word) == 1 for word in self.model.vocabulary.words[len(MARKERS) :])

    def word_id(self, token: str) -> int | None:
        """None for punctuation that the model did not count."""
        index = self._index
        found = index.get(token) or index.get(token.lower()) or (token[0].isdigit() and index.get(NUMBER))
        return found or (self._unknown if token[0].isalnum() else None)

    def fits(
        self, candidates: Sequence[str], priors: Floats, places: Sequence[Neighbours], shares: Mapping[str, float]
    ) -> Fits:
        """`shares` are the probabilities of lower-case words out of context, as `priors` are of the candidates."""
        befores = [[START, *self._ids(around.before, "{}" + SPACE)] for around in places]
        middles = [
            self._ids([candidate.replace(" ", SPACE)] if self._spells else candidate.split(), "{}")
            for candidate in candidates
        ]
        afters = [self._ids(around.after, SPACE + "{}") for around in places]
        runs, count = [*befores, *afters, *middles], len(places)
        order = np.empty((count, len(middles), 3), np.int64)  # the runs of each place's sentence with each candidate
        order[..., 0], order[..., 1] = np.arange(count)[:, None], 2 * count + np.arange(len(middles))
        order[..., 2] = count + order[..., 0]
        lengths = np.fromiter(map(len, runs), np.int64)
        sizes = lengths.take(order.ravel())
        stream = np.fromiter(chain.from_iterable(runs), np.int32).take(
            ranges(offsets(lengths).take(order.ravel()), sizes)
        )
        sizes[::3] -= 1  # START is not scored
        logs = np.bincount(
            np.arange(len(sizes)).repeat(sizes), np.log(self.model.score(Text(stream)) + 1e-300), len(sizes)
        )
        own, onward = (np.exp(logs[part::3]).reshape(count, -1) for part in (1, 2))
        known = np.array([self._unknown not in middle for middle in middles])
        alone = [
            math.prod([shares.get(token.lower(), RAREST) for token in around.after if token[0].isalnum()] or [RAREST])
            for around in places
        ]
        return Fits(
            np.where(known, own + FLOOR * priors, FOR_UNKNOWN * priors),
            onward + FLOOR * FLOOR * np.array(alone)[:, None],
        )

    def _ids(self, tokens: Sequence[str], spacing: str) -> list[int]:
        """`spacing` says where a model of characters has a token's space."""
        if self._spells:
            tokens = [letter for token in tokens if self.word_id(token[0]) for letter in spacing.format(token)]
        return [found for token in tokens if (found := self.word_id(token)) is not None]
