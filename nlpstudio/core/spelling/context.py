"""How well a word fits between its neighbours, by any language model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial, reduce
from itertools import chain

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.corpus.sentences import SPACE
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.queries import Text
from nlpstudio.core.lm.stream import MARKERS, START, UNKNOWN
from nlpstudio.core.spelling.general import NUMBER, OTHER

REACH = 2  # neighbours on each side
# Of a word's own frequency: what stands in for a model that lacks the word, and what keeps any model from 0.
FOR_UNKNOWN, FLOOR = 0.2, 0.002
RAREST = 1e-8
_REMEMBERED = 100_000  # tokens and candidates


@dataclass(frozen=True)
class Neighbours:
    """The tokens nearest a word, within its sentence."""

    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Places:
    """The neighbours of many words, a row each."""

    tokens: Sequence[str]  # the first is empty, and pads the rows
    before: Ints
    after: Ints

    @classmethod
    def of(cls, around: Neighbours, times: int = 1) -> "Places":
        tokens = "", *around.before, *around.after
        rows = np.arange(1, len(tokens))[None].repeat(times, axis=0)
        return cls(tokens, rows[:, : len(around.before)], rows[:, len(around.before) :])

    def neighbours(self, row: int) -> Neighbours:
        sides = (map(self.tokens.__getitem__, side[row].tolist()) for side in (self.before, self.after))
        return Neighbours(*(tuple(filter(None, side)) for side in sides))


@dataclass(frozen=True, eq=False)
class Trials:
    """Candidates to try at places: by trial, the place and the candidate."""

    places: Ints
    candidates: Ints


@dataclass(frozen=True, eq=False)
class Fits:
    """By trial: the chain rule through the candidate and the tokens after it."""

    own: Floats  # P(candidate | before)
    onward: Floats  # P(after | before, candidate)


class ContextModel:
    """A model of words or of characters, however its text was counted."""

    def __init__(self, model: LanguageModel) -> None:
        self.model, self._index = model, model.vocabulary.index
        self._unknown = self._index.get(OTHER, UNKNOWN)
        self._as_before, self._as_candidate, self._as_after = (
            lru_cache(_REMEMBERED)(partial(self._ids, spacing)) for spacing in ("{}" + SPACE, "{}", SPACE + "{}")
        )

    @cached_property
    def _spells(self) -> bool:
        return SPACE in self._index and all(len(word) == 1 for word in self.model.vocabulary.words[len(MARKERS) :])

    def word_id(self, token: str) -> int | None:
        """None for punctuation that the model did not count."""
        index = self._index
        found = index.get(token) or index.get(token.lower()) or (token[0].isdigit() and index.get(NUMBER))
        return found or (self._unknown if token[0].isalnum() else None)

    def fits(
        self, candidates: Sequence[str], priors: Floats, places: Places, trials: Trials, shares: Mapping[str, float]
    ) -> Fits:
        """`shares` are the probabilities of lower-case words out of context, as `priors` are of the candidates."""
        befores, afters = (
            _padded(list(map(ids_of, places.tokens)))[side].reshape(len(side), -1).take(trials.places, axis=0)
            for ids_of, side in ((self._as_before, places.before), (self._as_after, places.after))
        )
        middles = _padded(list(map(self._as_candidate, candidates)))
        starts = np.full((len(trials.places), 1), START, np.int32)
        sentences = np.hstack([starts, befores, middles.take(trials.candidates, axis=0), afters])
        is_filled, factors = sentences != ABSENT, np.ones(sentences.shape)
        stream, is_filled[:, 0] = sentences[is_filled], False  # START is not scored
        factors[is_filled] = self.model.score(Text(stream))
        end = sentences.shape[1] - afters.shape[1]
        own, onward = (row_products(each) for each in (factors[:, end - middles.shape[1] : end], factors[:, end:]))
        is_known, priors = (middles != self._unknown).all(axis=1)[trials.candidates], priors[trials.candidates]
        return Fits(
            np.where(is_known, own + FLOOR * priors, FOR_UNKNOWN * priors),
            onward + FLOOR * FLOOR * _out_of_context(places, shares)[trials.places],
        )

    def _ids(self, spacing: str, phrase: str) -> tuple[int, ...]:
        """`spacing` says where a model of characters has a token's space."""
        if self._spells:
            is_counted = phrase and self.word_id(phrase[0])
            tokens = list(spacing.format(phrase.replace(" ", SPACE))) if is_counted else []
        else:
            tokens = phrase.split()
        return tuple(found for token in tokens if (found := self.word_id(token)) is not None)


def row_products(table: Floats) -> Floats:
    """`prod(axis=1)`, which is slow on short rows."""
    products: Floats = reduce(np.multiply, table.T, np.ones(len(table)))
    return products


def _out_of_context(places: Places, shares: Mapping[str, float]) -> Floats:
    """By place: the probability of the words after it, each on its own."""
    is_word = np.array([token[:1].isalnum() for token in places.tokens])
    each = np.where(is_word, [shares.get(token.lower(), RAREST) for token in places.tokens], 1)
    return np.where(is_word[places.after].any(axis=1), row_products(each[places.after]), RAREST)


def _padded(rows: Sequence[Sequence[int]]) -> Ints:
    lengths = np.fromiter(map(len, rows), np.int64)
    table = np.full((len(rows), lengths.max()), ABSENT, np.int32)
    table[np.arange(table.shape[1]) < lengths[:, None]] = np.fromiter(chain.from_iterable(rows), np.int32)
    return table
