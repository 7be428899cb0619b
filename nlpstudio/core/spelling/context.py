"""How well a word fits between its neighbours, by any language model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Floats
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

    own: Floats  # by candidate: P(candidate | before)
    onward: Floats  # by candidate: P(after | before, candidate)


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

    def fits(self, candidates: Sequence[str], priors: Floats, around: Neighbours, shares: Mapping[str, float]) -> Fits:
        """`shares` are the probabilities of lower-case words out of context, as `priors` are of the candidates."""
        before, after = [START, *self._ids(around.before, opening=True)], self._ids(around.after)
        middles = [self._ids(candidate.split(), opening=not around.before) for candidate in candidates]
        stream = [word for middle in middles for word in (*before, *middle, *after)]
        sizes = np.array([(len(before) - 1, len(middle), len(after)) for middle in middles])
        found = self.model.score(Text(np.array(stream, np.int32)))
        _, own, onward = (
            np.exp(np.bincount(np.arange(sizes.size).repeat(sizes.ravel()), np.log(found + 1e-300), sizes.size))
            .reshape(-1, 3)
            .T
        )
        known = np.array([self._unknown not in middle for middle in middles])
        words_after = [shares.get(token.lower(), RAREST) for token in around.after if token[0].isalnum()]
        onward += FLOOR * FLOOR * np.prod(words_after or [RAREST])
        return Fits(np.where(known, own + FLOOR * priors, FOR_UNKNOWN * priors), onward)

    def _ids(self, tokens: Sequence[str], *, opening: bool = False) -> list[int]:
        if self._spells:
            tokens = [letter for token in tokens if self.word_id(token[0]) for letter in SPACE + token][opening:]
        return [found for token in tokens if (found := self.word_id(token)) is not None]
