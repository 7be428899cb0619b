"""What to train with."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.parallel import THREADS

SKIPGRAM, CBOW, GLOVE = "skipgram", "cbow", "glove"
NEGATIVE, HIERARCHICAL = "negative", "hierarchical"
MODELS = {SKIPGRAM: "Skip-gram", CBOW: "CBOW", GLOVE: "GloVe"}
OBJECTIVES = {NEGATIVE: "Negative sampling", HIERARCHICAL: "Hierarchical softmax"}
LIMITS = {
    "dimensions": (2, 1000),
    "window": (1, 50),
    "epochs": (1, 1000),
    "negatives": (1, 50),
    "num_skips": (1, 100),
    "min_count": (1, 1_000_000),
    "x_max": (1, 10_000),
    "threads": (1, 256),
    "seed": (0, 2**31 - 1),
}
_SHARES = {"subsampling": (0, 1), "learning_rate": (0.00001, 1)}
_RATES = {SKIPGRAM: 0.025, CBOW: 0.05, GLOVE: 0.1}
_USUAL_MIN_COUNT, _FEWEST_WORDS = 5, 50
_TOKENS_A_THREAD = 50_000


@dataclass(frozen=True)
class TrainingSettings:
    dimensions: int = 100
    window: int = 5  # words to either side
    epochs: int = 5
    negatives: int = 5
    min_count: int | None = None  # None: 5, or less where that would leave under 50 words
    threads: int | None = None  # None: by cores and corpus size. With 1, a seed reproduces a run
    seed: int = 1
    subsampling: float = 1e-3  # word2vec thins out words commoner than this share; 0 keeps all
    learning_rate: float | None = None  # None: the model's usual one
    model: str = SKIPGRAM
    objective: str = NEGATIVE  # GloVe has its own
    num_skips: int | None = None  # skip-gram pairs drawn from each full window. None: all of a window of random size
    x_max: int = 10  # the count at which GloVe's weighting stops rising

    def __post_init__(self) -> None:
        for name, choices in (("model", MODELS), ("objective", OBJECTIVES)):
            if getattr(self, name) not in choices:
                raise StudioError(f"There is no {name} {getattr(self, name)!r}. Choose from {', '.join(choices)}.")
        check_limits(self, {**LIMITS, **_SHARES})

    @property
    def name(self) -> str:
        return MODELS[self.model] + f", {OBJECTIVES[self.objective].lower()}" * (self.model != GLOVE)

    @property
    def rate(self) -> float:
        return self.learning_rate or _RATES[self.model]

    def min_count_for(self, counts: Ints) -> int:
        if self.min_count is not None:
            return self.min_count
        enough = (count for count in range(_USUAL_MIN_COUNT, 1, -1) if np.sum(counts >= count) >= _FEWEST_WORDS)
        return next(enough, 1)

    def threads_for(self, tokens: int) -> int:
        return self.threads or min(THREADS, 1 + tokens // _TOKENS_A_THREAD)


def check_limits(settings: object, limits: Mapping[str, tuple[float, float]]) -> None:
    for name, (low, high) in limits.items():
        if (value := getattr(settings, name)) is not None and not low <= value <= high:
            raise StudioError(f"{name.replace('_', ' ').capitalize()} must be from {low:,} to {high:,}, not {value}.")


def usual_settings(model: str) -> TrainingSettings:
    """GloVe discounts distant words and sees a pair only once an epoch, so it wants more of both."""
    return TrainingSettings(model=model, window=10, epochs=15) if model == GLOVE else TrainingSettings(model=model)


def suggested_epochs(tokens: int, model: str = SKIPGRAM) -> int:
    """The usual passes suit a large corpus; a single book needs more before its vectors mean anything."""
    return min(max(round(4_000_000 / tokens), usual_settings(model).epochs), 50)
