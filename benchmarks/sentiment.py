"""Accuracy on the sentence polarity corpus, and speed, beside VADER and scikit-learn."""

from nlpstudio.core.corpus.library import LIBRARY, read_package
from nlpstudio.core.sentiment.labels import polarity_of
from nlpstudio.core.text.documents import LABEL

Examples = list[tuple[bytes, int]]  # 0 is positive and 1 negative


def library_texts(key: str) -> Examples:
    """The positive ones first."""
    documents = read_package(next(package for package in LIBRARY if package.key == key)).documents
    examples = [(each.utf8, int(polarity_of(str(each.metadata[LABEL])) != 1)) for each in documents]
    return sorted(examples, key=lambda example: example[1])


def polarity_split() -> tuple[Examples, Examples]:
    """The sentences to train on, and every fifth one, from the first, to test on."""
    examples = library_texts("sentence_polarity")
    return [each for place, each in enumerate(examples) if place % 5], examples[::5]
