"""The learned English model that comes with the studio. `scripts/build_sentiment_model.py` makes its files."""

import gzip
from functools import cache

import numpy as np

from nlpstudio.core.files import resource
from nlpstudio.core.sentiment.features import FeatureSet
from nlpstudio.core.sentiment.models import Model

WEIGHTS, FINGERPRINTS = "sentiment/english.tsv.gz", "sentiment/trained-on.npy"
BIAS = "BIAS"
TRAINED_ON = (
    "Pang and Lee's Movie reviews and four fifths of their Sentence polarity, "
    "and Bing Liu's product reviews and a quarter of his Pros and cons"
)


@cache
def builtin_model() -> Model:
    """Its classes are positive and negative."""
    names, weights = [], []
    with gzip.open(resource(WEIGHTS), "rt", encoding="utf-8", newline="\n") as lines:
        bias = float(next(lines).removeprefix(BIAS))
        for line in lines:
            name, _, weight = line.partition("\t")
            names.append(name)
            weights.append(float(weight))
    both = np.stack([np.array(weights), np.zeros(len(weights))])
    return Model(FeatureSet.named(names), both, np.array([bias, 0]), np.load(resource(FINGERPRINTS)))
