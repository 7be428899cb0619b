"""Scoring vectors on rated word pairs and on analogy questions."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Flags, Floats, Ints
from nlpstudio.core.corpus.vocabulary import ABSENT, numbered
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.embeddings.yardsticks import Questions, RatedPairs
from nlpstudio.core.kernels import kernel
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.progress import Progress, silent, slices

_COSINES_A_SLICE = 1 << 20


@dataclass(frozen=True, eq=False)
class PairScores:
    ids: Ints  # by pair: its two words, or ABSENT
    covered: Flags
    cosines: Floats  # NaN where not covered, as the ranks are
    rating_ranks: Floats
    cosine_ranks: Floats

    @property
    def spearman_terms(self) -> tuple[float, float, float]:
        """The covariance of the two rankings, and the standard deviation of each."""
        one, other = self.rating_ranks[self.covered], self.cosine_ranks[self.covered]
        if not len(one):
            return 0.0, 0.0, 0.0
        return float(np.mean((one - one.mean()) * (other - other.mean()))), float(one.std()), float(other.std())

    @property
    def spearman(self) -> float:
        covariance, one, other = self.spearman_terms
        return covariance / (one * other) if one * other else np.nan


@dataclass(frozen=True, eq=False)
class QuestionScores:
    ids: Ints  # by question: its four words, or ABSENT
    covered: Flags
    answers: Ints  # ABSENT where not covered
    right: Flags

    @property
    def accuracy(self) -> float:
        return float(self.right.sum() / self.covered.sum()) if self.covered.any() else np.nan


def score_pairs(vectors: WordVectors, pairs: RatedPairs) -> PairScores:
    ids = _ids(vectors, pairs.words)
    covered = (ids != ABSENT).all(axis=1)
    cosines, rating_ranks, cosine_ranks = np.full((3, len(ids)), np.nan)
    cosines[covered] = np.einsum("ij,ij->i", vectors.units(ids[covered, 0]), vectors.units(ids[covered, 1]))
    rating_ranks[covered], cosine_ranks[covered] = _ranks(np.array(pairs.ratings)[covered]), _ranks(cosines[covered])
    return PairScores(ids, covered, cosines, rating_ranks, cosine_ranks)


def score_questions(
    vectors: WordVectors, questions: Questions, first_words: int | None = None, progress: Progress = silent
) -> QuestionScores:
    """By 3CosAdd among the `first_words` words. No word of the question may answer it, in any letter case."""
    size = min(first_words or len(vectors.matrix), len(vectors.matrix))
    ids = _ids(vectors, questions.words)
    ids[ids >= size] = ABSENT
    covered = (ids != ABSENT).all(axis=1)
    kinds = numbered(vectors.vocabulary.lowered[:size])[1]  # a word in any case is one kind
    asked = ids[covered]
    # Questions share their words, so the cosines of each word are found once.
    given, rows = np.unique(asked[:, :3], return_inverse=True)
    rows, barred, units = rows.reshape(-1, 3).astype(np.int64), kinds[asked[:, :3]], vectors.units(given)

    def best_in(bounds: tuple[int, int]) -> tuple[Ints, Floats]:
        cosines = np.ascontiguousarray(units @ vectors.units(slice(*bounds)).T, np.float32)
        places, scores = np.full(len(rows), ABSENT - bounds[0]), best.copy()
        _improve(cosines, rows, kinds[slice(*bounds)], barred, places, scores)
        return places + bounds[0], scores

    found, best = np.full(len(asked), ABSENT), np.full(len(asked), -np.inf, np.float32)
    step = min(max(_COSINES_A_SLICE // max(len(given), 1), 256), 4096)
    for places, scores in in_parallel(best_in, slices(size if len(asked) else 0, step, progress, "Answering")):
        better = scores > best
        found[better], best[better] = places[better], scores[better]
    answers = np.full(len(ids), ABSENT)
    answers[covered] = found
    return QuestionScores(ids, covered, answers, (answers != ABSENT) & (kinds[answers] == kinds[ids[:, 3]]))


def _ids(vectors: WordVectors, rows: list[list[str]]) -> Ints:
    words, cells = numbered(word for row in rows for word in row)
    found = map(vectors.lookup.find, words.words)
    return np.array([ABSENT if each is None else each for each in found])[cells].reshape(len(rows), -1)


def _ranks(values: Floats) -> Floats:
    """From 1 for the highest. Equal values share the mean of their ranks."""
    _, groups, sizes = np.unique(-values, return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(sizes) - (sizes - 1) / 2)[groups]
    return ranks


@kernel
def _improve(cosines: Floats, rows: Ints, kinds: Ints, barred: Ints, places: Ints, scores: Floats) -> None:
    """Note, for each question, the best of these words that beats its score so far."""
    for question in range(len(rows)):
        a, b, c = cosines[rows[question, 0]], cosines[rows[question, 1]], cosines[rows[question, 2]]
        best, better = scores[question], False
        for word in range(len(kinds)):  # this loop is vectorised, and mostly spares the next
            better |= b[word] - a[word] + c[word] > best
        for word in range(len(kinds) if better else 0):
            score = b[word] - a[word] + c[word]
            if score > best:
                kind = kinds[word]
                if kind != barred[question, 0] and kind != barred[question, 1] and kind != barred[question, 2]:
                    best, places[question] = score, word
        scores[question] = best
