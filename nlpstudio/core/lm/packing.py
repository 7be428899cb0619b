"""An imported model as plain values for a workspace."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.lm.arpa.sections import HIGHEST_ORDER
from nlpstudio.core.lm.backoff import BackoffModel
from nlpstudio.core.lm.counts import Level, NgramCounts
from nlpstudio.core.lm.stream import MARKERS
from nlpstudio.core.workspaces.checks import exactly, items, require, vector

_HIGHEST_PROBABILITY = 1.01  # the reader forgives rounding


def pack_model(model: BackoffModel) -> dict[str, Any]:
    return {
        "title": model.title,
        "notes": model.notes,
        "vocabulary": model.vocabulary.words,
        "words": [level.words for level in model.trie.levels],
        "bounds": [level.bounds for level in model.trie.levels],
        "probabilities": model.probabilities,
        "weights": model.weights,
    }


def unpack_model(packed: Mapping[str, Any]) -> BackoffModel:
    """Raises ValueError, TypeError or KeyError unless the kernels can trust every index in it."""
    vocabulary, order = Vocabulary(items(packed["vocabulary"], str)), len(packed["words"])
    require(vocabulary.words[: len(MARKERS)] == MARKERS and all(vocabulary.words), "the vocabulary is malformed")
    require(1 <= order <= HIGHEST_ORDER and len(packed["weights"]) == order - 1, "the orders are amiss")
    levels, probabilities, weights, contexts, nothing = [], [], [], 1, np.empty(0, np.int32)
    for n, arrays in enumerate(zip(packed["words"], packed["bounds"], packed["probabilities"], strict=True), 1):
        words = vector(arrays[0], np.int32, below=len(vocabulary))
        bounds = vector(arrays[1], np.int32, contexts + 1, below=len(words) + 1)
        require(bounds[0] == 0 and bounds[-1] == len(words) and (np.diff(bounds) >= 0).all(), "contexts are amiss")
        may_fall = np.zeros(len(words) + 1, np.bool_)
        may_fall[bounds] = True
        require((may_fall[1:-1] | (np.diff(words) >= 0)).all(), f"the {n}-grams are out of order")
        levels.append(Level(words, nothing, nothing, bounds))
        probabilities.append(found := vector(arrays[2], np.float32, contexts := len(words)))
        require(not ((found < 0) | (found > _HIGHEST_PROBABILITY)).any(), "a probability is out of range")
        if n < order:
            weights.append(found := vector(packed["weights"][n - 1], np.float32, len(words)))
            require(((found >= 0) & np.isfinite(found)).all(), "a back-off weight is out of range")
    is_complete = np.array_equal(levels[0].words, np.arange(len(vocabulary))) and not np.isnan(probabilities[0]).any()
    require(is_complete, "a word has no probability")
    trie, title = NgramCounts(vocabulary, tuple(levels)), exactly(packed["title"], str)
    return BackoffModel(title, trie, tuple(probabilities), tuple(weights), items(packed["notes"], str))
