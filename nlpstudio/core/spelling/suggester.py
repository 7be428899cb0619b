"""Ranking corrections by the noisy channel: P(word) x P(typed | word)."""

import math
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.alignment.table import Edit, align
from nlpstudio.core.spelling import channel
from nlpstudio.core.spelling.lexicon import NEVER_SUGGEST, Lexicon
from nlpstudio.core.spelling.trie import Slips, Trie
from nlpstudio.core.text.tokenizer import normalize

DEFAULT_COUNT = 8
# A low ceiling on the cost makes a quick search, so it is raised only while too few words are found.
_CEILINGS = (26.0, 33.0, 40.0, 50.0)
_ENOUGH = 5


@dataclass(frozen=True)
class Suggestion:
    text: str  # in the case and apostrophe style of the typed word
    entry: str  # as in the word list
    typed: str  # as the channel saw it
    costs: channel.SlipCosts
    prior: float  # P(word)
    likelihood: float  # P(typed | word)
    posterior: float  # its share of prior x likelihood among the suggestions

    def slips(self) -> list[Edit]:
        """The edits that turn the entry into the typed word. Their costs sum to -ln(likelihood)."""
        return [edit for edit in align(list(self.entry), list(self.typed), self.costs).edits if edit.cost]


class Suggester:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._costs = np.where(lexicon.flags & NEVER_SUGGEST, np.inf, -np.log(lexicon.probabilities))
        self._trie = Trie(lexicon.entries, self._costs)
        alphabet = self._trie.alphabet
        self._letters = {letter: number for number, letter in enumerate(alphabet)}
        self._omission = np.array([[channel.omission(letter, before) for letter in alphabet] for before in alphabet])

    def suggest(self, word: str, count: int = DEFAULT_COUNT) -> list[Suggestion]:
        """The likeliest corrections, best first."""
        typed = normalize(word)
        if not 0 < len(typed) <= self._trie.longest + 4:
            return []
        # In lower case, the letters of "Teh" and "TEH" line up with the word list's.
        capitals = len(typed) if typed.isupper() else int(typed[0].isupper())
        typed = typed[:capitals].lower() + typed[capitals:]
        costs = channel.SlipCosts(capitals)
        slips = self._slips(typed, costs)
        for ceiling in _CEILINGS:
            entries, totals = self._trie.cheapest(slips, 2 * count, ceiling)
            best: dict[str, tuple[int, float]] = {}
            for entry, total in zip(entries.tolist(), totals.tolist(), strict=True):
                best.setdefault(styled_like(word, self.lexicon.entries[entry]), (entry, total))
            best.pop(word, None)
            if len(best) >= min(count, _ENOUGH):
                break
        chosen = list(best.items())[:count]
        evidence = sum(math.exp(-total) for _, (_, total) in chosen)
        return [
            Suggestion(
                text,
                self.lexicon.entries[entry],
                typed,
                costs,
                prior=math.exp(-self._costs[entry]),
                likelihood=math.exp(self._costs[entry] - total),
                posterior=math.exp(-total) / evidence,
            )
            for text, (entry, total) in chosen
        ]

    def _slips(self, typed: str, costs: channel.SlipCosts) -> Slips:
        prices = costs.prices(self._trie.alphabet[1:], typed)
        return Slips(
            typed=np.array([self._letters.get(letter, -1) for letter in typed]),
            omission=self._omission,
            addition=prices.insertion,
            replacement=np.vstack([np.zeros(len(typed)), prices.substitution]),
            transposition=prices.transposition,
        )


def styled_like(typed: str, entry: str) -> str:
    """A word with the capitals and the apostrophe of what was typed."""
    if len(typed) > 1 and typed.isupper():
        entry = entry.upper()
    elif typed[0].isupper() and entry.islower():
        entry = entry[0].upper() + entry[1:]
    return entry.replace("'", "’") if "’" in typed else entry
