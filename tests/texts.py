"""Texts for the tests."""

import random

from nlpstudio.core.corpus.loading import build_corpus, corpus_from_text
from nlpstudio.core.corpus.options import DEFAULT_OPTIONS, CountingOptions
from nlpstudio.core.text.documents import Document, Reading

PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(0).randbytes(600)
ANIMALS = ["cat", "dog", "horse", "goat"]
FOODS = ["bread", "rice", "soup", "cheese"]


TREEBANK = """( (S (NP-SBJ (DT The) (NN dog)) (VP (VBD chased) (NP (DT the) (NN cat))) (. .)) )
( (S (NP-SBJ (DT The) (NN cat)) (VP (VBD hid) (NP (-NONE- *))) (. .)) )
"""


def corpus_of(*texts, options=DEFAULT_OPTIONS):
    """A document for each text."""
    return build_corpus(Reading("Texts", [Document(f"d{i}", text.encode()) for i, text in enumerate(texts)]), options)


def lines(*sentences):
    """Sentences exactly as given."""
    return corpus_from_text("\n".join(sentences), CountingOptions(tokenized=True)).sentences


def two_topics(sentences=1500):
    """Prose in which animals and foods keep different company."""
    rng = random.Random(1)
    makers = [
        lambda: (
            f"The {rng.choice(ANIMALS)} {rng.choice(['ran', 'slept', 'hid'])} in the {rng.choice(['barn', 'yard'])}."
        ),
        lambda: (
            f"We {rng.choice(['cooked', 'ate', 'bought'])} some {rng.choice(FOODS)} for {rng.choice(['lunch', 'tea'])}."
        ),
    ]
    return " ".join(rng.choice(makers)() for _ in range(sentences))
