import numpy as np
import pytest

from nlpstudio.core.arrays import offsets
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.lm.searching import find


@pytest.mark.parametrize("sizes", [[], [0, 0], [0, 1, 2, 3, 0, 17, 64, 100, 0]])
def test_interleaved_searches_find_what_a_dict_would(sizes):
    chance = np.random.default_rng(0)
    grams = [(context, word) for context, size in enumerate(sizes) for word in sorted(chance.permutation(100)[:size])]
    places, words = {gram: place for place, gram in enumerate(grams)}, np.array([word for _, word in grams], np.int32)
    contexts, wanted = (chance.integers(ABSENT, bound, 1500, np.int32) for bound in (len(sizes) + 1, 101))
    found = find(offsets(np.array(sizes, int)).astype(np.int32), words, contexts, wanted, np.empty_like(wanted))
    assert found.tolist() == [places.get(gram, ABSENT) for gram in zip(contexts, wanted, strict=True)]
