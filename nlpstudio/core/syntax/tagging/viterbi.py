"""Viterbi's algorithm. A state is a pair of tags, so that one kernel serves bigrams and trigrams."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, offsets
from nlpstudio.core.kernels import kernel
from nlpstudio.core.progress import Progress, part, silent, slices
from nlpstudio.core.syntax.tagging.model import Hmm

_CELLS_A_SLICE = 200_000
_TOKENS_A_SLICE = 20_000


@dataclass(frozen=True, eq=False)
class Candidates:
    """The tags that can emit each of some words. After the last word comes the edge of a sentence."""

    starts: Ints  # by word
    tags: Ints
    scores: Floats  # log P(word | tag)

    @classmethod
    def of(cls, model: Hmm, words: Sequence[str], progress: Progress = silent) -> "Candidates":
        sizes, tags, emissions = [], [], []
        for first, last in slices(len(words), _CELLS_A_SLICE // len(model.tags), progress, "Looking words up"):
            table = model.emissions(words[first:last])
            rows, columns = np.nonzero(table)
            sizes.append(np.bincount(rows, minlength=last - first))
            tags.append(columns)
            emissions.append(table[rows, columns])
        return cls(
            offsets(np.concatenate([*sizes, [1]])),
            np.concatenate([*tags, [len(model.tags)]]),
            np.log(np.concatenate([*emissions, [1.0]])),
        )


@dataclass(frozen=True, eq=False)
class Lattice:
    """Sentences with two edges before each and after the last. A place has a state for each pair of candidates."""

    words: Ints  # by place
    blocks: Ints  # by place: its first state. The states are in order of the tag before, then of the tag here
    scores: Floats  # by state: the log probability of the best path to it
    back: Ints  # by state: which candidate of two places back that path has
    choices: Ints  # by place: which candidate the best path of all has


def decode(model: Hmm, candidates: Candidates, word_ids: Ints, starts: Ints) -> Lattice:
    """Every word must have a candidate."""
    words = np.insert(word_ids.astype(np.int64), np.repeat(starts, 2), len(candidates.starts) - 2)
    firsts = candidates.starts[words]
    sizes = candidates.starts[words + 1] - firsts
    blocks = offsets(sizes * np.roll(sizes, 1))
    scores, back, choices = np.zeros(blocks[-1]), np.zeros(blocks[-1], np.int16), np.zeros(len(words), np.int64)
    rows, steps = model.transitions.rows, model.log_transitions
    _viterbi(firsts, sizes, blocks, candidates.tags, candidates.scores, rows, steps, scores, back, choices)
    return Lattice(words, blocks, scores, back, choices)


def tag_text(model: Hmm, words: Sequence[str], word_ids: Ints, starts: Ints, progress: Progress = silent) -> Ints:
    """The likeliest tag of every token. `starts` has the first token of each sentence, then the number of tokens."""
    used = np.bincount(word_ids, minlength=len(words)) > 0
    candidates = Candidates.of(model, [words[word] for word in np.flatnonzero(used).tolist()], part(progress, 0, 0.4))
    word_ids, tags, first = (np.cumsum(used) - 1)[word_ids], np.empty(len(word_ids), np.int32), 0
    while first < len(starts) - 1:
        progress(0.4 + 0.6 * starts[first] / starts[-1], "Tagging")
        last = min(int(starts.searchsorted(starts[first] + _TOKENS_A_SLICE)), len(starts) - 1)
        tokens = slice(starts[first], starts[last])
        lattice = decode(model, candidates, word_ids[tokens], starts[first : last + 1] - starts[first])
        chosen = candidates.tags[candidates.starts[lattice.words] + lattice.choices]
        tags[tokens], first = chosen[chosen != len(model.tags)], last
    return tags


@kernel
def _viterbi(
    firsts: Ints,
    sizes: Ints,
    blocks: Ints,
    tags: Ints,
    emissions: Floats,
    rows: Ints,
    transitions: Floats,
    scores: Floats,
    back: Ints,
    choices: Ints,
) -> None:
    """v(u, t) = max over s of v(s, u) + log P(t | s, u) + log P(word | t)."""
    edge = len(rows) - 1
    for place in range(2, len(firsts)):
        here, size, middle_size = firsts[place], sizes[place], sizes[place - 1]
        closing = tags[here] == edge and tags[firsts[place - 1]] == edge  # the second edge only gathers the paths
        for middle in range(middle_size):
            state, middle_tag = blocks[place] + middle * size, tags[firsts[place - 1] + middle]
            for last in range(size):
                scores[state + last] = -np.inf
            for first in range(sizes[place - 2]):
                before = scores[blocks[place - 1] + first * middle_size + middle]
                row = rows[tags[firsts[place - 2] + first], middle_tag]
                for last in range(size):
                    score = before if closing else before + transitions[row, tags[here + last]]
                    if score > scores[state + last]:
                        scores[state + last], back[state + last] = score, first
            for last in range(size):
                scores[state + last] = 0.0 if closing else scores[state + last] + emissions[here + last]
    for place in range(len(firsts) - 1, 1, -1):
        choices[place - 2] = back[blocks[place] + choices[place - 1] * sizes[place] + choices[place]]
