"""A contest as the plain values that a workspace holds."""

from dataclasses import asdict
from typing import Any

import numpy as np

from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.embeddings.neural.bench import NEURAL_LIMITS, NeuralSettings
from nlpstudio.core.embeddings.neural.contest import NAMES, Contest, Entry
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.workspaces.checks import integer, items, record, require, vector, within

_MOST = 2**53
_MOST_BITS = 150  # a token


def contest_as_plain(contest: Contest) -> dict[str, Any]:
    sets = {
        name: {"words": list(each.vocabulary.words), "numbers": each.matrix.ravel(), "counts": each.counts}
        for name, each in contest.vectors.items()
    }
    sizes = [contest.vocabulary, *contest.tokens]
    entries = [asdict(each) | {"curve": [x for point in each.curve for x in point]} for each in contest.entries]
    return {"settings": asdict(contest.settings), "sizes": sizes, "entries": entries, "vectors": sets}


def contest_from_plain(value: object) -> Contest:
    """Raises TypeError, ValueError or KeyError if it is malformed."""
    plain = record(value, ("settings", "sizes", "entries", "vectors"))
    given = record(plain["settings"], NEURAL_LIMITS)
    settings = NeuralSettings(**{name: _count(given[name], *limits) for name, limits in NEURAL_LIMITS.items()})
    vocabulary, training, held_out, test = map(_count, items(plain["sizes"], int))
    entries = tuple(_entry(each, test) for each in items(plain["entries"], dict))
    require(tuple(each.name for each in entries) == NAMES and entries[-1].curve, "a model is missing")
    sets = {name: _vectors(each, settings.dimensions) for name, each in record(plain["vectors"], NAMES[:2]).items()}
    return Contest(settings, vocabulary, (training, held_out, test), entries, sets)


def _count(value: object, low: int = 1, high: int = _MOST) -> int:
    return integer(value, low, high)


def _entry(plain: dict[str, Any], tokens: int) -> Entry:
    bits = [None if (b := plain[key]) is None else within(b, 0, _MOST_BITS * tokens) for key in ("bits", "mixed_bits")]
    flat = [within(each, 0, 2.0**_MOST_BITS) for each in items(plain["curve"], float)]
    costs = _count(plain["parameters"]), _count(plain["words"]), within(plain["seconds"], 1e-9, _MOST)
    return Entry(plain["name"], *costs, bits[0], bits[1], tuple(zip(flat[::2], flat[1::2], strict=True)))


def _vectors(plain: dict[str, Any], dimensions: int) -> WordVectors:
    words = items(plain["words"], str)
    matrix = vector(plain["numbers"], np.float32, len(words) * dimensions).reshape(-1, dimensions)
    require(words and np.isfinite(matrix).all(), "the vectors must be numbers")
    return WordVectors(Vocabulary(words), matrix, vector(plain["counts"], np.int64, len(words)))
