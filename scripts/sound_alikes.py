"""Which spellings sound alike, from the CMU Pronouncing Dictionary."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nlpstudio.core.alignment.costs import Prices
from nlpstudio.core.alignment.table import align

Sounds = tuple[str, ...]
Chunk = tuple[str, str]  # a sound, and the letters that spell it


def pronunciations(path: Path) -> dict[str, list[Sounds]]:
    """Without stress, but for the weak vowel, which any letter can spell."""
    found: dict[str, list[Sounds]] = defaultdict(list)
    for line in path.read_text(encoding="latin-1").splitlines():
        word, _, *sounds = line.split()
        found[word.lower()].append(tuple("@" if sound in ("AH0", "IH0") else sound.rstrip("012") for sound in sounds))
    return found


@dataclass(frozen=True)
class _Spelling:
    """Costs for aligning sounds with letters, from how often they have met."""

    met: Counter[Chunk]
    totals: Counter[str]

    def prices(self, source: Sequence[str], target: Sequence[str]) -> Prices:
        costs = [[-math.log((self.met[s, t] + 1e-3) / (self.totals[t] + 1)) for t in target] for s in source]
        return Prices(np.full(len(source), 6.0), np.full(len(target), 2.0), np.array(costs), math.inf)


def chunked(words: Mapping[str, Sounds], rounds: int = 3) -> dict[str, list[Chunk]]:
    """Each word cut into the spellings of its sounds. A silent letter goes with the sound before it."""
    met = Counter(
        (sound, letter)
        for word, sounds in words.items()
        if len(word) == len(sounds)
        for sound, letter in zip(sounds, word, strict=True)
    )
    for _ in range(rounds):
        costs = _Spelling(met, Counter(letter for _, letter in met.elements()))
        paths = {word: align(sounds, list(word), costs).edits for word, sounds in words.items()}
        met = Counter(
            (edit.source, edit.target) for path in paths.values() for edit in path if edit.source and edit.target
        )
    found = {}
    for word, path in paths.items():
        chunks: list[Chunk] = []
        for edit in path:
            if chunks and not (edit.source and edit.target and all(chunks[-1])):
                sound, letters = chunks.pop()
                chunks.append((f"{sound} {edit.source}".strip(), letters + edit.target))
            else:
                chunks.append((edit.source, edit.target))
        found[word] = chunks
    return found


def respellings(words: Mapping[str, list[Chunk]], weights: Mapping[str, float], count: int) -> list[tuple[str, str]]:
    """Words with a sound or two spelt as other words spell them in the same surroundings."""

    def settings(chunks: list[Chunk], at: int) -> list[tuple[object, ...]]:
        sounds = ["", *(sound for sound, _ in chunks), ""]
        before, own, after = sounds[at : at + 3]
        return [(own, not before, not after), (before, own, not after, 0), (own, not before, after, 0, 0)]

    spellings: dict[tuple[object, ...], list[str]] = defaultdict(list)
    for chunks in words.values():
        for at, (_, letters) in enumerate(chunks):
            for setting in settings(chunks, at):
                spellings[setting].append(letters)
    chance, pairs = random.Random(0), []
    for word in chance.choices(list(words), [weights[word] for word in words], k=count):
        typed = "".join(
            chance.choice(spellings[chance.choice(settings(words[word], at))]) if chance.random() < 0.5 else letters
            for at, (_, letters) in enumerate(words[word])
        )
        if typed != word:
            pairs.append((word, typed))
    return pairs
