"""One text's verdict from each method, with every token's part in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, ranges
from nlpstudio.core.sentiment.builtin import builtin_model
from nlpstudio.core.sentiment.documents import Documents
from nlpstudio.core.sentiment.features import Matrix, find_features
from nlpstudio.core.sentiment.labels import NEGATIVE, NEUTRAL, POSITIVE
from nlpstudio.core.sentiment.methods import BUILT_IN, COUNT, RULES, ReadyMade
from nlpstudio.core.sentiment.models import Model
from nlpstudio.core.sentiment.rules import Hits

TIE = "tie"  # as a learned model's verdict, when its two likeliest classes are level


@dataclass(frozen=True)
class Share:
    """A feature's weight, and the part of it that one token is credited with."""

    feature: int
    weight: float
    part: float


@dataclass(frozen=True, eq=False)
class Weighing:
    """A learned model's reading of one text, as the lead of one class over another."""

    model: Model
    matrix: Matrix
    classes: tuple[int, int]

    @property
    def bias(self) -> float:
        return float(self.model.biases[self.classes[0]] - self.model.biases[self.classes[1]])

    @property
    def scale(self) -> float:
        return float(self.model.scales(self.matrix)[0])

    @cached_property
    def credits(self) -> tuple[Ints, Ints, Floats, Floats]:
        """Tokens, features, weights and parts. A feature counts once, so the tokens that hold it share its weight."""
        matrix, terms = self.matrix, self.matrix.token_terms
        sizes, seconds = np.diff(matrix.parts.starts)[terms], np.flatnonzero(matrix.token_pairs >= 0)
        pairs = matrix.token_pairs[seconds]
        halves = 0.5 / _times_each_comes(pairs)
        features = np.concatenate([matrix.parts.columns[ranges(matrix.parts.starts[terms], sizes)], pairs, pairs])
        return (
            np.concatenate([np.repeat(np.arange(len(terms)), sizes), seconds, seconds - 1]),
            features,
            self.model.weights[self.classes[0], features] - self.model.weights[self.classes[1], features],
            np.concatenate([np.repeat(1 / _times_each_comes(terms), sizes), halves, halves]),
        )

    def by_token(self) -> Floats:
        tokens, _, weights, parts = self.credits
        return np.bincount(tokens, weights * parts, len(self.matrix.token_terms)) * self.scale

    def shares(self, token: int) -> list[Share]:
        tokens, features, weights, parts = self.credits
        own = np.flatnonzero((tokens == token) & (weights != 0))
        return [Share(features.item(each), weights.item(each), parts.item(each)) for each in own]


@dataclass(frozen=True, eq=False)
class Verdict:
    label: str
    sides: tuple[str, str]  # what a score above 0 speaks for, and one below
    score: float
    by_token: Floats  # with a learned model's bias, they add up to the score
    working: Hits | Weighing
    seen: bool = False  # whether the model was trained on this very text


def ready_made_verdicts(text: Documents, methods: ReadyMade) -> dict[str, Verdict]:
    verdicts = {method: _counted(methods.hits(method, text)) for method in (COUNT, RULES)}
    return verdicts | {BUILT_IN: learned_verdict(text, builtin_model(), (POSITIVE, NEGATIVE))}


def learned_verdict(text: Documents, model: Model, names: Sequence[str]) -> Verdict:
    """The likeliest class against the next. The first two classes keep their order, so positive stays above 0."""
    matrix = find_features(text, model.features)
    scores = model.scores(matrix, np.arange(1))[0]
    best, second = np.argsort(-scores, kind="stable")[:2].tolist()
    first, other = (0, 1) if best + second == 1 else (best, second)
    weighing, score = Weighing(model, matrix, (first, other)), float(scores[first] - scores[other])
    label, sides = names[best] if score else TIE, (names[first], names[other])
    return Verdict(label, sides, score, weighing.by_token(), weighing, bool(model.has_seen(text)[0]))


def _counted(hits: Hits) -> Verdict:
    by_token, score = np.zeros(len(hits.documents.ids)), float(hits.totals()[0])
    by_token[ranges(hits.firsts, hits.sizes)] = np.repeat(hits.contributions / hits.sizes, hits.sizes)
    label = POSITIVE if score > 0 else NEGATIVE if score < 0 else NEUTRAL
    return Verdict(label, (POSITIVE, NEGATIVE), score, by_token, hits)


def _times_each_comes(values: Ints) -> Ints:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[places]
