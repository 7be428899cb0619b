"""The table of P(word | tag)."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, largest
from nlpstudio.core.caching import cached
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.syntax.tagging.model import Hmm
from nlpstudio.core.syntax.tagging.viterbi import Candidates
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import number, probability
from nlpstudio.core.working import Working
from nlpstudio.model.results import Result
from nlpstudio.model.syntax.tagging.matrix import MOST_DRAWN, NOT_DRAWN, Matrix
from nlpstudio.model.syntax.tagging.models import HmmRecipe, hmm_of, words_to_tag
from nlpstudio.model.syntax.tagging.working import explain_emission

_FEW_TAGS = 12  # are all drawn
_MOST_TAGS = 14  # are drawn of a larger set


@dataclass(frozen=True, eq=False, repr=False)
class Emissions(Result):
    """A row for each cell of the map, and then for every other word with each tag that emits it."""

    model: Hmm
    words: Phrases  # by row
    tags: Ints
    matrix: Matrix

    def working_for(self, thing: int) -> Working:
        return explain_emission(self.model, self.words.item(thing), self.tags.item(thing))


def emission_table(recipe: HmmRecipe, sentence: str, progress: Progress) -> Emissions:
    """The map has the sentence's words, and all the others of a small model."""
    model = hmm_of(recipe, progress)
    drawn = _words_to_draw(model, sentence)
    table = model.emissions(drawn)
    across = _tags_to_draw(table)
    shown = table[:, across]
    first = np.argsort(-shown, axis=None, kind="stable")

    everything = _all_emissions(recipe, progress)
    owners = np.repeat(np.arange(len(model.words)), np.diff(everything.starts[:-1]))
    is_drawn = np.isin(owners, model.words.ids(drawn)) & np.isin(everything.tags[:-1], across)
    rest = np.flatnonzero(~is_drawn)
    rest = rest[np.argsort(-everything.scores[rest])]

    vocabulary = Vocabulary([*model.words.words, *drawn])
    words = Phrases(vocabulary, (np.append(len(model.words) + first // len(across), owners[rest]),))
    tags = np.append(across[first % len(across)], everything.tags[rest])

    def describe(cell: int) -> str:
        row, column = divmod(cell, len(across))
        return f"P({drawn[row]} | {model.tags.words[across[column]]}) = {number(shown[row, column])}"

    labels = drawn, model.tags.subset(across).words
    cells = np.append(first, np.full(len(rest), NOT_DRAWN))
    titles = "Word", "Tag that emits it (each row has its own shading)"
    matrix = Matrix(shown, labels, titles, describe, cells, _shares_of_largest(shown))
    columns = (
        Column("Word", words),
        Column("Tag", Phrases(model.tags, (tags,)), look="key"),
        Column("P", np.append(shown.flat[first], np.exp(everything.scores[rest])), probability),
    )
    working = explain_emission(model, words.item(0), tags.item(0))
    return Emissions(model, words, tags, matrix, columns=columns, working=working)


@cached
def _all_emissions(recipe: HmmRecipe, progress: Progress) -> Candidates:
    model = hmm_of(recipe, progress)
    return Candidates.of(model, model.words.words, progress)


def _words_to_draw(model: Hmm, sentence: str) -> list[str]:
    words: list[str] = []
    with suppress(StudioError):  # a sentence that is too long to tag
        words, _ = words_to_tag(model, sentence)
    if len(model.words) <= MOST_DRAWN or not words:
        words += model.words.words[:MOST_DRAWN]
    return list(dict.fromkeys(words))[:MOST_DRAWN] or [""]


def _tags_to_draw(table: Floats) -> Ints:
    """Those that come nearest to being some word's likeliest."""
    weights = _shares_of_largest(table).max(axis=0)
    if len(weights) <= _FEW_TAGS:
        return np.arange(len(weights))
    emitting = int(np.count_nonzero(weights))
    return np.sort(largest(weights, min(max(emitting, 1), _MOST_TAGS)))


def _shares_of_largest(table: Floats) -> Floats:
    shares: Floats = table / np.maximum(table.max(axis=1, keepdims=True), 1e-300)
    return shares
