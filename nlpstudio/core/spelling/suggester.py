"""Ranking corrections: by frequency, by the noisy channel, or by the noisy channel in context."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from nlpstudio.core.alignment.table import Edit, align
from nlpstudio.core.arrays import Floats, Ints, offsets, ranges
from nlpstudio.core.corpus.vocabulary import numbered
from nlpstudio.core.spelling.candidates import Candidates, channel_candidates, one_edit_candidates
from nlpstudio.core.spelling.channel import MAX_LETTERS, Channel, english_channel
from nlpstudio.core.spelling.context import ContextModel, Neighbours, Places, Trials
from nlpstudio.core.spelling.lexicon import Lexicon
from nlpstudio.core.text.tokenizer import normalize

SIMPLE, NOISY_CHANNEL, IN_CONTEXT = "simple", "noisy-channel", "context"
CORRECTORS = {SIMPLE: "Simple: one edit", NOISY_CHANNEL: "Noisy channel", IN_CONTEXT: "Noisy channel in context"}
DEFAULT_COUNT = 8
CONTEXT_WEIGHT = 1.15  # mixing models blunts what each says about a word
LOST_CAPITAL, STRAY_CAPITAL, SLIP_RATE = 0.05, 0.3, 0.06
_IN_CONTEXT = 24  # candidates that the context may reorder
_REMEMBERED = 100_000  # typed words
_WORDS_AT_ONCE = 50
_ALONE = Neighbours()
_NO_CANDIDATES = Candidates([], np.empty(0), np.empty(0))


@dataclass(frozen=True)
class Suggestion:
    text: str  # in the case and apostrophe style of the typed word
    entry: str  # as in the word list
    frequency: float  # P(w)
    discount: float  # of the prior: for capitals that differ, and for a slip in a word that looks right
    prior: float
    channel: float  # P(typed | w)
    own_fit: float  # P(w | words before)
    onward_fit: float  # P(words after | w)
    context: float  # 1 where it plays no part
    posterior: float  # its share of prior x channel x context among the suggestions


@dataclass(frozen=True, eq=False)
class _Ranking:
    entries: list[str]  # the candidates of all the words
    factors: Floats  # a `Suggestion`'s numbers, by trial
    best: list[dict[str, int]]  # by place: its best texts, each with its place in `entries`


@dataclass(frozen=True, eq=False)
class Suggester:
    lexicon: Lexicon
    channel: Channel = field(default_factory=english_channel)
    context: ContextModel | None = None
    corrector: str = IN_CONTEXT
    personal: Sequence[str] = ()

    @cached_property
    def own_words(self) -> Lexicon:
        return Lexicon.personal(self.personal)

    @property
    def uses_context(self) -> bool:
        return self.corrector == IN_CONTEXT and self.context is not None

    def accepts(self, word: str) -> bool:
        return self.lexicon.accepts(word) or self.own_words.accepts(word)

    def suggest(self, word: str, around: Neighbours = _ALONE, count: int = DEFAULT_COUNT) -> list[Suggestion]:
        """The likeliest corrections, best first. A word that is spelt right is among its own, if it holds its place."""
        return self.rank(word, self.candidates(word), around, count)

    def candidates(self, word: str) -> Candidates:
        return self._candidates([word])[0]

    def as_read(self, around: Neighbours) -> Neighbours:
        """With those that are misspelt mended."""
        return Neighbours(*(tuple(self._mended(side)) for side in (around.before, around.after)))

    def slips(self, word: str, suggestion: Suggestion) -> list[Edit]:
        """The edits that turn a suggestion into the typed word. Their costs sum to -ln of its channel."""
        sides = list(suggestion.entry.lower()), list(normalize(word).lower())
        return [
            edit
            for edit in (align(*sides) if self.corrector == SIMPLE else align(*sides, self.channel)).edits
            if edit.cost
        ]

    def rank(self, word: str, found: Candidates, around: Neighbours, count: int) -> list[Suggestion]:
        if not found.entries:
            return []
        ranking = self._ranking([word], [found], np.zeros(1, np.int32), Places.of(around), count)
        [best] = ranking.best
        numbers = ranking.factors[:, list(best.values())]
        numbers[-1] /= numbers[-1].sum() or 1
        rows = zip(best.items(), numbers.T.tolist(), strict=True)
        return [Suggestion(text, found.entries[at], *row) for (text, at), row in rows]

    def texts(self, words: Sequence[str], places: Places) -> list[list[str]]:
        """What `suggest` would offer for each of many words, but for the word itself."""
        ranking = self._ranking_of_all(words, places, DEFAULT_COUNT)
        return [[text for text in best if text != word] for word, best in zip(words, ranking.best, strict=True)]

    def likeliest(self, words: Sequence[str], places: Places) -> list[str]:
        """The entry that `suggest` would put first for each of many words, in lower case; or else nothing."""
        ranking = self._ranking_of_all(words, places, 1)
        return ["".join(ranking.entries[at] for at in best.values()).lower() for best in ranking.best]

    def _ranking_of_all(self, words: Sequence[str], places: Places, count: int) -> _Ranking:
        distinct, typed_at = numbered(words)
        return self._ranking(distinct.words, self._candidates(distinct.words), typed_at, places, count)

    def _ranking(
        self, words: Sequence[str], found: Sequence[Candidates], typed_at: Ints, places: Places, count: int
    ) -> _Ranking:
        """`typed_at` says which of the words, each with its candidates, is at each place."""
        sizes = np.array([len(each.entries) for each in found])
        firsts, tried = offsets(sizes)[typed_at], sizes[typed_at]
        trials = Trials(np.arange(len(typed_at)).repeat(tried), ranges(firsts, tried))
        joined = Candidates.joined(found)
        if not joined.entries:
            return _Ranking([], np.empty((8, 0)), [{} for _ in typed_at])
        factors = self._factors([normalize(word) for word in words], found, joined, places, trials)
        table = np.full((len(tried), sizes.max()), np.inf)
        table[np.arange(table.shape[1]) < tried[:, None]] = -factors[-1]
        orders = np.argsort(table, kind="stable") + firsts[:, None]
        texts = [text for word, each in zip(words, found, strict=True) for text in self._offered(word, each)]
        chosen = []
        for order, size in zip(orders.tolist(), tried.tolist(), strict=True):
            best: dict[str, int] = {}
            for at in order[:size]:
                if (text := texts[at]) and best.setdefault(text, at) == at and len(best) == count:
                    break
            chosen.append(best)
        return _Ranking(joined.entries, factors, chosen)

    def _offered(self, word: str, found: Candidates) -> list[str]:
        """Each candidate as it would replace the word. It is empty if it would leave a non-word as it is."""
        texts = [styled_like(word, entry) for entry in found.entries]
        return texts if self.accepts(normalize(word)) else ["" if text == word else text for text in texts]

    def _factors(
        self, words: Sequence[str], found: Sequence[Candidates], joined: Candidates, places: Places, trials: Trials
    ) -> Floats:
        """A `Suggestion`'s numbers, by trial."""
        factors = np.ones((8, len(trials.places)))
        frequencies, discounts, priors, channels, own, onward, contexts, scores = factors
        frequencies[:] = own[:] = joined.frequencies[trials.candidates]
        channels[:] = np.exp(-joined.costs)[trials.candidates]
        has_before, has_after = (np.take(side.any(axis=1), trials.places) for side in (places.before, places.after))
        discounts[:] = np.hstack(list(map(self._discounts, words, found)))[has_before.view(np.uint8), trials.candidates]
        priors[:] = discounts * frequencies
        if self.context and self.uses_context and (is_read := has_before | has_after).any():
            read = replace(places, tokens=self._mended(places.tokens))
            fits = self.context.fits(joined.entries, joined.frequencies, read, trials, self.lexicon.shares)
            np.copyto(own, fits.own, where=is_read)
            np.copyto(onward, fits.onward, where=is_read)
            gains = (own / frequencies * onward) ** CONTEXT_WEIGHT
            plain, gained = (np.bincount(trials.places, each)[trials.places] for each in (priors, gains * priors))
            contexts[:] = gains * (plain / gained)  # 1 is an average fit
        scores[:] = priors * channels * contexts
        return factors

    def _discounts(self, typed: str, found: Candidates) -> Floats:
        """By candidate: at the start of a sentence, and later in it."""
        discounts = np.ones((2, len(found.entries)))
        if typed.islower():
            discounts[:] = [LOST_CAPITAL if _needs_capital(entry) else 1 for entry in found.entries]
        elif typed.istitle():
            discounts[1] = [STRAY_CAPITAL if entry.islower() else 1 for entry in found.entries]
        if self.corrector != SIMPLE and self.accepts(typed):
            discounts[:, found.costs > 0] *= SLIP_RATE
        return discounts

    def _mended(self, tokens: Sequence[str]) -> list[str]:
        """A neighbour that is itself misspelt says more as its likeliest correction. A capital marks a name."""
        wrong = [token for token in tokens if token.islower() and token.isalpha() and not self.accepts(token)]
        best = {
            token: each.entries[0] for token, each in zip(wrong, self._candidates(wrong), strict=True) if each.entries
        }
        return [token if " " in (mended := best.get(token, token)) else mended for token in tokens]

    def _candidates(self, words: Sequence[str]) -> list[Candidates]:
        typed, longest = [normalize(word).lower() for word in words], min(self.lexicon.longest + 10, MAX_LETTERS)
        found = {word: self._remembered.get(word) for word in typed if word.strip() and len(word) <= longest}
        new = [word for word, each in found.items() if each is None]
        lexicons = (self.lexicon, self.own_words) if self.personal else (self.lexicon,)
        for first in range(0, len(new), _WORDS_AT_ONCE):
            some = new[first : first + _WORDS_AT_ONCE]
            if self.corrector == SIMPLE:
                made = one_edit_candidates(some, lexicons)
            else:
                made = channel_candidates(some, lexicons, self.channel, _IN_CONTEXT)
            if len(self._remembered) > _REMEMBERED:
                self._remembered.clear()
            for known in (found, self._remembered):
                known.update(zip(some, made, strict=True))
        return [found.get(word) or _NO_CANDIDATES for word in typed]

    @cached_property
    def _remembered(self) -> dict[str, Candidates]:
        return {}


def _needs_capital(entry: str) -> bool:
    return not entry.islower() and entry.partition("'")[0] != "I" and " " not in entry


def styled_like(typed: str, entry: str) -> str:
    """A word with the capitals and the apostrophe of what was typed."""
    if len(typed) > 1 and typed.isupper():
        entry = entry.upper()
    elif typed[0].isupper() and entry.partition(" ")[0].islower():
        entry = entry[0].upper() + entry[1:]
    return entry.replace("'", "’") if "’" in typed else entry
