"""What the language model tests share."""

from collections import Counter

from hypothesis import strategies as st

from nlpstudio.core.lm import experiment
from nlpstudio.core.lm.counts import MAX_ORDER
from nlpstudio.core.lm.recipes import Recipe
from tests.texts import lines

BOS, EOS, UNK = "⟨s⟩", "⟨/s⟩", "⟨unk⟩"
texts = st.lists(st.lists(st.sampled_from("abcdef"), min_size=1, max_size=8).map(" ".join), min_size=1, max_size=25)
contexts = st.lists(st.sampled_from("abcz"), max_size=6)
orders = st.integers(1, MAX_ORDER)


def train(sentences, order, method, **settings):
    return experiment.train(lines(*sentences), Recipe(method, order, **settings)).model


def distribution(model, *context, at_start=False):
    probabilities = model.distribution(model.history(context, at_start=at_start))
    return dict(zip(model.vocabulary.words, probabilities.tolist(), strict=True))


def textbook_counts(sentences, order):
    padded = [(BOS, *sentence.split(), EOS) for sentence in sentences]
    grams = Counter(s[i : i + n] for s in padded for n in range(1, order + 1) for i in range(len(s) - n + 1))
    del grams[BOS,]
    return grams
