"""Ranking corrections: by frequency, by the noisy channel, or by the noisy channel in context."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial

import numpy as np

from nlpstudio.core.alignment.table import Edit, align
from nlpstudio.core.arrays import Floats
from nlpstudio.core.spelling.candidates import Candidates, channel_candidates, one_edit_candidates
from nlpstudio.core.spelling.channel import MAX_LETTERS, Channel, english_channel
from nlpstudio.core.spelling.context import ContextModel, Neighbours
from nlpstudio.core.spelling.lexicon import Lexicon
from nlpstudio.core.text.tokenizer import normalize

SIMPLE, NOISY_CHANNEL, IN_CONTEXT = "simple", "noisy-channel", "context"
CORRECTORS = {SIMPLE: "Simple: one edit", NOISY_CHANNEL: "Noisy channel", IN_CONTEXT: "Noisy channel in context"}
DEFAULT_COUNT = 8
CONTEXT_WEIGHT = 1.15  # mixing models blunts what each says about a word
LOST_CAPITAL, STRAY_CAPITAL, SLIP_RATE = 0.05, 0.3, 0.06
_IN_CONTEXT = 24  # candidates that the context may reorder
_REMEMBERED = 30_000  # typed words
_ALONE = Neighbours()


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
        typed = normalize(word).lower()
        if not 0 < len(typed.strip()) <= len(typed) <= min(self.lexicon.longest + 10, MAX_LETTERS):
            return Candidates([], np.empty(0), np.empty(0))
        return self._candidates(typed)

    def as_read(self, around: Neighbours) -> Neighbours:
        """With those that are misspelt mended."""
        return Neighbours(*(tuple(map(self._mended, side)) for side in (around.before, around.after)))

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
        [best], factors = self._weigh(word, found, [around], count)
        numbers = factors[:, 0, list(best.values())]
        numbers[-1] /= numbers[-1].sum() or 1
        rows = zip(best.items(), numbers.T.tolist(), strict=True)
        return [Suggestion(text, found.entries[at], *row) for (text, at), row in rows]

    def texts(self, word: str, places: Sequence[Neighbours], count: int = DEFAULT_COUNT) -> list[list[str]]:
        """What `suggest` would offer at each of many places."""
        found = self.candidates(word)
        return list(map(list, self._weigh(word, found, places, count)[0])) if found.entries else [[] for _ in places]

    def _weigh(
        self, word: str, found: Candidates, places: Sequence[Neighbours], count: int
    ) -> tuple[list[dict[str, int]], Floats]:
        """Each place's best texts with their candidates; and a `Suggestion`'s numbers, by place and candidate."""
        typed = normalize(word)
        is_word = self.accepts(typed)
        factors = np.ones((8, len(places), len(found.entries)))
        frequencies, discounts, priors, channels, own, onward, contexts, scores = factors
        frequencies[:] = own[:] = found.frequencies
        channels[:] = np.exp(-found.costs)
        if typed.islower():
            discounts[:, [_needs_capital(entry) for entry in found.entries]] = LOST_CAPITAL
        elif typed.istitle():
            discounts[np.outer([bool(each.before) for each in places], list(map(str.islower, found.entries)))] = (
                STRAY_CAPITAL
            )
        if is_word and self.corrector != SIMPLE:
            discounts[:, found.costs > 0] *= SLIP_RATE
        priors[:] = discounts * frequencies
        read = [row for row, around in enumerate(places) if around.before or around.after]
        if self.context and self.uses_context and read:
            arounds = [self.as_read(places[row]) for row in read]
            fits = self.context.fits(found.entries, found.frequencies, arounds, self.lexicon.shares)
            own[read], onward[read] = fits.own, fits.onward
            gains = (own / frequencies * onward) ** CONTEXT_WEIGHT
            contexts[:] = gains * (priors.sum(axis=1) / (gains * priors).sum(axis=1))[:, None]  # 1 is an average fit
        scores[:] = priors * channels * contexts
        texts, chosen = [styled_like(word, entry) for entry in found.entries], []
        for order in np.argsort(-scores, kind="stable").tolist():
            best: dict[str, int] = {}
            for at in order:
                if (texts[at] != word or is_word) and best.setdefault(texts[at], at) == at and len(best) == count:
                    break
            chosen.append(best)
        return chosen, factors

    def _mended(self, token: str) -> str:
        """A neighbour that is itself misspelt says more as its likeliest correction. A capital marks a name."""
        if (mended := self._mendings.get(token)) is None:
            is_wrong = token.islower() and token.isalpha() and not self.accepts(token)
            best = self.candidates(token).entries[:1] if is_wrong else []
            mended = self._mendings[token] = best[0] if best and " " not in best[0] else token
        return mended

    @cached_property
    def _mendings(self) -> dict[str, str]:
        return {}

    @cached_property
    def _candidates(self) -> Callable[[str], Candidates]:
        lexicons = (self.lexicon, self.own_words) if self.personal else (self.lexicon,)
        if self.corrector == SIMPLE:
            return partial(one_edit_candidates, lexicons=lexicons)
        return lru_cache(_REMEMBERED)(
            partial(channel_candidates, lexicons=lexicons, channel=self.channel, count=_IN_CONTEXT)
        )


def _needs_capital(entry: str) -> bool:
    return not entry.islower() and entry.partition("'")[0] != "I" and " " not in entry


def styled_like(typed: str, entry: str) -> str:
    """A word with the capitals and the apostrophe of what was typed."""
    if len(typed) > 1 and typed.isupper():
        entry = entry.upper()
    elif typed[0].isupper() and entry.partition(" ")[0].islower():
        entry = entry[0].upper() + entry[1:]
    return entry.replace("'", "’") if "’" in typed else entry
