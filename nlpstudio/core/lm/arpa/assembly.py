"""Sorting the n-grams of an ARPA file, which may come in any order, into a trie."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints, offsets, stable_order, tally
from nlpstudio.core.corpus.vocabulary import ABSENT, Vocabulary
from nlpstudio.core.lm.backoff import BackoffModel
from nlpstudio.core.lm.counts import Level, NgramCounts
from nlpstudio.core.lm.searching import find
from nlpstudio.core.lm.stream import END, UNKNOWN
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.progress import Progress, part, slices

_UNUSED = np.empty(0, np.int32)  # a back-off model has no counts or suffix links
_IF_LACKING = {UNKNOWN: "<unk>, so an unknown word", END: "</s>, so the end of a sentence"}


@dataclass(frozen=True, eq=False)
class Entries:
    """Some n-grams of one order."""

    words: Ints  # by place and n-gram
    probabilities: Floats
    weights: Floats


def assemble(name: str, vocabulary: Vocabulary, sections: list[list[Entries]], progress: Progress) -> BackoffModel:
    """`sections[n - 1]` holds the n-grams. The contexts that a pruned model lacks are added to it."""
    size = len(vocabulary)
    probabilities = [np.zeros(size, np.float32)]
    weights = [np.ones(size, np.float32)]
    for unigrams in sections[0]:
        probabilities[0][unigrams.words[0]] = unigrams.probabilities
        weights[0][unigrams.words[0]] = unigrams.weights
    levels = [Level(np.arange(size, dtype=np.int32), _UNUSED, _UNUSED, np.array([0, size], np.int32))]

    while (n := len(levels) + 1) <= len(sections):
        section = sections[n - 1]
        stage = part(progress, (n - 1) / len(sections), n / len(sections))
        reported = (section[first] for first, _ in slices(len(section), 1, stage, f"Sorting {n}-grams"))
        found = list(in_parallel(partial(_prefixes, levels), reported))
        prefixes = np.concatenate(found)
        if (prefixes == ABSENT).any():  # go back an order
            sections[n - 2].append(_missing_contexts(section, found))
            del levels[-1], probabilities[-1], weights[-1]
            continue
        level, own, onward = _sorted_level(section, prefixes, len(levels[-1].words), size)
        levels.append(level)
        probabilities.append(own)
        weights.append(onward)

    lacking = [what for marker, what in _IF_LACKING.items() if not probabilities[0][marker]]
    notes = tuple(f"{name} has no {what} has probability 0." for what in lacking)
    return BackoffModel(name, NgramCounts(vocabulary, tuple(levels)), tuple(probabilities), tuple(weights[:-1]), notes)


def _sorted_level(section: list[Entries], prefixes: Ints, contexts: int, size: int) -> tuple[Level, Floats, Floats]:
    """The n-grams by context and then by last word, and their probabilities and weights in that order."""
    words = np.concatenate([entries.words[-1] for entries in section])
    order = stable_order((prefixes, contexts), (words, size))
    columns: list[Array] = [prefixes, words]
    columns.append(np.concatenate([entries.probabilities for entries in section]))
    columns.append(np.concatenate([entries.weights for entries in section]))
    prefixes, words, probabilities, weights = in_parallel(lambda column: column.take(order), columns)
    bounds = offsets(tally(prefixes, contexts)).astype(np.int32)
    return Level(words, _UNUSED, _UNUSED, bounds), probabilities, weights


def _prefixes(levels: list[Level], entries: Entries) -> Ints:
    """Where each n-gram's context is in the last of the levels, or ABSENT."""
    found: Ints = entries.words[0]
    for level, wanted in zip(levels[1:], entries.words[1:-1], strict=True):
        found = find(level.bounds, level.words, found, wanted, np.empty_like(found))
    return found


def _missing_contexts(section: list[Entries], prefixes: list[Ints]) -> Entries:
    """They have no probability of their own, and a weight of 1."""
    missing = [entries.words[:-1, found == ABSENT] for entries, found in zip(section, prefixes, strict=True)]
    words = np.ascontiguousarray(np.unique(np.hstack(missing), axis=1))
    return Entries(words, np.full(words.shape[1], np.nan, np.float32), np.ones(words.shape[1], np.float32))
