"""Analogies, odd ones out, and how two sets of vectors differ."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.embeddings.projection import in_plane
from nlpstudio.core.embeddings.vectors import Neighbourhood, WordVectors, unit_rows

_ANCHORS = 5000  # the words that two sets are aligned on
_FEWEST_ANCHORS = 3


@dataclass(frozen=True, eq=False)
class Analogy:
    answers: Neighbourhood  # measured against the target, b - a + c
    terms: Floats  # by answer: its cosines with a, b and c
    corners: Floats  # a, b, c and the target, in the plane that holds them
    points: Floats  # where the answers fall on that plane
    unrestricted: int  # the nearest word if a, b and c may answer too


def solve_analogy(vectors: WordVectors, a: int, b: int, c: int, count: int, *, allow_given: bool = False) -> Analogy:
    """a is to b as c is to what? The vectors are scaled to length 1 first (3CosAdd)."""
    given = vectors.units([a, b, c]).astype(np.float64)
    target = given[1] - given[0] + given[2]
    nearest = vectors.nearest(target, count + 3)
    ids = (nearest if allow_given else nearest[~np.isin(nearest, [a, b, c])])[:count]
    units = vectors.units(ids)
    corners = in_plane(np.vstack([given, target]), given)
    return Analogy(vectors.measure(target, ids), units @ given.T, corners, in_plane(units, given), int(nearest[0]))


def fit_in_group(vectors: WordVectors, ids: Ints) -> Neighbourhood:
    """Each word against the mean of them all. The one with the lowest cosine is the odd one out."""
    return vectors.measure(vectors.units(ids).mean(axis=0), ids)


@dataclass(frozen=True, eq=False)
class Drift:
    """Words of both sets, those that differ most first."""

    first_ids: Ints
    second_ids: Ints
    cosines: Floats  # between a word's two vectors, once the sets are aligned
    anchors: int
    shared: int


def drift(first: WordVectors, second: WordVectors, count: int) -> Drift:
    """Of the `count` words that are early in both sets. One set is turned to fit the other (orthogonal Procrustes)."""
    theirs = np.array([second.vocabulary.index.get(word, ABSENT) for word in first.vocabulary.words])
    ours = np.flatnonzero(theirs != ABSENT)
    shared = len(ours)
    # By the set whose words are known to be in order of frequency; by the rarer place if both are.
    by_first, by_second = bool(len(first.counts)), bool(len(second.counts))
    places = np.maximum(ours * (by_first or not by_second), theirs[ours] * (by_second or not by_first))
    ours = ours[np.argsort(places, kind="stable")[: _ANCHORS if shared >= _FEWEST_ANCHORS else 0]]
    if not len(ours):
        return Drift(ours, ours, np.empty(0), 0, shared)
    width = max(first.dimensions, second.dimensions)
    one, other = _centred(first.units(ours), width), _centred(second.units(theirs[ours]), width)
    left, _, right = np.linalg.svd(one.T @ other)
    cosines = np.einsum("ij,ij->i", one[:count] @ (left @ right), other[:count])
    order = np.argsort(cosines, kind="stable")
    return Drift(ours[order], theirs[ours[order]], cosines[order], len(ours), shared)


def _centred(units: Floats, width: int) -> Floats:
    return np.pad(unit_rows(units - units.mean(axis=0)), ((0, 0), (0, width - units.shape[1])))
