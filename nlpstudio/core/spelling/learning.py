"""Learning a channel from pairs of a misspelling and the word that was meant."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from nlpstudio.core.alignment.costs import UniformCosts
from nlpstudio.core.alignment.table import align
from nlpstudio.core.arrays import Floats
from nlpstudio.core.progress import Progress, part, silent, slices
from nlpstudio.core.spelling.channel import WHOLE, Channel, Slip, place_of
from nlpstudio.core.spelling.scoring import LONGEST_PART

Key = TypeVar("Key")
_EDITS = UniformCosts(transposition=1)
_MOST_EDITS = 5  # a pair that is further apart is a change of word, not a slip
_DISCOUNT = 0.9  # taken from the count of a rule with context, so that one sighting says little
_PLACE_WEIGHT = 40  # sightings of a part at one place that count for as much as all its sightings anywhere
PRIOR_WEIGHT = 30  # sightings of a part that count for as much as the channel that is being retrained


@dataclass(frozen=True, eq=False)
class SlipCounts:
    slips: Mapping[Slip, Floats]  # by place
    chances: Mapping[str, Floats]  # by place: how often each part was meant


def count_slips(pairs: Sequence[Slip], progress: Progress = silent) -> SlipCounts:
    slips: Counter[tuple[Slip, int]] = Counter()
    words: Counter[str] = Counter()
    for first, last in slices(len(pairs), 50, progress, "Aligning the pairs"):
        for meant, typed in pairs[first:last]:
            if found := set(_slips(meant, typed)):
                slips.update((slip, place) for slip, place, _ in found)
                words[meant] += 1
    return SlipCounts(_by_place(slips), count_chances(words))


def count_chances(words: Counter[str]) -> dict[str, Floats]:
    """How often each part of these words occurs, by place."""
    chances: Counter[tuple[str, int]] = Counter()
    for word, count in words.items():
        for start in range(len(word) + 1):
            for end in range(start, min(start + LONGEST_PART, len(word)) + 1):
                chances[word[start:end], place_of(start, end, len(word))] += count
    for place in range(WHOLE):  # every word has a space beside it to lose, not only the phrases that were listed
        chances[" ", place] = words.total()
    return _by_place(chances)


def estimate(counts: SlipCounts, prior: Mapping[Slip, Floats], progress: Progress = silent) -> dict[Slip, Floats]:
    """P(typed part | meant part, place). The less often a part was meant, the nearer it stays to the prior."""
    nothing, probabilities = np.zeros(4), dict[Slip, Floats]()
    slips = list(counts.slips.keys() | prior.keys())
    for first, last in slices(len(slips), 2000, progress, "Estimating the rules"):
        some = slips[first:last]
        seen = np.array([counts.slips.get(slip, nothing) for slip in some])
        chances = np.array([counts.chances.get(meant, nothing) for meant, _ in some])
        before = np.array([prior.get(slip, nothing) for slip in some])
        total, all_chances = seen.sum(axis=1, keepdims=True), chances.sum(axis=1, keepdims=True)
        kept = 1 - _DISCOUNT * np.array([[len(meant + typed) > 2] for meant, typed in some]) / np.maximum(total, 1)
        anywhere = (kept * total + PRIOR_WEIGHT * before) / (all_chances + PRIOR_WEIGHT)
        found = (kept * seen + _PLACE_WEIGHT * anywhere) / (chances + _PLACE_WEIGHT)
        probabilities.update(zip(some, np.minimum(found, 0.9), strict=True))
    return probabilities


def retrain(channel: Channel, pairs: Sequence[Slip], progress: Progress = silent) -> Channel:
    counts = count_slips(pairs, part(progress, 0, 0.7))
    return Channel.of(estimate(counts, channel.probabilities(), part(progress, 0.7, 1)))


def _slips(meant: str, typed: str) -> Iterator[tuple[Slip, int, int]]:
    """Each edit, alone and with its neighbours: the slip, its place, and where in `meant` it starts."""
    edits = align(list(meant), list(typed), _EDITS).edits
    if sum(edit.kind != "match" for edit in edits) > _MOST_EDITS:
        return
    for first, opening in enumerate(edits):
        for closing in edits[first:]:
            (top, left), (bottom, right) = opening.origin, closing.cell
            if max(bottom - top, right - left) > LONGEST_PART:
                break
            slip = meant[top:bottom], typed[left:right]
            if slip[0] != slip[1] and (closing is opening or (all(slip) and " " not in slip[0] + slip[1])):
                place = place_of(left, right, len(typed)) if slip[1] else place_of(top, bottom, len(meant))
                yield slip, place, top


def _by_place(counts: Mapping[tuple[Key, int], int]) -> dict[Key, Floats]:
    found: dict[Key, Floats] = defaultdict(lambda: np.zeros(4))
    for (key, place), count in counts.items():
        found[key][place] = count
    return dict(found)
