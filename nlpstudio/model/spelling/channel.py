"""What the channel has learned, and retraining it."""

from collections import Counter
from dataclasses import dataclass, replace
from string import ascii_lowercase

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints, falling_order
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.progress import Progress
from nlpstudio.core.spelling.channel import AT_END, AT_START, INSIDE, WHOLE, Channel, Slip
from nlpstudio.core.spelling.errors import as_slips
from nlpstudio.core.spelling.hunspell import HunspellLexicon
from nlpstudio.core.spelling.learning import PRIOR_WEIGHT, count_chances, retrain
from nlpstudio.core.spelling.slips import Slips
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import number, probability
from nlpstudio.core.working import Formula, Heading, Working
from nlpstudio.model.results import Result
from nlpstudio.model.spelling.correctors import Dictionary, lexicon_of
from nlpstudio.model.spelling.error_files import ErrorFile
from nlpstudio.model.spelling.working import describe_rule

PLACES = {"inside": "Inside a word", "start": "At the start", "end": "At the end", "whole": "As a whole word"}
_PLACE_NUMBERS = {"inside": INSIDE, "start": AT_START, "end": AT_END, "whole": WHOLE}
_NOTHING = "∅"
_SAMPLE_WORDS = 10_000
_MOST_LETTERS = 34
_NOT_LEARNED = (
    "A dictionary gives no figures, so each kind of slip has a set probability until you retrain the channel."
)
_BUILT_IN: Working = [
    Formula(r"P ≈ \frac{times so mistyped}{times meant}"),
    "Real typing errors are mixed with spellings by ear. Neighbouring keys, accents and words that sound the same "
    "never fall below a minimum probability.",
]


@dataclass(frozen=True, eq=False)
class Confusions:
    """The rules for single letters, as a square table."""

    letters: list[str]
    odds: Floats  # by the letter meant and the letter typed
    cells: Ints  # by rule: its place in the flattened table, or −1


@dataclass(frozen=True, eq=False, repr=False)
class Rules(Result):
    """A row for each rule of the channel that applies at one place in a word."""

    place: str
    meant: Array
    typed: Array
    odds: Floats
    built_in_odds: Floats | None  # if the channel has been retrained
    confusions: Confusions | None
    slips: Slips | None  # if the rules come from a Hunspell dictionary

    def describe(self, row: int) -> str:
        """A rule in two short lines."""
        return f"{describe_rule(self.meant.item(row), self.typed.item(row))}\nP = {number(self.odds[row], 2)}"

    def working_for(self, thing: int) -> Working:
        meant = self.meant.item(thing)
        typed = self.typed.item(thing)
        p = self.odds.item(thing)
        sentence = describe_rule(meant, typed)
        before = self.built_in_odds
        return [
            Heading(sentence[0].upper() + sentence[1:]),
            Formula("P(#typed | #meant) = #p", p=p, typed=_shown(typed), meant=_shown(meant)),
            Formula("cost = −ln P = #cost", cost=-float(np.log(p))),
            f"{PLACES[self.place]}. The probability is for a word that is known to be mistyped.",
            *self._origin((meant, typed), None if before is None else before.item(thing)),
            Heading("The map and the list"),
            f"A stronger shade is a likelier slip. {_NOTHING} is nothing: its row is letters added, its column letters "
            f"left out. The list starts with the slips that {'happen' if before is None else 'have risen'} most.",
        ]

    def _origin(self, slip: Slip, before: float | None) -> Working:
        if self.slips and before is None:
            return [Heading("Where it comes from"), self.slips.reason(slip), _NOT_LEARNED]
        return [
            Heading("How it was learned"),
            "Each misspelling is aligned with its correction. Every edit, alone and with its neighbours, is a rule.",
            *(_BUILT_IN if before is None else _explain_retraining(before)),
        ]


def list_rules(retrained: Channel | None, dictionary: Dictionary, place: str, progress: Progress) -> Rules:
    """The slips that happen most come first; or, after retraining, those that have risen most."""
    progress(0, "Listing the rules")
    lexicon = lexicon_of(dictionary)
    channel = retrained or lexicon.channel
    words = lexicon.sample(_SAMPLE_WORDS)
    at = _PLACE_NUMBERS[place]
    odds = channel.odds[:, at]
    before = lexicon.channel.odds_of(channel)[:, at] if retrained else None
    order = falling_order(odds * _chances(channel, words, at) if before is None else odds - before)
    order = order[odds[order] > 0]

    meant = channel.meant[order]
    typed = channel.typed[order]
    odds = odds[order]
    columns = [_side("Meant", meant), _side("Typed", typed), Column("P", odds, probability, bar=True)]
    if before is not None:
        before = before[order]
        columns.append(Column("Was", before, probability))
    letters = list(f"{ascii_lowercase}'") if lexicon.is_english else _commonest_letters(words)
    confusions = _confusions(["", *letters], meant, typed, odds)
    slips = lexicon.slips if isinstance(lexicon, HunspellLexicon) else None
    rules = Rules(place, meant, typed, odds, before, confusions, slips, columns=columns)
    return replace(rules, working=rules.working_for(0)) if len(order) else rules


def retrain_from(file: ErrorFile, dictionary: Dictionary, progress: Progress) -> tuple[Channel, int]:
    """The dictionary's channel after it has seen a file of errors, and how many errors that held."""
    errors = file.errors(dictionary)
    return retrain(lexicon_of(dictionary).channel, as_slips(errors), progress), len(errors)


def _chances(channel: Channel, words: list[str], place: int) -> Floats:
    """How often what each rule rewrites comes up in these words. None is quite 0, so that P still orders the rare."""
    chances = {part: counts.item(place) for part, counts in count_chances(Counter(words)).items()}
    return np.array([chances.get(part, 0) + 0.01 for part in channel.meant.tolist()])


def _explain_retraining(before: float) -> Working:
    return [
        Formula(r"P ≈ \frac{slips + #k × #before}{chances + #k}", k=PRIOR_WEIGHT, before=before),
        f"The built-in channel counts for {PRIOR_WEIGHT} chances, so a short file moves it only a little.",
    ]


def _commonest_letters(words: list[str]) -> list[str]:
    counts = Counter("".join(words).replace(" ", ""))
    return sorted(letter for letter, _ in counts.most_common(_MOST_LETTERS))


def _confusions(letters: list[str], meant: Array, typed: Array, odds: Floats) -> Confusions | None:
    rows = np.flatnonzero(np.isin(meant, letters) & np.isin(typed, letters))
    if not np.strings.isalpha(meant[rows]).any():
        return None
    size = len(letters)
    index = {letter: place for place, letter in enumerate(letters)}
    cells = np.full(len(meant), -1)
    cells[rows] = [index[meant.item(row)] * size + index[typed.item(row)] for row in rows.tolist()]
    table = np.zeros(size * size)
    table[cells[rows]] = odds[rows]
    return Confusions(list(map(_shown, letters)), table.reshape(size, size), cells)


def _side(name: str, parts: Array) -> Column:
    return Column(name, Phrases.of(list(map(_shown, parts.tolist()))))


def _shown(part: str) -> str:
    return part.replace(" ", "␣") or _NOTHING
