"""Scoring every document or sentence of a corpus."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Flags, Floats, Ints
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.sentiment.documents import Documents
from nlpstudio.core.sentiment.labelled import Collection, Labelled
from nlpstudio.core.sentiment.labels import NEGATIVE, NEUTRAL, POSITIVE
from nlpstudio.core.sentiment.methods import BAYES, COUNT, LEARNED, RULES, ReadyMade

PER_TOKENS = 100


@dataclass(frozen=True, eq=False)
class Scored:
    pieces: Documents
    owners: Ints  # by piece: its document in the collection
    names: tuple[str, ...]  # of the verdicts
    verdicts: Ints
    scores: Floats  # the lead of one class over the likeliest other
    seen: Flags  # whether the method was trained on the piece, or on its document
    grows_with_length: bool

    @property
    def comparable(self) -> Floats:
        """Scores that do not favour long pieces."""
        return self.scores * PER_TOKENS / np.maximum(self.pieces.lengths, 1) if self.grows_with_length else self.scores


def score_collection(
    collection: Collection,
    method: str,
    ready_made: ReadyMade,
    labelled: Labelled,
    *,
    label: int = 0,
    by_sentence: bool = False,
    progress: Progress = silent,
) -> Scored:
    """A method that learns does so from `labelled`, and its scores are for that corpus's class `label`."""
    whole = collection.documents
    pieces, owners = whole.cut_at(collection.corpus.sentence_tokens) if by_sentence else (whole, np.arange(len(whole)))
    if method in LEARNED:
        model, names = labelled.model(method, progress), labelled.gold.names
        by_class, seen = model.score(pieces, progress), model.has_seen(pieces) | model.has_seen(whole)[owners]
        scores, verdicts = by_class[:, label] - np.delete(by_class, label, axis=1).max(axis=1), by_class.argmax(axis=1)
    else:
        scores, names = ready_made.leanings(method, pieces, progress), (POSITIVE, NEGATIVE, NEUTRAL)
        verdicts = np.select([scores > 0, scores < 0], [0, 1], 2)
        seen = ready_made.has_seen(method, pieces) | ready_made.has_seen(method, whole)[owners]
    return Scored(pieces, owners, names, verdicts, scores, seen, method in (COUNT, RULES, BAYES))


def means(groups: Ints, values: Floats, size: int) -> tuple[Floats, Ints]:
    """The mean of each group's values, NaN if it has none; and how many it has."""
    counts = np.bincount(groups, minlength=size)
    return np.bincount(groups, values, size) / np.where(counts, counts, np.nan), counts
