"""Rebuild resources/spelling/channel.npz. See resources/spelling/README.md for its sources.

usage: python -m scripts.build_channel NLTK_DATA_FOLDER

Needs the benchmark's packages.
"""

import math
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from itertools import permutations
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from nlpstudio.core.alignment.keyboard import key_distance
from nlpstudio.core.arrays import Floats
from nlpstudio.core.files import saving
from nlpstudio.core.spelling.channel import CHANNEL_FILE, LONGEST_WHOLE, WHOLE, Channel, Slip
from nlpstudio.core.spelling.learning import SlipCounts, count_slips, estimate
from nlpstudio.core.spelling.lexicon import english
from nlpstudio.core.spelling.suggester import NOISY_CHANNEL, Suggester
from scripts.build_word_list import codespell
from scripts.sound_alikes import Sounds, chunked, pronunciations, respellings

SOUND_SHARE = 0.4  # of slips that are spellings by ear, not typing errors
FURTHER_SLIP = 0.6  # every pair has one slip, so the rates overstate the chance of another
MOST_LETTERS = 6  # on a rule's two sides together
KNOWN_ERROR = 10  # how much likelier a misspelling is for having been seen
COMMON = 2e-5  # a list names each error once, so those in words as common as this count four times
RAREST = 2e-5  # a rule with context that is less likely than this never beats its single edits
HOMOPHONE, REGULARIZED, ACCENT, KEYBOARD = 0.5, 0.1, 0.3, 5e-4
Rules = dict[Slip, Floats]


def typing_errors() -> list[Slip]:
    pairs = [(meant.strip(), typed) for typed, meant in codespell("dictionary") if "," not in meant]
    return [(meant, typed) for meant, typed in pairs if all(word in english().shares for word in meant.split())]


def spellings_by_ear(sounds: Mapping[str, list[Sounds]]) -> list[Slip]:
    shares = english().shares
    words = {word: ways[0] for word, ways in sounds.items() if shares.get(word, 0) > 1e-6 and word.isalpha()}
    return respellings(chunked(words), {word: math.sqrt(shares[word]) for word in words}, 150_000)


def keyboard_prior() -> Rules:
    near = [pair for pair in permutations(ascii_lowercase + ";'", 2) if (key_distance(*pair) or 0) < 1.5]
    slips = [(meant, typed) for meant, other in near for typed in (other, meant + other, other + meant)]
    return {slip: np.full(4, KEYBOARD / len(slip[1])) for slip in slips}


def accents() -> Rules:
    plain = {
        letter: unicodedata.normalize("NFD", letter)[0] for letter in map(chr, range(0xE0, 0x180)) if letter.islower()
    }
    plain |= {"ß": "ss", "ø": "o", "ł": "l", "œ": "oe", "æ": "ae", "ё": "е"}
    rules = {(meant, typed): ACCENT / 30 for meant, typed in permutations(plain, 2) if plain[meant] == plain[typed]}
    rules |= {(letter, bare): ACCENT for letter, bare in plain.items() if letter != bare}
    rules |= {(bare, letter): ACCENT / 100 for letter, bare in plain.items() if letter != bare}
    return {slip: np.full(4, probability) for slip, probability in rules.items()}


def homophones(sounds: Mapping[str, list[Sounds]]) -> Rules:
    """Common words that sound the same, as rules for whole words."""
    shares, groups = english().shares, defaultdict(set)
    for word, ways in sounds.items():
        if shares.get(word, 0) > 1e-6 and len(word) <= LONGEST_WHOLE and word in english():
            for way in ways:
                groups[way].add(word)
    return {slip: HOMOPHONE * np.eye(4)[WHOLE] for group in groups.values() for slip in permutations(group, 2)}


def regularized(wordnet: Path) -> Rules:
    """Irregular forms written by the regular rule, such as "goed" for "went", as rules for whole words."""
    lexicon, rules = english(), {}
    for kind, ending in (("verb", "ed"), ("noun", "s")):
        for line in (wordnet / f"{kind}.exc").read_text(encoding="utf-8").splitlines():
            form, stem, *_ = line.split()
            if form in lexicon and stem in lexicon and not form.endswith((ending, "ing", "s")):
                for typed in _regular_forms(stem, ending):
                    if typed not in lexicon and max(len(form), len(typed)) <= LONGEST_WHOLE:
                        rules[form, typed] = REGULARIZED * np.eye(4)[WHOLE]
    return rules


def _regular_forms(stem: str, ending: str) -> list[str]:
    if ending == "s":
        return [stem + "es" if stem.endswith(("s", "x", "ch", "sh")) else stem + "s"]
    return [stem + "d"] if stem.endswith("e") else [stem + "ed", stem + stem[-1] + "ed"]


def combine(typed: SlipCounts, by_ear: SlipCounts, floors: list[Rules]) -> Channel:
    mixed: Rules = defaultdict(lambda: np.zeros(4))
    for share, counts in ((1 - SOUND_SHARE, typed), (SOUND_SHARE, by_ear)):
        for slip, probabilities in estimate(counts, {}).items():
            if (size := len("".join(slip))) <= 2 or (size <= MOST_LETTERS and counts.slips[slip].sum() > 1):
                mixed[slip] += FURTHER_SLIP * share * probabilities
    # Lists of errors seldom hold run-together or split words, so a space is taken for a letter like any other.
    mixed[" ", ""] = np.median([mixed[letter, ""] for letter in ascii_lowercase], axis=0)
    mixed["", " "] = np.mean([mixed["", letter] for letter in ascii_lowercase], axis=0)
    for floor in floors:
        for slip, probabilities in floor.items():
            mixed[slip] = np.maximum(mixed[slip], probabilities)
    return Channel.of({slip: each for slip, each in mixed.items() if each.max() > RAREST or len("".join(slip)) <= 2})


def with_known_errors(channel: Channel, errors: list[Slip]) -> Channel:
    """Misspellings that have been seen, where the rules alone leave the word in doubt, become rules themselves."""
    suggester, rules = Suggester(english(), channel, corrector=NOISY_CHANNEL), channel.probabilities()
    for meant, typed in errors:
        if max(len(meant), len(typed)) <= LONGEST_WHOLE and not suggester.accepts(typed):
            for each in suggester.suggest(typed):
                if each.entry.lower() == meant and each.posterior < 0.8:
                    known = min(KNOWN_ERROR * each.channel, HOMOPHONE) * np.eye(4)[WHOLE]
                    rules[meant, typed] = np.maximum(rules.get((meant, typed), 0), known)
    return Channel.of(rules)


def main(nltk_data: str) -> None:
    sounds = pronunciations(Path(nltk_data, "corpora", "cmudict", "cmudict"))
    errors = typing_errors()
    floors = [keyboard_prior(), accents(), homophones(sounds), regularized(Path(nltk_data, "corpora", "wordnet"))]
    common = [pair for pair in errors if english().shares.get(pair[0], 0) > COMMON]
    channel = combine(count_slips(errors + 3 * common), count_slips(spellings_by_ear(sounds)), floors)
    channel = with_known_errors(channel, errors)
    with saving(CHANNEL_FILE) as file:
        np.savez_compressed(file, allow_pickle=False, **channel.arrays)
    print(f"{len(channel.steps):,} rules from {len(errors):,} errors; {CHANNEL_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(*sys.argv[1:])
